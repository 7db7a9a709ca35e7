"""Materials, and the ways a letter is put on them."""

import math
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.sim.glyphs.shapes import CANVAS, Placement, Plane, blurred, box, clouds, polygon

Paint = NDArray[np.float32]  # BGR, shaped to broadcast over a picture's three planes


def paint(blue: float, green: float, red: float) -> Paint:
    return np.array([blue, green, red], np.float32).reshape(3, 1, 1)


def any_paint(rng: Random) -> Paint:
    kind = rng.random()
    if kind < 0.45:
        level = rng.uniform(170, 250) if kind < 0.28 else rng.uniform(10, 170)
        return paint(*(level + rng.gauss(0, 8) for _ in range(3))).clip(0, 255)
    if kind < 0.65:
        red = rng.uniform(60, 240)
        green = red * rng.uniform(0.65, 0.92)
        return paint(green * rng.uniform(0.55, 0.88), green, red)
    return paint(*(rng.uniform(0, 255) for _ in range(3)))


def ink_for(rng: Random, ground: Paint) -> Paint:
    """An ink that shows on the ground: burnt, frosted or printed."""
    while True:
        kind = rng.random()
        if kind < 0.25:
            ink = ground * rng.uniform(0.3, 0.85)
        elif kind < 0.4:
            ink = ground + (255 - ground) * rng.uniform(0.15, 0.7)
        elif kind < 0.65:
            ink = paint(1, 1, 1) * rng.choice((rng.uniform(5, 60), rng.uniform(200, 255)))
        else:
            ink = any_paint(rng)
        if abs(float((ink - ground).mean())) > 26 or float(np.abs(ink - ground).max()) > 90:
            return np.asarray(ink, np.float32)


def lay(picture: Plane, colour: Plane, mask: Plane) -> None:
    picture += (colour - picture) * mask


def grain(rng: Random) -> Plane:
    streaks = clouds(rng, rng.randint(2, 5), rng.randint(8, 48))
    turn = cv2.getRotationMatrix2D((CANVAS / 2, CANVAS / 2), rng.uniform(0, 180), 1)
    return np.asarray(
        cv2.warpAffine(streaks, turn, (CANVAS, CANVAS), borderMode=cv2.BORDER_REFLECT)
    )


def table(rng: Random, place: Placement) -> Plane:
    """Plain, wooden, mottled or patterned."""
    picture = np.tile(any_paint(rng), (1, CANVAS, CANVAS))
    kind = rng.random()
    if kind < 0.25:
        picture *= 1 + grain(rng) * rng.uniform(0.05, 0.3)
    elif kind < 0.4:
        blotches = rng.randint(5, 32)
        lay(
            picture,
            any_paint(rng),
            (clouds(rng, blotches, blotches) * rng.uniform(1, 4)).clip(0, 1),
        )
    elif kind < 0.55:
        lay(picture, any_paint(rng), pattern(rng, place))
    return picture


def pattern(rng: Random, place: Placement) -> Plane:
    """Stripes, checks or spots, as on a cloth or a card's back."""
    step = rng.uniform(5, 18) / place.cap
    reach = CANVAS * 0.8 / place.cap
    stops = np.arange(-reach, reach, step)
    if rng.random() < 0.3:
        spot = polygon(rng.choice((4, 6, 8)), step * rng.uniform(0.3, 0.7))
        return place.draw([spot + np.array([x, y]) for x in stops[::2] for y in stops[::2]])
    width = step * rng.uniform(0.05, 0.25)
    stripes = [box(width, reach) + np.array([x, 0]) for x in stops]
    crossing = [stripe[:, ::-1] for stripe in stripes] if rng.random() < 0.6 else []
    return place.draw(stripes + crossing)


def _shifted(mask: Plane, distance: float, direction: float) -> Plane:
    move = [[1, 0, distance * math.cos(direction)], [0, 1, distance * math.sin(direction)]]
    return np.asarray(cv2.warpAffine(mask, np.array(move), (CANVAS, CANVAS)), np.float32)


def apply_ink(rng: Random, picture: Plane, mask: Plane, ground: Paint, ink: Paint) -> None:
    """Prints, engraves, embosses or wears the mask into the picture."""
    style, light = rng.random(), rng.uniform(0, math.tau)
    if style < 0.2:  # engraved or embossed: one wall is lit and the other in shade
        depth = rng.uniform(0.3, 1)
        lay(picture, ink, mask * depth)
        walls = mask - _shifted(mask, rng.uniform(0.6, 1.6), light)
        picture += walls * float(np.abs(ink - ground).mean()) * rng.uniform(0.8 - depth * 0.7, 0.9)
        return
    if style < 0.25:
        lay(picture, ground * 0.5, _shifted(mask, rng.uniform(1, 2.5), light))
    elif style < 0.3:  # a keyline, or the scorch round a laser's cut
        halo = (blurred(mask, rng.uniform(0.8, 2)) * rng.uniform(0.5, 3)).clip(0, 1)
        lay(picture, rng.choice((ground * 0.6, any_paint(rng))), halo)
    elif style < 0.45:
        mask = mask * (0.8 + grain(rng) * rng.uniform(0.1, 0.4)).clip(0, 1)
    lay(picture, ink, mask)
