"""Turns an exported network to 8-bit arithmetic, which is about 1.5 times as fast."""

from collections.abc import Iterable
from pathlib import Path

import onnx
from onnxruntime import quantization

from vision.inference import Floats


class _Batches(quantization.CalibrationDataReader):
    def __init__(self, name: str, batches: Iterable[Floats]) -> None:
        self._feeds = ({name: batch} for batch in batches)

    def get_next(self) -> dict[str, Floats] | None:
        return next(self._feeds, None)


def _hidden(graph: onnx.GraphProto) -> list[str]:
    """The nodes before the last layers, whose outputs span too wide a range for 8 bits."""
    rectified = {node.input[0] for node in graph.node if node.op_type == "Relu"}
    names, inner = [], set()
    for node in graph.node:
        passes_on = node.op_type in ("Relu", "Add", "Resize", "Flatten") and node.input[0] in inner
        if passes_on or node.output[0] in rectified:
            names.append(node.name)
            inner.add(node.output[0])
    return names


def quantise(path: Path, batches: Iterable[Floats]) -> None:
    """Rewrites the file. `batches` are typical inputs, which give each layer's range."""
    graph = onnx.load(str(path)).graph
    quantization.quantize_static(
        path,
        path,
        _Batches(graph.input[0].name, batches),
        per_channel=True,
        reduce_range=True,  # or sums overflow on processors with only AVX2
        activation_type=quantization.QuantType.QUInt8,
        nodes_to_quantize=_hidden(graph),
        extra_options={"CalibMovingAverage": True},
    )
