"""Looks for a card's sides around a mark, where they are too faint or broken to enclose a patch."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards import quads
from vision.cards.quads import Pyramid, Quad
from vision.cards.regions import Mark
from vision.settle import Image

_RADIUS = 64  # of the picture searched, in its own pixels
_DEGREES = 2  # between the directions tried
_DIRECTIONS = 360 // _DEGREES
_QUARTER = _DIRECTIONS // 4
_SPAN = 0.75  # a side is looked for this far each way, as a share of its distance
_SEEN = 0.35  # the support at which a side counts as there
_COS = np.cos(np.radians(np.arange(_DIRECTIONS) * _DEGREES)).astype(np.float32)
_SIN = np.roll(_COS, _QUARTER)
_ASPECTS = (1.28, 1.4, 1.55, 1.7)


@dataclass(frozen=True)
class Fit:
    quad: Quad
    support: tuple[float, ...]  # for each side, from 0 (unseen) to 1 (seen all along)

    @property
    def sides_seen(self) -> int:
        return sum(support >= _SEEN for support in self.support)

    @property
    def strength(self) -> float:
        return sum(self.support) / 4


def fit_card(
    pyramid: Pyramid,
    mark: Mark,
    size: tuple[float, float] | None,
    turns: Image | None,
    widest: float = math.inf,
) -> Fit | None:
    """The likeliest card around a mark, of about `size` (width and height) if that is known.

    `turns` holds the chance that the mark is a letter lying at each twelfth of a turn.
    """
    reach = size[1] * 0.75 if size else mark.size * 3
    scale = reach / _RADIUS
    x, y = mark.centre
    # The mark's own edges are left out. It may be a whole stack, or a letter as wide as its card.
    clear = min(mark.size / 2, 0.36 * size[0] if size else math.inf) / scale
    around = quads.box_corners(x - reach, y - reach, x + reach, y + reach)
    lines = _lines(pyramid.cut(around, (2 * _RADIUS, 2 * _RADIUS)), clear)
    if size:
        shapes = [(size[0] / scale / 2 * k, size[1] / scale / 2 * k) for k in (0.93, 1, 1.07)]
    else:
        halves = np.geomspace(0.6, np.clip(widest / mark.size / 2, 0.7, 2), 18) * mark.size / scale
        shapes = [(a, a * k) for a in halves for k in _ASPECTS if a * k < _RADIUS - 4]
    found = _best_rectangle(lines, np.array(shapes), _favour(turns))
    if found is None:
        return None
    corners, support = found
    return Fit(quads.portrait(corners * scale + mark.centre), support)


def _lines(picture: Image, mark_radius: float) -> Image:
    """How much of a straight edge lies in each direction and at each distance from the centre."""
    smooth = cv2.GaussianBlur(picture, (3, 3), 0)
    dx, dy = cv2.Sobel(smooth, cv2.CV_16S, 1, 0), cv2.Sobel(smooth, cv2.CV_16S, 0, 1)
    noise = float(np.percentile((np.abs(dx[::5, ::5]) + np.abs(dy[::5, ::5])).max(2), 25))
    low = min(max(1.8 * noise, 7), 30)
    rows, columns = np.nonzero(cv2.Canny(dx, dy, low, 1.7 * low, L2gradient=True))
    x, y = np.array([columns, rows], np.float32) - (_RADIUS - 0.5)
    distance = np.hypot(x, y)
    outside = (distance > mark_radius * 1.1) & (distance < 1.2 * _RADIUS)
    rows, columns, x, y, distance = (v[outside] for v in (rows, columns, x, y, distance))
    gx, gy = dx[rows, columns].astype(np.float32), dy[rows, columns].astype(np.float32)
    strongest = np.arange(len(x)), (gx * gx + gy * gy).argmax(1)
    gx, gy = gx[strongest], gy[strongest]
    outward = np.where(gx * x + gy * y < 0, -1, 1)
    facing = np.rint(np.degrees(np.arctan2(gy * outward, gx * outward)) / _DEGREES).astype(int)

    # A card's own side is among the first edges met on the way out; a cloth's lie behind it.
    ray = (np.arctan2(y, x) * (45 / np.pi) + 45).astype(int) % 90
    ring = (distance / 4).astype(int)
    met = np.zeros((90, _RADIUS // 2), np.float32)
    met[ray, ring] = 1
    weight = 0.8 ** np.maximum(met.cumsum(1)[ray, ring] - 2, 0)

    directions = (facing[:, None] + np.arange(-5, 6)) % _DIRECTIONS
    cos, sin = _COS[directions], _SIN[directions]
    away, along = x[:, None] * cos + y[:, None] * sin, y[:, None] * cos - x[:, None] * sin
    votes = (np.abs(along) < _SPAN * away) & (away < _RADIUS - 1)
    cells = directions * _RADIUS + (away + 0.5).astype(int)
    weights = np.broadcast_to(weight[:, None], votes.shape)[votes]
    counts = np.bincount(cells[votes], weights, _DIRECTIONS * _RADIUS).reshape(_DIRECTIONS, -1)
    summed = cv2.filter2D(counts.astype(np.float32), -1, np.array([[0.5, 1, 0.5]]))
    return np.asarray(summed / (2 * _SPAN * np.maximum(np.arange(_RADIUS), 14) * 0.85), np.float32)


def _favour(turns: Image | None) -> Image:
    """A bonus for each direction in which the long sides would run along the letter."""
    if turns is None:
        return np.zeros(2 * _QUARTER)
    either_way = turns[:6] + turns[6:]
    degrees = np.arange(2 * _QUARTER) * _DEGREES
    favour = np.interp(degrees, np.arange(6) * 30, either_way / either_way.max(), period=180)
    return np.asarray(np.minimum(favour, 0.25) * 4 + 0.2 * favour)


def _best_rectangle(
    lines: Image, shapes: Image, favour: Image
) -> tuple[Image, tuple[float, ...]] | None:
    """Corners about the centre, and each side's support. `shapes` holds half widths and heights."""
    # Perspective turns each side a little, and the mark may be off centre, most of all lengthways.
    wrapped = np.minimum(np.vstack([lines[-2:], lines, lines[:2]]), 1)
    leeway = cv2.dilate(wrapped, np.ones((5, 3), np.uint8))[2:-2]
    leeway = np.maximum(0.9 * leeway, cv2.dilate(wrapped, np.ones((1, 3), np.uint8))[2:-2])
    pairs, shifts = [], []
    for halves, most in ((shapes[:, 0], 0.2), (shapes[:, 1], 0.3)):
        offsets = np.linspace(-most, most, 13)
        near = np.clip(np.rint(halves[:, None] * (1 + offsets)).astype(int), 0, _RADIUS - 1)
        both = leeway[: 2 * _QUARTER, near] + leeway[2 * _QUARTER :, near[:, ::-1]]
        both -= np.abs(offsets).astype(np.float32) * 0.8
        pairs.append(both.max(2))
        shifts.append(offsets[both.argmax(2)])
    # Ends are looked for a quarter turn after the long sides.
    scores = pairs[0] + np.roll(pairs[1], -_QUARTER, 0) + favour[:, None]
    scores -= 0.5 * np.abs(np.log(shapes[:, 1] / shapes[:, 0] / 1.45))
    direction, shape = (int(i) for i in np.unravel_index(scores.argmax(), scores.shape))
    found = {}
    for axis in (0, 1):
        first = (direction + axis * _QUARTER) % (2 * _QUARTER)
        half, shift = shapes[shape, axis], shifts[axis][first, shape]
        for facing, away in (
            (first, half * (1 + shift)),
            (first + 2 * _QUARTER, half * (1 - shift)),
        ):
            found[facing] = _side(lines, facing, away)
    sides = [found[facing] for facing in sorted(found)]
    corners = [_crossing(sides[index - 1], sides[index]) for index in range(4)]
    quad = np.array(corners, np.float32)
    return (quad, tuple(side[2] for side in sides)) if cv2.isContourConvex(quad) else None


def _side(lines: Image, facing: int, away: float) -> tuple[float, float, float]:
    """The direction, distance and support of the best line near the one given, or else that one."""
    directions = np.arange(facing - 2, facing + 3)
    nearest = int(np.clip(round(away) - 2, 0, _RADIUS - 5))
    near = lines[directions % _DIRECTIONS, nearest : nearest + 5]
    row, column = np.unravel_index(near.argmax(), near.shape)
    support = min(float(near[row, column]), 1)
    if support >= _SEEN:
        facing, away = int(directions[row]), nearest + int(column)
    return math.radians(facing * _DEGREES), away, support


def _crossing(first: tuple[float, ...], second: tuple[float, ...]) -> tuple[float, float]:
    (a, p, _), (b, q, _) = first, second
    between = math.sin(b - a)
    return (p * math.sin(b) - q * math.sin(a)) / between, (
        q * math.cos(a) - p * math.cos(b)
    ) / between
