"""The number network's layers, crops and losses."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from vision.cards import quads
from vision.cards.quads import Quad
from vision.settle import Image
from vision.teach.numbers import HEIGHT, OUTPUTS, TENS, UNITS, WINDOW, network_input
from vision.training.examples import Card, Example, Text, recoloured
from vision.training.optimiser import Progress, optimise
from vision.training.restore import restore

CROP = np.dtype([("planes", np.int8, (3, *WINDOW[::-1])), ("number", np.int64)])

_BATCH, _NUMBERS = 256, 144
_NONE = -1
_STORED = 28  # steps to one unit of a plane
_EASY = 0.04  # how often a non-number that fools nobody comes up, beside one that does
_SMALLEST = 5.2  # pixels
_RIM = 6  # pixels round a crop, which even its contrast as in a whole picture
_SLACK = 0.2  # how far a number may be from a cell's middle, in heights, and from its size
# Channels out, kernel and stride. With no padding, a crop shrinks to one cell.
_LAYERS = ((24, 4, 2), (40, 3, 1), (56, 3, 2), (80, 3, 1), (128, (2, 5), 1), (96, 1, 1))


def build() -> nn.Sequential:
    layers, before = [], 3
    for channels, kernel, stride in _LAYERS:
        convolution = nn.Conv2d(before, channels, kernel, stride, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    return nn.Sequential(*layers, nn.Conv2d(before, OUTPUTS, 1))


def _view(ink: Quad, shift: Image, zoom: float, rng: np.random.Generator) -> Quad:
    """A window on the ink, `shift` heights from its middle and zoomed by a log ratio."""
    across, down = ink[1] - ink[0], ink[3] - ink[0]
    axes = np.array([across * np.linalg.norm(down) / np.linalg.norm(across), down])
    reach = (np.array(WINDOW) / 2 + _RIM) / HEIGHT * np.exp(zoom)
    warp = np.eye(2) + rng.normal(0, (0.07, 0.025, 0.04, 0.02)).reshape(2, 2)
    frame = quads.box_corners(*-reach, *reach) @ warp + shift
    return np.asarray(ink.mean(axis=0) + frame @ axes, np.float32)


def _views(text: Text, rng: np.random.Generator) -> Iterator[tuple[Quad, int]]:
    def near(ink: Quad) -> Quad:
        return _view(ink, rng.uniform(-_SLACK, _SLACK, 2), rng.uniform(-1.2, 1.2) * _SLACK, rng)

    if text.number is None:
        for turn in (0, 0, 2):
            yield near(quads.turned(text.corners, turn)), _NONE
        return
    for _ in range(3):
        yield near(text.corners), text.number
    # Half of a number is no number, and nor is one that is upside down or far from the size.
    heading = rng.choice((0, np.pi, rng.uniform(0, 2 * np.pi))) + rng.normal(0, 0.3)
    aside = rng.uniform(1.8, 4.5) * _SLACK * np.array([np.cos(heading), np.sin(heading)])
    yield _view(text.corners, aside, rng.uniform(-1.2, 1.2) * _SLACK, rng), _NONE
    if rng.random() < 0.5:
        yield near(quads.turned(text.corners, 2)), _NONE
    else:
        zoom = rng.choice((-1, 1)) * rng.uniform(2.5, 5.5) * _SLACK
        yield _view(text.corners, rng.normal(0, _SLACK, 2), zoom, rng), _NONE


def _elsewhere(card: Card, rng: np.random.Generator) -> Iterator[tuple[Quad, int]]:
    for _ in range(32):
        x, y = rng.dirichlet([0.6] * 4) @ card.corners
        side = card.width * np.exp(rng.uniform(np.log(0.035), np.log(0.24)))
        spot = quads.rectangle((x, y), (side, side), quads.angle(card.corners))
        if all(t.number is None or quads.overlap(spot, t.corners) < 0.3 for t in card.texts):
            yield _view(spot, np.zeros(2), 0, rng), _NONE


def _rows(example: Example, rng: np.random.Generator) -> Iterator[tuple[Image, int]]:
    pyramid, size = example.pyramid(), (WINDOW[0] + 2 * _RIM, WINDOW[1] + 2 * _RIM)
    for card in example.cards:
        # A sheet that lies face down has numbers that are not labelled.
        if not card.face_up:
            continue
        texts = [t for t in card.texts if quads.sides(t.corners)[1] > _SMALLEST and t.showing > 0.9]
        for view, number in (*(v for t in texts for v in _views(t, rng)), *_elsewhere(card, rng)):
            planes = network_input(recoloured(pyramid.cut(view, size), rng))
            yield (planes[:, _RIM:-_RIM, _RIM:-_RIM] * _STORED).round().clip(-127, 127), number


def crops(examples: Sequence[Example], seed: int) -> NDArray[np.void]:
    rng = np.random.default_rng(seed)
    return np.fromiter((row for example in examples for row in _rows(example, rng)), CROP)


def _planes(batch: NDArray[np.void]) -> torch.Tensor:
    planes = torch.from_numpy(batch["planes"] / np.float32(_STORED))
    planes[::4] *= -1  # light on dark
    return planes.contiguous(memory_format=torch.channels_last)


def fit(
    network: nn.Sequential, examples: NDArray[np.void], steps: int, seed: int, start: Path | None
) -> Progress:
    rng = np.random.default_rng(seed)
    numbers, others = (np.flatnonzero((examples["number"] == _NONE) == no) for no in (False, True))
    fooling = np.full(len(others), 0.3)

    def next_losses() -> dict[str, torch.Tensor]:
        pool = rng.integers(len(others), size=16 * _BATCH)
        odds = fooling[pool] + _EASY
        hard = rng.choice(pool, _BATCH - _NUMBERS, replace=False, p=odds / odds.sum())
        batch = examples[np.concatenate([rng.choice(numbers, _NUMBERS), others[hard]])]
        read, rest = network(_planes(batch))[..., 0, 0].split(_NUMBERS)
        fooling[hard] = rest[:, 0].detach().sigmoid().numpy()
        truth = torch.from_numpy(batch["number"][:_NUMBERS].copy())
        tens = functional.cross_entropy(read[:, TENS], truth // 10, reduction="none")
        units = functional.cross_entropy(read[:, UNITS], truth % 10, reduction="none")
        # A blur counts as a number only as far as it can be read, or any speck would be one.
        legible = (2 * (-tens - units).detach().exp()).clamp(max=1)
        there = torch.cat([read[:, 0], rest[:, 0]]), torch.cat([legible, torch.zeros(len(rest))])
        return {
            "there": functional.binary_cross_entropy_with_logits(*there),
            "tens": tens.mean(),
            "units": units.mean(),
        }

    if start:
        restore(network, start, _planes(examples[rng.integers(len(examples), size=4 * _BATCH)]))
    return optimise(network, network[:-1], next_losses, steps, 0.7 if start else 1)
