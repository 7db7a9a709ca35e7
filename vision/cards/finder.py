"""Proposes where cards may lie in a picture. Each part of a card votes for the whole of it."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.cards import quads
from vision.cards.quads import Pyramid, Quad
from vision.inference import load_model, sigmoid
from vision.settle import Image

MODEL = Path(__file__).parents[1] / "data" / "card_finder.onnx"

STRIDE = 8
# For each cell: how deep within a card's visible part it is; the way to that card's centre, in its
# widths; the logs of its width and its aspect; and the cosine and sine of twice and four times its
# angle. The latter still say how a square card lies. Then whether a corner index is centred in the
# cell, and the way to its very centre, in cells.
OUTPUTS = 12
BOX, SPOT = slice(1, 9), 9
USUAL_WIDTH, USUAL_ASPECT = 48, 1.4
SPOTTING_WIDTH = 76  # of a card, in pixels, at which its indices are found best

_MULTIPLE = 32  # of which the network's input must be
_LEAST_SCORE, _LEAST_SPOT = 0.25, 0.2
_MOST_PROPOSALS = 160
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_LEVELS = np.arange(256, dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Proposal:
    """Where a card may lie, roughly."""

    corners: Quad  # of the whole card, hidden parts included
    seed: Image  # a point where it shows
    score: float = 1
    is_index: bool = False  # whether the seed is on one of its corner indices

    @property
    def size(self) -> float:
        return quads.log_size(self.corners)


def network_input(pictures: Image) -> Image:
    """Planes at even brightness and contrast, from a stack of BGR pictures."""
    planes = np.empty((len(pictures), 3, *pictures.shape[1:3]), np.float32)
    for picture, own in zip(pictures, planes, strict=True):
        fill_planes(own, picture)
    return planes


def fill_planes(planes: Image, picture: Image) -> None:
    """Writes one picture's `network_input` to the first three planes."""
    mean, spread = (v.item() for v in cv2.meanStdDev(picture.reshape(len(picture), -1)[::4]))
    levels = (_LEVELS - mean) / (spread + 8)
    for channel, plane in zip(cv2.split(picture), planes, strict=False):
        cv2.LUT(channel, levels, plane)


class CardFinder:
    """Runs the finder network over a whole picture."""

    def __init__(self, model: Path = MODEL) -> None:
        self._model = load_model(model)

    def propose(self, pyramid: Pyramid, scale: float) -> list[Proposal]:
        """Cards that are about 16 to 110 pixels wide at this scale, likeliest first."""
        picture = pyramid.scaled(scale)
        back = np.array(pyramid.size, np.float32) / picture.shape[1::-1]
        return [
            Proposal(((c + 0.5) * back - 0.5).astype(np.float32), (seed + 0.5) * back - 0.5, score)
            for c, seed, score in _peaks(self._maps(picture))
        ]

    def spot(self, pyramid: Pyramid, region: Quad, scale: float) -> list[Proposal]:
        """A card for each corner index in the region."""
        width, height = (max(1, round(side * scale)) for side in quads.sides(region))
        size = width, height
        return [
            Proposal(quads.placed(c, region, size), quads.placed(at, region, size)[0], score, True)
            for c, at, score in _spots(self._maps(pyramid.cut(region, size, plain_beyond=True)))
        ]

    def _maps(self, picture: Image) -> Image:
        rows, columns = picture.shape[:2]
        padded = rows + -rows % _MULTIPLE, columns + -columns % _MULTIPLE
        planes = np.zeros((1, 3, *padded), np.float32)
        fill_planes(planes[0, :, :rows, :columns], picture)
        return self._model(planes)[0][0, :, : -(-rows // STRIDE), : -(-columns // STRIDE)]


def _votes(maps: Image, rows: Image, columns: Image) -> tuple[Image, Image]:
    """Where those cells are, and the box that each votes for."""
    x, y, size, aspect, *angles = maps[BOX, rows, columns]
    cells = np.column_stack([columns, rows]) * STRIDE + 3.5
    widths = USUAL_WIDTH * np.exp(size.clip(-2, 2))
    centres = cells + np.column_stack([x, y]) * widths[:, None]
    return cells, np.column_stack([centres, widths, aspect.clip(-1, 1), *angles])


def _peaks(maps: Image) -> list[tuple[Quad, Image, float]]:
    """Boxes voted for by the best cells. A cell that agrees with a better one only backs it up."""
    scores = sigmoid(maps[0])
    rows, columns = np.nonzero(scores > np.maximum(_LEAST_SCORE, 0.75 * best_near(scores)))
    seeds, votes = _votes(maps, rows, columns)
    scores = scores[rows, columns]
    centres, angles = votes[:, 0] + 1j * votes[:, 1], 0.2 * (votes[:, 4] + 1j * votes[:, 5])
    found: list[tuple[Quad, Image, float]] = []
    open_votes = np.square(scores, dtype=float)
    while len(scores) and len(found) < _MOST_PROPOSALS and open_votes[best := open_votes.argmax()]:
        gaps = abs(centres - centres[best]) / votes[best, 2] + abs(angles - angles[best])
        weights = open_votes * (gaps < 0.2)
        found.append((_box(weights @ votes / weights.sum()), seeds[best], float(scores[best])))
        open_votes -= weights
    return found


def _spots(maps: Image) -> list[tuple[Quad, Image, float]]:
    scores = sigmoid(maps[SPOT])
    rows, columns = np.nonzero(scores >= np.maximum(_LEAST_SPOT, best_near(scores)))
    cells, votes = _votes(maps, rows, columns)
    centres = cells + maps[SPOT + 1 :, rows, columns].T * STRIDE
    scores = scores[rows, columns]
    best = np.argsort(-scores)[:_MOST_PROPOSALS]
    return [(_box(votes[row]), centres[row], float(scores[row])) for row in best]


def best_near(scores: Image) -> Image:
    """The highest score among each cell and its eight neighbours."""
    return cv2.dilate(scores, _NEIGHBOURS)


def _box(vote: Image) -> Quad:
    x, y, width, aspect, cos2, sin2, cos4, sin4 = vote.tolist()
    angle = math.atan2(sin4, cos4) / 4
    if math.cos(2 * angle) * cos2 + math.sin(2 * angle) * sin2 < 0:
        angle += math.pi / 2
    return quads.rectangle((x, y), (width, width * USUAL_ASPECT * math.exp(aspect)), angle)
