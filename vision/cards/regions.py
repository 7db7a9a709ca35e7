"""Splits a picture into shapes, which give card outlines and printed marks.

No one split suits both a white card on a pale cloth and a black one under glare, so there are
several: areas of even colour at two tolerances, and the light and the dark side of every edge.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from vision.cards import quads
from vision.cards.quads import Pyramid, Quad
from vision.settle import Image, largest_channel

_FAINT_STEP = 5  # the least colour difference that counts as an edge
# In working pixels:
_NARROWEST_CARD = 18
_SMALLEST_MARK = 10
_EDGE_SPREAD = 1.8

_ALONG_SIDES = np.linspace(0.1, 0.9, 12)[:, None, None]
_RING = np.array([(math.cos(turn), math.sin(turn)) for turn in np.arange(16) * math.pi / 8])


@dataclass(frozen=True)
class Patch:
    """A shape with four straight sides."""

    quad: Quad
    neatness: float  # the share of those sides that the shape follows


@dataclass(frozen=True, eq=False)
class Mark:
    """Any shape: perhaps a letter whose card has no clear outline."""

    centre: tuple[float, float]
    size: float  # its longer extent
    slender: bool
    contrast: float  # the largest colour step in it
    ground: Image  # the colour around it
    clearance: float  # the share of a ring around it that is smooth


class _Shape(NamedTuple):
    contour: Image
    box: Sequence[int]  # left, top, width, height
    inset: float  # how far the contour runs inside the true edge


class Regions:
    def __init__(self, pyramid: Pyramid, window: Quad | None, side: int) -> None:
        """`side` is the length to which the picture is shrunk."""
        work, self._scale, self._origin = _working_picture(pyramid, window, side)
        self._smooth = cv2.GaussianBlur(work, (3, 3), 0)
        gradient = cv2.morphologyEx(self._smooth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        self._steps = largest_channel(gradient)
        self._noise = float(np.sort(self._steps[::9, ::9], None)[self._steps.size // 550])
        self._shapes: list[_Shape] = []
        for mask, inset in self._splits(work):
            contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
            parents = tree[0, :, 3].tolist() if contours else []
            for contour, parent in zip(contours, parents, strict=True):
                if parent < 0 and not inset:
                    continue  # where a side of an edge peters out, there is nothing
                box = cv2.boundingRect(contour)
                if box[2] >= _SMALLEST_MARK or box[3] >= _SMALLEST_MARK:
                    self._shapes.append(_Shape(contour, box, inset if parent < 0 else -inset))
        self._boxes = np.array([shape.box for shape in self._shapes], int).reshape(-1, 4)

    def _splits(self, work: Image) -> Iterator[tuple[Image, float]]:
        faint = max(_FAINT_STEP, 1.6 * self._noise)
        for step in (faint, 3 * faint):
            even = cv2.threshold(self._steps, step, 255, cv2.THRESH_BINARY_INV)[1]
            yield cv2.medianBlur(even, 3), _EDGE_SPREAD
        grey, near = cv2.cvtColor(work, cv2.COLOR_BGR2GRAY), np.ones((5, 5), np.uint8)
        lightest, darkest = cv2.dilate(grey, near), cv2.erode(grey, near)
        # Print is judged against the strongest in the picture, so that grain and weave drop out.
        spread = cv2.subtract(lightest, darkest)
        least = max(10, 4 * self._noise, 0.13 * cv2.minMaxLoc(spread)[1])
        on_edge = cv2.threshold(spread, least, 255, cv2.THRESH_BINARY)[1]
        lighter = cv2.compare(grey, cv2.addWeighted(lightest, 0.5, darkest, 0.5, 0), cv2.CMP_GT)
        yield _holes_only(cv2.bitwise_and(on_edge, lighter)), 0.0
        yield _holes_only(cv2.subtract(on_edge, lighter)), 0.0

    def printed_patches(self, low: float, high: float, outside: list[Quad]) -> list[Patch]:
        """Patches with something in the middle, whose boxes are between `low` and `high` across."""
        least = max(2 * _FAINT_STEP, 2.5 * self._noise)

        def printed(box: Sequence[int]) -> bool:
            left, top, width, height = box
            across, down = width * 3 // 10, height * 3 // 10
            middle = self._steps[
                top + down : top + height - down, left + across : left + width - across
            ]
            return bool(cv2.minMaxLoc(middle)[1] > least)

        return self._patches([s for s in self._card_shapes(low, high, outside) if printed(s.box)])

    def patches(self, low: float, high: float, outside: list[Quad]) -> list[Patch]:
        return self._patches(self._card_shapes(low, high, outside))

    def _card_shapes(self, low: float, high: float, outside: list[Quad]) -> list[_Shape]:
        short, long = np.sort(self._boxes[:, 2:], axis=1).T
        sized = (short >= max(low / self._scale, _NARROWEST_CARD)) & (short < high / self._scale)
        return self._select(sized & (long < 2.3 * short), outside)

    def _select(self, wanted: Image, outside: list[Quad]) -> list[_Shape]:
        taken = np.zeros(self._steps.shape, np.uint8)
        for quad in outside:
            cv2.fillConvexPoly(taken, (quad / self._scale - self._origin).astype(np.int32), (1,))
        x, y = (self._boxes[:, :2] + self._boxes[:, 2:] // 2).T
        return [self._shapes[i] for i in np.flatnonzero(wanted & (taken[y, x] == 0)).tolist()]

    def _patches(self, shapes: list[_Shape]) -> list[Patch]:
        """Works outwards, and stops at a card's first neat outline."""
        patches, neat = [], list[tuple[float, float, int]]()
        for shape in sorted(shapes, key=lambda shape: shape.box[2] + shape.box[3]):
            left, top, width, height = shape.box
            x, y, size = left + width / 2, top + height / 2, width + height
            if any(
                size < 1.35 * known and abs(x - known_x) + abs(y - known_y) < 0.08 * known
                for known_x, known_y, known in neat
            ):
                continue
            if found := _outline(shape, self._steps.size):
                quad = (quads.grown(found[0], shape.inset) + self._origin + 0.5) * self._scale - 0.5
                patches.append(Patch(quad.astype(np.float32), found[1]))
                across, along = quads.sides(quad)
                if found[1] > 0.93 and along > 1.25 * across:
                    neat.append((x, y, size))
        return patches

    def marks(self, smallest: float, largest: float, outside: list[Quad]) -> list[Mark]:
        """Marks of these sizes that are clear of the given outlines, the most striking first."""
        rows = []
        longer = self._boxes[:, 2:].max(1) * self._scale
        for shape in self._select((smallest < longer) & (longer < 1.4 * largest), outside):
            left, top, width, height = shape.box
            if shape.inset > 0:  # the inside of an even area; its holes are marks
                continue
            extent = cv2.minAreaRect(shape.contour)[1]
            size = max(extent) + 2 * shape.inset
            if min(extent) > 0.06 * size and smallest < size * self._scale < largest:
                contrast = cv2.minMaxLoc(self._steps[top : top + height, left : left + width])[1]
                rows.append(
                    (left + width / 2, top + height / 2, size, min(extent) < 0.3 * size, contrast)
                )
        if not rows:
            return []
        x, y, size, slender, contrast = np.array(rows).T
        reach = (0.66 * size + 2)[:, None]
        height, width = self._steps.shape
        ring = self._smooth[
            (y[:, None] + reach * _RING[:, 1]).clip(0, height - 1).astype(int),
            (x[:, None] + reach * _RING[:, 0]).clip(0, width - 1).astype(int),
        ].astype(np.int16)
        ground = np.sort(ring, axis=1)[:, len(_RING) // 2]
        bumps = np.abs(ring - np.roll(ring, 1, axis=1)).max(2)
        clearance = (bumps < 0.2 * contrast[:, None]).mean(1)
        order = np.argsort(-size * np.sqrt(contrast) * (0.1 + clearance) ** 2)[:200]
        x, y, size = x[order], y[order], size[order]
        same = np.hypot(x - x[:, None], y - y[:, None]) + abs(size - size[:, None]) < 0.3 * size
        centres = ((np.stack([x, y], 1) + self._origin) * self._scale).tolist()
        return [
            Mark(
                tuple(centres[rank]),
                size[rank] * self._scale,
                bool(slender[i]),
                contrast[i],
                ground[i],
                clearance[i],
            )
            for rank, i in enumerate(order)
            if contrast[i] > 2 * self._noise + 6 and not same[rank, :rank].any()
        ]


def _holes_only(mask: Image) -> Image:
    """Fills in all that the mask does not enclose, so that grain and weave need not be traced."""
    padded = cv2.copyMakeBorder(mask, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(0,))
    cv2.floodFill(padded, None, (0, 0), (255,))
    return padded[1:-1, 1:-1]


def _working_picture(
    pyramid: Pyramid, window: Quad | None, side: int
) -> tuple[Image, float, Image]:
    """The window at working size, the pixels that each of its own stands for, and its origin."""
    scale = max(max(pyramid.size) / side, 1)
    halvings = int(math.log2(scale))
    work = pyramid.level(halvings)
    if (rest := scale / 2**halvings) > 1.15 and min(work.shape[:2]) > 2:
        work = cv2.resize(work, None, fx=1 / rest, fy=1 / rest)
    else:
        scale = 2**halvings
    if window is None:
        return work, scale, np.zeros(2)
    limit = np.array(work.shape[1::-1])
    left, top = origin = np.clip(window.min(0) / scale, 0, limit - 1).astype(int)
    right, bottom = np.clip(window.max(0) / scale, origin + 1, limit).astype(int)
    return work[top:bottom, left:right], scale, origin


def _outline(shape: _Shape, picture_area: int) -> tuple[Quad, float] | None:
    left, top, width, height = shape.box
    area = cv2.contourArea(shape.contour)
    if area < 0.28 * width * height:
        return None
    hull = cv2.convexHull(shape.contour)
    hull_area = cv2.contourArea(hull)
    if len(hull) < 4 or area < 0.6 * hull_area or hull_area > 0.93 * picture_area:
        return None
    if min(width, height) < 45 and area < 0.8 * hull_area:
        return None  # most likely a letter
    _, extent, _ = cv2.minAreaRect(hull)
    if hull_area < 0.8 * extent[0] * extent[1] or max(extent) > 2.3 * min(extent):
        return None
    corners = cv2.approxPolyN(hull.astype(np.float32), 4)
    if corners.size != 8 or hull_area < 0.88 * cv2.contourArea(corners):
        return None
    quad = quads.portrait(corners)
    above, right, below, beside = quads.lengths(quad)
    if not (0.72 < above / below < 1.39 and 0.78 < beside / right < 1.28):
        return None
    if cv2.contourArea(quad) < 0.85 * (above + below) * (beside + right) / 4:
        return None
    # Print near the edge bites into the shape, so count how much of each side is really there.
    origin = np.array([left - 4, top - 4], np.int32)
    drawn: Image = np.zeros((height + 8, width + 8), np.uint8)
    cv2.polylines(drawn, [shape.contour - origin], True, (1,))
    drawn = cv2.dilate(drawn, np.ones((3 + 2 * min(2, min(width, height) // 50),) * 2, np.uint8))
    x, y = (quad + _ALONG_SIDES * (quads.turned(quad, 1) - quad) - origin + 0.5).astype(int).T
    present = drawn[y.clip(0, height + 7), x.clip(0, width + 7)].sum(1) / len(_ALONG_SIDES)
    neatness = float(present.sum()) / 4
    return (quad, neatness) if np.sort(present)[1] > 0.5 and neatness > 0.7 else None
