"""The card finder's batches and losses."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn import functional

from vision.cards import finder, quads
from vision.cards.finder import BOX, OUTPUTS, SPOT
from vision.cards.quads import Quad
from vision.settle import Image
from vision.training.card_networks import FinderNetwork
from vision.training.examples import Card, Example, depths, recoloured
from vision.training.optimiser import Progress, optimise
from vision.training.restore import restore

_BATCH = 16
_SIZE = (192, 192)
_CELLS = (np.indices((_SIZE[0] // finder.STRIDE,) * 2)[::-1] * finder.STRIDE + 3.5).astype(
    np.float32
)
# After the targets come each cell's weights: for the score, the box, the spot and the way to it.
_SCORED, _BOXED, _SPOTTED, _PLACED = range(OUTPUTS, OUTPUTS + 4)
_NARROWEST_SPOTTED = 36  # pixels


def _view(example: Example, rng: np.random.Generator) -> Quad:
    """The whole scene, or a part of it at the scale where indices are sought."""
    zoom, middle = rng.uniform(0.47, 0.62), 192 + rng.normal(0, 10, 2)
    if example.cards and rng.random() < 0.5:
        card = example.cards[rng.integers(len(example.cards))]
        zoom = np.clip(rng.uniform(55, 100) / card.width, 0.5, 1.5)
        reach = max(0, 200 - _SIZE[0] / 2 / zoom)
        middle = card.corners.mean(axis=0) + rng.normal(0, 0.5 * card.width, 2)
        middle = (middle if rng.random() < 0.85 else rng.uniform(0, 384, 2)).clip(
            192 - reach, 192 + reach
        )
    angle = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.02)
    view = quads.rectangle(tuple(middle), (_SIZE[0] / zoom,) * 2, angle)
    return view[:: rng.choice((1, -1))].copy()


def _sample(example: Example, rng: np.random.Generator) -> tuple[Image, Image]:
    """A picture, and its targets and weights."""
    view = _view(example, rng)
    picture = recoloured(example.pyramid().cut(view, _SIZE, plain_beyond=True), rng)
    warp = cv2.getPerspectiveTransform(view / 2, quads.box_corners(0, 0, *_SIZE) - 0.5)
    owners = cv2.warpPerspective(example.owners(), warp, _SIZE, flags=cv2.INTER_NEAREST)
    cells = np.s_[4 :: finder.STRIDE, 4 :: finder.STRIDE]
    depth, owners = depths(owners)[cells], owners[cells]
    targets = np.zeros((OUTPUTS + 4, *owners.shape), np.float32)
    targets[[_SCORED, _SPOTTED]] = 1
    laid = []
    for owner, card in enumerate(example.cards, 1):
        if not (own := owners == owner).any():
            continue
        if not card.matters:
            targets[_SCORED, own] = 0.1
            continue
        corners = quads.portrait(quads.flattened(card.corners, view, _SIZE))
        score = np.minimum(1, depth[own] / depth[own].max() * 1.15)
        targets[0, own], targets[BOX, own] = score, _box(corners)[:, own]
        # A small card, or a sliver of one, counts for as much as a large one.
        targets[_SCORED, own] = np.clip(20 / own.sum(), 0.5, 3)
        targets[_BOXED, own] = score**2 / (score**2).sum()
        if quads.sides(corners)[0] < _NARROWEST_SPOTTED:
            targets[_SPOTTED, own] = 0
        else:
            laid.append((card, corners))
    for card, corners in laid:
        _mark_indices(targets, card, corners, view)
    return picture, targets


def _box(corners: Quad) -> Image:
    """What each cell should vote for, if this card shows there."""
    width, height = quads.sides(corners)
    angle, oblong = quads.angle(corners), min(1, (height / width - 1) * 5)
    box = np.empty((8, *_CELLS.shape[1:]), np.float32)
    box[:2] = (np.array(quads.centre(corners))[:, None, None] - _CELLS) / width
    box[2:] = np.array([
        np.log(width / finder.USUAL_WIDTH),
        np.log(height / width / finder.USUAL_ASPECT),
        oblong * np.cos(2 * angle), oblong * np.sin(2 * angle),
        np.cos(4 * angle), np.sin(4 * angle),
    ])[:, None, None]  # fmt: skip
    return box


def _mark_indices(targets: Image, card: Card, corners: Quad, view: Quad) -> None:
    for text in card.corner_indices:
        centre = quads.flattened(text.corners, view, _SIZE).mean(axis=0)
        offsets = (centre[:, None, None] - _CELLS) / finder.STRIDE
        distances = (offsets**2).sum(axis=0)
        if distances.min() > 0.5:
            continue
        nearness = np.exp((distances.min() - distances) / 0.6)
        near = nearness > np.maximum(targets[SPOT], 0.15)
        share = nearness[near] ** 2 / (nearness**2).sum()
        targets[SPOT, near], targets[SPOT + 1 : OUTPUTS, near] = nearness[near], offsets[:, near]
        targets[BOX, near], targets[_PLACED, near] = _box(corners)[:, near], share
        targets[_BOXED, near] += share * (1.1 - card.showing)


def _focal(logits: torch.Tensor, wanted: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    """Cross entropy that dwells on the cells that are most wrong."""
    losses = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    return (losses * weights * ((logits.detach().sigmoid() - wanted).abs() + 0.15)).mean()


def fit(
    network: FinderNetwork, examples: Sequence[Example], steps: int, seed: int, start: Path | None
) -> Progress:
    rng = np.random.default_rng(seed)
    emphasis = torch.tensor([2, 2, 2, 1.5, 0.6, 0.6, 0.4, 0.4])[:, None, None]

    def batch(size: int) -> tuple[torch.Tensor, torch.Tensor]:
        samples = [_sample(examples[row], rng) for row in rng.integers(len(examples), size=size)]
        pictures, targets = (np.stack(part) for part in zip(*samples, strict=True))
        return torch.from_numpy(finder.network_input(pictures)), torch.from_numpy(targets)

    def next_losses() -> dict[str, torch.Tensor]:
        planes, wanted = batch(_BATCH)
        outputs = network(planes.contiguous(memory_format=torch.channels_last))
        errors = (outputs - wanted[:, :OUTPUTS]).abs()
        boxed, placed = wanted[:, _BOXED], wanted[:, _PLACED]
        return {
            "score": 36 * _focal(outputs[:, 0], wanted[:, 0], wanted[:, _SCORED]),
            "box": ((errors[:, BOX] * emphasis).sum(1) * boxed).sum() / boxed.sum().clamp(1),
            "spot": 70 * _focal(outputs[:, SPOT], wanted[:, SPOT], wanted[:, _SPOTTED]),
            "placed": 0.3 * (errors[:, SPOT + 1 :].sum(1) * placed).sum() / placed.sum().clamp(1),
        }

    if start:
        restore(network, start, batch(4 * _BATCH)[0])
    return optimise(network, network.hidden, next_losses, steps, 0.7 if start else 1)
