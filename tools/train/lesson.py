"""The examples, the order in which they come, and their losses."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from network import Output

# How many times a pass meets an example of each set. The short and the few come more often.
VISITS = {
    "answers": 1.2,
    "attribution": 1.3,
    "backing": 1.4,
    "claims": 1.2,
    "contrasts": 1.0,
    "coverage": 1.6,
    "outside replies": 0.2,
    "quotations": 0.7,
    "rated answers": 0.7,
    "replies": 0.7,
    "stances": 0.7,
    "subjects": 4.0,
    "wrong passages": 0.5,
}
# These ask of a whole answer, so no word of theirs is at fault.
RULINGS = ("answers", "rated answers", "backing")
TOKEN_WEIGHT = 2.0
WORST_TOKEN_WEIGHT = 0.5
STANCE_WEIGHT = 0.7
# Whether a fault contradicts is only guessed from its markup, while a wrong answer is plainly no refusal.
CONTRADICTION_WEIGHT = 0.25
REFUSAL_WEIGHT = 0.7


@dataclass
class Example:
    """A line that tools/train/examples wrote."""

    kind: str
    held: bool
    tokens: list[int]
    start: int
    end: int
    against: float | None
    contradicted: float | None
    faulty: list[int] | None
    stances: list[int] | None

    @property
    def key(self) -> str:
        return hashlib.sha256(repr(self.tokens).encode()).hexdigest()[:16]


def read_examples(path: Path) -> list[Example]:
    with path.open() as file:
        lines = [json.loads(line) for line in file]
    targets = ("against", "contradicted", "faulty", "stances")
    return [Example(e["set"], e.get("held", False), e["tokens"], e["from"], e["to"], *map(e.get, targets)) for e in lines]


def draw(*names: object) -> float:
    """Return a number from 0 up to 1 that depends on the names alone, so that a resumed run draws the same."""
    return int.from_bytes(hashlib.sha256(repr(names).encode()).digest()[:6]) / 2**48


def schedule(examples: list[Example], passes: float, seed: int) -> list[tuple[float, Example]]:
    """Return each visit of an example with its position, in passes. A position does not depend on the other examples."""
    visits = []
    for example in (e for e in examples if not e.held):
        rate = VISITS[example.kind]
        positions = [(visit + draw(seed, example.key, visit)) / rate for visit in range(int(passes * rate) + 1)]
        visits += [(position, example) for position in positions if position < passes]
    return sorted(visits, key=lambda visit: visit[0])


def loss_of(example: Example, output: Output) -> Tensor:
    def binary(logits: Tensor, target: float | list[int]) -> Tensor:
        return functional.binary_cross_entropy_with_logits(logits, torch.tensor(target).to(logits))

    entailed, neutral, contradicted = output.classes
    losses = []
    if example.against is not None:
        losses.append(binary(torch.logaddexp(neutral, contradicted) - entailed, example.against))
    if example.against is not None and example.kind not in RULINGS:
        # The judge goes by the worst token, which counts for little in the mean of them all.
        losses.append(WORST_TOKEN_WEIGHT * binary(output.faults.max(), example.against))
    if example.contradicted is not None:
        weight = REFUSAL_WEIGHT if example.kind == "answers" else CONTRADICTION_WEIGHT
        losses.append(weight * binary(contradicted - neutral, example.contradicted))
    if example.faulty is not None:
        losses.append(TOKEN_WEIGHT * binary(output.faults, example.faulty))
    if example.stances is not None:
        losses.append(-STANCE_WEIGHT * output.stances.log_softmax(0)[example.stances].logsumexp(0))
    return torch.stack(losses).sum()
