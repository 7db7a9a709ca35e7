"""Finds where a deck prints its numbers, and reads each card there.

One card alone could not say which of its marks is a number, but a whole deck has them in one place.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.inference import Floats
from vision.settle import Image
from vision.teach.numbers import HEIGHT, STRIDE, WINDOW, NumberMap, NumberReader

# Lengths are shares of the picture's width.
_HEIGHTS = 0.036 * 2 ** (np.arange(6) / 2)
_GRID = 100  # cells across, in which the cards' votes are counted
_ASTRAY = 0.03  # how far an error in a card's outline moves a number
_ZOOMS = (0.85, 1, 1.18)
_COMMON = 0.45  # the share of cards that must have a number there
_MOST_SLOTS = 4


@dataclass(frozen=True)
class Slot:
    """A place where most cards have an upright number."""

    x: float
    y: float  # as a share of the picture's height
    height: float

    @property
    def reach(self) -> float:
        return _ASTRAY + 0.45 * self.height


def _scaled(picture: Image, height: float) -> Image:
    """The picture at the size at which the network reads numbers of that height."""
    scale = HEIGHT / (height * picture.shape[1])
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=method)


def _votes(picture: Image, grid: tuple[int, int]) -> Floats:
    """For each height, how likely a number is at each cell of the grid."""
    votes, (across, down) = [], (side // 2 for side in WINDOW)
    for height in _HEIGHTS:
        scaled = _scaled(picture, height)
        padded = cv2.copyMakeBorder(scaled, down, down, across, across, cv2.BORDER_REPLICATE)
        x, y = STRIDE * np.divide(grid, scaled.shape[1::-1])
        warp = np.array([(x, 0, -0.5), (0, y, -0.5)])
        votes.append(cv2.warpAffine(NumberReader().read(padded).presence, warp, grid))
    return np.array(votes)


def find_slots(cards: Sequence[Sequence[Image]]) -> list[Slot]:
    """The commonest first. Each card is given each way up that it may be."""
    rows, columns = cards[0][0].shape[:2]
    grid = _GRID, round(_GRID * rows / columns)
    votes = np.array([np.max([_votes(way, grid) for way in ways], axis=0) for ways in cards])
    near = np.ones((2 * round(_ASTRAY * _GRID) + 1,) * 2, np.uint8)
    shares = np.mean([cv2.dilate(card.max(axis=0), near) for card in votes], axis=0)
    (down, across), mean = np.indices(shares.shape), votes.mean(axis=0)
    slots: list[Slot] = []
    while shares.max() > _COMMON and len(slots) < _MOST_SLOTS:
        row, column = np.unravel_index(shares.argmax(), shares.shape)
        distances = np.hypot(down - row, across - column) / _GRID
        weights = mean**2 * (distances < 2 * _ASTRAY)
        weights /= weights.sum()
        height = math.exp(weights.sum(axis=(1, 2)) @ np.log(_HEIGHTS))
        x, y = (float((weights * axis).sum()) + 0.5 for axis in (across, down))
        slots.append(Slot(x / grid[0], y / grid[1], height))
        shares[distances < 2 * _ASTRAY + height] = 0
    return slots


def read_slot(picture: Image, slot: Slot) -> Floats:
    """The chance of each number from 0 to 99. What is left is the chance that there is none."""
    cells = math.ceil(slot.reach / slot.height * HEIGHT / STRIDE) + 1
    steps = np.arange(-cells, cells + 1) * STRIDE / HEIGHT * slot.height / slot.reach
    nearness = np.exp(-(np.hypot(steps, steps[:, None]) ** 4))
    size = WINDOW[0] + 2 * cells * STRIDE, WINDOW[1] + 2 * cells * STRIDE
    maps = []
    for zoom in _ZOOMS:
        scaled = _scaled(picture, slot.height * zoom)
        centre = slot.x * scaled.shape[1] - 0.5, slot.y * len(scaled) - 0.5
        maps.append(NumberReader().read(cv2.getRectSubPix(scaled, size, centre)))
    presence = np.array([read.presence * nearness for read in maps]).ravel()
    outputs = np.concatenate([read.outputs.reshape(nearness.size, -1) for read in maps])
    weights = presence**3 + 1e-12
    pooled = NumberMap(weights @ outputs / weights.sum())
    return np.asarray(presence.max() * pooled.chances, np.float32)
