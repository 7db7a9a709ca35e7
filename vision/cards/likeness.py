"""Compares one place in two small views of the table."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.cards import quads
from vision.cards.quads import Quad
from vision.settle import Image

_SAME_FACE = 0.86


def likeness(before: Image, after: Image, quad: Quad) -> float:
    """The correlation of a card's place, edges included, which a change of light leaves near 1."""
    around = quads.grown(quad, 0.08 * quads.sides(quad)[0])
    first, second = (_detail(quads.rectify(view, around, (36, 48))) for view in (before, after))
    return _correlation(first, second)


def lies_under(before: Image, after: Image, old: Quad, new: Quad) -> bool:
    """Whether the old card's edge still shows beside the new card: it was covered, not pushed."""
    edge = np.zeros(before.shape[:2], np.uint8)
    width = quads.sides(old)[0]
    # The outline found may be a printed border's, a little inside the card's own.
    cv2.polylines(edge, [quads.grown(old, 0.03 * width).round().astype(np.int32)], True, (1,), 3)
    cv2.fillConvexPoly(edge, quads.grown(new, 0.05 * width + 1).round().astype(np.int32), (0,))
    if cv2.countNonZero(edge) < 0.5 * width:
        return False
    first, second = (_detail(view)[edge > 0] for view in (before, after))
    return _correlation(first, second) > 0.8


def first_shown(
    history: Sequence[tuple[float, Image]], before: Image | None, after: Image, quad: Quad
) -> float | None:
    """When a card's face, as it lies in `after`, was first in view, at rest or on its way there."""
    middle = quads.grown(quad, -0.16 * quads.sides(quad)[0])
    left, top, width, height = cv2.boundingRect(np.maximum(middle, 0))
    face = after[top : top + height, left : left + width]
    if min(face.shape[:2]) < 4:
        return None
    near = np.s_[
        max(0, top - width) : top + height + width, max(0, left - width) : left + 2 * width
    ]

    def matches(view: Image) -> Image:
        return cv2.matchTemplate(_grey(view[near]), _grey(face), cv2.TM_CCOEFF_NORMED)

    # A neighbour or a covered card with the same letter matched already, and does not count.
    bar = _SAME_FACE if before is None else np.maximum(_SAME_FACE, _spread(matches(before)) + 0.03)
    return next((at for at, view in history if (matches(view) > bar).any()), None)


def _spread(matches: Image) -> Image:
    return cv2.dilate(matches, np.ones((2, 2), np.uint8))


def _grey(view: Image) -> Image:
    return cv2.cvtColor(view, cv2.COLOR_BGR2GRAY)


def _detail(view: Image) -> Image:
    logs = np.log(view.astype(np.float32) + 24)
    return np.asarray(cv2.blur(logs, (2, 2)) - cv2.blur(logs, (8, 8)))


def _correlation(first: Image, second: Image) -> float:
    sizes = float(np.linalg.norm(first) * np.linalg.norm(second))
    return float((first * second).sum()) / sizes if sizes else 1.0
