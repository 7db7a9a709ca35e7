"""A card or tile with its letter, marks, edges and neighbours, before the camera sees it."""

import math
from collections.abc import Sequence
from pathlib import Path
from random import Random
from string import ascii_uppercase

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.sim.glyphs import surfaces
from hardware.sim.glyphs.shapes import (
    CANVAS,
    CAP,
    Placement,
    Plane,
    bitmap,
    blank,
    blurred,
    box,
    clouds,
    polygon,
    star,
)

_NUMBERS = ("1", "1", "1", "2", "2", "3", "4", "5", "6", "7", "8", "9", "10")
_LARGE_NUMBERS = (*"1223344556677888899", "10", "12", "15", "20", "25", "50")
_SYMBOLS = "#$%&&@@*+=§£€{}~"
_WORDS = ("DOUBLE", "TRIPLE", "WORD", "LETTER", "SCORE", "WILD", "Bonus", "play", "DW", "TL", "2x")
_PICTOGRAMS = "♠♣♥♦★☆☀☺♪⚡✿❄◆▲●■☂♛⚙"
_PICTOGRAM_FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")


def _weighted(rng: Random, ink: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The letter as drawn, or thickened, thinned or reduced to its outline."""
    style = rng.random()
    if style > 0.3:
        return ink
    size = rng.choice((2, 3, 3, 4, 5))
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))
    if style < 0.14:
        return np.asarray(cv2.dilate(ink, brush), np.uint8)
    if style < 0.19:
        return np.asarray(cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, brush), np.uint8)
    thinned = np.asarray(cv2.erode(ink, brush), np.uint8)
    return thinned if thinned.sum() > 0.5 * ink.sum() else ink


def letter_ink(rng: Random, font: Path, text: str, plain: float = 0) -> NDArray[np.uint8]:
    """`plain` is the chance that the letter's weight is surely left as it was drawn."""
    ink = bitmap(font, text)
    if text == "M" and rng.random() < 0.25:
        # Few free fonts splay their M, as many printed ones do; it must not become a sure W.
        rows, columns = np.indices(ink.shape, np.float32)
        middle = (ink.shape[1] - 1) / 2
        widening = 1 + rng.uniform(0.08, 0.25) * (0.8 - rows / len(ink))
        spread = np.asarray(middle + (columns - middle) * widening)
        ink = np.asarray(cv2.remap(ink, spread, np.asarray(rows), cv2.INTER_LINEAR), np.uint8)
    return ink if plain and rng.random() < plain else _weighted(rng, ink)


def not_a_letter(rng: Random, font: Path, place: Placement) -> Plane:
    kind = rng.random()
    if kind < 0.3:
        ink = bitmap(font, rng.choice(_LARGE_NUMBERS))
        is_bare_stroke = ink.shape[1] - 16 < CAP * 0.4  # some faces draw 1 as I
        return blank() if is_bare_stroke else place.stamp(_weighted(rng, ink))
    if kind < 0.37:
        return place.stamp(bitmap(font, rng.choice(_SYMBOLS)))
    if kind < 0.42:
        return place.stamp(bitmap(_PICTOGRAM_FONT, rng.choice(_PICTOGRAMS)))
    if kind < 0.46:
        points = star(rng.choice((5, 5, 6, 8)), rng.uniform(0.4, 0.9), rng.uniform(0.35, 0.6))
        return place.draw([points], rng.choice((0, 0, 2)))
    if kind < 0.54:
        size, lines = rng.uniform(0.15, 0.5), rng.randint(1, 3)
        mask = blank()
        for line in range(lines):
            y = (line - (lines - 1) / 2) * size * 1.4
            mask += place.stamp(bitmap(font, rng.choice(_WORDS)), 0, y, size)
        return mask
    if kind < 0.59:
        return surfaces.pattern(rng, place)
    if kind < 0.61:  # a fiducial marker
        bits = np.frombuffer(rng.randbytes(16), np.uint8).reshape(4, 4) // 128 * 255
        return place.stamp(np.pad(bits, 1, constant_values=255).repeat(10, 0).repeat(10, 1))
    if kind < 0.63:
        return place.draw([polygon(12, rng.uniform(0.05, 0.5))])
    return blank()


def _marks(rng: Random, font: Path, text: str | None, place: Placement, half: float) -> Plane:
    """The point value, underline, ring and corner letters that may go with a letter."""
    mask = blank()
    beside = (bitmap(font, text or "H").shape[1] - 16) / CAP / 2
    value, size = bitmap(font, rng.choice(_NUMBERS)), rng.uniform(0.2, 0.4)
    underlined = rng.random() < 0.25 and text is not None
    if underlined:
        bar = box(rng.choice((beside, rng.uniform(0.2, 0.5))), rng.uniform(0.015, 0.06))
        y = rng.uniform(0.61, 0.78) + 0.08 * (text == "Q")
        mask += place.draw([bar + np.array([0, y])])
    kind = rng.random()
    if kind < 0.33:
        x = max(beside + size * 0.5, rng.uniform(0.45, 0.8))
        mask += place.stamp(value, x, rng.uniform(0.35, 0.8), size)
    elif kind < 0.4 and not underlined:
        mask += place.stamp(value, 0, rng.uniform(0.6, 0.8) + size / 2, size)
    elif kind < 0.43:
        x, y = rng.choice(((1, -1), (1, -1), (-1, 1), (-1, -1)))
        mask += place.stamp(value, x * (beside + size), y * rng.uniform(0.5, 0.8), size)
    elif kind < 0.52:
        index = bitmap(font, text) if text and rng.random() < 0.6 else value
        x, y = rng.choice((-1, -1, 1)) * rng.uniform(0.6, 0.95), -rng.uniform(0.75, 1.2)
        mask += place.stamp(index, x, y, size) + place.stamp(index, -x, -y, -size)
    radius = max(half * rng.uniform(0.8, 0.95), math.hypot(beside, 0.5) + 0.08, 0.85)
    if rng.random() < 0.14 and (text or radius * place.cap > CANVAS * 0.36):
        corners = rng.choice((32, 32, 6, 4))
        phase = math.pi / 4 if corners == 4 else rng.choice((0, math.pi / 6))
        ring = polygon(corners, radius / math.cos(math.pi / corners), phase)
        mask += place.draw([ring], rng.choice((1, 1, 2)))
    return mask


def _outlines(rng: Random, half: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """A piece's outline about its own centre, and the centres of the pieces next to it."""
    kind, pitch = rng.random(), 2 * half * rng.uniform(1.02, 1.15)
    if kind < 0.45:
        phase = rng.choice((0, math.pi / 6))
        return polygon(6, half * 1.155, phase), polygon(6, pitch, phase + math.pi / 6)
    if kind < 0.5:
        return polygon(24, half * 1.1), polygon(6, pitch * 1.1)
    tall = 1.4 if kind < 0.62 else rng.uniform(1, 1.1)
    grid = np.vstack([polygon(4, pitch), box(pitch, pitch)])
    return box(half, half * tall), grid * (1, tall)


def draw_piece(
    rng: Random, fonts: Sequence[Path], text: str | None, place: Placement
) -> tuple[Plane, Plane]:
    """The picture, as three planes, and the mask of its letter."""
    font = rng.choice(fonts)
    ground = surfaces.any_paint(rng)
    ink = surfaces.ink_for(rng, ground)
    half = max(rng.uniform(0.72, 1.35), bitmap(font, text or "H").shape[1] / CAP / 2)
    if text is None:  # a small blank piece with a rim is, fairly, an O
        half = max(half, CANVAS * 0.33 / place.cap)
    if text is None:
        letter = not_a_letter(rng, font, place)
    else:
        letter = place.stamp(letter_ink(rng, font, text))
    inked = letter + _marks(rng, font, text, place, half) if rng.random() < 0.85 else letter.copy()

    if rng.random() < 0.25:
        picture = np.tile(ground, (1, CANVAS, CANVAS))
    else:
        picture = surfaces.table(rng, place)
        outline, around = _outlines(rng, half)
        middle = np.array([rng.gauss(0.02, 0.05), rng.gauss(0.04, 0.06)])
        crowd = rng.choice((0, 0.4, 0.9))
        others = [centre + middle for centre in around if rng.random() < crowd]
        outlines = [outline + centre for centre in (middle, *others)]
        if others:
            colour = ground if rng.random() < 0.6 else surfaces.any_paint(rng)
            surfaces.lay(picture, colour, place.draw(outlines[1:]))
        for centre in others:
            if np.abs(place.matrix @ centre).max() < CANVAS * 0.55 + place.cap * 0.5:
                inked += place.stamp(bitmap(font, rng.choice(ascii_uppercase)), *centre)
        surfaces.lay(picture, ground, place.draw(outlines[:1]))
        if rng.random() < 0.6:
            rim = rng.choice((ground * rng.uniform(0.1, 0.7), ink, surfaces.any_paint(rng)))
            surfaces.lay(picture, rim, place.draw(outlines, rng.choice((1, 1, 2, 3))))
    if rng.random() < 0.4:
        contrast = min(float(np.abs(ink - ground).mean()), 60)
        picture += surfaces.grain(rng) * contrast * rng.uniform(0.05, 0.5)
    surfaces.apply_ink(rng, picture, inked.clip(0, 1), ground, ink)
    return picture, letter


def draw_binarised(
    rng: Random, fonts: Sequence[Path], text: str | None, place: Placement
) -> tuple[Plane, Plane]:
    """As `draw_piece`, after a threshold has left the strokes ragged, swollen or broken."""
    font = rng.choice(fonts)
    if text is None:
        letter = not_a_letter(rng, font, place)
    else:
        letter = place.stamp(letter_ink(rng, font, text))
    inked = letter + _marks(rng, font, text, place, 1) if rng.random() < 0.4 else letter
    soft = blurred(inked.clip(0, 1), rng.uniform(0.6, 2.2) * max(place.cap / 40, 0.6))
    soft /= max(float(soft.max()), 0.3)
    blotches = rng.randint(6, 24)
    soft *= 1 + clouds(rng, blotches, blotches) * rng.uniform(0, 0.45)
    mask = (soft > rng.uniform(0.25, 0.62)).astype(np.float32)
    if rng.random() < 0.25:
        mask = np.maximum(mask, clouds(rng, blotches, blotches) > rng.uniform(0.95, 1.2))
    if rng.random() < 0.15:
        mask = np.maximum(mask, place.draw([box(0.85, 0.9)], 2) * (clouds(rng, 3, 3) > 0.3))
    return np.tile(255 * (mask if rng.random() < 0.65 else 1 - mask), (3, 1, 1)), letter
