"""Looks closely at one proposed card: whether it is one, its outline, and where its letters are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from vision.cards import finder, quads
from vision.cards.finder import Proposal
from vision.cards.quads import Pyramid, Quad
from vision.inference import load_model, sigmoid, softmax
from vision.settle import Image

MODEL = finder.MODEL.with_name("card_layout.onnx")

SIZE = (96, 128)  # of the view, which holds the card upright with a margin
STRIDE = 4
NOTHING, BACK, FACE = range(3)
# The first output has, for each cell: whether an index is centred there, the way to its very
# centre, the log of its size, and which of four ways up it is.
PLACE_OUTPUTS = 8
USUAL_INDEX = 14
# The second has the three kinds, the shares of the card that show and that lie under other cards,
# and its four corners.
CARD_OUTPUTS = 13

_CARD_SIDE = 76  # of a square with the card's area, in the view
_WHOLE, _UNCOVERED = 0.85, 0.94  # shares of a card that show
_LEAST_PLACE = -1.4  # log odds
_MOST_PLACES = 6
_FAINTEST = -20  # a log; subnormal numbers are slow to compute with
_COLUMNS, _ROWS = np.arange(SIZE[0], dtype=np.float32), np.arange(SIZE[1], dtype=np.float32)
_CELLS = np.mgrid[: SIZE[0] // STRIDE, : SIZE[1] // STRIDE].T.reshape(-1, 2) + 0.5  # their middles


@dataclass(frozen=True, eq=False)
class Place:
    """Where an index seems to be."""

    centre: Image  # in the picture
    size: float  # in pixels: its height, or three quarters of its width if that is more
    chance: float
    turns: Image  # the chance of each clockwise quarter turn from the card's first side

    def meets(self, other: "Place") -> bool:
        gap = math.dist(self.centre.tolist(), other.centre.tolist())
        return gap < 0.6 * max(self.size, other.size)


@dataclass(frozen=True, eq=False)
class Layout:
    """What the layout network saw at one proposal."""

    corners: Quad
    proposal: Proposal
    kinds: Image  # the chances of NOTHING, BACK and FACE
    showing: float
    buried: float
    places: tuple[Place, ...]

    @property
    def card(self) -> float:
        """The chance that this is a card at all."""
        return float(1 - self.kinds[NOTHING])

    @property
    def is_nearly_whole(self) -> bool:
        return self.showing > _WHOLE

    @property
    def is_uncovered(self) -> bool:
        return self.showing > _UNCOVERED

    @cached_property
    def size(self) -> float:
        return quads.log_size(self.corners)

    def owns(self, place: Place) -> bool:
        """Whether the place is on this card and no other can be showing there."""
        inside = quads.grown(self.corners, -0.3 * place.size)
        return self.is_uncovered and quads.holds(inside, place.centre)

    def size_gap(self, other: "Layout") -> float:
        """The larger log ratio between their widths and between their heights."""
        pairs = zip(quads.sides(self.corners), quads.sides(other.corners), strict=True)
        return max(abs(math.log(ours / theirs)) for ours, theirs in pairs)

    def seen_from(self, corners: Quad) -> "Layout":
        """The same, with its outline starting from another corner."""
        quarters = int(np.abs(self.corners - corners[0]).sum(axis=1).argmin())
        places = tuple(replace(p, turns=quads.turned(p.turns, quarters)) for p in self.places)
        return replace(self, corners=corners, places=places)


def view_of(corners: Quad) -> Quad:
    """The part of the picture that the network is shown for a card with about this outline."""
    width, height = quads.sides(corners)
    zoom = math.sqrt(width * height) / _CARD_SIDE
    size = SIZE[0] * zoom, SIZE[1] * zoom
    return quads.rectangle(quads.centre(corners), size, quads.angle(corners))


def network_input(views: Image | list[Image], seeds: Image) -> Image:
    """The views' colours, and a spot at each seed, which says which of several cards is meant."""
    across = np.exp(np.maximum(-((_COLUMNS - seeds[:, :1]) ** 2) / 50, _FAINTEST))
    down = np.exp(np.maximum(-((_ROWS - seeds[:, 1:]) ** 2) / 50, _FAINTEST))
    planes = np.empty((len(views), 4, SIZE[1], SIZE[0]), np.float32)
    np.multiply(4 * down[:, :, None], across[:, None, :], out=planes[:, 3])
    for view, own in zip(views, planes, strict=True):
        finder.fill_planes(own, view)
    return planes


class LayoutReader:
    """Runs the layout network."""

    def __init__(self, model: Path = MODEL) -> None:
        self._model = load_model(model)

    def read(self, pyramid: Pyramid, proposals: Sequence[Proposal]) -> list[Layout]:
        if not proposals:
            return []
        views = [view_of(proposal.corners) for proposal in proposals]
        pictures = [pyramid.cut(view, SIZE, plain_beyond=True) for view in views]
        seeds = [quads.flattened(p.seed, v, SIZE) for p, v in zip(proposals, views, strict=True)]
        maps, wholes = self._model(network_input(pictures, np.concatenate(seeds)))
        return list(map(_layout, proposals, views, maps, wholes))


def _layout(proposal: Proposal, view: Quad, maps: Image, whole: Image) -> Layout:
    peaks = np.flatnonzero(maps[0] >= np.maximum(finder.best_near(maps[0]), _LEAST_PLACE))
    peaks = peaks[(-maps[0].take(peaks)).argsort()[:_MOST_PLACES]]
    cells = maps.reshape(PLACE_OUTPUTS, -1).take(peaks, 1).T
    at = (_CELLS.take(peaks, 0) + cells[:, 1:3]) * STRIDE - 0.5
    points = quads.placed(np.concatenate([whole[5:].reshape(4, 2), at]), view, SIZE)
    sizes = np.exp(cells[:, 3]) * (USUAL_INDEX * quads.sides(view)[0] / SIZE[0])
    showing, buried, *chances = sigmoid(np.concatenate([whole[3:5], cells[:, 0]])).tolist()
    places: list[Place] = []
    for place in map(Place, points[4:], sizes.tolist(), chances, softmax(cells[:, 4:])):
        if not any(map(place.meets, places)):
            places.append(place)
    return Layout(points[:4], proposal, softmax(whole[:3]), showing, buried, tuple(places))
