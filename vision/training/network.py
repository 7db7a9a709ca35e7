"""The network's layers, and their export to ONNX."""

from dataclasses import dataclass
from pathlib import Path

import onnx
import torch
from torch import nn

from vision.letter_net import OUTPUTS, SIDE

_ROW_LENGTH = 1.5  # about where training leaves each filter's weights


@dataclass(frozen=True)
class Shape:
    convolutions: tuple[tuple[int, int, int, int], ...]  # channels out, kernel, stride and padding
    features: int


# In both, a crop's side shrinks from 40 to 20, 10 and 4.
FULL = Shape(((16, 4, 2, 1), (48, 3, 2, 1), (48, 3, 1, 1), (96, 4, 2, 0), (96, 3, 1, 1)), 192)
QUICK = Shape(((12, 4, 2, 1), (24, 3, 2, 1), (48, 4, 2, 0), (48, 3, 1, 1)), 128)


def build(shape: Shape) -> nn.Sequential:
    layers, before = [], 4
    for channels, kernel, stride, padding in shape.convolutions:
        convolution = nn.Conv2d(before, channels, kernel, stride, padding, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    return nn.Sequential(
        *layers,
        nn.Flatten(),
        nn.Linear(before * 16, shape.features, bias=False),
        nn.BatchNorm1d(shape.features),
        nn.ReLU(inplace=True),
        nn.Linear(shape.features, OUTPUTS),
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


def load(path: Path, planes: torch.Tensor) -> nn.Sequential:
    """An exported full network, to train on.

    Exporting folds each normalisation into its convolution. `planes`, some typical inputs, give
    the means and spreads that part them again.
    """
    graph = onnx.load(str(path)).graph
    stored = {t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in graph.initializer}
    weights = iter([stored[name] for node in graph.node for name in node.input if name in stored])
    network = build(FULL).eval().requires_grad_(False)
    for index in range(0, 3 * len(FULL.convolutions), 3):
        convolution, norm = network[index : index + 2]
        weight, bias = next(weights), next(weights)
        stretch = _ROW_LENGTH / weight.flatten(1).norm(dim=1).clamp(1e-6)
        convolution.weight.copy_(weight * stretch[:, None, None, None])
        variance, mean = torch.var_mean(convolution(planes), (0, 2, 3))
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_((variance + norm.eps).sqrt() / stretch)
        norm.bias.copy_(bias + mean / stretch)
        planes = network[index : index + 3](planes)
    dense, norm, _, last = network[-4:]
    dense.weight.copy_(next(weights).T)
    rest = norm.weight, norm.bias, norm.running_mean, norm.running_var, last.weight, last.bias
    for tensor, saved in zip(rest, weights, strict=True):
        tensor.copy_(saved)
    return network.requires_grad_(True)
