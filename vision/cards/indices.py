"""Reads the small letters in a card's corners, which tell an M from a W.

Where opposite corners are printed head to tail, as on a playing card, the one at the top left is
upright whichever way the card lies.
"""

import math

import cv2
import numpy as np

from vision.cards import quads
from vision.cards.faces import WIDTH, Face
from vision.cards.glyphs import Box
from vision.letters import CARD_TURNS, LETTERS, LetterReader
from vision.settle import Image

_M, _W = LETTERS.index("M"), LETTERS.index("W")
_SIDE = 96  # of the picture of a corner
_REACH = 0.4 * WIDTH  # of that picture, on the studied face
_MOST_ODDS = 7.0


def odds_of_m(letters: LetterReader, face: Face) -> float:
    """The log odds of M against W, or 0 where the corners do not say."""
    rows = len(face.small)
    corners = (
        face.place(-2, -2, _REACH, _REACH),
        quads.turned(face.place(WIDTH - _REACH, rows - _REACH, WIDTH + 2, rows + 2), 2),
    )
    found = [_index(face.pyramid.cut(corner, (_SIDE, _SIDE))) for corner in corners]
    crops = [crop for crop in found if crop is not None]
    if len(crops) < 2:
        return 0
    odds = []
    for reading in letters.read(crops, CARD_TURNS):
        seen = reading.probabilities
        as_m, as_w = float(seen[_M, 0] + seen[_W, 6]), float(seen[_W, 0] + seen[_M, 6])
        if as_m + as_w < 0.5:
            return 0
        odds.append(math.log((as_m + 1e-4) / (as_w + 1e-4)))
    # Corners that are both printed the same way up disagree here, and turn with the card.
    if odds[0] * odds[1] <= 0:
        return 0
    return math.copysign(min(*map(abs, odds), _MOST_ODDS), odds[0])


def _index(corner: Image) -> Image | None:
    """The mark nearest the corner, alone on a square of its paper."""
    paper = np.median(corner[16:, 16:].reshape(-1, 3)[::7], axis=0)
    distance = cv2.cvtColor(cv2.absdiff(corner, np.append(paper, 0)), cv2.COLOR_BGR2GRAY)
    level = 0.45 * np.percentile(distance[14:-14, 14:-14], 98)
    _, _, stats, _ = cv2.connectedComponentsWithStats((distance > max(level, 12)).astype(np.uint8))
    marks = [
        Box(left, top, left + width, top + height)
        for left, top, width, height, _ in stats[1:].tolist()
        if height >= 12 and 0.7 < width / height < 2 and max(left + width, top + height) < _SIDE
    ]
    if not marks:
        return None
    mark = min(marks, key=lambda box: sum(box.centre))
    part = corner[max(0, mark.top - 1) : mark.bottom + 1, max(0, mark.left - 1) : mark.right + 1]
    side = max(2 * mark.height, round(1.4 * mark.width))
    crop = np.full((side, side, 3), paper, np.uint8)
    top, left = ((side - length) // 2 for length in part.shape[:2])
    crop[top : top + part.shape[0], left : left + part.shape[1]] = part
    return crop
