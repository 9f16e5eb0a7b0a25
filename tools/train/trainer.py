"""The loop that fits the adapter, and its checkpoint."""

import os
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from torch import Tensor

from lesson import Example, draw, loss_of, schedule
from network import Network

BATCH = 24
RATES = {"classifier": 5e-5, "stances": 1e-3, "faults": 1e-3}
LORA_RATE = 3.5e-4
# In passes. The rate then holds until this share of the run is left, and falls to nothing.
WARM_UP = 0.04
COOLING = 0.75
CHECKPOINT_SECONDS = 300
WATCHED_EXAMPLES = 24
# An example that the model gets this nearly right is skipped at times, and counts for more when it is not.
SMALL_ERROR = 0.7
LEAST_CHANCE = 0.12


class Trainer:
    def __init__(self, network: Network, seed: int, rate: float, checkpoint: Path) -> None:
        self.network, self.seed, self.checkpoint = network, seed, checkpoint
        self.weights = list(network.adapter.values())
        peaks = {name: rate * RATES.get(name.split(".")[0], LORA_RATE) for name in network.adapter}
        groups = [{"params": [weight], "peak": peaks[name]} for name, weight in network.adapter.items()]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.01)
        self.position = 0.0
        self.errors: dict[str, float] = {}
        self.losses: dict[str, list[float]] = defaultdict(list)

    def prepare(self, examples: list[Example], start: Path | None) -> None:
        """Go on from the checkpoint if there is one, and else from an adapter if one is named."""
        if self.network.device.type == "cpu" and "fbgemm" in torch.backends.quantized.supported_engines:
            torch.backends.quantized.engine = "fbgemm"
            self.quantise(examples)
        if self.checkpoint.exists():
            self.resume()
        elif start is not None:
            self.network.load_adapter(start)

    def quantise(self, examples: list[Example]) -> None:
        for frozen in self.network.frozen.values():
            frozen.watching = True
        with torch.no_grad():
            for example in sorted(examples, key=lambda e: (e.held, e.key))[:WATCHED_EXAMPLES]:
                self.network.read(example.tokens, example.start, example.end)
        for frozen in self.network.frozen.values():
            frozen.quantise()

    def save(self, adapter: Path) -> None:
        self.network.save_adapter(adapter)
        state = {
            "adapter": self.network.adapter,
            "optimizer": self.optimizer.state_dict(),
            "position": self.position,
            "errors": self.errors,
        }
        draft = self.checkpoint.with_suffix(".draft")
        torch.save(state, draft)
        draft.replace(self.checkpoint)

    def resume(self) -> None:
        state = torch.load(self.checkpoint, map_location=self.network.device)
        for name, weight in state["adapter"].items():
            self.network.adapter[name].data.copy_(weight)
        self.optimizer.load_state_dict(state["optimizer"])
        self.position, self.errors = state["position"], state["errors"]

    def learn(self, visit: tuple[float, Example]) -> tuple[Tensor | None, ...]:
        """Return an example's gradient, or nothing. Skipping leaves the expected gradient as it is."""
        position, example = visit
        # An example that was easy at its last visit is not even read, at times.
        read_chance = min(max(self.errors.get(example.key, 1.0) / SMALL_ERROR, 0.3), 1.0)
        if draw(self.seed, position, "read") >= read_chance:
            return ()
        output = self.network.read(example.tokens, example.start, example.end)
        loss = loss_of(example, output)
        slopes = torch.autograd.grad(loss, [output.classes, output.stances, output.faults], retain_graph=True, materialize_grads=True)
        error = self.errors[example.key] = sum(slope.abs().sum().item() for slope in slopes)
        self.losses[example.kind].append(loss.item())
        chance = min(max(error / SMALL_ERROR, LEAST_CHANCE) / read_chance, 1.0)
        if draw(self.seed, position, "learn") >= chance:
            return ()
        return torch.autograd.grad(loss / (chance * read_chance * BATCH), self.weights, allow_unused=True)

    def step(self, batch: list[tuple[float, Example]], passes: float, workers: ThreadPoolExecutor) -> None:
        self.position = batch[-1][0]
        for weight in self.weights:
            weight.grad = torch.zeros_like(weight)
        # The longest come first, so that the cores finish together.
        for gradients in workers.map(self.learn, sorted(batch, key=lambda visit: -len(visit[1].tokens))):
            for weight, gradient in zip(self.weights, gradients, strict=False):
                if gradient is not None and weight.grad is not None:
                    weight.grad += gradient
        torch.nn.utils.clip_grad_norm_(self.weights, 2.0, error_if_nonfinite=True)
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * min(self.position / WARM_UP, 1.0, (1 - self.position / passes) / COOLING)
        self.optimizer.step()

    def report(self, passes: float) -> None:
        losses = ", ".join(f"{kind} {sum(values) / len(values):.3f}" for kind, values in sorted(self.losses.items()))
        print(f"{time.strftime('%H:%M:%S')} pass {self.position:.3f} of {passes}: {losses}", flush=True)
        self.losses.clear()

    def run(self, examples: list[Example], passes: float, out: Path) -> None:
        visits = [visit for visit in schedule(examples, passes, self.seed) if visit[0] > self.position]
        saved = time.monotonic()
        # Each core reads an example of its own, which is faster than sharing one.
        cores = os.cpu_count() if self.network.device.type == "cpu" else 1
        with ThreadPoolExecutor(cores, initializer=torch.set_num_threads, initargs=(1,)) as workers:
            for start in range(0, len(visits), BATCH):
                self.step(visits[start : start + BATCH], passes, workers)
                if time.monotonic() - saved > CHECKPOINT_SECONDS:
                    self.save(out)
                    self.report(passes)
                    saved = time.monotonic()
        self.save(out)
