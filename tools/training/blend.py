"""Averages a network with what it was before further training, which keeps most of both skills."""

from pathlib import Path

import onnx
from onnx.numpy_helper import from_array, to_array

from vision.reader.outputs import ODD, VERDICT_LENGTH

_WEIGHTED = ("Conv", "MatMul", "BatchNormalization", "Gemm")


def _weights(model: onnx.ModelProto) -> list[onnx.TensorProto]:
    stored = {each.name: each for each in model.graph.initializer}
    return [stored[name] for node in model.graph.node if node.op_type in _WEIGHTED for name in node.input[1:]]


def blend(before: Path, after: Path, share: float, out: Path) -> None:
    """`share` is that of `after`. `before` may end with a head that only helped it to learn."""
    model = onnx.load(after)
    for new, old in zip(_weights(model), _weights(onnx.load(before)), strict=False):
        mixed = share * to_array(new) + (1 - share) * to_array(old)
        if new.name.startswith("whole.") and len(mixed) == VERDICT_LENGTH:
            mixed[ODD] = to_array(new)[ODD]  # it knew no odd faces before
        new.CopyFrom(from_array(mixed, new.name))
    onnx.save(model, out)
