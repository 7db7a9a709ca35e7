"""Candidate cards, and the choice between those that overlap."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from vision.cards import quads
from vision.cards.faces import WIDTH, Face, crop_side
from vision.letters import LETTERS, LetterReading

SQUARE = 1.17  # an outline less oblong than this does not show which way its letter lies
BUSY = 0.62  # a face with more print than this is patterned
UNEVEN = 0.22  # an outline with more unevenness than this takes in some of the table
SLACK = 0.24  # how much, as a log ratio, perspective and borders change a card's apparent size

_LEAST_OUTLINES = {"I": 0.6, "D": 0.6, "O": 0.76, "Q": 0.76}  # pencils, backs and mugs show these
_TELLING = [index for index, letter in enumerate(LETTERS) if letter not in "NZOX"]


@dataclass(frozen=True, eq=False)
class Find:
    face: Face
    reading: LetterReading | None  # of its glyph

    @property
    def confidence(self) -> float:
        """That the glyph is a letter, whichever one."""
        return 1 - float(self.reading.chances[-1]) if self.reading else 0

    @property
    def lies_sideways(self) -> bool:
        """Whether the glyph lies across its outline. An N on its side passes for a Z."""
        glyph = self.face.glyph
        if not (glyph and self.reading):
            return False
        if glyph.width > 2.6 * glyph.height and glyph in self.face.pieces:
            return True  # perhaps an I
        return bool(self.reading.probabilities[_TELLING][:, [3, 9]].sum() > 0.6)

    @property
    def misfit(self) -> float:
        """How far the glyph's box is from where the classifier saw a letter, in letter heights."""
        glyph, reading = self.face.glyph, self.reading
        if not (glyph and reading):
            return math.inf
        size = abs(math.log(reading.height * crop_side(glyph) / glyph.height))
        return size + math.hypot(*reading.centre) / reading.height

    @property
    def is_ring(self) -> bool:
        """Coasters, cups and logos all show an O, and a mug with its handle a Q."""
        return bool(self.reading and self.reading.guesses[0] in "OQ")

    @property
    def is_bar(self) -> bool:
        """Pencils and phones show an I."""
        return bool(self.reading and self.reading.guesses[0] == "I")

    @property
    def sure(self) -> bool:
        return bool(self.reading and self.reading.sure and self.lettered)

    @property
    def _may_be_weave(self) -> bool:
        """A tartan's stripes cross in its squares, and make something vaguely like a letter."""
        face, glyph = self.face, self.face.glyph
        assert glyph and self.reading
        margin = min(glyph.left, glyph.top, WIDTH - glyph.right, len(face.small) - glyph.bottom)
        small = face.width < 0.06 * max(face.pyramid.size)
        return self.reading.confidence < 0.8 and (margin <= 4 or small)

    @cached_property
    def stands_alone(self) -> bool:
        """Whether this is surely a card, with no others to compare. A cloth has its rectangles."""
        face = self.face
        if not (face.glyph and self.lettered) or face.aspect > 2.0:
            return False
        if face.glyph.left <= 3 or face.glyph.right >= WIDTH - 3:
            return False  # the outline is a bold letter's own
        if self._may_be_weave:
            return False
        if self.is_ring and (face.aspect < SQUARE):
            return False
        if self.is_ring and face.outline < 0.85 and not self.sure:
            return False
        if face.outline < 0.55 and face.unevenness > 2 * UNEVEN:
            return False
        if self.reading and face.outline < _LEAST_OUTLINES.get(self.reading.guesses[0], 0):
            return False
        large = face.capital > 0.025 * max(face.pyramid.size)
        if face.outline > 0.85:
            if self.confidence > 0.98 and (large or face.clearance > 0.85):
                return face.clearance > 0.45 and (self.sure or face.busyness < BUSY)
            usual = large and not _oddness_of(face) and face.width > 0.06 * max(face.pyramid.size)
            return usual and face.clearance > 0.8 and face.busyness < BUSY
        plain = self.confidence > (0.9 if face.outline > 0.55 else 0.98) and face.clearance > 0.8
        underlined = self.sure and face.outline > 0.5 and face.clearance > 0.7
        return large and (plain or underlined) and face.busyness < BUSY

    @cached_property
    def lettered(self) -> bool:
        """Whether this looks like a letter card on its own evidence."""
        glyph = self.face.glyph
        if not glyph or self.confidence < 0.6 or self.face.aspect > 2.2:
            return False
        if (
            self.face.capital < (0.16 if self.confidence > 0.98 else 0.2) * self.face.width
            or glyph.is_word
        ):
            return False
        centred = abs(glyph.centre[0] / WIDTH - 0.5) < (0.25 if self.face.outline > 0.9 else 0.14)
        clear = self.face.outline > 0.92 or self.confidence > 0.99
        even = clear or self.face.unevenness < 1.5 * UNEVEN
        if self.lies_sideways or (self.is_ring and self.face.is_target):
            return False
        return centred and even and self.face.has_strokes

    @property
    def at_one_end(self) -> bool:
        glyph = self.face.glyph
        return bool(glyph and abs(glyph.centre[1] / len(self.face.small) - 0.5) > 0.17)


def size_near(point: tuple[float, float], deck: Sequence[Face]) -> tuple[float, float]:
    nearest = sorted(deck, key=lambda face: math.dist(face.centre, point))[:3]
    return median(face.width for face in nearest), median(face.height for face in nearest)


def capital_near(point: tuple[float, float], deck: Sequence[Face]) -> float:
    nearest = sorted(deck, key=lambda face: math.dist(face.centre, point))[:5]
    return median(face.capital for face in nearest)


def size_gap(face: Face, deck: Sequence[Face]) -> float:
    """How far a face's size is from that of the deck's nearest cards. Up to 1 is ordinary."""
    width, height = size_near(face.centre, deck)
    return max(abs(math.log(face.width / width)), abs(math.log(face.height / height))) / SLACK


def oddness(aspect: float) -> float:
    """From 0 for a playing card's shape to 1 for a square's or a phone's."""
    return min(1, max(0, 1.25 - aspect, aspect - 2.0) * 6)


def _oddness_of(face: Face) -> float:
    """A landscape outline is more often a panel, or a row of touching cards, than one card."""
    return 1 if face.landscape else oddness(face.aspect)


def deck_of(finds: Sequence[Find], examples: Sequence[Face]) -> list[Face]:
    """The letter cards that agree about their size."""
    weights = dict.fromkeys(examples, 2.0)
    for find in finds:
        face = find.face
        if find.stands_alone:
            weights[face] = (face.outline + 0.1) * (1 + find.sure) * (1 - 0.6 * _oddness_of(face))

    def peers(face: Face) -> list[Face]:
        return [
            other
            for other in weights
            if abs(math.log(other.width / face.width)) < 1.4 * SLACK
            and abs(math.log(other.aspect / face.aspect)) < SLACK
        ]

    def weight(group: list[Face]) -> float:
        return sum(weights[face] * face.capital**2 for face in group)

    return max(map(peers, weights), key=weight, default=[])


def best(finds: Sequence[Find], deck: Sequence[Face]) -> list[Find]:
    """Where outlines overlap, the one most like a card."""

    def merit(find: Find) -> float:
        face = find.face
        value = face.outline - 0.27 * _oddness_of(face)
        others = [other for other in deck if other is not face]
        if find.stands_alone or (others and find.lettered):
            value += 0.6 * find.confidence + 0.2 * find.sure
        if others:
            # A panel of the wrong size still carries the right letter.
            panel = (
                find.stands_alone and 0.8 < face.capital / capital_near(face.centre, others) < 1.25
            )
            return value - 0.5 * min(max(size_gap(face, others) - 0.5, 0), 0.8 if panel else 2)
        return value + 0.05 * math.log(face.width)

    chosen: list[Find] = []
    hosts = [find for find in finds if find.lettered and find.face.outline > 0.5]
    if len(deck) > 2:
        hosts = [host for host in hosts if size_gap(host.face, deck) < 1.5]
    firm = [find for find in finds if find.stands_alone and find.confidence > 0.98]
    mats = [find for find in finds if _is_mat(find, firm)]
    hosts = [host for host in hosts if host not in mats]
    cards = [
        find
        for find in finds
        if find not in mats
        and not any(_is_glyph_of(find, host) for host in hosts)
        and not _is_coaster(find, finds)
    ]
    for find in sorted(cards, key=merit, reverse=True):
        if not any(clash(find.face, o.face) and not _both_show(find, o) for o in chosen):
            chosen.append(find)
    return chosen


def clash(first: Face, second: Face) -> bool:
    if math.dist(first.centre, second.centre) > max(first.height, second.height):
        return False
    shared = quads.overlap(first.corners, second.corners)
    if 0.1 < shared <= 0.42:  # cards may overlap a little, but one cannot show through another
        if shared > 0.2 and min(first.outline, second.outline) < 0.6:
            return True
        pairs = ((first, second), (second, first))
        return any(quads.holds(one.corners, other.glyph_centre) for one, other in pairs)
    return shared > 0.42


def _both_show(first: Find, second: Find) -> bool:
    """Two whole letters, well apart, are two cards, even if a guessed outline overlaps another."""
    if not (first.lettered and second.lettered and min(first.confidence, second.confidence) > 0.95):
        return False
    narrower, wider = sorted((first.face.width, second.face.width))
    apart = math.dist(first.face.glyph_centre, second.face.glyph_centre)
    fainter, bolder = sorted((first.face.contrast, second.face.contrast))
    clear = min(first.face.clearance, second.face.clearance) > 0.85 and fainter > 0.6 * bolder
    return clear and wider < 1.4 * narrower and apart > 0.6 * wider


def _is_mat(find: Find, cards: Sequence[Find]) -> bool:
    """Whether whole cards lie within an outline, where one may pass for its glyph."""
    face = find.face
    within = [
        card.face
        for card in cards
        if card.face.width < 0.8 * face.width
        and card.face.height > 0.75 * face.capital
        and quads.holds(face.corners, card.face.centre)
    ]
    if any(math.dist(card.centre, within[0].centre) > 0.8 * card.width for card in within):
        return True
    own_strokes = all(card.height < 1.25 * face.capital for card in within)
    if find.sure and face.outline > 0.85 and (own_strokes or not face.surround):
        return False
    if find.sure and own_strokes and find.misfit < 0.25:
        return False
    smallest = (0.55 if find.lettered else 0.75) * face.capital
    return any(card.outline > 0.6 and card.capital < smallest for card in within)


def _is_coaster(find: Find, finds: Sequence[Find]) -> bool:
    """Whether a card's outline was guessed round a ring that plainly lies on a square."""
    face = find.face
    return (
        find.is_ring
        and face.outline < 0.8
        and any(
            other.is_ring
            and other.face.outline > 0.9
            and other.face.aspect < 1.08
            and other.face.width > 0.92 * face.width
            and math.dist(other.face.glyph_centre, face.glyph_centre) < 0.1 * face.width
            for other in finds
        )
    )


def _is_glyph_of(inner: Find, outer: Find) -> bool:
    """A bold D or O is itself a shape with four sides and something in the middle."""
    small, large = inner.face, outer.face
    if (
        small.width > 0.8 * large.width
        or math.dist(small.centre, large.centre) > 0.35 * large.width
    ):
        return False
    assert large.glyph
    if inner.sure and not outer.sure:
        return False
    return (
        small.height < 1.25 * large.capital * large.glyph.size / large.glyph.height
        and large.unevenness < UNEVEN
    )
