"""Make the nli judge's adapter and limits from labelled data. docs/training.md has the recipe."""

import argparse
import json
import subprocess
from pathlib import Path

import torch

from lesson import draw, read_examples
from network import Network
from trainer import Trainer

ROOT = Path(__file__).resolve().parents[2]
# So many held-out statements are read by PyTorch too, to see that the product computes the same.
COMPARED = 500


def go(*arguments: str | Path) -> str:
    return subprocess.run(["go", "run", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def write_held(network: Network, examples: Path, out: Path) -> None:
    """Write the held-out examples that limits are set on, the first of them with what PyTorch makes of them."""
    with examples.open() as file:
        held = [e for e in map(json.loads, file) if e.get("held") and e["set"] in ("replies", "glances")]
    held.sort(key=lambda e: draw(e["tokens"]))
    with torch.no_grad():
        for example in held[:COMPARED]:
            output = network.read(example["tokens"], example["from"], example["to"])
            example["torch"] = {"classes": output.classes.tolist(), "faults": output.faults.tolist()}
    out.write_text("".join(json.dumps(example) + "\n" for example in held))


def parse_arguments() -> argparse.Namespace:
    def path(name: str) -> Path:
        return Path(name).resolve()

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("data", type=path, help="the folder of the data that the project does not ship")
    parser.add_argument("--work", type=path, default=ROOT / "training", help="holds the examples, and the checkpoint to resume from")
    parser.add_argument("--out", type=path, default=ROOT / "data/nli", help="gets the adapter and its limits")
    parser.add_argument("--start", type=path, help="an adapter to go on from")
    parser.add_argument("--passes", type=float, default=1.0, help="how many times to meet each example")
    parser.add_argument("--rate", type=float, default=1.0, help="scales the learning rates; a short run from --start wants less than 1")
    parser.add_argument("--seed", type=int, default=1, help="sets the first weights, and the order of the examples")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    work, adapter = arguments.work, arguments.out / "adapter.safetensors"
    work.mkdir(parents=True, exist_ok=True)
    arguments.out.mkdir(parents=True, exist_ok=True)
    model = Path(go("./tools/train/examples", "-data", arguments.data, "-out", work / "examples.jsonl"))
    examples = read_examples(work / "examples.jsonl")

    torch.manual_seed(arguments.seed)
    torch.set_flush_denormal(True)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    # On a processor without instructions for them, 16 bits are far slower than 32.
    precision = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
    trainer = Trainer(Network(model, device, precision), arguments.seed, arguments.rate, work / "checkpoint.pt")
    trainer.prepare(examples, arguments.start)
    trainer.run(examples, arguments.passes, adapter)

    exact = Network(model, device)
    exact.load_adapter(adapter)
    write_held(exact, work / "examples.jsonl", work / "held.jsonl")
    limits = arguments.out / "limits.json"
    print(go("./tools/train/limits", "-model", model, "-adapter", adapter, "-held", work / "held.jsonl", "-out", limits))


if __name__ == "__main__":
    main()
