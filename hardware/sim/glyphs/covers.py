"""Glare and fingers over a piece. Each returns how much of every pixel it hid."""

import math
from random import Random

import numpy as np

from hardware.sim.glyphs.shapes import CANVAS, Placement, Plane, blurred, clouds
from hardware.sim.glyphs.surfaces import Paint, any_paint, lay, paint

_Y, _X = np.mgrid[:CANVAS, :CANVAS].astype(np.float32)


def _axes(
    rng: Random, place: Placement, near: float, far: float, square: bool = False
) -> tuple[Plane, Plane]:
    """Distances along and across a ray leaving the letter, from a point on it, in capitals."""
    direction = rng.uniform(0, math.tau)
    if square:  # to the letter
        direction = math.atan2(*place.matrix[::-1, 0]) + rng.randrange(4) * math.pi / 2
    cos, sin = math.cos(direction), math.sin(direction)
    x, y = (_X - float(place.centre[0])) / place.cap, (_Y - float(place.centre[1])) / place.cap
    return x * cos + y * sin - rng.uniform(near, far), y * cos - x * sin - rng.gauss(0, 0.22)


def glare(rng: Random, picture: Plane, place: Placement) -> Plane:
    along, across = _axes(rng, place, 0, 0.65)
    radius = rng.uniform(0.14, 0.55)
    stretch = math.exp(rng.gauss(0, 0.25) if rng.random() < 0.8 else rng.gauss(0, 0.8))
    distance = ((along / stretch) ** 2 + (across * stretch) ** 2) / radius**2
    falloff = rng.choice((1, 1, 1, 1.5, 2, 4, 10))
    spot = np.exp(-(np.minimum(distance, 30 ** (1 / falloff)) ** falloff)) * rng.uniform(0.8, 2.2)
    hidden = np.asarray(spot.clip(0, 1), np.float32)
    if rng.random() < 0.5:
        picture += spot * 255
        np.minimum(picture, 255, out=picture)
    else:
        lay(picture, paint(1, 1, 1) * min(255, rng.uniform(235, 300)), hidden)
    return hidden


def finger(rng: Random, picture: Plane, place: Placement) -> Plane:
    radius = rng.uniform(0.16, 0.7)
    along, across = _axes(rng, place, radius - 0.2, radius + 0.45)
    if rng.random() < 0.7:  # otherwise only the tip, as an oval
        along = np.minimum(along, 0)
    distance = np.sqrt((along * rng.uniform(0.6, 1.1)) ** 2 + across**2) / radius
    edge = radius * place.cap / rng.uniform(0.8, 3.5)
    hidden = np.asarray(((1 - distance) * edge + 0.5).clip(0, 1), np.float32)
    skin = _skin(rng)
    if rng.random() < 0.12:
        skin = any_paint(rng)
    if rng.random() < 0.5:
        picture *= 1 - blurred(hidden, rng.uniform(1.5, 4)) * rng.uniform(0.2, 0.7)
    if rng.random() < 0.6:
        roundness = np.minimum(distance, 1) ** 2 * rng.uniform(0, 0.35)
        skin = skin * (1 - roundness + clouds(rng, 8, 8) * 0.04)
    lay(picture, skin, hidden)
    return hidden


def patch(rng: Random, picture: Plane, place: Placement) -> Plane:
    """A flat, crisp shape, up to the whole side of a hand, which could pass for a tile's edge."""
    kind, softness = rng.random(), rng.choice((0.6, 1, 1, 2, 4))
    if kind < 0.45:
        along, across = _axes(rng, place, -0.1, 0.42, square=rng.random() < 0.6)
        inside = np.minimum(along, rng.choice((9, rng.uniform(0.25, 0.8))) - np.abs(across))
        white = rng.random() < 0.15
    else:
        along, across = _axes(rng, place, 0.1, 0.6)
        stretch = math.exp(rng.gauss(0, 0.3))
        inside = rng.uniform(0.17, 0.5) - np.hypot(along / stretch, across * stretch)
        white = rng.random() < 0.6
    hidden = np.asarray((inside * place.cap / softness + 0.5).clip(0, 1), np.float32)
    lay(picture, paint(1, 1, 1) * min(255, rng.uniform(240, 300)) if white else _skin(rng), hidden)
    return hidden


def _skin(rng: Random) -> Paint:
    red = rng.uniform(70, 250)
    green = red * rng.uniform(0.6, 0.86)
    return paint(green * rng.uniform(0.68, 0.95), green, red)
