"""Lifts the printing off a piece: its main letter, and small marks such as values and words."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.letters import LetterReading

Picture = NDArray[np.uint8]
Box = tuple[int, int, int, int]  # left, top, right, bottom

# Looked at beyond a card's sides and ends, as shares of its width: what was found may be only the
# panel inside a border.
MARGINS = (0.12, 0.3)

_HEIGHTS = (0.05, 0.3)  # of a small mark, as shares of the card's width
_FAINTEST = 28  # grey levels
_MOST_MARKS = 7
_SHAPE = (28, 20)


@dataclass(frozen=True, eq=False)
class Mark:
    ink: Picture  # cut close, dark on white
    x: float  # its centre from the card's, as shares of the card's width
    y: float
    height: float

    def inverted(self) -> "Mark":
        return Mark(self.ink[::-1, ::-1].copy(), -self.x, -self.y, self.height)

    @cached_property
    def _shape(self) -> NDArray[np.float32]:
        """The first figures, which are what differs between "2 points" and "3 points"."""
        rows = _SHAPE[1]
        wide = max(round(self.ink.shape[1] * rows / len(self.ink)), 1)
        scaled = cv2.resize(255 - self.ink, (wide, rows), interpolation=cv2.INTER_AREA)
        padded = np.pad(scaled, ((2, 2), (2, _SHAPE[0])))[:, : _SHAPE[0]]
        return np.asarray(cv2.GaussianBlur(padded.astype(np.float32) / 255, (0, 0), 0.8))

    def gap(self, other: "Mark") -> float:
        """The worst local difference in shape, from 0 to 1."""
        near = np.ones((3, 3), np.uint8)
        first, second = self._shape, other._shape
        beyond = np.maximum(first - cv2.dilate(second, near), second - cv2.dilate(first, near))
        return float(beyond.max())


def _distance(picture: Picture, ground: NDArray[np.generic]) -> NDArray[np.float32]:
    """Mostly by brightness, since cameras smear colour."""
    difference = picture.astype(np.float32) - ground
    brightness = np.abs(difference @ np.array([0.11, 0.59, 0.3], np.float32))
    return np.asarray(0.8 * brightness + 0.2 * np.abs(difference).max(axis=2), np.float32)


def _lifted(strength: NDArray[np.float32], mask: NDArray[np.bool_]) -> Picture:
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
    upright = np.asarray(cv2.warpAffine(crop, warp, (side, side), borderMode=cv2.BORDER_REPLICATE))
    rows, columns = np.indices((side, side)) - side / 2
    around = np.abs(np.hypot(rows, columns) - 0.68 * cap) < 0.08 * cap
    strength = _distance(upright, np.median(upright[around], axis=0))
    core = np.maximum(np.abs(rows), np.abs(columns)) < 0.45 * cap
    mask = (strength > max(0.5 * np.percentile(strength[core], 97), 5)).astype(np.uint8)
    _, labels, stats, centres = cv2.connectedComponentsWithStats(mask)
    central = (np.abs(centres - side / 2) < 0.5 * cap).all(axis=1)
    sized = (stats[:, cv2.CC_STAT_AREA] > 20) & (stats[:, cv2.CC_STAT_HEIGHT] < 1.5 * cap)
    kept = (central & sized)[labels] & (labels > 0)
    return _lifted(strength, kept) if kept.any() else None


def small_marks(face: Picture) -> list[Mark]:
    """Each short run of small print on a card's face, which is pictured with its MARGINS."""
    height, width = face.shape[:2]
    unit = round(width / (1 + 2 * MARGINS[0]))
    reduced = cv2.resize(face, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    paper = cv2.resize(cv2.medianBlur(reduced, unit // 24 * 2 + 1), (width, height))
    strength = _distance(face, paper)
    peaks = cv2.dilate(strength, np.ones((unit // 20,) * 2, np.uint8))
    mask = (strength > np.maximum(0.5 * peaks, _FAINTEST)).astype(np.uint8)
    for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if 0.12 < cv2.boundingRect(outline)[3] / unit < 0.33:
            _open_badge(face, outline, strength, mask)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    figures = {
        label: (left, top, left + wide, top + tall)
        for label, (left, top, wide, tall, _) in enumerate(stats.tolist())
        if label
        and _HEIGHTS[0] < tall / unit < _HEIGHTS[1]
        and wide < 0.95 * unit
        and min(left, top, width - left - wide, height - top - tall) > 0
    }
    marks = [
        Mark(
            _lifted(strength, np.isin(labels, run)),
            ((left + right) / 2 - width / 2) / unit,
            ((top + bottom) / 2 - height / 2) / unit,
            (bottom - top) / unit,
        )
        for run, (left, top, right, bottom) in _runs(figures)
    ]
    end = height / unit / 2 - MARGINS[1]
    marks.sort(key=lambda mark: (max(abs(mark.x) - 0.5, abs(mark.y) - end, 0), -mark.height))
    return marks[:_MOST_MARKS]


def _open_badge(
    face: Picture, outline: NDArray[np.generic], strength: NDArray[np.float32], mask: Picture
) -> None:
    """If the outline is a disc, ring or box with a figure in it, puts the figure in its place."""
    _, _, wide, tall = cv2.boundingRect(outline)
    if not 0.87 < wide / tall < 1.5:
        return
    hull = cv2.convexHull(outline)
    if cv2.contourArea(outline) < 0.9 * cv2.contourArea(hull):
        return
    whole = cv2.fillConvexPoly(np.zeros_like(mask), hull, (1,))
    depth = cv2.distanceTransform(whole, cv2.DIST_L2, 3) / tall
    inside, rim = depth > 0.1, (depth > 0.08) & (depth < 0.17)
    if not rim.any():
        return
    figure = _distance(face, np.median(face[rim], axis=0)) * inside
    strokes = figure > max(0.5 * float(figure.max()), _FAINTEST)
    if strokes.any():
        badge = cv2.dilate(whole, np.ones((5, 5), np.uint8)) > 0
        strength[badge], mask[badge] = figure[badge], strokes[badge]


def _runs(figures: dict[int, Box]) -> list[tuple[list[int], Box]]:
    """Figures of a like height that follow closely along a line."""
    runs: list[tuple[list[int], Box]] = []
    for label, (left, top, right, bottom) in sorted(figures.items(), key=lambda item: item[1]):
        for index, (members, (start, above, end, below)) in enumerate(runs):
            tall = max(bottom - top, below - above)
            if min(bottom, below) - max(top, above) > 0.62 * tall and left - end < 0.85 * tall:
                box = start, min(top, above), max(right, end), max(bottom, below)
                runs[index] = [*members, label], box
                break
        else:
            runs.append(([label], (left, top, right, bottom)))
    return runs
