"""Picks the main glyph out of a rectified face as one piece of ink.

Edges run together where a letter sits close to a frame, a panel or the rim of a pictured tile.
A threshold taken from the middle of the face keeps them apart.
"""

from collections.abc import Collection
from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.glyphs import Box, off_centre
from vision.settle import Image

_REACHES = (0.17, 0.33)  # of the middles from which thresholds are taken, in face widths
_FAINTEST = 7  # the least spread of levels in a printed middle
_SOLID = 0.88  # the share of its hull that a plain blob fills


@dataclass(frozen=True)
class _Piece:
    box: Box
    solidity: float
    parent: int  # the piece, of the other shade, that it lies in; or -1


def inked_glyph(face: Image) -> Box | None:
    """The innermost shape near the middle that has a letter's build."""
    height, width = face.shape[:2]
    for share in _REACHES:
        x, y, reach = width // 2, height // 2, round(share * min(width, height))
        middle = Box(x - reach, y - reach, x + reach, y + reach).area
        spreads = np.asarray(cv2.meanStdDev(face[middle])[1])
        if spreads.max() < _FAINTEST:
            continue
        shade = cv2.extractChannel(face, int(spreads.argmax()))
        level = cv2.threshold(shade[middle], 0, 255, cv2.THRESH_OTSU)[0]
        for side in (cv2.THRESH_BINARY_INV, cv2.THRESH_BINARY):
            if box := _glyph_among(_pieces(cv2.threshold(shade, level, 255, side)[1]), face.shape):
                return box
    return None


def _pieces(mask: Image) -> dict[int, _Piece]:
    contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    pieces = {}
    for index, contour in enumerate(contours):
        left, top, width, height = cv2.boundingRect(contour)
        if max(width, height) >= 3:
            solidity = (cv2.contourArea(contour) + 1) / (
                cv2.contourArea(cv2.convexHull(contour)) + 1
            )
            box = Box(left, top, left + width, top + height)
            pieces[index] = _Piece(box, solidity, int(tree[0, index, 3]))
    return pieces


def _glyph_among(pieces: dict[int, _Piece], shape: tuple[int, ...]) -> Box | None:
    height, width = shape[:2]
    inside = Box(1, 1, width - 1, height - 1)
    shapes = {i: p for i, p in pieces.items() if p.parent < 0 and p.box.within(inside)}
    glyphs = [
        piece.box
        for index, piece in shapes.items()
        if piece.box.height >= 0.15 * width
        and piece.box.width * piece.box.height < 0.6 * width * height
        and off_centre(piece.box, shape) < 0.8
        and _is_lettered(piece, [h for h in pieces.values() if h.parent == index], shapes.values())
    ]
    innermost = [box for box in glyphs if not any(_frames(box, other) for other in glyphs)]
    if not innermost:
        return None
    glyph = max(innermost, key=lambda box: box.height * (1 - off_centre(box, shape)))
    return None if any(_is_beside(piece.box, glyph) for piece in shapes.values()) else glyph


def _frames(outer: Box, inner: Box) -> bool:
    """Whether a shape, such as two sides of a tile's rim, goes round another."""
    across, down = inner.gaps(outer)
    mostly_within = across < -0.4 * inner.width and down < -0.8 * inner.height
    return mostly_within and 0.28 < inner.height / outer.height < 0.85


def _is_beside(box: Box, glyph: Box) -> bool:
    """Whether a shape is the next letter of a word."""
    across, down = glyph.gaps(box)
    return box != glyph and across < 0.6 * glyph.height and -down > 0.8 * (box | glyph).height


def _is_lettered(piece: _Piece, holes: list[_Piece], shapes: Collection[_Piece]) -> bool:
    """Not a plain blob, and not a panel with a letter reversed out of it."""
    box = piece.box
    if len(holes) > 3:
        return False
    for hole in holes:
        is_bar = hole.box.height > 2.6 * hole.box.width and box.width > 0.9 * box.height
        has_counter = any(other.box.within(hole.box) for other in shapes)
        if hole.box.height > 0.2 * box.height and (hole.solidity < 0.83 or is_bar or has_counter):
            return False
    return bool(holes) or piece.solidity < _SOLID or box.height > 2.6 * box.width
