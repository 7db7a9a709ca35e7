"""Four-cornered outlines. Corners run clockwise on the screen, starting along a short side."""

import math

import cv2
import numpy as np

from vision.settle import Image

Quad = Image  # float32, 4 x 2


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
    return quad[[(corner + quarters) % 4 for corner in range(4)]]


def lengths(quad: Quad) -> list[float]:
    points = quad.tolist()
    return [math.dist(points[corner], points[(corner + 1) % 4]) for corner in range(4)]


def sides(quad: Quad) -> tuple[float, float]:
    top, right, bottom, left = lengths(quad)
    return (top + bottom) / 2, (left + right) / 2


def centre(quad: Quad) -> tuple[float, float]:
    xs, ys = quad.T.tolist()
    return sum(xs) / 4, sum(ys) / 4


def grown(quad: Quad, margin: float) -> Quad:
    """The outline moved outwards by `margin` pixels on every side."""
    steps = (turned(quad, 1) - quad) / np.array(lengths(quad), np.float32)[:, None]
    return np.asarray(quad + margin * (turned(steps, 3) - steps), np.float32)


def overlap(first: Quad, second: Quad) -> float:
    """The share of the smaller outline that lies within the other."""
    shared, _ = cv2.intersectConvexConvex(first, second)
    return float(shared / max(1, min(cv2.contourArea(first), cv2.contourArea(second))))


def holds(quad: Quad, point: tuple[float, float]) -> bool:
    return cv2.pointPolygonTest(quad, point, False) >= 0


def box_corners(left: float, top: float, right: float, bottom: float) -> Quad:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32)


def rectify(image: Image, quad: Quad, size: tuple[int, int]) -> Image:
    frame = box_corners(-0.5, -0.5, size[0] - 0.5, size[1] - 0.5)
    warp = cv2.getPerspectiveTransform(np.asarray(quad, np.float32), frame)
    return cv2.warpPerspective(image, warp, size, borderMode=cv2.BORDER_REPLICATE)


class Pyramid:
    """A picture and its halvings, so that a large thing can be cut out small without aliasing."""

    def __init__(self, image: Image) -> None:
        self._levels = [image]
        self.size = (image.shape[1], image.shape[0])

    def level(self, halvings: int) -> Image:
        while len(self._levels) <= halvings:
            last = self._levels[-1]
            height, width = (max(1, side // 2) for side in last.shape[:2])
            even = last[: 2 * height, : 2 * width]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return self._levels[halvings]

    def cut(self, quad: Quad, size: tuple[int, int]) -> Image:
        shrink = max(sides(quad)[0] / size[0], 1)
        halvings = int(math.log2(shrink) + 0.35)
        return rectify(self.level(halvings), (quad + 0.5) / 2**halvings - 0.5, size)
