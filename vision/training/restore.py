"""Loads an exported network back into PyTorch, to train it further."""

from pathlib import Path

import onnx
import torch
from torch import nn

_ROW_LENGTH = 1.5  # about where training leaves each filter's weights


def _layers(graph: onnx.GraphProto) -> list[list[torch.Tensor]]:
    """Each layer's weight and bias, as floats."""
    values = {t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in values:
            steps, scales = (values[name] for name in node.input[:2])
            values[node.output[0]] = steps * scales.reshape(-1, *[1] * (steps.ndim - 1))
    layers = [node for node in graph.node if node.op_type in ("Conv", "Gemm")]
    return [[values[name] for name in node.input[1:]] for node in layers]


def restore(network: nn.Module, path: Path, planes: torch.Tensor) -> None:
    """Gives the network the file's weights. Layers of one shape are stored in running order.

    Exporting folds each normalisation into the layer before. `planes`, some typical inputs, give
    the means and spreads that part them again.
    """
    stored = _layers(onnx.load(str(path)).graph)
    folded = []

    def fill_layer(layer: nn.Module, _: object) -> None:
        weight, bias = stored.pop([w.shape for w, _ in stored].index(layer.weight.shape))
        if layer.bias is not None:
            layer.load_state_dict({"weight": weight, "bias": bias})
            return
        stretch = _ROW_LENGTH / weight.flatten(1).norm(dim=1).clamp(1e-6)
        layer.weight.copy_((weight.flatten(1) * stretch[:, None]).view_as(weight))
        folded.append((stretch, bias))

    def fill_norm(norm: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        stretch, bias = folded.pop()
        variance, mean = torch.var_mean(inputs[0].transpose(0, 1).flatten(1), 1)
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_((variance + norm.eps).sqrt() / stretch)
        norm.bias.copy_(bias + mean / stretch)

    fillers = {
        nn.Conv2d: fill_layer,
        nn.Linear: fill_layer,
        nn.BatchNorm1d: fill_norm,
        nn.BatchNorm2d: fill_norm,
    }
    hooks = [
        module.register_forward_pre_hook(fillers[type(module)])
        for module in network.modules()
        if type(module) in fillers
    ]
    with torch.no_grad():
        network.eval()(planes)
    for hook in hooks:
        hook.remove()
