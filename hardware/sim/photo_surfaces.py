"""Table tops: wood, felt, patterned cloth and plain laminate."""

import cv2
import numpy as np

from hardware.sim.photo import Image, Size

Colour = tuple[float, float, float]  # blue, green, red

CLOTHS = ("gingham", "stripes", "dots", "tartan", "floral")
SURFACES = ("wood", "felt", "plain", "marble", *CLOTHS)

_WOODS = ((60, 105, 160), (35, 55, 95), (125, 175, 215), (45, 75, 135), (150, 195, 225))
_FELTS = ((60, 105, 35), (110, 65, 30), (45, 35, 125), (50, 50, 50), (80, 125, 60))


def surface(kind: str, size: Size, rng: np.random.Generator, colour: Colour | None = None) -> Image:
    """A table top of one of the `SURFACES`, in a likely colour unless one is given."""
    if kind == "wood":
        base = np.array(colour or _WOODS[rng.integers(len(_WOODS))]) * rng.uniform(0.9, 1.1)
        return _tinted(base, _wood_grain(size, rng))
    if kind == "felt":
        base = np.array(colour or _FELTS[rng.integers(len(_FELTS))])
        return _tinted(
            base, 1 + 0.05 * _clouds(size, 2, 2, rng) + 0.02 * _clouds(size, 60, 60, rng)
        )
    base = np.array(colour) if colour else rng.uniform(150, 235) + rng.uniform(-20, 20, 3)
    if kind == "plain":
        return _tinted(base, 1 + 0.008 * _clouds(size, 90, 90, rng))
    if kind == "marble":
        swirl = _clouds(size, 260, 200, rng) + 0.2 * _clouds(size, 45, 45, rng)
        return _tinted(base, 1 - 0.35 * np.exp(-np.abs(swirl) * 9) + 0.03 * swirl)
    weave = 1 + 0.035 * _clouds(size, 2, 2, rng) + 0.025 * _clouds(size, 150, 70, rng)
    return _tinted(_cloth(kind, size, base, rng), weave)


def _clouds(size: Size, across: float, down: float, rng: np.random.Generator) -> Image:
    """Smooth noise whose features are so many pixels across and down."""
    coarse = rng.standard_normal((int(size[1] / down) + 2, int(size[0] / across) + 2), np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def _tinted(colour: Image, shading: Image) -> Image:
    planes = (shading * np.asarray(colour[..., channel], np.float32) for channel in range(3))
    return cv2.merge([cv2.convertScaleAbs(plane) for plane in planes])


def _wood_grain(size: Size, rng: np.random.Generator) -> Image:
    upright = rng.random() < 0.3
    width, height = size = size[::-1] if upright else size
    rows = np.arange(height, dtype=np.float32)[:, None]
    rings = np.sin(rows / rng.uniform(3, 9) + 4 * _clouds(size, 500, 110, rng))
    grain = 1 + rng.uniform(0.03, 0.1) * rings + 0.04 * _clouds(size, 70, 2, rng)
    if rng.random() < 0.5:
        plank = int(width * rng.uniform(0.1, 0.25))
        for top in range(int(rng.integers(plank)), height, plank):
            grain[top : top + plank] *= rng.uniform(0.88, 1.1)
            grain[top : top + 2] *= 0.5
    return np.ascontiguousarray(grain.T) if upright else grain


def _cloth(kind: str, size: Size, ground: Image, rng: np.random.Generator) -> Image:
    period = size[0] * rng.uniform(0.02, 0.11)
    dye = rng.uniform(20, 200, 3)
    if rng.random() < 0.3:
        ground, dye = dye, ground
    if kind == "floral":
        return _flowers(size, ground, period, rng)
    turn = rng.choice([0, 0, np.pi / 4]) + rng.uniform(-0.2, 0.2)
    cos, sin = float(np.cos(turn) / period), float(np.sin(turn) / period)
    x, y = np.arange(size[0], dtype=np.float32), np.arange(size[1], dtype=np.float32)[:, None]
    u, v = x * cos + y * sin, y * cos - x * sin
    u, v = np.abs(u - np.floor(u) - 0.5), np.abs(v - np.floor(v) - 0.5)

    def within(distance: Image, limit: float) -> Image:
        return np.asarray(np.clip((limit - distance) * period + 0.5, 0, 1), np.float32)

    if kind == "gingham":
        share = (within(u, 0.25) + within(v, 0.25)) / 2
    elif kind == "stripes":
        share = within(u, rng.uniform(0.08, 0.3))
    elif kind == "dots":
        share = within(np.sqrt(u * u + v * v), rng.uniform(0.12, 0.3))
    else:
        share = (within(u, 0.3) + within(v, 0.3)) * 0.3 + (within(u, 0.03) + within(v, 0.03)) * 0.2
    planes: list[Image] = [
        share * float(d - g) + float(g) for g, d in zip(ground, dye, strict=True)
    ]
    return cv2.merge(planes)


def _flowers(size: Size, ground: Image, period: float, rng: np.random.Generator) -> Image:
    cloth = np.empty((size[1], size[0], 3), np.uint8)
    cloth[:] = np.clip(ground, 0, 255)
    dyes = rng.uniform(20, 235, (4, 3)).tolist()
    for _ in range(int(size[0] * size[1] / period**2 / 2.5)):
        centre, reach = rng.random(2) * size, period * rng.uniform(0.2, 0.45)
        dye, start = dyes[rng.integers(3)], rng.uniform(0, 360)
        for degrees in start + np.arange(rng.choice([1, 2, 5, 5])) * 72:
            x, y = centre + reach * np.array([np.cos(a := np.radians(degrees)), np.sin(a)])
            petal = ((x, y), (reach * 1.7, reach * 0.85), float(degrees))
            cv2.ellipse(cloth, petal, dye, -1, cv2.LINE_AA)
        cv2.circle(cloth, centre.astype(int).tolist(), int(reach / 3), dyes[3], -1, cv2.LINE_AA)
    return cloth
