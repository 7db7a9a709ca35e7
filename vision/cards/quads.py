"""Four-cornered outlines. Corners run clockwise on the screen, starting along a short side."""

import cmath
import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.settle import Image

Quad = Image  # float32, 4 x 2

SQUARE = 1.15  # the aspect below which a card's shape does not say which way up it is

_BEYOND = (96, 96, 96)
_ORDERS = [np.roll(np.arange(4), -quarters) for quarters in range(4)]


def portrait(corners: Image) -> Quad:
    """The same outline, with the higher of its short sides first."""
    quad = np.asarray(corners, np.float32).reshape(4, 2)
    if cv2.contourArea(quad, oriented=True) < 0:
        quad = quad[::-1]
    width, height = sides(quad)
    if width > height:
        quad = turned(quad, 1)
    return np.ascontiguousarray(quad if quad[:2, 1].sum() <= quad[2:, 1].sum() else turned(quad, 2))


def turned(quad: Quad, quarters: int) -> Quad:
    """The outline as seen by someone for whom its top is `quarters` sides further clockwise."""
    return quad.take(_ORDERS[quarters % 4], 0)


def lengths(quad: Quad) -> list[float]:
    a, b, c, d = quad.tolist()
    return [math.dist(a, b), math.dist(b, c), math.dist(c, d), math.dist(d, a)]


def sides(quad: Quad) -> tuple[float, float]:
    top, right, bottom, left = lengths(quad)
    return (top + bottom) / 2, (left + right) / 2


def centre(quad: Quad) -> tuple[float, float]:
    xs, ys = quad.T.tolist()
    return sum(xs) / 4, sum(ys) / 4


def angle(quad: Quad) -> float:
    """How far clockwise it is turned, in radians, going by all four sides."""
    width, height = sides(quad)
    a, b, c, d = (complex(*corner) for corner in quad.tolist())
    return cmath.phase((b + c - a - d) / width + (c + d - a - b) / height / 1j)


def grown(quad: Quad, margin: float) -> Quad:
    """The outline moved outwards by `margin` pixels on every side."""
    corners = [complex(*corner) for corner in quad.tolist()]
    steps = [cmath.rect(margin, cmath.phase(corners[at - 3] - corners[at])) for at in range(4)]
    return _quad([corners[at] + steps[at - 1] - steps[at] for at in range(4)])


def overlap(first: Quad, second: Quad) -> float:
    """The share of the smaller outline that lies within the other."""
    shared, _ = cv2.intersectConvexConvex(first, second)
    return float(shared / max(1, min(area(first), area(second))))


def is_convex(quad: Quad) -> bool:
    return cv2.isContourConvex(quad)


def lies_sideways(quad: Quad) -> bool:
    """Whether its first side runs down the picture more than across it."""
    across, down = np.abs(quad[1] + quad[2] - quad[0] - quad[3])
    return bool(down > across)


def area(quad: Quad) -> float:
    return cv2.contourArea(quad)


def log_size(quad: Quad) -> float:
    """The log of the side of a square with its area."""
    return math.log(area(quad)) / 2


def corner_distance(quad: Quad, point: Image) -> float:
    """From the point to the nearest corner, in pixels."""
    return min(math.dist(point, corner) for corner in quad)


def share_within(quad: Quad, size: tuple[int, int]) -> float:
    """The share of the outline that lies inside a picture of this size."""
    return float(cv2.intersectConvexConvex(quad, box_corners(0, 0, *size))[0] / area(quad))


def share_under(quad: Quad, others: Sequence[Quad]) -> float:
    """The share of the outline that lies within any of the others."""
    mask = np.zeros((32, 32), np.uint8)
    for other in others:
        if overlap(quad, other):
            there = flattened(other, quad, mask.shape).round().astype(np.int32)
            cv2.fillConvexPoly(mask, there, (1,))
    return cv2.countNonZero(mask) / mask.size


def holds(quad: Quad, point: Image) -> bool:
    return cv2.pointPolygonTest(quad, point.tolist(), False) >= 0


def box_corners(left: float, top: float, right: float, bottom: float) -> Quad:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32)


def rectangle(centre: tuple[float, float], size: tuple[float, float], radians: float) -> Quad:
    middle, turn = complex(*centre), cmath.rect(0.5, radians)
    across, down = size[0] * turn, size[1] * turn * 1j
    top, foot = middle - down, middle + down
    return _quad([top - across, top + across, foot + across, foot - across])


def _quad(corners: list[complex]) -> Quad:
    return np.array(corners, np.complex64).view(np.float32).reshape(4, 2)


def aligned(quad: Quad, other: Quad) -> Quad:
    """The outline, starting from whichever corner makes it most like the other."""
    return min((turned(quad, turn) for turn in range(4)), key=lambda q: np.abs(q - other).sum())


def gap(first: Quad, second: Quad) -> float:
    """The mean distance between two outlines' corners, in widths of the second."""
    ours, theirs = first.tolist(), second.tolist()
    least = min(sum(map(math.dist, ours[turn:] + ours[:turn], theirs)) for turn in range(4))
    return least / 4 / max(1e-3, min(sides(second)))


def _flattening(quad: Quad, size: tuple[float, float]) -> Image:
    frame = box_corners(-0.5, -0.5, size[0] - 0.5, size[1] - 0.5)
    return cv2.getPerspectiveTransform(np.asarray(quad, np.float32), frame)


def flattened(points: Image, quad: Quad, size: tuple[float, float]) -> Image:
    """Where points of the picture lie once the outline is rectified to this size."""
    rows = np.asarray(points, np.float32).reshape(1, -1, 2)
    return np.asarray(cv2.perspectiveTransform(rows, _flattening(quad, size))[0])


def placed(points: Image, quad: Quad, size: tuple[float, float]) -> Image:
    """The reverse of `flattened`."""
    rows = np.asarray(points, np.float32).reshape(1, -1, 2)
    return np.asarray(cv2.perspectiveTransform(rows, cv2.invert(_flattening(quad, size))[1])[0])


def rectify(image: Image, quad: Quad, size: tuple[int, int], plain_beyond: bool = False) -> Image:
    """Past the picture's edge it repeats that edge, or is grey with `plain_beyond`."""
    border = cv2.BORDER_CONSTANT if plain_beyond else cv2.BORDER_REPLICATE
    warp = _flattening(quad, size)
    if math.dist(quad[0] + quad[2], quad[1] + quad[3]) < 0.01:  # a parallelogram, which is quicker
        return cv2.warpAffine(image, warp[:2], size, borderMode=border, borderValue=_BEYOND)
    return cv2.warpPerspective(image, warp, size, borderMode=border, borderValue=_BEYOND)


class Pyramid:
    """A picture and its halvings, so that a large thing can be cut out small without aliasing."""

    def __init__(self, image: Image) -> None:
        self._levels = [image]
        self._origin = np.zeros(2, np.float32)
        self.size = (image.shape[1], image.shape[0])

    def around(self, quad: Quad) -> "Pyramid":
        """A copy that can only `cut` within the outline, and lets the rest of the picture go."""
        low = np.clip(quad.min(axis=0), 0, np.subtract(self.size, 1)).astype(int) // 16 * 16
        (left, top), (right, bottom) = low, np.maximum(quad.max(axis=0), low).astype(int) + 16
        part = Pyramid(self._levels[0][top:bottom, left:right].copy())
        part.size, part._origin = self.size, low.astype(np.float32)
        return part

    def level(self, halvings: int) -> Image:
        while len(self._levels) <= halvings:
            last = self._levels[-1]
            height, width = (max(1, side // 2) for side in last.shape[:2])
            even = last[: 2 * height, : 2 * width]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return self._levels[halvings]

    def scaled(self, scale: float) -> Image:
        size = max(1, round(self.size[0] * scale)), max(1, round(self.size[1] * scale))
        return cv2.resize(self.level(_halvings(1 / scale)), size)

    def cut(self, quad: Quad, size: tuple[int, int], plain_beyond: bool = False) -> Image:
        halvings = _halvings(sides(quad)[0] / size[0])
        there = (quad - self._origin + 0.5) / 2**halvings - 0.5
        return rectify(self.level(halvings), there, size, plain_beyond)


def _halvings(shrink: float) -> int:
    return int(math.log2(max(shrink, 1)) + 0.35)
