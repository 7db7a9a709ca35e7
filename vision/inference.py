"""Runs ONNX models on one thread, with no telemetry."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.errors import InputError

Floats = NDArray[np.float32]
Model = Callable[[Floats], list[Floats]]

_FATAL_ONLY = 4


@cache
def load_model(path: Path) -> Model:
    """A function from the model's one input to its outputs, which all threads share."""
    # The official builds report to Microsoft and store a device identifier unless this is set
    # before they load. The import is slow and large, so it also waits until a model is needed.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.set_default_logger_severity(_FATAL_ONLY)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # An arena would hold on to the memory of the largest input that it has ever seen.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    try:
        session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    except Exception as error:  # its errors share no narrower class
        raise InputError(f"{path}: the model is missing or damaged; reinstall") from error
    name = session.get_inputs()[0].name

    def run(inputs: Floats) -> list[Floats]:
        return list(session.run(None, {name: inputs}))

    return run


def softmax(logits: Floats) -> Floats:
    # The floor keeps chances from becoming subnormal numbers, which are slow to compute with.
    odds = np.exp(np.maximum(logits - logits.max(axis=-1, keepdims=True), -40))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(np.minimum(-logits, 20))))
