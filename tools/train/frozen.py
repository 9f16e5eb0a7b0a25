"""Dense layers whose weights never change."""

import warnings
from typing import Any

import torch
from torch import Tensor

warnings.filterwarnings("ignore", message=".*quantized tensor creation.*")

# The channels of an input that are kept in 32 bits. A few are far larger than the rest,
# and one scale for a whole row would round the others away.
LARGE_CHANNELS = 16


def pack(weight: Tensor) -> Any:
    """Return weights, one row for each output, as fbgemm's 8-bit kernel takes them."""
    scales = weight.abs().amax(1).clamp_min(1e-8) / 127
    zeros = torch.zeros(len(weight), dtype=torch.long)
    return torch.ops.quantized.linear_prepack(torch.quantize_per_channel(weight.contiguous(), scales, zeros, 0, torch.qint8), None)


def multiply_packed(x: Tensor, packed: Any) -> Tensor:
    """Multiply in 8 bits. The kernel has one scale for all of x, so each row is first brought to the same range."""
    least, greatest = x.amin(1, keepdim=True), x.amax(1, keepdim=True)
    scale = torch.maximum(greatest, -least).clamp_min_(1e-30)
    product: Tensor = torch.ops.quantized.linear_dynamic(x / scale, packed, True)
    return product.mul_(scale)


class Frozen:
    """A dense layer in 32 bits, until quantise makes it twice as fast on a processor."""

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        self.weight, self.bias = weight, bias
        self.largest = torch.zeros_like(weight[0])
        self.watching = False
        self.packed: tuple[Any, Any] | None = None

    def quantise(self) -> None:
        """Switch to 8 bits, by the sizes of the inputs that were seen while watching."""
        self.large = self.largest.topk(LARGE_CHANNELS).indices
        self.large_weight = self.weight[:, self.large].T.contiguous()
        # As in SmoothQuant (Xiao et al., 2023), the weights take over half of each channel's size.
        size = self.largest.clamp_min(self.largest.median()).sqrt()
        self.shrink = (1 / size).index_fill(0, self.large, 0)
        self.packed = pack((self.weight * size).index_fill(1, self.large, 0)), pack(self.weight.T)
        self.watching = False

    def forward(self, x: Tensor) -> Tensor:
        if self.watching:
            self.largest = torch.maximum(self.largest, x.abs().amax(0))
        if self.packed is None:
            return torch.addmm(self.bias, x, self.weight.T)
        return multiply_packed(x * self.shrink, self.packed[0]).addmm_(x[:, self.large], self.large_weight).add_(self.bias)

    def backward(self, gradient: Tensor) -> Tensor:
        return gradient @ self.weight if self.packed is None else multiply_packed(gradient, self.packed[1])


class Adapted(torch.autograd.Function):
    """A frozen layer plus the product of two thin matrices (LoRA), with no pass over memory that can be spared."""

    @staticmethod
    def forward(context: Any, x: Tensor, down: Tensor, up: Tensor, frozen: Frozen, scale: float) -> Tensor:
        thin = x @ down.T
        context.save_for_backward(x, thin, down, up)
        context.frozen, context.scale = frozen, scale
        return frozen.forward(x).addmm_(thin, up.T, alpha=scale)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        x, thin, down, up = context.saved_tensors
        gradient = gradients[0].contiguous()
        of_thin = (gradient @ up).mul_(context.scale)
        of_x = context.frozen.backward(gradient).addmm_(of_thin, down) if context.needs_input_grad[0] else None
        return of_x, of_thin.T @ x, (thin.T @ gradient).T * context.scale, None, None
