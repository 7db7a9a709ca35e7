"""The network's layers, and their export to ONNX."""

from pathlib import Path

import onnx
import torch
from torch import nn

from vision.letter_net import OUTPUTS, SIDE

# Channels out, kernel, stride and padding. A crop's side shrinks 40, 20, 10, 10, 4, 4.
_LAYERS = (
    (16, 4, 2, 1),
    (48, 3, 2, 1),
    (48, 3, 1, 1),
    (96, 4, 2, 0),
    (96, 3, 1, 1),
)
_FEATURES = 192


def build() -> nn.Sequential:
    layers, before = [], 4
    for channels, kernel, stride, padding in _LAYERS:
        convolution = nn.Conv2d(before, channels, kernel, stride, padding, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    return nn.Sequential(
        *layers,
        nn.Flatten(),
        nn.Linear(before * 16, _FEATURES, bias=False),
        nn.BatchNorm1d(_FEATURES),
        nn.ReLU(inplace=True),
        nn.Linear(_FEATURES, OUTPUTS),
    )


def export(network: nn.Sequential, path: Path) -> None:
    torch.onnx.export(
        network.eval(),
        (torch.zeros(2, 4, SIDE, SIDE),),
        str(path),
        input_names=["crops"],
        output_names=["outputs"],
        dynamic_axes={"crops": {0: "batch"}, "outputs": {0: "batch"}},
        opset_version=13,
        dynamo=False,
    )


def load(path: Path) -> nn.Sequential:
    """An exported network, to train on. Its normalisation is fixed, as it is when reading."""
    graph = onnx.load(str(path)).graph
    stored = {t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in graph.initializer}
    weights = iter([stored[name] for node in graph.node for name in node.input if name in stored])
    layers = []
    for _, kernel, stride, padding in _LAYERS:
        weight, bias = next(weights), next(weights)
        convolution = nn.Conv2d(weight.shape[1], len(weight), kernel, stride, padding)
        convolution.load_state_dict({"weight": weight, "bias": bias})
        layers += [convolution, nn.ReLU(inplace=True)]
    dense, scale, shift, mean, variance, last, last_bias = weights
    scale = scale / (variance + 1e-5).sqrt()
    features, outputs = nn.Linear(len(dense), _FEATURES), nn.Linear(_FEATURES, OUTPUTS)
    features.load_state_dict({"weight": (dense * scale).T, "bias": shift - mean * scale})
    outputs.load_state_dict({"weight": last, "bias": last_bias})
    return nn.Sequential(*layers, nn.Flatten(), features, nn.ReLU(inplace=True), outputs)
