"""Cuts the printing out of a piece: its main letter, and small marks such as values."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.letters.reader import LetterReading

Picture = NDArray[np.uint8]
Box = tuple[int, int, int, int]  # left, top, right, bottom

MARGIN = 0.05  # looked at beyond a card's outline, in case that is a little out; in its widths

_HEIGHTS = (0.042, 0.28)  # of a small mark, as shares of the card's width
_FAINTEST = 18  # grey levels
_LEVELS = 14
_HALO = 3  # pixels round a figure that show its ground
_MOST_MARKS = 8
_PLAIN_GROUND = 0.4  # how much it may vary round a figure, as a share of the contrast
_STROKES, _SOLID = 0.78, 0.93  # solidities: of most figures, and of the inside of an O
_SHAPE = (28, 20)


@dataclass(frozen=True, eq=False)
class PrintedMark:
    """A run of small print on a card, such as a point value, and where it is."""

    ink: Picture  # cut close, dark on white
    x: float  # its centre from the card's, as shares of the card's width
    y: float
    height: float
    crowded: bool = False  # by ink that may be another of its figures, joined to something else

    def inverted(self) -> "PrintedMark":
        return replace(self, ink=self.ink[::-1, ::-1].copy(), x=-self.x, y=-self.y)

    @cached_property
    def _shape(self) -> NDArray[np.float32]:
        """The first figures, which are what differs between "2 points" and "3 points"."""
        rows = _SHAPE[1]
        wide = max(round(self.ink.shape[1] * rows / len(self.ink)), 1)
        scaled = cv2.resize(255 - self.ink, (wide, rows), interpolation=cv2.INTER_AREA)
        padded = np.pad(scaled, ((2, 2), (2, _SHAPE[0])))[:, : _SHAPE[0]]
        return np.asarray(cv2.GaussianBlur(padded.astype(np.float32) / 255, (0, 0), 0.8))

    def gap(self, other: "PrintedMark") -> float:
        """The worst local difference in shape, from 0 to 1."""
        near = np.ones((3, 3), np.uint8)
        first, second = self._shape, other._shape
        beyond = np.maximum(first - cv2.dilate(second, near), second - cv2.dilate(first, near))
        return float(beyond.max())


def _distance(picture: Picture, ground: NDArray[np.float64]) -> NDArray[np.float32]:
    """Mostly by brightness, since cameras smear colour."""
    difference = picture.astype(np.float32) - ground
    brightness = np.abs(difference @ np.array([0.11, 0.59, 0.3], np.float32))
    return np.asarray(0.8 * brightness + 0.2 * np.abs(difference).max(axis=2), np.float32)


def _cut_out(strength: NDArray[np.float32], mask: NDArray[np.bool_]) -> Picture:
    """The masked strokes alone, cut close, with their soft edges kept."""
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    near = cv2.dilate(mask.astype(np.uint8), np.ones((3, 3), np.uint8))
    ink = (strength * near / np.percentile(strength[mask], 90) - 0.2) / 0.7
    close = ink[top : top + height, left : left + width].clip(0, 1)
    return np.asarray(255 - 255 * close, np.uint8)


def main_letter(crop: Picture, reading: LetterReading) -> Picture | None:
    """The letter in a crop, upright and dark on white, without its underline, ring or value."""
    side, cap = 112, 64
    middle = [(0.5 + share) * len(crop) - 0.5 for share in reading.centre]
    warp = cv2.getRotationMatrix2D(middle, reading.angle, cap / (reading.height * len(crop)))
    warp[:, 2] += np.subtract(side / 2, middle)
    upright = cv2.warpAffine(crop, warp, (side, side), borderMode=cv2.BORDER_REPLICATE).astype(
        np.uint8
    )
    rows, columns = np.indices((side, side)) - side / 2
    around = np.abs(np.hypot(rows, columns) - 0.68 * cap) < 0.08 * cap
    strength = _distance(upright, np.median(upright[around], axis=0))
    core = np.maximum(np.abs(rows), np.abs(columns)) < 0.45 * cap
    mask = (strength > max(0.5 * np.percentile(strength[core], 97), 5)).astype(np.uint8)
    _, labels, stats, centres = cv2.connectedComponentsWithStats(mask)
    central = (np.abs(centres - side / 2) < 0.5 * cap).all(axis=1)
    sized = (stats[:, cv2.CC_STAT_AREA] > 20) & (stats[:, cv2.CC_STAT_HEIGHT] < 1.5 * cap)
    kept = (central & sized)[labels] & (labels > 0)
    return _cut_out(strength, kept) if kept.any() else None


@dataclass(frozen=True, eq=False)
class _Figure:
    """One blot of ink with clear ground all round it."""

    box: Box
    mask: NDArray[np.bool_]  # within the box
    dark: bool
    ground: float
    contrast: float
    solidity: float  # the share of its convex hull that it fills

    @property
    def aspect(self) -> float:
        return float(self.mask.shape[1] / self.mask.shape[0])

    def holds(self, other: "_Figure") -> bool:
        slack = np.subtract(other.box, self.box) * (1, 1, -1, -1)
        return self is not other and bool((slack >= 0).all())

    def is_ground_of(self, other: "_Figure") -> bool:
        """A bar is a 1 on a round or square badge, but in a narrow blot it is the hole of a 0."""
        on_it = self.holds(other) and other.dark != self.dark
        return on_it and (other.solidity < _STROKES or 0.87 < self.aspect < 1.5)


def small_marks(face: Picture) -> list[PrintedMark]:
    """Each short run of small print on a card's face, which is pictured with its MARGIN."""
    height, width = face.shape[:2]
    unit = width / (1 + 2 * MARGIN)
    grey = np.asarray(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY), np.uint8)
    figures = _figures(grey, unit, dark=True) + _figures(255 - grey, unit, dark=False)
    # What lies within a figure is one of its holes, unless that figure is only a badge or a tab.
    figures = [f for f in figures if f.solidity < _SOLID or f.aspect < 0.4]
    figures = [f for f in figures if not any(map(f.is_ground_of, figures))]
    figures = [f for f in figures if not any(other.holds(f) for other in figures)]
    marks = []
    for run, (left, top, right, bottom) in _runs(figures):
        mask = np.zeros(grey.shape, bool)
        for figure in run:
            mask[_area(figure.box)] |= figure.mask
        strength = run[0].ground - (grey if run[0].dark else 255 - grey).astype(np.float32)
        x, y = (left + right - width) / 2 / unit, (top + bottom - height) / 2 / unit
        inked, reach = strength[top:bottom] > 0.6 * run[0].contrast, (bottom - top + 1) // 2
        sides = inked[:, max(0, left - reach) : left - 1], inked[:, right + 1 : right + reach]
        crowded = len(run) == 1 and any(side.sum() > 0.1 * side.size for side in sides)
        marks.append(PrintedMark(_cut_out(strength, mask), x, y, (bottom - top) / unit, crowded))
    end = height / unit / 2 - MARGIN
    marks = [mark for mark in marks if abs(mark.x) < 0.5 and abs(mark.y) < end]
    # A picture in the middle breaks up into any number of them.
    marks.sort(key=lambda mark: math.hypot(abs(mark.x) - 0.5, abs(mark.y) - end))
    return marks[:_MOST_MARKS]


def _area(box: Box, margin: int = 0) -> tuple[slice, slice]:
    return slice(box[1] - margin, box[3] + margin), slice(box[0] - margin, box[2] + margin)


def _figures(grey: Picture, unit: float, dark: bool) -> list[_Figure]:
    """The dark blots of a figure's size, each cut out at the lightest level that suits it."""
    figures = []
    taken = np.zeros(grey.shape, bool)
    darkest, lightest = np.percentile(grey, (0.1, 99.9))
    for level in np.linspace(lightest, darkest, _LEVELS)[1:-1]:
        _, labels, stats, _ = cv2.connectedComponentsWithStats((grey < level).astype(np.uint8))
        left, top, wide, tall = stats[:, :4].T
        sized = (tall > _HEIGHTS[0] * unit) & (tall < _HEIGHTS[1] * unit) & (wide < 0.95 * unit)
        inset = np.min([left, top, grey.shape[1] - left - wide, len(grey) - top - tall], axis=0)
        for label in np.flatnonzero(sized & (inset >= _HALO) & (wide > 0.1 * tall)):
            x, y = int(left[label]), int(top[label])
            box = x, y, x + int(wide[label]), y + int(tall[label])
            around = _area(box, _HALO)
            mask = labels[around] == label
            if not taken[around][mask].any() and (found := _levels(grey[around], mask, level)):
                taken[around] |= mask
                inner = mask[_HALO:-_HALO, _HALO:-_HALO]
                figures.append(_Figure(box, inner, dark, *found, _solidity(inner)))
    return figures


def _levels(grey: Picture, mask: NDArray[np.bool_], level: float) -> tuple[float, float] | None:
    """The ground and the contrast, if `level` lies well between a plain ground and the ink."""
    reach = cv2.dilate(mask.astype(np.uint8), np.ones((2 * _HALO + 1,) * 2, np.uint8))
    dull, ground, bright = np.percentile(grey[(reach > 0) & ~mask], (45, 70, 97)).tolist()
    contrast = ground - float(np.percentile(grey[mask], 10))
    suits = contrast > _FAINTEST and 0.27 < (ground - level) / contrast < 0.8
    return (ground, contrast) if suits and bright - dull < _PLAIN_GROUND * contrast else None


def _solidity(mask: NDArray[np.bool_]) -> float:
    blank = np.zeros(mask.shape, np.uint8)
    hull = cv2.convexHull(cv2.findNonZero(mask.astype(np.uint8)))
    return float(mask.sum() / cv2.fillConvexPoly(blank, hull, (1,)).sum())


def _runs(figures: list[_Figure]) -> list[tuple[list[_Figure], Box]]:
    """Figures of a like height and ink that follow closely along a line."""
    runs: list[tuple[list[_Figure], Box]] = []
    for figure in sorted(figures, key=lambda figure: figure.box):
        left, top, right, bottom = figure.box
        for index, (members, (start, above, end, below)) in enumerate(runs):
            tall, last = max(bottom - top, below - above), members[-1]
            in_line = min(bottom, below) - max(top, above) > 0.62 * tall
            same_ink = figure.dark == last.dark and 0.55 < figure.contrast / last.contrast < 1.8
            if in_line and same_ink and left - end < 0.85 * tall:
                box = start, min(top, above), max(right, end), max(bottom, below)
                runs[index] = [*members, figure], box
                break
        else:
            runs.append(([figure], figure.box))
    return runs
