"""The network's layers, and their export to ONNX."""

from pathlib import Path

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
