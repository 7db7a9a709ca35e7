"""Reads one index: a card's letter as it is printed in a corner or in the middle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from companion.core.readings import WILD
from vision.cards import finder, quads
from vision.cards.layout import Layout, Place
from vision.cards.quads import Pyramid, Quad
from vision.inference import load_model, sigmoid, softmax
from vision.letters.letter_net import SIDE, LetterNet, network_input
from vision.settle import Image

MODEL = finder.MODEL.with_name("card_indices.onnx")

SEVERAL, OTHER = "several letters", "no letter"
# A pair such as "Aa" counts as its capital. A star, or a word such as JOKER, counts as a wild.
LABELS = (*ascii_uppercase, WILD, SEVERAL, OTHER)
NAMES = (*LABELS, *ascii_lowercase)
# One class for each name, as printed or mirrored, at each quarter turn. Five more outputs follow:
# whether it is partly covered, its centre's x and y, the log of its size, and whether it is ornate.
SHAPE = (len(NAMES), 2, 4)
CLASSES = len(NAMES) * 8
COVERED, MOVE, ORNATE = CLASSES, slice(CLASSES + 1, CLASSES + 4), CLASSES + 4

_CLEAR, _LEGIBLE = 0.98, 0.6
_FIRM = (0.9, 0.75)
_PLACED = (0.25, 0.55)  # for a letter, and for anything else
_TWINS = np.array([[name in twins for name in NAMES] for twins in ("bdpq", "nu", "lI")], np.float32)
_WELL_PLACED = 0.22
_RIVAL = 0.55  # the chance that a place holds an index
_ZOOMS = (0.88, 1.05)
_LARGE = 0.25  # in card widths
_SYMBOL = 10  # how much likelier "no letter" is when the letter network says so too
_CAPITALS = slice(len(ascii_uppercase))
_FAMILIAR = 0.15  # the chance of an unmirrored capital
# For a crop that was given each quarter turn: the order of outputs that takes the turn back.
_UNTURNED = [
    np.r_[np.roll(np.arange(CLASSES).reshape(-1, 4), -turn, axis=1).ravel(), CLASSES : ORNATE + 1]
    for turn in range(4)
]


@dataclass(frozen=True, eq=False)
class Index:
    """What was read at one place on a card."""

    place: Place
    chances: Image  # of the SHAPE
    covered: float
    ornate: float  # the chance that it is in a decorative typeface

    @cached_property
    def _names(self) -> Image:
        return np.asarray(self.chances.sum(axis=(1, 2)))

    @cached_property
    def labels(self) -> Image:
        """The chance of each of the LABELS, in either letter case."""
        labels = self._names[: len(LABELS)].copy()
        labels[: len(ascii_lowercase)] += self._names[len(LABELS) :]
        return labels

    @cached_property
    def name(self) -> str:
        return LABELS[int(self.labels.argmax())]

    @cached_property
    def certainty(self) -> float:
        return float(self.labels.max())

    @cached_property
    def clarity(self) -> float:
        """How certain its shape is. That does not say whether it is a b or a q."""
        return max(self.certainty, float((_TWINS @ self._names).max()))

    @cached_property
    def is_plain(self) -> bool:
        """Whether something is clearly printed here. Any texture can pass for OTHER."""
        return self.certainty > _LEGIBLE and self.place.chance > _PLACED[self.name == OTHER]

    @property
    def is_covered(self) -> bool:
        return self.covered > 0.5

    @property
    def is_firm(self) -> bool:
        """Whether both networks are confident that a letter is printed here."""
        return self.clearness > _FIRM[0] and self.place.chance > _FIRM[1]

    @cached_property
    def clearness(self) -> float:
        """The chance of its likeliest label, other than OTHER."""
        return float(self.labels[:-1].max())


def square_at(card: Quad, centre: Image, size: float) -> Quad:
    """The crop for an index: twice its size, and square on the card however that is slanted."""
    flat = quads.sides(card)
    x, y = quads.flattened(centre, card, flat)[0]
    return quads.placed(quads.box_corners(x - size, y - size, x + size, y + size), card, flat)


@dataclass(eq=False)
class _Reading:
    """An index that is being read, and the crop that it was last read from."""

    card: Layout
    index: Index
    square: Quad
    planes: Image
    move: Image  # that would centre the crop on it

    @cached_property
    def is_settled(self) -> bool:
        """Whether the first look was enough."""
        placed = self.index.name == OTHER or abs(self.move).max() < _WELL_PLACED
        return bool(placed and self.index.clarity > _CLEAR)

    @property
    def is_large_capital(self) -> bool:
        large = self.index.place.size > _LARGE * min(quads.sides(self.card.corners))
        return bool(large and self.index.chances[_CAPITALS, 0].sum() > _FAMILIAR)

    def centred(self, zoom: float) -> Quad:
        move = self.move.clip(-1, 1)
        (x, y), reach = (0.5 + move[:2] / 4) * SIDE - 0.5, SIDE / 2 * zoom * np.exp(move[2])
        box = quads.box_corners(x - reach, y - reach, x + reach, y + reach)
        return quads.placed(box, self.square, (SIDE, SIDE))


class IndexReader:
    """Runs the index network, with the letter network for a second opinion on large capitals."""

    def __init__(self, model: Path = MODEL) -> None:
        self._model = load_model(model)
        self._letters = LetterNet()

    def read(self, pyramid: Pyramid, cards: Sequence[Layout]) -> list[tuple[Index, ...]]:
        """Each card's indices."""
        readings = self._first_look(pyramid, cards)
        by_card = [[each for each in readings if each.card is card] for card in cards]
        if doubtful := [each for own in by_card for each in _doubtful(own)]:
            self._look_again(pyramid, doubtful)
        if large := [each for each in readings if each.is_large_capital]:
            self._ask_letter_network(large)
        return [tuple(each.index for each in own) for own in by_card]

    def _first_look(self, pyramid: Pyramid, cards: Sequence[Layout]) -> list[_Reading]:
        owners = [card for card in cards for _ in card.places]
        if not owners:
            return []
        squares = [square_at(c.corners, p.centre, p.size) for c in cards for p in c.places]
        planes = _planes(pyramid, squares)
        outputs = self._model(planes)[0]
        read = _indices([place for card in cards for place in card.places], outputs)
        return list(map(_Reading, owners, read, squares, planes, outputs[:, MOVE]))

    def _look_again(self, pyramid: Pyramid, readings: Sequence[_Reading]) -> None:
        """Centres each crop and turns it all four ways. The network errs differently at each."""
        zooms = [_planes(pyramid, [each.centred(zoom) for each in readings]) for zoom in _ZOOMS]
        turned = [np.rot90(zooms[turn % len(zooms)], -turn, (2, 3)) for turn in range(4)]
        outputs = np.split(self._model(np.concatenate(turned))[0], 4)
        mean = np.mean([outputs[turn][:, _UNTURNED[turn]] for turn in range(4)], axis=0)
        read = _indices([each.index.place for each in readings], mean)
        for each, index, planes in zip(readings, read, zooms[-1], strict=True):
            each.index, each.planes = index, planes

    def _ask_letter_network(self, readings: Sequence[_Reading]) -> None:
        """It has seen far more capitals under fingers and glare, and more symbols."""
        seen = self._letters.run(np.stack([each.planes for each in readings]))
        for each, symbol, covered in zip(readings, seen.classes[:, -1], seen.covered, strict=True):
            chances, covered = each.index.chances.copy(), max(each.index.covered, float(covered))
            chances[NAMES.index(OTHER)] *= 1 + _SYMBOL * symbol
            each.index = replace(each.index, chances=chances / chances.sum(), covered=covered)


def _doubtful(card: Sequence[_Reading]) -> list[_Reading]:
    """Beside a clear letter, only what may contradict it is worth a closer look."""
    settled = {each.index.name for each in card if each.is_settled}
    return [
        each
        for each in card
        if each.index.name not in settled
        if settled <= {OTHER} or each.index.place.chance > _RIVAL
    ]


def _planes(pyramid: Pyramid, squares: Sequence[Quad]) -> Image:
    return network_input(np.stack([pyramid.cut(each, (SIDE, SIDE), True) for each in squares]))


def _indices(places: Sequence[Place], outputs: Image) -> list[Index]:
    chances = softmax(outputs[:, :CLASSES]).reshape(-1, *SHAPE)
    covered, ornate = sigmoid(outputs[:, [COVERED, ORNATE]]).T.tolist()
    return list(map(Index, places, chances, covered, ornate))
