"""DeBERTa-v3 with the adapter, for one input at a time. It computes what judge/nli/deberta does."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional

from frozen import Adapted, Frozen

RANK = 16
SCALE = 2.0
HEAD_SIZE = 64
STANCES = 3
DENSE = (
    "attention.self.query_proj",
    "attention.self.key_proj",
    "attention.self.value_proj",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)


@dataclass
class Output:
    classes: Tensor
    stances: Tensor
    faults: Tensor


def skew(by_distance: Tensor) -> Tensor:
    """Turn scores for each row and distance into scores for each row and column, without a copy."""
    heads, tokens, distances = by_distance.shape
    flat = by_distance.reshape(heads, -1)[:, tokens - 1 : tokens - 1 + tokens * (distances - 1)]
    return flat.view(heads, tokens, distances - 1)[:, :, :tokens]


class Network:
    def __init__(self, folder: Path, device: torch.device, precision: torch.dtype = torch.float32) -> None:
        """Load the base model. The precision is that of attention alone."""
        self.config = json.loads((folder / "config.json").read_text())
        self.device, self.precision = device, precision
        stored = load_file(folder / "model.safetensors", device=str(device))
        self.embeddings = stored.pop("deberta.embeddings.word_embeddings.weight")
        self.base = {name: tensor.float() for name, tensor in stored.items()}
        self.layers = [f"deberta.encoder.layer.{i}." for i in range(self.config["num_hidden_layers"])]
        names = [layer + dense for layer in self.layers for dense in DENSE] + ["pooler.dense"]
        self.frozen = {name: Frozen(self.base[name + ".weight"], self.base[name + ".bias"]) for name in names}
        self.adapter = self.new_adapter()
        self.positions = {layer: self.project_positions(layer) for layer in self.layers}

    def new_adapter(self) -> dict[str, Tensor]:
        """Return an adapter that changes nothing yet."""
        hidden = self.config["hidden_size"]
        adapter = {name: self.base[name].clone() for name in ("classifier.weight", "classifier.bias")}
        for name, frozen in self.frozen.items():
            outputs, inputs = frozen.weight.shape
            adapter[name + ".down"] = (torch.rand(RANK, inputs) * 2 - 1) / math.sqrt(inputs)
            adapter[name + ".up"] = torch.zeros(outputs, RANK)
        adapter |= {"stances.weight": torch.zeros(STANCES, hidden), "stances.bias": torch.zeros(STANCES)}
        # About one token in twenty is at fault.
        adapter |= {"faults.weight": torch.zeros(1, hidden), "faults.bias": torch.full((1,), -3.0)}
        return {name: tensor.to(self.device).requires_grad_() for name, tensor in adapter.items()}

    def save_adapter(self, path: Path) -> None:
        """Write the adapter as the product reads it: in 16 bits, with the scale multiplied in."""
        tensors = {name: (tensor.detach() * (SCALE if name.endswith(".up") else 1)).half().cpu() for name, tensor in self.adapter.items()}
        draft = path.with_suffix(".draft")
        save_file(tensors, draft)
        draft.chmod(0o644)
        draft.replace(path)

    def load_adapter(self, path: Path) -> None:
        for name, tensor in load_file(path, device=str(self.device)).items():
            self.adapter[name].data.copy_(tensor.float() / (SCALE if name.endswith(".up") else 1))

    def project_positions(self, layer: str) -> tuple[Tensor, Tensor]:
        """Return a query for each distance, the least first, and a key for each, the greatest first. The adapter leaves them alone."""
        longest, buckets = self.config["max_position_embeddings"], self.config["position_buckets"]
        near = buckets // 2
        distances = torch.arange(1 - longest, longest, dtype=torch.float64)
        far = near + torch.ceil((distances.abs().clamp_min(near) / near).log() / math.log((longest - 1) / near) * (near - 1))
        rows = (torch.where(distances.abs() > near, far * distances.sign(), distances).long() + buckets).clamp(0, 2 * buckets - 1)
        embeddings = self.norm("deberta.encoder.LayerNorm", self.base["deberta.encoder.rel_embeddings.weight"])
        query, key = (self.split(self.frozen[layer + name].forward(embeddings))[:, rows] for name in DENSE[:2])
        return query.to(self.precision).contiguous(), key.flip(1).to(self.precision).contiguous()

    def norm(self, name: str, x: Tensor) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:], self.base[name + ".weight"], self.base[name + ".bias"], self.config["layer_norm_eps"])

    def dense(self, name: str, x: Tensor) -> Tensor:
        result: Tensor = Adapted.apply(x, self.adapter[name + ".down"], self.adapter[name + ".up"], self.frozen[name], SCALE)
        return result

    def head(self, name: str, x: Tensor) -> Tensor:
        return functional.linear(x, self.adapter[name + ".weight"], self.adapter[name + ".bias"])

    @staticmethod
    def split(x: Tensor) -> Tensor:
        return x.view(len(x), -1, HEAD_SIZE).transpose(0, 1)

    def attend(self, layer: str, x: Tensor) -> Tensor:
        query, key, value = (self.split(self.dense(layer + name, x).to(self.precision)) for name in DENSE[:3])
        middle = self.config["max_position_embeddings"] - 1
        position_query, position_key = (table[:, middle - len(x) + 1 : middle + len(x)].mT for table in self.positions[layer])
        by_position = skew(query @ position_key) + skew(key @ position_query).mT
        factor = 1 / math.sqrt(3 * HEAD_SIZE)
        weights = torch.baddbmm(by_position, query, key.mT, beta=factor, alpha=factor).softmax(-1)
        return (weights @ value).transpose(0, 1).reshape(len(x), -1).float()

    def read(self, tokens: list[int], start: int, end: int) -> Output:
        """Read an input whose text in question is the tokens from start up to end."""
        x = self.norm("deberta.embeddings.LayerNorm", self.embeddings[tokens].float())
        for layer in self.layers:
            mixed = self.attend(layer, x)
            if layer == self.layers[-1]:
                kept = [0, *range(start, end)]
                x, mixed = x[kept], mixed[kept]
            x = self.norm(layer + "attention.output.LayerNorm", x + self.dense(layer + "attention.output.dense", mixed))
            inner = functional.gelu(self.dense(layer + "intermediate.dense", x))
            x = self.norm(layer + "output.LayerNorm", x + self.dense(layer + "output.dense", inner))
        pooled = functional.gelu(self.dense("pooler.dense", x[:1]))[0]
        return Output(self.head("classifier", pooled), self.head("stances", x[1:].mean(0)), self.head("faults", x[1:])[:, 0])
