"""The index network's crops and losses. It starts from the letter network, which knows capitals."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from vision.cards import quads
from vision.cards.indices import (
    CLASSES,
    COVERED,
    MOVE,
    NAMES,
    ORNATE,
    OTHER,
    SEVERAL,
    SHAPE,
    square_at,
)
from vision.cards.quads import Quad
from vision.letters import letter_net
from vision.letters.letter_net import SIDE, network_input
from vision.training import letter_network
from vision.training.card_networks import Residual
from vision.training.examples import Card, Example, Text, quarter_turns, recoloured
from vision.training.optimiser import Progress, optimise
from vision.training.restore import restore

CROP = np.dtype(
    [
        ("picture", np.uint8, (SIDE, SIDE, 3)),
        ("name", np.int64),
        ("turn", np.int64),
        ("covered", np.float32),
        ("ornate", np.float32),
        ("place", np.float32, 3),
    ]
)

_BATCH = 256
_SMALLEST = 5.5  # pixels
_WORTH_A_VIEW = (0, 8.5, 13, 20)  # sizes in pixels. The smallest are mostly blurs.
_MIRRORED = 0.3
_EXTRA_LAYERS = (1, 0, 2, 0, 2)  # after each of the letter network's convolutions
_BEND = 0.03  # as a share of half the crop


def _rows(example: Example, rng: np.random.Generator) -> Iterator[tuple[object, ...]]:
    pyramid = example.pyramid()
    for card in example.cards:
        texts, width = list(card.texts), quads.sides(card.corners)[0]
        if card.showing > 0.8:  # and somewhere that has no letter
            x, y = rng.dirichlet([0.7] * 4) @ card.corners
            spot = quads.rectangle((x, y), (width * rng.uniform(0.08, 0.4),) * 2, 0)
            if all(quads.overlap(spot, text.corners) < 0.3 for text in texts):
                texts += [Text(OTHER, "other", spot, 1)] * 2
        for text in texts:
            if text.size < _SMALLEST or text.showing < 0.5:
                continue
            views = sum(text.size > size for size in _WORTH_A_VIEW)
            for _ in range(rng.random() < 0.5 if text.role == "other" else views):
                square = _square(card, text, rng)
                ink = quads.flattened(text.corners, square, (SIDE, SIDE))
                picture = recoloured(pyramid.cut(square, (SIDE, SIDE), plain_beyond=True), rng)
                size = np.log(2 * text.size / np.mean(quads.sides(square)))
                place = (*((ink.mean(axis=0) + 0.5) / SIDE - 0.5) * 4, size)
                covered = np.clip((0.97 - text.showing) * 8, 0, 1)
                name, ornate = NAMES.index(text.name), text.role == "initial"
                yield picture, name, quarter_turns(ink), covered, ornate, np.clip(place, -1, 1)


def _square(card: Card, text: Text, rng: np.random.Generator) -> Quad:
    """A crop that is as far out as the layout network's may be."""
    outline = card.corners + rng.normal(0, 0.018 * card.width, (4, 2)).astype(np.float32)
    centre, size, slack = text.corners.mean(axis=0), text.size, rng.uniform(0.3, 1.3)
    width, height = quads.sides(text.corners)
    if text.name in (SEVERAL, OTHER) and width > 1.3 * height and rng.random() < 0.4:
        # That network can take one letter of a word for an index.
        along = (text.corners[1] - text.corners[0]) * (1 - 0.85 * height / width)
        centre, size = centre + along * rng.choice((-0.5, 0.5)), height * rng.uniform(1, 1.2)
    centre = centre + rng.normal(0, 0.11 * slack * size, 2)
    square = square_at(outline, centre, size * np.exp(rng.normal(0, 0.17 * slack)))
    # Stretched and sheared a little, one typeface stands for many.
    warp = np.eye(2) + rng.normal(0, 0.035, (2, 2))
    return np.asarray((square - centre) @ warp + centre, np.float32)


def crops(examples: Sequence[Example], seed: int) -> NDArray[np.void]:
    rng = np.random.default_rng(seed)
    return np.fromiter((row for example in examples for row in _rows(example, rng)), CROP)


def starting_network(typical: NDArray[np.void], start: Path | None) -> nn.Sequential:
    """An earlier index network, or else the letter network, deepened and with a new last layer.

    That layer's classes begin as their nearest old ones.
    """
    planes = torch.from_numpy(network_input(typical["picture"]))
    network = letter_network.build(letter_network.FULL)
    last = nn.Linear(network[-1].in_features, ORNATE + 1)
    if start:
        network[-1] = last
        network = _deepened(network)
        restore(network, start, planes)
        return network
    restore(network, letter_net.MODEL, planes)
    rows, shares = [], []
    for name, mirrored, turn in np.ndindex(SHAPE):
        letter = letter_net.LETTERS.find(NAMES[name].upper())
        angle = turn * letter_net.ANGLES // 4
        rows.append(letter * letter_net.ANGLES + angle if letter >= 0 else letter_net.CLASSES - 1)
        shares.append(0.6 if mirrored or NAMES[name].islower() else 1)
    rows += [*range(letter_net.CLASSES, letter_net.OUTPUTS), 0]
    old, network[-1] = network[-1], last
    weight = old.weight[rows] * torch.tensor([*shares, 1, 1, 1, 1, 0])[:, None]
    last.load_state_dict({"weight": weight, "bias": old.bias[rows]})
    return _deepened(network)


def _deepened(network: nn.Sequential) -> nn.Sequential:
    """With residual layers that change little at first."""
    layers = list(network)
    for stage, count in reversed(list(enumerate(_EXTRA_LAYERS))):
        for _ in range(count):
            layers.insert(3 * stage + 3, added := Residual(layers[3 * stage].out_channels))
            nn.init.constant_(added.unit[1].weight, 0.1)
    return nn.Sequential(*layers)


def _bent(planes: torch.Tensor) -> torch.Tensor:
    """Each crop smoothly distorted, as if by another type designer's hand."""
    grid = functional.affine_grid(torch.eye(2, 3)[None], [1, 1, SIDE, SIDE], align_corners=False)
    shifts = _BEND * torch.randn(len(planes), 2, 6, 6)
    shifts = functional.interpolate(shifts, SIDE, mode="bilinear").permute(0, 2, 3, 1)
    return functional.grid_sample(planes, grid + shifts, padding_mode="border", align_corners=False)


def fit(network: nn.Sequential, examples: NDArray[np.void], steps: int, seed: int) -> Progress:
    rng = np.random.default_rng(seed)

    def next_losses() -> dict[str, torch.Tensor]:
        batch = examples[rng.integers(len(examples), size=_BATCH)]
        pictures, turns, places = batch["picture"], batch["turn"], batch["place"]
        mirrored = rng.random(_BATCH) < _MIRRORED
        pictures[mirrored] = pictures[mirrored, :, ::-1]
        turns[mirrored] *= -1
        places[mirrored, 0] *= -1
        for quarter in range(1, 4):
            some = slice(quarter * _BATCH // 4, None)
            pictures[some] = np.rot90(pictures[some], -1, (1, 2))
            turns[some] += 1
            places[some, :2] = places[some, 1::-1] * (-1, 1)
        planes = torch.from_numpy(network_input(pictures))
        planes[::3] = _bent(planes[::3])
        outputs = network(planes.contiguous(memory_format=torch.channels_last))
        classes = torch.from_numpy(batch["name"] * 8 + mirrored * 4 + turns % 4)
        named = torch.from_numpy(batch["name"] != NAMES.index(OTHER))
        covered, ornate = (torch.from_numpy(batch[flag].copy()) for flag in ("covered", "ornate"))
        misplaced = functional.smooth_l1_loss(
            outputs[:, MOVE], torch.from_numpy(places.copy()), reduction="none", beta=0.1
        )
        # The turn of an O or a picture is mostly noise, so the name counts by itself as well.
        names = outputs[:, :CLASSES].reshape(_BATCH, len(NAMES), -1).logsumexp(2)
        return {
            "class": 0.6 * functional.cross_entropy(outputs[:, :CLASSES], classes),
            "name": 0.7 * functional.cross_entropy(names, classes // 8),
            "covered": functional.binary_cross_entropy_with_logits(outputs[:, COVERED], covered),
            "ornate": functional.binary_cross_entropy_with_logits(outputs[:, ORNATE], ornate),
            "placed": 0.5 * (misplaced.sum(1) * named).mean(),
        }

    return optimise(network, network[:-1], next_losses, steps, 0.6)
