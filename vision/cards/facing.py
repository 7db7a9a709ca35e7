"""Which way a card lies, from all but its letter. A turned M is a W; a turned N, a Z."""

import math
from collections.abc import Sequence

import numpy as np

from vision.cards.faces import Face
from vision.cards.finds import SQUARE
from vision.settle import Image

_STUBBY = 1.28  # a less oblong outline may be a panel's, which can lie either way


def upright_odds(face: Face, fellows: Sequence[tuple[Face, bool]]) -> float:
    """The log odds that a face is upright, given others of its deck and which are inverted."""
    # Most cards are laid upright as the camera sees them.
    left, right = face.corners[:2, 0]
    odds = 4.0 * _underline(face) + float(right - left) / face.width + _by_value(face, fellows)
    if fellows:
        odds += _dealt_alike(face, fellows)
        maps = [
            -other.lopsidedness if inverted else other.lopsidedness for other, inverted in fellows
        ]
        deck, own = sum(maps[1:], maps[0]) / len(maps), face.lopsidedness
        sizes = float(np.linalg.norm(deck)), float(np.linalg.norm(own))
        if min(sizes) > 0.25:
            agreement = float((deck * own).sum()) / (sizes[0] * sizes[1])
            odds += math.copysign(max(abs(agreement) - 0.35, 0), agreement) * 14 * _accord(maps)
    return odds


def _accord(maps: Sequence[Image]) -> float:
    """From 0 to 1, how far the deck's cards share one layout. Cards that carry pictures do not."""
    if len(maps) < 2:
        return 0.8
    units = np.array([one.ravel() / max(float(np.linalg.norm(one)), 1e-6) for one in maps])
    mutual = (units @ units.T)[np.triu_indices(len(maps), 1)]
    return float(np.clip(np.median(mutual) / 0.6, 0, 1))


def _dealt_alike(face: Face, fellows: Sequence[tuple[Face, bool]]) -> float:
    """Many dealers lay every card the same way up. That tips a close call, and no more."""
    own = face.corners[1] - face.corners[0]
    ways = {
        (float(np.dot(own, other.corners[1] - other.corners[0])) > 0) != inverted
        for other, inverted in fellows
    }
    return 0 if len(ways) > 1 else min(0.5 * len(fellows), 1.5) * (1 if ways.pop() else -1)


def _by_value(face: Face, fellows: Sequence[tuple[Face, bool]]) -> float:
    """A value set like a subscript marks the letter's foot, most surely if the others' do."""
    own = _subscript(face)
    if not own:
        return 0
    votes = [_subscript(other) * (-1 if inverted else 1) for other, inverted in fellows]
    return own * float(np.clip(1.5 + 2 * sum(votes), -4, 5))


def _subscript(face: Face) -> int:
    """1 for a small mark at the glyph's lower right, -1 at its upper left, 0 for both or none."""
    glyph = face.glyph
    if not glyph:
        return 0
    (x, y), tall = glyph.centre, glyph.height
    places = {
        side
        for box in face.pieces
        for side in (1, -1)
        if 0.18 * tall < box.height < 0.5 * tall
        and box.width < 1.8 * box.height
        and -0.05 * tall < side * (box.centre[0] - x) - glyph.width / 2 < 0.55 * tall
        and 0.3 * tall < side * (box.centre[1] - y) < 0.85 * tall
    }
    return sum(places)


def _underline(face: Face) -> int:
    """1 for a bar just below the glyph, -1 for one just above, and 0 for both or neither."""
    glyph = face.glyph
    if not glyph:
        return 0
    places = {
        1 if box.centre[1] > glyph.centre[1] else -1
        for box in face.pieces
        if box.width > max(2.5 * box.height, 0.3 * glyph.height)
        and box.width < 1.5 * glyph.size
        and abs(box.centre[0] - glyph.centre[0]) < 0.15 * glyph.width
        and 0 <= glyph.gaps(box)[1] < 0.3 * glyph.height
        and box.height >= 3
    }
    return sum(places)


def loose_tail(face: Face) -> int:
    """1 for a stroke just under the glyph's right side, -1 for the same upside down, else 0.

    Some typefaces set a Q's tail apart like that. An underline would be centred.
    """
    glyph = face.glyph
    if not glyph:
        return 0
    places = {
        side
        for box in face.pieces
        for side in (1, -1)
        if box.width > max(2 * box.height, 0.55 * glyph.width)
        and 0.1 < side * (box.centre[0] - glyph.centre[0]) / glyph.width < 0.45
        and side * (box.centre[1] - glyph.centre[1]) > 0.35 * glyph.height
        and glyph.gaps(box)[1] < 0.1 * glyph.height
    }
    return sum(places)


def lies_across(face: Face, telling: Sequence[Face]) -> bool | None:
    """Whether a face needs a quarter-turn to lie as its fellows do; None if they do not say."""
    if face.aspect > _STUBBY:
        return (
            2 * sum(other.landscape and other.aspect > SQUARE for other in telling) > len(telling)
            and not face.landscape
        )
    tops = [other.corners[1] - other.corners[0] for other in (face, *telling)]
    own, *others = (math.atan2(y, x) for x, y in tops)
    agreement = [math.cos(2 * (own - other)) for other in others]
    if agreement and (min(agreement) > 0.6 or max(agreement) < -0.6):
        return agreement[0] < 0
    return None
