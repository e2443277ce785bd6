"""Takes the weights of an exported network back into PyTorch, to train it further."""

from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

_MOMENTUM = 0.1  # PyTorch's own; at 1, a normalisation keeps just what one batch shows it


def reload(model: nn.Module, path: Path, batch: Tensor) -> None:
    """Export folds each normalisation into its convolution, so `batch` is used to part them again."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}

    def tensors(kind: str) -> list[list[Tensor]]:
        return [[stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == kind]

    def layers(kind: type) -> list[nn.Module]:
        return [layer for layer in model.modules() if isinstance(layer, kind)]

    for norm in layers(nn.BatchNorm2d) + layers(nn.BatchNorm1d):
        norm.momentum = 1.0  # type: ignore[assignment]
    norms, hooks = iter(layers(nn.BatchNorm2d)), []
    # The file may end with a head that only helped the network to learn.
    for layer, (weight, bias) in zip(layers(nn.Conv2d), tensors("Conv"), strict=False):
        layer.weight.data.copy_(weight)
        if layer.bias is not None:
            layer.bias.data.copy_(bias)
            continue

        def undo_normalising(norm: nn.Module, inputs: tuple[Tensor], bias: Tensor = bias) -> None:
            norm.weight.data.copy_((inputs[0].var((0, 2, 3)) + norm.eps).sqrt())
            norm.bias.data.copy_(inputs[0].mean((0, 2, 3)) + bias)

        hooks.append(next(norms).register_forward_pre_hook(undo_normalising))
    with torch.no_grad():
        if layers(nn.Linear):
            (hidden, last), (norm,) = layers(nn.Linear), layers(nn.BatchNorm1d)
            own = [hidden.weight.T, norm.weight, norm.bias, last.weight, last.bias]
            saved = [*tensors("MatMul")[0], *tensors("BatchNormalization")[0][:2], *tensors("Gemm")[0]]
            for mine, theirs in zip(own, saved, strict=True):
                mine.copy_(theirs)
        model(batch)
    for hook in hooks:
        hook.remove()
    for norm in layers(nn.BatchNorm2d) + layers(nn.BatchNorm1d):
        norm.momentum = _MOMENTUM  # type: ignore[assignment]
