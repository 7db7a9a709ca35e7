"""Judges each find against the other cards on the table, which come from the same deck."""

import math
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from vision.cards import quads
from vision.cards.faces import Face, colour_gap, is_veiled
from vision.cards.finds import BUSY, SQUARE, UNEVEN, Find, capital_near, deck_of, size_gap
from vision.cards.wilds import is_star


def see_empty_surrounds(finds: list[Find], examples: Sequence[Face]) -> list[Find]:
    """Where a deck's letters are ringed, a ring with nothing in it is a blank and not an O."""
    deck = deck_of(finds, examples)
    sizes = [face.surround.width for face in deck if face.surround]
    if 2 * len(sizes) < len(deck) or not sizes:
        return finds

    def emptied(find: Find) -> Find:
        face, glyph = find.face, find.face.glyph
        if not glyph or face.surround or abs(glyph.width / median(sizes) - 1) > 0.12:
            return find
        return Find(face.with_glyph(None, glyph), None) if face.is_bare else find

    return [emptied(find) for find in finds]


def letter_cards(finds: Sequence[Find], examples: Sequence[Face]) -> list[Find]:
    """Leaves out backs with a monogram, coasters, and symbols that pass for letters."""
    lettered = [f for f in finds if f.lettered and (f.confidence > 0.995 or not is_star(f.face))]
    deck = deck_of(lettered, examples)
    return [find for find in lettered if _belongs(find, deck)]


def _belongs(find: Find, deck: Sequence[Face]) -> bool:
    face = find.face
    others = [other for other in deck if other is not face]
    plain_letter = find.confidence > 0.97
    if not others:
        return find.stands_alone
    size = face.capital / capital_near(face.centre, others)
    same_type = 0.65 < size < 1.6
    same_paper = any(
        colour_gap(face.paper, other.paper) < 1
        or (plain_letter and is_veiled(face.paper, other.paper))
        for other in others
    )
    usual = median(other.busyness for other in others)
    if face.busyness > max(BUSY, usual + 0.25):
        # A patterned back may have a monogram, but not in the setting of the deck's own letters.
        framed = 2 * sum(bool(other.surround) for other in others) >= len(others)
        if not (
            find.sure and 0.8 < size < 1.25 and face.clearance > 0.85 and (framed or same_paper)
        ):
            return False
    faint = face.contrast < 0.6 * median(other.contrast for other in others)
    if find.is_ring and face.outline < 0.85 and (face.cut_off or faint or not same_paper):
        return False
    as_others = plain_letter and same_type and face.busyness < usual + 0.2
    if find.is_ring and not same_paper and not as_others:
        return False
    on_coaster = face.aspect < SQUARE < median(other.aspect for other in others) - 0.1
    if find.is_ring and on_coaster and (faint or not (plain_letter and 0.8 < size < 1.25)):
        return False
    if face.outline < 0.6 and face.unevenness > 2 * UNEVEN and _straddles(face, others):
        return False
    if face.outline < 0.42 and not _is_printed_alike(find, others):
        return False
    if same_type and same_paper and plain_letter:
        return face.contrast > (0.2 if face.outline > 0.6 else 0.45) * min(
            o.contrast for o in others
        )
    in_type = find.sure and not find.is_bar and 0.75 < size < 1.33
    if in_type and face.outline > 0.85 and face.clearance > 0.85:
        return True  # this outline or the deck's may be a panel's, with another size and paper
    if face not in deck and size_gap(face, others) > 1.3:
        return False
    if same_type and plain_letter and face.outline > 0.6 and face.clearance > 0.45:
        return True
    if face.outline > 0.85:
        shape = abs(math.log(face.aspect / median(other.aspect for other in others)))
        hidden = bool(find.reading and find.reading.covered > 0.5)
        likely = find.sure or (same_type and (hidden or find.confidence > 0.85))
        return same_paper or (likely and face.clearance > 0.6 and shape < 0.17)
    if face.clearance < (0.5 if same_paper else 0.75):
        return False
    if face.contrast < 0.5 * min(other.contrast for other in others) or not same_type:
        return False
    if same_paper:
        return face.outline > 0.45 and face.unevenness < UNEVEN
    return plain_letter and face.unevenness < (UNEVEN if find.sure else 0.6 * UNEVEN)


def _straddles(face: Face, others: Sequence[Face]) -> bool:
    return any(o.outline > 0.8 and quads.overlap(face.corners, o.corners) > 0.12 for o in others)


def _is_printed_alike(find: Find, others: Sequence[Face]) -> bool:
    """With little outline to show, a pencil or a vein in marble differs only in ink and size."""
    face = find.face
    if find.sure and not (find.is_ring or find.is_bar):
        return True
    nearest = sorted(others, key=lambda other: math.dist(other.centre, face.centre))[:3]
    same_ink = any(colour_gap(face.ink, other.ink) < 1.5 for other in others)
    bold = face.contrast > 0.75 * median(other.contrast for other in nearest)
    return (same_ink or bold) and 0.75 < face.capital / capital_near(face.centre, others) < 1.3


def is_obscured(face: Face, deck: Sequence[Face]) -> bool:
    """Whether this is one of the deck's faces with something, such as a finger, lying on it."""
    if not deck or face.outline < 0.55 or face.is_bare or size_gap(face, deck) > 1:
        return False
    rows, columns = (side // 8 for side in face.small.shape[:2])
    colours = cv2.resize(face.small, (columns, rows), interpolation=cv2.INTER_AREA).astype(float)
    paper = min(deck, key=lambda other: math.dist(other.centre, face.centre)).paper
    gaps = np.array([[colour_gap(colour, paper) for colour in row] for row in colours])
    rim = np.concatenate([gaps[1], gaps[-2], gaps[:, 1], gaps[:, -2]])
    # A finger comes in from outside, and leaves the rest of the rim as it was.
    return bool(
        np.mean(rim < 1) > 0.45
        and np.mean(rim > 1.5) > 0.1
        and face.busyness < BUSY
        and face.unevenness > 0.1
    )


def is_whole(find: Find, others: Sequence[Face]) -> bool:
    """A glyph that is cut off by the frame, or smaller than its fellows, may be part of another."""
    face, glyph, reading = find.face, find.face.glyph, find.reading
    assert glyph and reading
    around = face.place(glyph.left - 2, glyph.top - 2, glyph.right + 2, glyph.bottom + 2)
    if (around < 0).any() or (around > face.pyramid.size).any():
        return False
    if others and find.at_one_end and size_gap(face, others) > 1.3:
        return False  # the part of a card that shows beside a finger
    size = face.capital / capital_near(face.centre, others) if others else 1
    if reading.letter == "O" and find.misfit > 0.3 and size > 1.2:
        return False  # a disc, which may cut off a Q's tail
    # Where the letter itself leaves no doubt, it is the others' boxes that are too large.
    flawless = reading.confidence > 0.999 and reading.covered < 0.02 and not find.is_bar
    least = 0.45 if flawless else 0.65
    return least < size < 1.7
