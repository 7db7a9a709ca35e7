"""The layers of the card finder and the layout network, and their export to ONNX."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import nn
from torch.nn import functional

from vision.cards import finder, layout


def _unit(before: int, after: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - stride + 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Residual(nn.Module):
    """Adds one convolution's output to its input."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.unit = _unit(channels, channels)

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        return planes + self.unit(planes)


class UNet(nn.Module):
    """Halves a picture stage by stage, then brings what the coarse stages saw back to the first."""

    def __init__(self, stem: nn.Module, stages: Sequence[tuple[int, int, int]]) -> None:
        """Each stage is its channels in, its channels out and its number of residual layers."""
        super().__init__()
        self.stem = stem
        self.down = nn.ModuleList(
            nn.Sequential(_unit(before, after, 3, 2), *(Residual(after) for _ in range(depth)))
            for before, after, depth in stages
        )
        self.narrow = nn.ModuleList(_unit(after, before, 1) for before, after, _ in stages[:0:-1])
        self.up = nn.ModuleList(Residual(before) for before, _, _ in stages[:0:-1])

    def forward(self, planes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The finest features and the coarsest."""
        planes, levels = self.stem(planes), []
        for stage in self.down:
            levels.append(planes := stage(planes))
        for narrow, up, level in zip(self.narrow, self.up, levels[-2::-1], strict=True):
            planes = up(level + functional.interpolate(narrow(planes), scale_factor=2.0))
        return planes, levels[-1]


class FinderNetwork(nn.Module):
    """Every cell says whether it is on a card, and where the whole of that card lies."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden = UNet(_unit(3, 32, 6, 4), ((32, 48, 1), (48, 80, 1), (80, 96, 3)))
        self.head = nn.Conv2d(48, finder.OUTPUTS, 1)
        nn.init.zeros_(self.head.weight)
        nn.init.constant_(self.head.bias[finder.SPOT : finder.SPOT + 1], -4)

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        return self.head(self.hidden(planes)[0])


class LayoutNetwork(nn.Module):
    """Every cell says where each corner is, and how far it should be believed."""

    def __init__(self) -> None:
        super().__init__()
        stages = ((16, 32, 0), (32, 48, 1), (48, 64, 1), (64, 96, 2))
        self.hidden = nn.ModuleList([UNet(_unit(4, 16, 4, 2), stages), nn.Linear(96 * 12, 96)])
        self.cells = nn.Conv2d(32, layout.PLACE_OUTPUTS + 12, 1)
        self.whole = nn.Linear(96, layout.CARD_OUTPUTS - 8)
        nn.init.zeros_(self.cells.weight)
        nn.init.constant_(self.cells.bias[:1], -4)
        columns, rows = (torch.arange(side // layout.STRIDE) + 0.5 for side in layout.SIZE)
        grid = torch.stack(torch.meshgrid(columns, rows, indexing="xy")).flatten(1)
        self.grid = grid * layout.STRIDE - 0.5
        # Until it learns better, each corner is looked for where a well-placed card has it.
        usual = torch.tensor([(16, 19), (80, 19), (80, 109), (16, 109)])
        self.nearness = -((self.grid - usual[..., None]) ** 2).sum(1) / 600

    def forward(self, planes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        fine, coarse = self.hidden[0](planes)
        cells = self.cells(fine)
        votes = cells[:, layout.PLACE_OUTPUTS :].reshape(-1, 4, 3, self.grid.shape[1])
        trust = (votes[:, :, 0] + self.nearness).softmax(2)
        corners = ((self.grid + 4 * votes[:, :, 1:]) * trust[:, :, None]).sum(3)
        whole = self.whole(functional.relu(self.hidden[1](coarse.flatten(1) / 4)))
        return cells[:, : layout.PLACE_OUTPUTS], torch.cat([whole, corners.flatten(1)], 1)


def export(network: nn.Module, path: Path) -> None:
    """For the number network too. All but the layout network take a picture of any size."""
    slides = not isinstance(network, LayoutNetwork)
    axes = {0: "batch", 2: "rows", 3: "columns"} if slides else {0: "batch"}
    torch.onnx.export(
        network,
        (torch.zeros(2, 3 if slides else 4, *layout.SIZE[::-1]),),
        str(path),
        input_names=["planes"],
        dynamic_axes={"planes": axes},
        opset_version=13,
        dynamo=False,
    )
