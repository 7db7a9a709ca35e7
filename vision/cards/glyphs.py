"""Picks the main glyph out of the edges printed on a rectified face."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.settle import Image

_FAINTEST_PRINT = 45  # as a Sobel response: a step of about 15 grey levels


@dataclass(frozen=True)
class Box:
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def size(self) -> int:
        return max(self.width, self.height)

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def area(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @property
    def middle(self) -> "Box":
        across, down = self.width // 4, self.height // 4
        return Box(self.left + across, self.top + down, self.right - across, self.bottom - down)

    @property
    def is_word(self) -> bool:
        return self.width > 2.1 * self.height

    def gaps(self, other: "Box") -> tuple[int, int]:
        """The space between two boxes, across and down; negative where they overlap."""
        return (
            max(self.left, other.left) - min(self.right, other.right),
            max(self.top, other.top) - min(self.bottom, other.bottom),
        )

    def is_like(self, other: "Box") -> bool:
        spare = (self | other).size - min(self.size, other.size)
        return (
            spare <= 2 + 0.08 * self.size and abs(self.width - other.width) <= 3 + 0.15 * self.size
        )

    def within(self, other: "Box") -> bool:
        return self != other and self.gaps(other) == (-self.width, -self.height)

    def __or__(self, other: "Box") -> "Box":
        return Box(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )


def print_edges(face: Image, middle: Box) -> Image:
    """The edges that are about as strong as the strongest in the `middle`."""
    smooth = cv2.GaussianBlur(face, (3, 3), 0.6)
    dx, dy = cv2.Sobel(smooth, cv2.CV_16S, 1, 0), cv2.Sobel(smooth, cv2.CV_16S, 0, 1)
    height, width = face.shape[:2]
    peak = max(float(np.abs(dx[middle.area]).max()), float(np.abs(dy[middle.area]).max()))
    high = max(0.5 * peak, _FAINTEST_PRINT)
    edges = cv2.Canny(dx, dy, 0.6 * high, high, L2gradient=True)
    cv2.rectangle(edges, (0, 0), (width - 1, height - 1), (0,), 5)
    return edges


def edge_pieces(edges: Image) -> dict[Box, Image]:
    """Each connected edge's box and convex hull."""
    pieces: dict[Box, Image] = {}
    for contour in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        if max(width, height) >= 4:
            pieces.setdefault(Box(left, top, left + width, top + height), cv2.convexHull(contour))
    return pieces


def _is_convex(hull: Image, edges: Image) -> bool:
    """Whether an edge runs all the way round the hull."""
    drawn = cv2.polylines(np.zeros_like(edges), [hull], True, (255,))
    near = cv2.dilate(edges, np.ones((3, 3), np.uint8))
    return cv2.countNonZero(cv2.min(drawn, near)) > 0.9 * cv2.countNonZero(drawn)


def is_blob(hull: Image, edges: Image) -> bool:
    """Whether a piece is convex, with nothing in it."""
    inside = cv2.fillConvexPoly(np.zeros_like(edges), hull, (255,))
    inside = cv2.erode(inside, np.ones((5, 5), np.uint8))
    if cv2.countNonZero(inside & edges) >= 4:
        return False
    # A light O's two edges are close together, but there are twice as many pixels in them.
    left, top, width, height = cv2.boundingRect(hull)
    drawn = cv2.countNonZero(edges[top : top + height, left : left + width])
    return drawn < 1.45 * cv2.arcLength(hull, True) and _is_convex(hull, edges)


def _is_hole(box: Box, hull: Image, edges: Image, around: Box) -> bool:
    """Whether a piece could be the counter of an O or a D."""
    if box.height > 2.8 * box.width and box.width < 0.25 * around.width > 0.16 * around.height:
        return False  # an I
    return is_blob(hull, edges)


def holds_glyph(around: Box, pieces: dict[Box, Image], edges: Image) -> bool:
    """Whether there is a glyph in the middle of a box."""
    inside = [
        piece
        for piece in pieces
        if piece.within(around)
        and 0.2 * around.size < piece.size < 0.86 * around.size
        and math.dist(piece.centre, around.centre) < 0.27 * around.size
    ]
    main = max(inside, key=lambda piece: piece.size, default=None)
    return main is not None and not _is_hole(main, pieces[main], edges, around)


def find_surround(pieces: dict[Box, Image], edges: Image) -> Box | None:
    """The smallest disc, ring or panel with a glyph in it."""
    height, width = edges.shape
    for box in sorted(pieces, key=lambda box: box.size):
        x, y = box.centre
        if min(box.width, box.height) < 0.42 * width or box.width < 0.55 * box.height:
            continue
        central = abs(x / width - 0.5) < 0.12 and abs(y / height - 0.5) < 0.2
        if central and holds_glyph(box, pieces, edges) and _is_convex(pieces[box], edges):
            return box
    return None


def is_dot(box: Box, hook: Box) -> bool:
    """Whether a piece lies where a question mark's dot would, either way up."""
    narrower, tall = min(box.width, box.height), hook.height
    return (
        narrower > 0.1 * tall
        and box.size < min(0.5 * tall, 1.5 * narrower)
        and -1 <= hook.gaps(box)[1] < 0.35 * tall
        and abs(box.centre[0] - hook.centre[0]) < 0.2 * tall
    )


def off_centre(box: Box, shape: tuple[int, ...]) -> float:
    """Up to 1 for a box that is near enough the middle of a face to be its main glyph."""
    x, y = box.centre
    return math.hypot((x / shape[1] - 0.5) / 0.3, (y / shape[0] - 0.5) / 0.27)


def main_glyph(
    pieces: dict[Box, Image], surround: Box | None, shape: tuple[int, ...]
) -> Box | None:
    height, width = shape
    boxes = [box for box in pieces if box.width < 0.93 * width and box.height < 0.85 * height]
    if surround:
        boxes = [box for box in boxes if box.within(surround) and box.size < 0.86 * surround.size]

    off = {box: off_centre(box, shape) for box in boxes}
    central = [box for box in boxes if off[box] < 1 and box.height > 4]
    if not central:
        return None
    glyph = max(central, key=lambda box: (box.height + box.width / 3) * (1.3 - off[box]))
    tall = glyph.height
    for box in sorted(boxes, key=lambda box: math.dist(box.centre, glyph.centre)):
        across, down = glyph.gaps(box)
        broken_off = across < 0 and down < 0 and across * down > 0.3 * box.width * box.height
        same_line = -down > 0.7 * max(tall, box.height) and across < 0.6 * tall and box.width > 1
        stacked = across < 0 and down < 0.2 * tall and box.height > 0.4 * tall and off[box] < 0.8
        if broken_off or (same_line and abs(box.centre[0] / width - 0.5) < 0.41) or stacked:
            glyph |= box
    is_pattern = glyph.width * glyph.height > 0.68 * width * height
    return glyph if glyph.size >= 0.14 * width and not is_pattern else None
