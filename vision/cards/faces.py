"""What is printed where on a card: its main glyph, its paper and its smaller marks."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.cards import quads
from vision.cards.quads import Pyramid, Quad
from vision.settle import Image

WIDTH = 88  # of the rectified face that is studied

_FAINTEST_PRINT = 45  # as a Sobel response: a step of about 15 grey levels
_CROP = 64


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

    def gaps(self, other: "Box") -> tuple[int, int]:
        """The space between two boxes, across and down; negative where they overlap."""
        return (
            max(self.left, other.left) - min(self.right, other.right),
            max(self.top, other.top) - min(self.bottom, other.bottom),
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


class Face:
    """A card-shaped thing in a picture, face up or not."""

    def __init__(self, pyramid: Pyramid, corners: Quad, outline: float) -> None:
        self.pyramid = pyramid
        self.corners = corners
        self.outline = outline  # how much of its edge was seen, from 0 to 1
        self.width, self.height = quads.sides(corners)
        self.centre = quads.centre(corners)
        self.aspect = self.height / self.width
        self.small = self.picture(WIDTH)
        self.edges = _print_edges(self.small)
        self.pieces = _pieces(self.edges)
        self.surround = _surround(self.pieces, self.edges)  # a disc or panel behind the glyph
        self.glyph = _main_glyph(self.pieces, self.surround, self.edges.shape)

    def picture(self, width: int = 320) -> Image:
        """The face, rectified. It may be upside down."""
        return self.pyramid.cut(self.corners, (width, round(width * self.aspect)))

    def turned(self, quarters: int) -> "Face":
        return Face(self.pyramid, quads.turned(self.corners, quarters), self.outline)

    def place(self, left: float, top: float, right: float, bottom: float) -> Quad:
        """Where a box on the studied face lies in the picture."""
        frame = quads.box_corners(0, 0, WIDTH, self.small.shape[0])
        warp = cv2.getPerspectiveTransform(frame, self.corners)
        return cv2.perspectiveTransform(quads.box_corners(left, top, right, bottom)[None], warp)[0]

    def crop(self, box: Box, share: float = 0.52) -> Image:
        """A square for the classifier, of which the box's height is about `share`."""
        (x, y), half = box.centre, max(box.height, box.width * 0.72) / share / 2
        return self.pyramid.cut(self.place(x - half, y - half, x + half, y + half), (_CROP, _CROP))

    @cached_property
    def marks(self) -> Image:
        """The edges of everything printed but the glyph."""
        marks = self.edges.copy()
        if self.glyph:
            marks[self.glyph.area] = 0
        return marks

    @cached_property
    def busyness(self) -> float:
        """The share of the face, away from its rim and glyph, that has print on it."""
        free = np.full(self.edges.shape, 255, np.uint8)
        if middle := self.surround or self.glyph:
            free[middle.area] = 0
        near_print = cv2.dilate(self.edges & free, np.ones((7, 7), np.uint8)) & free
        inner = np.s_[9:-9, 9:-9]
        return cv2.countNonZero(near_print[inner]) / max(cv2.countNonZero(free[inner]), 600)

    @cached_property
    def paper(self) -> Image:
        """The colour of most of the face."""
        free = np.ones(self.edges.shape, bool)
        if middle := self.surround or self.glyph:
            free[middle.area] = False
        inner = np.s_[8:-8:3, 8:-8:3]
        pixels = self.small[inner][free[inner]]
        return np.median(pixels if len(pixels) > 20 else self.small.reshape(-1, 3), axis=0)


def colour_gap(first: Image, second: Image) -> float:
    """How unlike two papers are. Up to 1 can be put down to the light."""
    ratio = np.log((first + 25) / (second + 25))
    return max(float(np.ptp(ratio)) / 0.16, abs(float(ratio.mean())) / 0.55)


def _print_edges(face: Image) -> Image:
    smooth = cv2.GaussianBlur(face, (3, 3), 0.6)
    dx, dy = cv2.Sobel(smooth, cv2.CV_16S, 1, 0), cv2.Sobel(smooth, cv2.CV_16S, 0, 1)
    height, width = face.shape[:2]
    middle = np.s_[height // 4 : -(height // 4), width // 4 : -(width // 4)]
    peak = max(float(np.abs(dx[middle]).max()), float(np.abs(dy[middle]).max()))
    high = max(0.5 * peak, _FAINTEST_PRINT)
    edges = cv2.Canny(dx, dy, 0.6 * high, high, L2gradient=True)
    cv2.rectangle(edges, (0, 0), (width - 1, height - 1), (0,), 5)
    return edges


def _pieces(edges: Image) -> dict[Box, Image]:
    """Each connected edge's box and convex hull."""
    pieces = {}
    for contour in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        if max(width, height) >= 4:
            pieces.setdefault(Box(left, top, left + width, top + height), cv2.convexHull(contour))
    return pieces


def _is_convex(hull: Image, edges: Image) -> bool:
    """Whether an edge runs all the way round the hull."""
    drawn = cv2.polylines(np.zeros_like(edges), [hull], True, (255,))
    near = cv2.dilate(edges, np.ones((3, 3), np.uint8))
    return cv2.countNonZero(drawn & near) > 0.9 * cv2.countNonZero(drawn)


def _surround(pieces: dict[Box, Image], edges: Image) -> Box | None:
    """The smallest disc, ring or panel with a glyph in it. An O only has a hole in it."""
    height, width = edges.shape
    for box in sorted(pieces, key=lambda box: box.size):
        x, y = box.centre
        if min(box.width, box.height) < 0.42 * width or box.width < 0.55 * box.height:
            continue
        if abs(x / width - 0.5) > 0.12 or abs(y / height - 0.5) > 0.2:
            continue
        inside = [
            piece
            for piece in pieces
            if piece.within(box)
            and piece.size < 0.86 * box.size
            and math.dist(piece.centre, box.centre) < 0.3 * box.size
        ]
        if not inside or not _is_convex(pieces[box], edges):
            continue
        main = max(inside, key=lambda piece: piece.size)
        is_bar = main.height > 2.8 * main.width and box.width > 0.85 * box.height
        has_hole = any(piece.within(main) and piece.size > 0.3 * main.size for piece in inside)
        if is_bar or has_hole or len(inside) > 3 or not _is_convex(pieces[main], edges):
            return box
    return None


def _main_glyph(
    pieces: dict[Box, Image], surround: Box | None, shape: tuple[int, ...]
) -> Box | None:
    height, width = shape
    boxes = [box for box in pieces if box.width < 0.93 * width and box.height < 0.85 * height]
    if surround:
        boxes = [box for box in boxes if box.within(surround) and box.size < 0.86 * surround.size]

    def off_centre(box: Box) -> float:
        x, y = box.centre
        return math.hypot((x / width - 0.5) / 0.3, (y / height - 0.5) / 0.27)

    central = [box for box in boxes if off_centre(box) < 1 and box.height > 4]
    if not central:
        return None
    glyph = max(central, key=lambda box: (box.height + box.width / 3) * (1.3 - off_centre(box)))
    tall = glyph.height
    for box in sorted(boxes, key=lambda box: math.dist(box.centre, glyph.centre)):
        across, down = glyph.gaps(box)
        broken_off = across < 0 and down < 0 and across * down > 0.3 * box.width * box.height
        same_line = -down > 0.7 * max(tall, box.height) and across < 0.6 * tall and box.width > 1
        stacked = (
            across < 0 and down < 0.2 * tall and box.height > 0.4 * tall and off_centre(box) < 0.8
        )
        if broken_off or (same_line and abs(box.centre[0] / width - 0.5) < 0.41) or stacked:
            glyph |= box
    return glyph if glyph.size >= 0.14 * width else None
