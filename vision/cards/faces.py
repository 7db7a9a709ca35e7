"""What is printed where on a card: its main glyph, its paper and its smaller marks."""

import copy
import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.cards import quads
from vision.cards.quads import Pyramid, Quad
from vision.settle import Image, largest_channel

WIDTH = 88  # of the rectified face that is studied

_FAINTEST_PRINT = 45  # as a Sobel response: a step of about 15 grey levels
_WIDEST_BORDER = 16
_CROP = 64
_LOG = np.log(np.arange(256, dtype=np.float32) + 40)
_RAMP = np.linspace(1.4, -1.4, 22, dtype=np.float32)[:, None]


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
    def is_word(self) -> bool:
        return self.width > 2.1 * self.height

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
        self._across, self._down = quads.sides(corners)
        self.width, self.height = sorted((self._across, self._down))  # whichever way it is turned
        self.centre = quads.centre(corners)
        self.aspect = self.height / self.width
        self.cut_off = bool((corners < 3).any() or (corners > np.subtract(pyramid.size, 4)).any())
        self._seen = outline
        # How much of its edge was seen, from 0 to 1. The frame's own edge is no evidence.
        self.outline = outline * (0.7 if self.cut_off else 1)
        self.small = self.picture(WIDTH)

    @cached_property
    def edges(self) -> Image:
        return _print_edges(self.small)

    @cached_property
    def pieces(self) -> dict[Box, Image]:
        return _pieces(self.edges)

    @cached_property
    def surround(self) -> Box | None:
        """A disc, ring or panel behind the glyph."""
        return _surround(self.pieces, self.edges)

    @cached_property
    def glyph(self) -> Box | None:
        return _main_glyph(self.pieces, self.surround, self.edges.shape)

    @classmethod
    def inside_border(cls, pyramid: Pyramid, corners: Quad, outline: float) -> "Face":
        """The face within any printed border, so that a deck's cards are all cut alike.

        The border can be seen on every table, which a card's own edge cannot.
        """
        face = cls(pyramid, corners, outline)
        insets = [_border_inset(np.rot90(face.small, turn)) for turn in range(4)]
        if sum(inset > 0 for inset in insets) < 3:
            return face
        top, right, bottom, left = insets
        return cls(pyramid, face.place(left, top, WIDTH - right, len(face.small) - bottom), outline)

    def picture(self, width: int = 320) -> Image:
        """The face, rectified. It may be upside down."""
        return self.pyramid.cut(self.corners, (width, round(width * self._down / self._across)))

    def turned(self, quarters: int) -> "Face":
        return Face(self.pyramid, quads.turned(self.corners, quarters), self._seen)

    def place(self, left: float, top: float, right: float, bottom: float) -> Quad:
        """Where a box on the studied face lies in the picture."""
        frame = quads.box_corners(0, 0, WIDTH, self.small.shape[0])
        warp = cv2.getPerspectiveTransform(frame, self.corners)
        return cv2.perspectiveTransform(quads.box_corners(left, top, right, bottom)[None], warp)[0]

    def crop(self, box: Box, share: float = 0.52) -> Image:
        """A square for the classifier, of which the box's height is about `share`."""
        (x, y), half = box.centre, max(box.height, box.width * 0.72) / share / 2
        return self.pyramid.cut(self.place(x - half, y - half, x + half, y + half), (_CROP, _CROP))

    @property
    def landscape(self) -> bool:
        return self._across > self._down

    @property
    def capital(self) -> float:
        """The glyph's height in the picture's pixels."""
        return (self.glyph.height if self.glyph else WIDTH / 2) * self._across / WIDTH

    @cached_property
    def glyph_centre(self) -> tuple[float, float]:
        """In the picture."""
        box = self.glyph
        return (
            quads.centre(self.place(box.left, box.top, box.right, box.bottom))
            if box
            else self.centre
        )

    @cached_property
    def has_strokes(self) -> bool:
        """Whether the glyph has a letter's build: not a plain blob, and not a mesh."""
        glyph = self.glyph
        if not glyph or cv2.countNonZero(self.edges[glyph.area]) > 13 * glyph.size:
            return False
        if glyph.height > 2.6 * glyph.width or glyph.width > 2.6 * glyph.height:
            return True
        return glyph not in self.pieces or not _is_blob(self.pieces[glyph], self.edges)

    def inner(self) -> "Face | None":
        """The same face, on the view that its glyph is really a panel with a broken edge."""
        if not self.glyph or not _contents(self.glyph, self.pieces, self.edges):
            return None
        return self.with_glyph(_main_glyph(self.pieces, self.glyph, self.edges.shape), self.glyph)

    def with_glyph(self, glyph: Box | None, surround: Box | None) -> "Face":
        face = copy.copy(self)
        for name, member in vars(Face).items():
            if isinstance(member, cached_property) and name not in ("edges", "pieces"):
                vars(face).pop(name, None)
        face.glyph, face.surround = glyph, surround
        return face

    @cached_property
    def unevenness(self) -> float:
        """How much the ground differs from its mirror image. It is low on any real face."""
        logs = cv2.LUT(cv2.resize(self.small, (22, 30), interpolation=cv2.INTER_AREA), _LOG)
        change = logs - logs[:, ::-1]
        # A slope across the card is the light's doing.
        slope = np.median(change[:, 2:5], axis=(0, 1)).mean().clip(-0.15, 0.15)
        change = largest_channel(np.abs(change - slope * _RAMP))
        free = np.ones(change.shape, bool)
        if self.glyph:
            rows = 30 / self.small.shape[0]
            reach = math.ceil(max(WIDTH / 2 - self.glyph.left, self.glyph.right - WIDTH / 2) / 4)
            top, bottom = int(self.glyph.top * rows), math.ceil(self.glyph.bottom * rows)
            free[top:bottom, max(0, 11 - reach) : 11 + reach] = False
        values = np.sort(change[2:-2, 2:-2][free[2:-2, 2:-2]])
        return float(values[int(0.72 * len(values))]) if len(values) else 0.0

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
    def ground(self) -> Image:
        """The colour just around the glyph."""
        if not (self.glyph and self.surround):
            return self.paper
        inside = np.s_[self.surround.top + 8 : self.surround.bottom - 8, self.glyph.right + 1]
        return np.median(self.small[inside], axis=0)

    @cached_property
    def contrast(self) -> float:
        """The range of colour in the glyph."""
        glyph = self.small[self.glyph.area] if self.glyph else self.small
        return max(high - low for low, high, _, _ in map(cv2.minMaxLoc, cv2.split(glyph)))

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


def is_veiled(colour: Image, paper: Image) -> bool:
    """Whether a colour could be this paper under a sheen, which mixes in white."""
    left = (260 - colour) / (260 - paper)
    return bool(np.ptp(left) < 0.1 and 0.3 < left.mean() < 1)


def _border_inset(face: Image) -> int:
    """How far below the top the last straight line of a border lies, or 0 if there is none."""
    strip = face[1:_WIDEST_BORDER, 14:-14:4].astype(np.int16)
    steps = np.sort(np.abs(strip[2:] - strip[:-2]).max(2), axis=1)
    along = steps[:, steps.shape[1] // 5]  # the step that most of the row has
    rows = np.flatnonzero(along > max(14, 0.4 * along.max()))
    return int(rows[-1]) + 2 if rows.size and 2 <= rows[-1] < len(along) - 1 else 0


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


def _is_blob(hull: Image, edges: Image) -> bool:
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
    return _is_blob(hull, edges)


def _contents(around: Box, pieces: dict[Box, Image], edges: Image) -> bool:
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


def _surround(pieces: dict[Box, Image], edges: Image) -> Box | None:
    """The smallest disc, ring or panel with a glyph in it."""
    height, width = edges.shape
    for box in sorted(pieces, key=lambda box: box.size):
        x, y = box.centre
        if min(box.width, box.height) < 0.42 * width or box.width < 0.55 * box.height:
            continue
        central = abs(x / width - 0.5) < 0.12 and abs(y / height - 0.5) < 0.2
        if central and _contents(box, pieces, edges) and _is_convex(pieces[box], edges):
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
    is_pattern = glyph.width * glyph.height > 0.68 * width * height
    return glyph if glyph.size >= 0.14 * width and not is_pattern else None
