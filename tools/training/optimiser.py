"""Muon for the hidden layers and AdamW for the rest. PyTorch's Muon takes no convolutions."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

# Without these instructions, 16-bit training is far slower than 32-bit.
HALVED = Path("/proc/cpuinfo").exists() and "avx512_bf16" in Path("/proc/cpuinfo").read_text()
_MOMENTUM, _DECAY = 0.95, 0.04


def _orthogonal(matrix: Tensor) -> Tensor:
    """Push every singular value towards 1, by Newton-Schulz steps."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


class Optimiser:
    def __init__(self, model: nn.Module) -> None:
        weights = list(model.parameters())
        self._speeds = {
            w: torch.zeros_like(w) for w in weights if w.ndim > 1 and len(w) > 16 and w is not weights[-2]
        }
        self._adam = torch.optim.AdamW(
            [w for w in weights if w not in self._speeds], weight_decay=0, fused=True
        )
        self._precision = torch.bfloat16 if HALVED else torch.float32

    def state(self) -> dict[str, Any]:
        return {"adam": self._adam.state_dict(), "speeds": list(self._speeds.values())}

    def load(self, state: dict[str, Any]) -> None:
        self._adam.load_state_dict(state["adam"])
        self._speeds = dict(zip(self._speeds, state["speeds"], strict=True))

    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for weight, speed in self._speeds.items():
            assert weight.grad is not None
            speed.lerp_(weight.grad, 1 - _MOMENTUM)
            ahead = weight.grad.lerp(speed, _MOMENTUM).to(self._precision).flatten(1)
            size = 0.2 * max(ahead.shape) ** 0.5  # as large as AdamW's steps
            weight.data.mul_(1 - rate * _DECAY).sub_(_orthogonal(ahead).view(weight.shape), alpha=rate * size)
