"""Finds the cards in a picture: first by their outlines, then by their letters."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from vision.cards import quads
from vision.cards.edges import fit_card
from vision.cards.faces import WIDTH, Face, colour_gap
from vision.cards.quads import Pyramid, Quad
from vision.cards.regions import Mark, Patch, find_regions
from vision.letters import CARD_TURNS, LetterReader, LetterReading
from vision.settle import Image

SQUARE = 1.17  # an outline less oblong than this does not show which way its letter lies
BUSY = 0.62  # a face with more print than this is patterned

_MOST_PATCHES = 70
_MOST_MARKS = 32
_MOST_FITS = 26
_SLACK = 0.24  # how much, as a log ratio, perspective and borders change a card's apparent size


@dataclass(frozen=True, eq=False)
class Find:
    face: Face
    reading: LetterReading | None  # of its glyph, lying any way

    @property
    def lettered(self) -> bool:
        """Whether this looks like a letter card on its own evidence."""
        face, reading = self.face, self.reading
        if not (face.glyph and reading and reading.letter and reading.chances[-1] < 0.3):
            return False
        return face.glyph.size > 0.2 * WIDTH and face.aspect < 2


def size_gap(face: Face, deck: Sequence[Face]) -> float:
    """How far a face's size is from that of the deck's nearest cards. Up to 1 is ordinary."""
    width, height = _size_near(face.centre, deck)
    return max(abs(math.log(face.width / width)), abs(math.log(face.height / height))) / _SLACK


def _size_near(point: tuple[float, float], deck: Sequence[Face]) -> tuple[float, float]:
    nearest = sorted(deck, key=lambda face: math.dist(face.centre, point))[:3]
    return median(face.width for face in nearest), median(face.height for face in nearest)


class Finder:
    def __init__(self, letters: LetterReader) -> None:
        self._letters = letters

    def find(
        self, image: Image, window: Quad | None, kept: Sequence[Face], examples: Sequence[Face]
    ) -> list[Find]:
        """Every card-shaped thing in the window but those `kept`. `examples` show the deck."""
        pyramid = Pyramid(image)
        patches, marks = find_regions(pyramid, window)
        patches = [p for p in patches if all(quads.overlap(p.quad, k.corners) < 0.5 for k in kept)]
        printed = _one_for_each_card([patch for patch in patches if patch.printed])
        finds = self.read([Face(pyramid, patch.quad, patch.neatness) for patch in printed])
        deck = _deck(_best(finds, examples), examples)
        settled = [
            find.face
            for find in _best(finds, deck)
            if find.face.outline > 0.85
            and find.face.aspect > SQUARE
            and (size_gap(find.face, deck) < 1 if deck else False)
        ]
        finds += self._around_marks(pyramid, marks, [*settled, *kept], deck)
        deck = _deck(_best(finds, deck), examples)
        if deck:
            finds += self.read(_blank_faces(pyramid, patches, deck))
        return [
            find
            for find in _best(finds, deck)
            if all(quads.overlap(find.face.corners, face.corners) < 0.5 for face in kept)
        ]

    def read(self, faces: Sequence[Face]) -> list[Find]:
        crops = [face.crop(face.glyph) for face in faces if face.glyph]
        readings = iter(self._letters.read(crops, CARD_TURNS))
        return [Find(face, next(readings) if face.glyph else None) for face in faces]

    def _around_marks(
        self, pyramid: Pyramid, marks: list[Mark], settled: Sequence[Face], deck: Sequence[Face]
    ) -> list[Find]:
        marks = [
            m for m in marks if not any(quads.holds(face.corners, m.centre) for face in settled)
        ]
        if deck:
            marks = [mark for mark in marks if _could_be_glyph(mark, deck)]
        marks = sorted(marks, key=lambda mark: -mark.size * mark.contrast**0.5)[:_MOST_MARKS]
        crops = [_crop(pyramid, mark) for mark in marks]
        likely = [1 - float(reading.chances[-1]) for reading in self._letters.read(crops, None)]
        order = sorted(range(len(marks)), key=lambda i: (likely[i] < 0.5, -marks[i].size))
        found: list[Find] = []
        deck, taken, fits = list(deck), list[Face](), 0
        for second_look in (False, True):
            for index in list(order):
                mark = marks[index]
                if fits >= _MOST_FITS or any(quads.holds(f.corners, mark.centre) for f in taken):
                    continue
                alike = bool(deck) and _could_be_glyph(mark, deck) and _on_paper(crops[index], deck)
                if not alike and (second_look or likely[index] < 0.5):
                    continue
                fits += 1
                fit = fit_card(pyramid, mark, _size_near(mark.centre, deck) if deck else None)
                if deck:
                    order.remove(index)
                if not fit or fit.sides_seen < (1 if alike and likely[index] > 0.9 else 2):
                    continue
                (find,) = self.read([Face(pyramid, fit.quad, 0.9 * fit.strength)])
                if not _centred_on(find.face, mark) or find.face.busyness > BUSY + 0.2:
                    continue
                found.append(find)
                if find.lettered and fit.sides_seen >= 3:
                    taken.append(find.face)
                    if fit.strength > 0.65:
                        deck.append(find.face)
        return found


def _one_for_each_card(patches: list[Patch]) -> list[Patch]:
    """A card shows at several thresholds, and again inside its border. Keeps its neatest outline."""

    def merit(patch: Patch) -> float:
        width, height = quads.sides(patch.quad)
        return patch.neatness - 0.25 * math.log(width * height) - 0.3 * _oddness(height / width)

    chosen: list[tuple[Patch, float, tuple[float, float]]] = []
    for patch in sorted(patches, key=merit, reverse=True):
        width, middle = quads.sides(patch.quad)[0], quads.centre(patch.quad)
        if not any(
            math.dist(middle, centre) < 0.2 * width and 0.76 < width / across < 1.32
            for _, across, centre in chosen
        ):
            chosen.append((patch, width, middle))
    return [patch for patch, _, _ in sorted(chosen, key=lambda one: -one[1])[:_MOST_PATCHES]]


def _oddness(aspect: float) -> float:
    return min(1, max(0, 1.25 - aspect, aspect - 1.85) * 6)


def _deck(finds: Sequence[Find], examples: Sequence[Face]) -> list[Face]:
    """The letter cards that agree about their size."""
    lettered = [find.face for find in finds if find.lettered and find.face.outline > 0.4]
    oblong = [face for face in lettered if face.aspect > SQUARE and face.busyness < BUSY]
    faces = [*oblong, *examples]
    if not faces:
        return []

    def peers(face: Face) -> list[Face]:
        return [other for other in faces if abs(math.log(other.width / face.width)) < 1.4 * _SLACK]

    return max(map(peers, faces), key=lambda group: sum(f.outline * f.width**0.5 for f in group))


def _best(finds: Sequence[Find], deck: Sequence[Face]) -> list[Find]:
    """Where outlines overlap, the one most like a card."""

    def merit(find: Find) -> float:
        face = find.face
        value = face.outline - 0.6 * _oddness(face.aspect) + 0.5 * find.lettered
        if find.reading and find.lettered:
            value += 0.3 * find.reading.confidence
        others = [other for other in deck if other is not face]
        return value - (0.5 * min(max(size_gap(face, others) - 0.5, 0), 2) if others else 0)

    chosen: list[Find] = []
    cards = [find for find in finds if not any(_is_glyph_of(find, other) for other in finds)]
    for find in sorted(cards, key=merit, reverse=True):
        if not any(_clash(find.face, other.face) for other in chosen):
            chosen.append(find)
    return chosen


def _clash(first: Face, second: Face) -> bool:
    if math.dist(first.centre, second.centre) > max(first.height, second.height):
        return False
    return quads.overlap(first.corners, second.corners) > 0.42


def _is_glyph_of(inner: Find, outer: Find) -> bool:
    """A bold D or O is itself an even patch with four sides and something in the middle."""
    small, large = inner.face, outer.face
    if small.width > 0.8 * large.width or not (large.glyph and outer.lettered):
        return False
    glyph = large.glyph.size * large.width / WIDTH
    return small.height < 1.25 * glyph and quads.holds(large.corners, small.centre)


def _could_be_glyph(mark: Mark, deck: Sequence[Face]) -> bool:
    width = _size_near(mark.centre, deck)[0]
    glyph = median(face.glyph.height if face.glyph else WIDTH / 2 for face in deck) / WIDTH
    return 0.62 * glyph * width < mark.size < max(1.0, 1.5 * glyph) * width


def _crop(pyramid: Pyramid, mark: Mark) -> Image:
    (x, y), half = mark.centre, mark.size * 0.9
    return pyramid.cut(quads.box_corners(x - half, y - half, x + half, y + half), (48, 48))


def _on_paper(crop: Image, deck: Sequence[Face]) -> bool:
    ground = np.median(crop[4:-4:3, 4:-4:3].reshape(-1, 3), axis=0)
    rim = np.median(
        np.vstack([crop[6, 6:-6], crop[-7, 6:-6], crop[6:-6, 6], crop[6:-6, -7]]), axis=0
    )
    return any(colour_gap(colour, face.paper) < 1 for face in deck[:6] for colour in (ground, rim))


def _centred_on(face: Face, mark: Mark) -> bool:
    box = face.surround or face.glyph
    if not box:
        return False
    return quads.holds(face.place(box.left, box.top, box.right, box.bottom), mark.centre)


def _blank_faces(pyramid: Pyramid, patches: Sequence[Patch], deck: Sequence[Face]) -> list[Face]:
    def sized(patch: Patch) -> bool:
        expected = _size_near(quads.centre(patch.quad), deck)
        return bool(np.abs(np.log(np.divide(quads.sides(patch.quad), expected))).max() < _SLACK)

    blank = _one_for_each_card([patch for patch in patches if not patch.printed and sized(patch)])
    return [Face(pyramid, patch.quad, patch.neatness) for patch in blank]
