"""A laser-engraved hex tile on a board, where the grain may be as strong as the letter."""

import math
from collections.abc import Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np

from hardware.sim.glyphs import surfaces
from hardware.sim.glyphs.pieces import letter_ink, not_a_letter
from hardware.sim.glyphs.shapes import (
    CANVAS,
    CAP,
    Placement,
    Plane,
    bitmap,
    blank,
    box,
    clouds,
    polygon,
)
from hardware.sim.glyphs.surfaces import Paint

_ROWS = np.arange(CANVAS, dtype=np.float32)[:, None]


def draw_engraved(
    rng: Random, fonts: Sequence[Path], text: str | None, place: Placement
) -> tuple[Plane, Plane]:
    """The picture, as three planes, and the mask of its letter."""
    font, wooden = rng.choice(fonts), rng.random() < 0.7
    face = _wood(rng) if wooden else surfaces.any_paint(rng)
    burnt = rng.random() < (0.75 if wooden else float(face.mean()) / 200)
    ink = face + ((15 if burnt else 235) - face) * rng.uniform(0.28, 1)
    if abs(float((ink - face).mean())) < 18:
        ink = surfaces.ink_for(rng, face)
    half = CANVAS * rng.uniform(0.48, 0.6) / place.cap
    phase = rng.choice((0, math.pi / 6))
    middle = np.array([rng.gauss(0, 0.03), rng.gauss(0.03, 0.04)])
    outline = polygon(6, half * 1.155, phase) + middle

    if text is None:
        letter = not_a_letter(rng, font, place) if rng.random() < 0.4 else blank()
    else:
        letter = place.stamp(letter_ink(rng, font, text, plain=0.85))
    inked = letter + _marks(rng, font, text, place, half)
    if rng.random() < 0.3:
        corners, reach = rng.choice(((32, rng.uniform(0.78, 0.9)), (6, rng.uniform(0.92, 1.05))))
        inked += place.draw([polygon(corners, half * reach, phase) + middle], 1)

    picture = np.tile(face, (1, CANVAS, CANVAS))
    surfaces.lay(picture, ink, inked.clip(0, 1))
    if wooden:
        picture *= 1 + _grain(rng)
    beyond = rng.choice((face * rng.uniform(0.3, 1.1), _wood(rng), surfaces.any_paint(rng)))
    surfaces.lay(picture, beyond, 1 - place.draw([outline]))
    picture *= 1 - place.draw([outline], rng.randint(1, 4)) * rng.uniform(0.1, 0.7)
    return picture, letter


def _wood(rng: Random) -> Paint:
    red = rng.uniform(65, 245)
    fade = rng.uniform(0.15, 0.7)
    return surfaces.paint(red * (1 - fade), red * (1 - fade * rng.uniform(0.3, 0.7)), red)


def _marks(rng: Random, font: Path, text: str | None, place: Placement, half: float) -> Plane:
    mask = blank()
    if text and rng.random() < 0.5:
        beside = (bitmap(font, text).shape[1] - 16) / CAP / 2
        thick = rng.uniform(0.025, 0.055)
        bar = box(rng.choice((max(beside, 0.25), rng.uniform(0.28, 0.45))), thick)
        # A tail lifts the baseline within the letter's box, and may cross the bar.
        tail = max((len(bitmap(font, text)) - 16) / CAP - 1, 0)
        baseline = 0.5 + tail * rng.choice((-0.5, -0.5, 0.5))
        mask += place.draw([bar + np.array([0, baseline + rng.uniform(0.08, 0.17) + thick])])
    if rng.random() < 0.3:
        x, y = half * rng.uniform(0.5, 0.7), half * rng.uniform(0.3, 0.55)
        mask += place.stamp(bitmap(font, str(rng.randint(1, 9))), x, y, rng.uniform(0.2, 0.34))
    return mask


def _grain(rng: Random) -> Plane:
    """Growth rings, fine streaks and sometimes a dark line."""
    waves = _ROWS / rng.uniform(1.2, 7) + clouds(rng, 2, 3) * 3
    grain = np.sin(waves) * rng.uniform(0, 0.09)
    grain += clouds(rng, rng.randint(2, 4), rng.randint(20, 48)) * rng.uniform(0.01, 0.1)
    for _ in range(rng.choice((0, 0, 1, 2, 4))):
        line = np.exp(-(((_ROWS - rng.uniform(0, CANVAS)) / rng.uniform(0.5, 1.2)) ** 2))
        grain -= line * rng.uniform(0.1, 0.45)
    turn = cv2.getRotationMatrix2D((CANVAS / 2, CANVAS / 2), rng.uniform(0, 180), 1.1)
    return np.asarray(
        cv2.warpAffine(grain, turn, (CANVAS, CANVAS), borderMode=cv2.BORDER_REFLECT), np.float32
    )
