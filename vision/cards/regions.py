"""Splits a picture into patches of even colour, which give card outlines and printed marks.

No one threshold suits a white card on a pale cloth and a black one under glare, so several are used.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards import quads
from vision.cards.quads import Pyramid, Quad
from vision.settle import Image, largest_channel

_WORKING_SIDE = 640
_STEPS = (4, 8, 16, 34)  # the colour differences that count as an edge
# In working pixels:
_NARROWEST_CARD = 18
_SMALLEST_MARK = 11
_EDGE_SPREAD = 1.8


@dataclass(frozen=True)
class Patch:
    """An even area with four straight sides."""

    quad: Quad
    neatness: float  # 1 when the area fills its outline exactly
    printed: bool  # something lies in its middle


@dataclass(frozen=True)
class Mark:
    """Something surrounded by even colour: perhaps a letter whose card has no clear outline."""

    centre: tuple[float, float]
    size: float  # its longer extent
    contrast: int  # the largest step at which it stood out


def find_regions(pyramid: Pyramid, window: Quad | None) -> tuple[list[Patch], list[Mark]]:
    work, scale, origin = _working_picture(pyramid, window)
    smooth = cv2.GaussianBlur(work, (3, 3), 0)
    steps = largest_channel(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
    noise = np.percentile(steps[::7, ::7], 15)
    patches, marks = [], []
    for step in _STEPS:
        if step < 1.5 * noise and step < _STEPS[-2]:
            continue
        even = cv2.medianBlur(cv2.threshold(steps, step, 255, cv2.THRESH_BINARY_INV)[1], 3)
        contours, tree = cv2.findContours(even, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        for contour, parent in zip(
            contours, tree[0, :, 3].tolist() if contours else (), strict=True
        ):
            left, top, width, height = cv2.boundingRect(contour)
            if parent < 0 and min(width, height) >= _NARROWEST_CARD:
                if found := _outline(contour, even.shape):
                    quad, neatness = found
                    x, y = (round(value) for value in quads.centre(quad))
                    reach = min(width, height) // 5
                    middle = even[max(0, y - reach) : y + reach, max(0, x - reach) : x + reach]
                    printed = cv2.countNonZero(middle) < 0.95 * middle.size
                    quad = (quads.grown(quad, _EDGE_SPREAD) + origin + 0.5) * scale - 0.5
                    patches.append(Patch(quad.astype(np.float32), neatness, printed))
            elif parent >= 0 and _SMALLEST_MARK <= max(width, height) < 0.7 * _WORKING_SIDE:
                (x, y), extent, _ = cv2.minAreaRect(contour)
                if min(extent) > 0.12 * max(extent) and step > _STEPS[0]:
                    at = (origin + np.array([left + width / 2, top + height / 2])) * scale
                    size = (max(extent) - 2 * _EDGE_SPREAD) * scale
                    marks.append(Mark((float(at[0]), float(at[1])), size, step))
    return patches, _distinct(marks)


def _working_picture(pyramid: Pyramid, window: Quad | None) -> tuple[Image, float, Image]:
    """The window at working size, the pixels that each of its own stands for, and its origin."""
    scale = max(max(pyramid.size) / _WORKING_SIDE, 1)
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


def _outline(contour: Image, shape: tuple[int, ...]) -> tuple[Quad, float] | None:
    hull = cv2.convexHull(contour)
    hull_area, area = cv2.contourArea(hull), cv2.contourArea(contour)
    if len(hull) < 4 or area < 0.6 * hull_area or hull_area < _NARROWEST_CARD**2:
        return None
    _, extent, _ = cv2.minAreaRect(hull)
    if hull_area < 0.78 * extent[0] * extent[1] or max(extent) > 2.3 * min(extent):
        return None
    if hull_area > 0.93 * shape[0] * shape[1]:
        return None
    corners = cv2.approxPolyN(hull.astype(np.float32), 4)
    if corners.size != 8:
        return None
    quad = quads.portrait(corners)
    top, right, bottom, left = quads.lengths(quad)
    fill = hull_area / cv2.contourArea(quad)
    if fill < 0.88 or not (0.72 < top / bottom < 1.39 and 0.78 < left / right < 1.28):
        return None
    if cv2.contourArea(quad) < 0.92 * (top + bottom) * (left + right) / 4:
        return None
    # Print near the edge bites into the area, so count how much of each side is really there.
    drawn = np.zeros(shape, np.uint8)
    cv2.polylines(drawn, [contour], True, (1,), 1)
    left, top, width, height = cv2.boundingRect(contour)
    box = np.s_[max(0, top - 2) : top + height + 2, max(0, left - 2) : left + width + 2]
    reach = 5 if width < 130 else 7
    drawn[box] = cv2.dilate(drawn[box], np.ones((reach, reach), np.uint8))
    along = quad + np.linspace(0.1, 0.9, 12)[:, None, None] * (quads.turned(quad, 1) - quad)
    x, y = np.clip(along.round().astype(int), 0, (shape[1] - 1, shape[0] - 1)).T
    present = drawn[y, x].mean(1)
    return (quad, float(present.mean())) if present.min() > 0.3 and present.mean() > 0.7 else None


def _distinct(marks: list[Mark]) -> list[Mark]:
    """One mark for each thing, as seen at the largest step, largest things first."""
    marks = sorted(marks, key=lambda mark: (-mark.contrast, -mark.size))[:600]
    if not marks:
        return []
    x, y, size = np.array([(*mark.centre, mark.size) for mark in marks]).T
    same = np.hypot(x - x[:, None], y - y[:, None]) + abs(size - size[:, None]) < 0.35 * size
    repeated = np.tril(same, -1).any(1)
    kept = [mark for mark, repeat in zip(marks, repeated, strict=True) if not repeat]
    return sorted(kept, key=lambda mark: -mark.size)
