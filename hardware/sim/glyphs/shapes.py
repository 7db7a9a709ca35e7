"""Masks of letters and outlines, placed on the crop in units of the capital's height."""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

CANVAS = 64
CAP = 48  # a capital's height in the cached bitmaps

Plane = NDArray[np.float32]  # CANVAS × CANVAS, or three of them for a colour picture

_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_SHIFT = 4  # sub-pixel bits for OpenCV's drawing


@cache
def _face(font: Path) -> ImageFont.FreeTypeFont:
    _, top, _, bottom = ImageFont.truetype(font, 100).getbbox("H")
    return ImageFont.truetype(font, round(100 * CAP / (bottom - top)))


@cache
def bitmap(font: Path, text: str) -> NDArray[np.uint8]:
    """The text's ink, centred, with room round it for thickening."""
    left, top, right, bottom = map(int, _face(font).getbbox(text))
    picture = Image.new("L", (right - left + 16, bottom - top + 16))
    ImageDraw.Draw(picture).text((8 - left, 8 - top), text, 255, _face(font))
    return np.asarray(picture)


def blank() -> Plane:
    return np.zeros((CANVAS, CANVAS), np.float32)


def blurred(plane: Plane, sigma: float) -> Plane:
    return np.asarray(cv2.GaussianBlur(plane, (0, 0), sigma), np.float32)


def clouds(rng: Random, across: int, down: int) -> Plane:
    """Smooth noise between about -1 and 1, with that many blotches each way."""
    coarse = np.frombuffer(rng.randbytes(across * down), np.int8).reshape(down, across)
    scaled = coarse.astype(np.float32) / 128
    return np.asarray(cv2.resize(scaled, (CANVAS, CANVAS), interpolation=cv2.INTER_CUBIC))


def polygon(corners: int, radius: float, phase: float = 0) -> NDArray[np.float64]:
    angles = np.arange(corners) * (math.tau / corners) + phase
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])


def box(half_width: float, half_height: float) -> NDArray[np.float64]:
    return np.array([(x * half_width, y * half_height) for x, y in _CORNERS])


def star(points: int, radius: float, waist: float) -> NDArray[np.float64]:
    outline = polygon(2 * points, radius, -math.pi / 2)
    outline[1::2] *= waist
    return outline


@dataclass(frozen=True)
class Placement:
    """Where the piece lies on the canvas. Its origin is the letter's centre."""

    matrix: NDArray[np.float64]
    centre: NDArray[np.float64]
    cap: float  # pixels

    @classmethod
    def random(cls, rng: Random, height: float, angle: float, offset: float) -> "Placement":
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        skew = np.array(
            [[math.exp(rng.gauss(0, 0.06)), rng.gauss(0, 0.05)], [rng.gauss(0, 0.02), 1]]
        )
        shift = np.array([rng.gauss(0, offset), rng.gauss(0, offset)]).clip(-0.24, 0.24)
        cap = height * CANVAS
        return cls(np.array([[cos, -sin], [sin, cos]]) @ skew * cap, (shift + 0.5) * CANVAS, cap)

    def stamp(self, ink: NDArray[np.uint8], x: float = 0, y: float = 0, size: float = 1) -> Plane:
        """A bitmap centred on (x, y). A negative size turns it upside down."""
        scale = size / CAP
        if (reduction := abs(scale) * self.cap) < 0.6:  # warping alone would alias
            factor = reduction * 1.3
            ink = np.asarray(cv2.resize(ink, None, None, factor, factor, cv2.INTER_AREA), np.uint8)
            scale /= factor
        linear = self.matrix * scale
        middle = (ink.shape[1] - 1) / 2, (ink.shape[0] - 1) / 2
        shift = self.centre + self.matrix @ (x, y) - linear @ middle
        warped = cv2.warpAffine(ink, np.column_stack([linear, shift]), (CANVAS, CANVAS))
        return warped.astype(np.float32) * np.float32(1 / 255)

    def draw(self, outlines: list[NDArray[np.float64]], stroke: int = 0) -> Plane:
        """Filled outlines, or their edges `stroke` pixels wide."""
        mask = np.zeros((CANVAS, CANVAS), np.uint8)
        points = [
            ((outline @ self.matrix.T + self.centre) * 2**_SHIFT).astype(np.int32)
            for outline in outlines
        ]
        if stroke:
            cv2.polylines(mask, points, True, (255,), stroke, cv2.LINE_AA, _SHIFT)
        else:
            cv2.fillPoly(mask, points, (255,), cv2.LINE_AA, _SHIFT)
        return mask.astype(np.float32) * np.float32(1 / 255)
