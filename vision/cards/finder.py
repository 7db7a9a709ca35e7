"""Finds the cards in a picture: first by their outlines, then by their letters."""

import math
from collections.abc import Sequence
from itertools import islice
from statistics import median

import numpy as np

from vision.cards import quads
from vision.cards.edges import fit_card
from vision.cards.faces import Face, colour_gap
from vision.cards.finds import (
    SLACK,
    SQUARE,
    UNEVEN,
    Find,
    best,
    capital_near,
    clash,
    deck_of,
    oddness,
    size_gap,
    size_near,
)
from vision.cards.quads import Pyramid, Quad
from vision.cards.reading import read_faces, read_where_expected
from vision.cards.regions import Mark, Patch, Regions
from vision.letters import LetterReader, LetterReading
from vision.settle import Image

_WORKING_SIDES = (640, 1280)  # the second only where the cards are small
_SMALL = 0.048
_LONG = 1.72  # the least aspect of three cards side by side
_SIZE_BANDS = ((0.075, 1.0), (0.045, 0.075), (0, 0.045))  # as shares of the picture
# These bound the time spent on a busy cloth.
_MOST_PATCHES = 45
_MOST_FIRST_MARKS = 12
_MOST_FIRST_FITS = 6
_MOST_MARKS = 30


def find_cards(
    letters: LetterReader,
    image: Image,
    window: Quad | None = None,
    kept: Sequence[Face] = (),
    examples: Sequence[Face] = (),
) -> list[Find]:
    """Every card-shaped thing in the window but those `kept`. `examples` show the deck."""
    pyramid = Pyramid(image)
    for side in _WORKING_SIDES:
        search = _Search(letters, pyramid, Regions(pyramid, window, side), kept, examples)
        search.outlines()
        if not search.knows_deck():
            search.first_card()
        if search.deck:
            search.fellow_cards()
        widths = [
            find.face.width for find in search.chosen if find.sure and find.face.outline > 0.5
        ]
        if side >= max(pyramid.size) or not widths or median(widths) > _SMALL * max(pyramid.size):
            break
    finds = [find for find in search.chosen if not any(clash(find.face, face) for face in kept)]
    if not search.deck and window is None and _is_card_shaped(*pyramid.size):
        # The picture may be of one card and nothing else.
        frame = quads.box_corners(4, 4, image.shape[1] - 5, image.shape[0] - 5)
        (whole,) = read_faces(letters, [Face.inside_border(pyramid, frame, 0.7)])
        if whole.sure and whole.stands_alone:
            return [whole]
    return read_where_expected(letters, finds, search.deck)


class _Search:
    def __init__(
        self,
        letters: LetterReader,
        pyramid: Pyramid,
        regions: Regions,
        kept: Sequence[Face],
        examples: Sequence[Face],
    ) -> None:
        self._letters, self._kept, self._examples = letters, kept, examples
        self._pyramid, self._regions = pyramid, regions
        self._finds: list[Find] = []
        self.chosen: list[Find] = []
        self.deck = list(examples)

    def knows_deck(self) -> bool:
        """Whether the cards found are too many, or too large, to be chance shapes."""
        return bool(sum(face.width for face in self._usual()) > 0.12 * max(self._pyramid.size))

    def _usual(self) -> list[Face]:
        return [f for f in self.deck if f.aspect > SQUARE and not f.landscape and not f.cut_off]

    def outlines(self) -> None:
        """Large outlines come first: once they give a deck, smaller ones are letters or cloth."""
        kept = [face.corners for face in self._kept]
        for smallest, largest in _SIZE_BANDS:
            low, high = (share * max(self._pyramid.size) for share in (smallest, largest))
            if self.knows_deck() and high < 0.8 * min(face.width for face in self.deck):
                break
            taken = self._taken() if self.knows_deck() else kept
            self._add(self._faces(self._regions.printed_patches(low, high, taken)))

    def _faces(self, patches: list[Patch]) -> list[Face]:
        chosen = _one_for_each_card(patches)
        return [Face.inside_border(self._pyramid, patch.quad, patch.neatness) for patch in chosen]

    def first_card(self) -> None:
        """With no card's size known, looks for sides around the largest letters."""
        taken = self._taken() if self._usual() else [face.corners for face in self._kept]
        marks = self._regions.marks(0, 0.7 * max(self._pyramid.size), taken)
        # Letters that stand close together are a word, on a card's back or a score pad.
        lone = (m for m in marks[:60] if m.clearance > 0.5 and _elbow_room(m, marks) > 1.1)
        letters = self._letters_among(list(islice(lone, _MOST_FIRST_MARKS)), 0.8)
        plain = [m for m, r in letters.items() if r.chances[-1] < 0.02 and m.clearance > 0.7]
        least = 0.5 * max((mark.size for mark in plain if not mark.slender), default=0)
        faces: list[Face] = []
        for mark in [mark for mark in letters if mark.size > least][:_MOST_FIRST_FITS]:
            room = _elbow_room(mark, plain)
            sides = 2 if mark not in plain else 0 if room < 7 else 1
            face = self._fit(mark, letters[mark], None, sides, 1.05 * room * mark.size)
            if face and not _shows_card(face):
                faces.append(face)
            if sum(face.outline > 0.6 for face in faces) == 2:
                break
        self._add(faces)

    def fellow_cards(self) -> None:
        """Looks for more cards of the deck's size: blank ones, and any with a broken outline."""
        deck = self.deck
        widths = [face.width for face in deck]
        capital = median(face.capital for face in deck)
        marks = self._regions.marks(0.68 * capital, 2.2 * max(widths), self._taken())
        contrast = median(face.contrast for face in deck)
        alike, others, whole = [], [], []
        for mark in marks:
            width, height = size_near(mark.centre, deck)
            if 0.85 < mark.size / height < 1.35 and mark.clearance > 0.55:
                whole.append(mark)
            elif mark.size < max(width, 1.5 * capital) and _stands_out(mark, contrast):
                on_paper = any(colour_gap(mark.ground, face.ground) < 1 for face in deck[:5])
                if on_paper:
                    alike.append(mark)
                else:
                    others.append(mark)
        letters = self._letters_among(alike[:_MOST_MARKS] + others[: 4 + 2 * len(deck)], 0.85)
        # With no letter to go by, sides are only worth seeking where none were found.
        outlined = [find.face.corners for find in self.chosen if _is_outlined(find.face, deck)]
        rest = [mark for mark in alike if mark not in letters and mark.clearance > 0.8][:3]
        rest = [m for m in rest + whole[:3] if not any(quads.holds(q, m.centre) for q in outlined)]
        faces: list[Face] = []
        for mark in (*letters, *rest):
            if any(face.outline > 0.5 and quads.holds(face.corners, mark.centre) for face in faces):
                continue
            reading = letters.get(mark)
            size = size_near(mark.centre, deck)
            # A plain letter in the deck's own type is a card, even where no side can be seen.
            in_type = mark in alike or 0.8 < mark.size / capital_near(mark.centre, deck) < 1.4
            sides = 3 if not reading else 0 if in_type and reading.chances[-1] < 0.03 else 2
            if face := self._fit(mark, reading, size, sides):
                faces.append(face)
        patches = self._regions.patches(0.7 * min(widths), 2 * max(widths), self._taken())
        blank = [patch for patch in patches if _fits_deck(patch, deck)]
        self._add(faces + self._faces(blank))

    def _add(self, faces: Sequence[Face]) -> None:
        if faces:
            finds = read_faces(self._letters, faces)
            halves = [half for find in finds if _may_be_two(find) for half in find.face.parts(2)]
            parts = read_faces(self._letters, halves)
            for find in list(finds):
                if row := self._row_of_three(find):
                    finds.remove(find)
                    parts += row
            self._finds += finds + [f for f in parts if f.lettered and not f.face.landscape]
            self.deck = deck_of(best(self._finds, self._examples), self._examples)
            self.chosen = best(self._finds, self.deck)

    def _row_of_three(self, find: Find) -> list[Find]:
        """The touching cards that this outline holds, if it is theirs and not one card's."""
        face = find.face
        if face.aspect < _LONG or face.outline < 0.7 or not face.glyph or find.confidence < 0.6:
            return []
        thirds = face.parts(3)
        alike = [part for part in thirds if part.glyph and part.capital > 0.3 * part.width]
        if len(alike) < 2:
            return []
        row = read_faces(self._letters, thirds)
        capitals = [part.face.capital for part in row if part.lettered and part.confidence > 0.98]
        return row if len(capitals) > 1 and min(capitals) > 0.7 * max(capitals) else []

    def _taken(self) -> list[Quad]:
        """The outlines within which there is nothing more to find."""
        neat = [
            face
            for face in (find.face for find in self.chosen)
            if face.outline > 0.8 and self.deck and size_gap(face, self.deck) < 1
        ]
        return [face.corners for face in (*neat, *self._kept)]

    def _letters_among(self, marks: Sequence[Mark], least: float) -> dict[Mark, LetterReading]:
        crops = []
        for mark in marks:
            (x, y), half = mark.centre, mark.size * 0.9
            around = quads.box_corners(x - half, y - half, x + half, y + half)
            crops.append(self._pyramid.cut(around, (48, 48)))
        readings = zip(marks, self._letters.read(crops, None), strict=True)
        return {mark: reading for mark, reading in readings if 1 - reading.chances[-1] > least}

    def _fit(
        self,
        mark: Mark,
        reading: LetterReading | None,
        size: tuple[float, float] | None,
        sides: int,
        widest: float = math.inf,
    ) -> Face | None:
        """The card around a mark, if at least so many of its sides can be seen."""
        fit = fit_card(
            self._pyramid, mark, size, reading.probabilities.sum(0) if reading else None, widest
        )
        if not fit or fit.sides_seen < sides:
            return None
        face = Face.inside_border(self._pyramid, fit.quad, 0.85 * fit.strength)
        if sides and face.unevenness > UNEVEN * (0.6 + fit.strength):
            return None
        if size and mark.size > 0.85 * size[1]:
            return face
        box = face.surround or face.glyph
        if box and quads.holds(face.place(box.left, box.top, box.right, box.bottom), mark.centre):
            return face
        return None


def _stands_out(mark: Mark, contrast: float) -> bool:
    """Whether a mark could be print as bold as `contrast`, under a shadow or a sheen."""
    least = 0.2 if mark.clearance > 0.85 else 0.42
    return mark.clearance > 0.55 and mark.contrast > least * contrast


def _is_outlined(face: Face, deck: Sequence[Face]) -> bool:
    return face.outline > 0.9 and 0.9 < face.width / size_near(face.centre, deck)[0] < 1.6


def _elbow_room(mark: Mark, others: Sequence[Mark]) -> float:
    """The distance to the nearest other mark of about its size, in units of that size."""
    gaps = [
        math.dist(mark.centre, other.centre) / mark.size
        for other in others
        if 0.65 < other.size / mark.size < 1.5 and not other.slender
    ]
    return min((gap for gap in gaps if gap > 0.5), default=math.inf)


def _may_be_two(find: Find) -> bool:
    face = find.face
    if find.lettered or face.outline < 0.8 or not SQUARE < face.aspect < 1.7:
        return False
    return find.confidence > 0.6 and find.at_one_end


def _is_card_shaped(width: int, height: int) -> bool:
    return width >= 32 and SQUARE < height / width < 1.9


def _shows_card(face: Face) -> bool:
    """Whether what passes for a panel behind the glyph is the card itself."""
    box = face.surround
    return bool(box and box.size > 1.25 * min(box.width, box.height))


def _fits_deck(patch: Patch, deck: Sequence[Face]) -> bool:
    expected = size_near(quads.centre(patch.quad), deck)
    return bool(np.abs(np.log(np.divide(quads.sides(patch.quad), expected))).max() < SLACK)


def _one_for_each_card(patches: list[Patch]) -> list[Patch]:
    """A card shows in several splits, and again inside its border. Keeps one of its outlines."""

    def merit(patch: Patch) -> float:
        width, height = quads.sides(patch.quad)
        return patch.neatness - 0.25 * math.log(width * height) - 0.3 * oddness(height / width)

    chosen: list[tuple[Patch, float, tuple[float, float]]] = []
    for patch in sorted(patches, key=merit, reverse=True):
        width, middle = quads.sides(patch.quad)[0], quads.centre(patch.quad)
        if not any(
            math.dist(middle, centre) < 0.2 * width and 0.76 < width / across < 1.32
            for _, across, centre in chosen
        ):
            chosen.append((patch, width, middle))
    return [patch for patch, _, _ in sorted(chosen, key=lambda one: -one[1])[:_MOST_PATCHES]]
