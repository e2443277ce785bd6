"""Takes the weights of an exported face network back into PyTorch, to train it further."""

from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn


def reload(model: nn.Module, path: Path, batch: Tensor) -> None:
    """Export folds each normalisation into its convolution, so `batch` is used to part them again."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}

    def tensors(kind: str) -> list[list[Tensor]]:
        return [[stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == kind]

    def layers(kind: type) -> list[nn.Module]:
        return [layer for layer in model.modules() if isinstance(layer, kind)]

    norms, hooks = iter(layers(nn.BatchNorm2d)), []
    for layer, (weight, bias) in zip(layers(nn.Conv2d), tensors("Conv"), strict=True):
        layer.weight.data.copy_(weight)
        if layer.bias is not None:
            layer.bias.data.copy_(bias)
            continue

        def undo_normalising(norm: nn.Module, inputs: tuple[Tensor], bias: Tensor = bias) -> None:
            norm.weight.data.copy_((inputs[0].var((0, 2, 3)) + norm.eps).sqrt())
            norm.bias.data.copy_(inputs[0].mean((0, 2, 3)) + bias)

        hooks.append(next(norms).register_forward_pre_hook(undo_normalising))
    (hidden, last), (norm,) = layers(nn.Linear), layers(nn.BatchNorm1d)
    own = [hidden.weight.T, norm.weight, norm.bias, last.weight, last.bias]
    saved = [*tensors("MatMul")[0], *tensors("BatchNormalization")[0][:2], *tensors("Gemm")[0]]
    with torch.no_grad():
        for mine, theirs in zip(own, saved, strict=True):
            mine.copy_(theirs)
        model(batch)
    for hook in hooks:
        hook.remove()
