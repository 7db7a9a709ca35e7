"""Hands and arms, as a camera above the table sees them."""

import cv2
import numpy as np

from hardware.sim.photo import Image, Point, paste
from hardware.sim.photo_surfaces import Colour

SKIN_TONES: tuple[Colour, ...] = (
    (190, 208, 240),
    (155, 185, 228),
    (120, 160, 205),
    (90, 130, 180),
    (60, 90, 135),
    (42, 58, 88),
)

# In millimetres, with the middle fingertip at (_WIDTH / 2, 0) and the arm running down.
_WIDTH, _LENGTH = 170, 700
_FINGERS = (((52, 42), (62, 105), 15), ((68, 17), (75, 100), 17), ((86, 10), (90, 98), 18))
_INDEX_AND_THUMB = (((108, 18), (106, 100), 17), ((146, 88), (112, 150), 21))


class Hand:
    """One person's hand and arm, bare or in a sleeve."""

    def __init__(self, px_per_mm: float, skin: Colour, sleeve: Colour | None = None) -> None:
        self._px_per_mm = px_per_mm
        mask = np.zeros((_LENGTH, _WIDTH), np.uint8)
        for tip, knuckle, thickness in _FINGERS + _INDEX_AND_THUMB:
            cv2.line(mask, tip, knuckle, (255,), thickness - 2, cv2.LINE_AA)
        cv2.ellipse(mask, ((86, 132), (78, 104), 0), (255,), -1, cv2.LINE_AA)
        arm = np.array([(59, 160), (113, 160), (132, _LENGTH), (40, _LENGTH)])
        cv2.fillConvexPoly(mask, arm, (255,), cv2.LINE_AA)
        colour = np.full((_LENGTH, _WIDTH, 3), skin, np.float32)
        if sleeve is not None:
            cuff = np.array([(50, 205), (122, 205), (144, _LENGTH), (28, _LENGTH)])
            cv2.fillConvexPoly(mask, cuff, (255,), cv2.LINE_AA)
            rows, columns = np.mgrid[205:_LENGTH, :_WIDTH]
            folds = 1 + 0.08 * np.sin(rows / 9 + 2 * np.sin(columns / 23))
            colour[205:] = folds[..., None] * np.array(sleeve)
        depth = cv2.distanceTransform(mask, cv2.DIST_L2, 3)
        colour *= (1 - 0.3 * np.exp(-depth / 5))[..., None]
        self._sprite = np.dstack([np.clip(colour, 0, 255).astype(np.uint8), mask])

    @classmethod
    def random(cls, px_per_mm: float, rng: np.random.Generator) -> "Hand":
        blue, green, red = rng.uniform(20, 235, 3)
        sleeve = (blue, green, red) if rng.random() < 0.6 else None
        return cls(px_per_mm, SKIN_TONES[rng.integers(len(SKIN_TONES))], sleeve)

    def draw(self, scene: Image, tip: Point, degrees: float = 0) -> None:
        """Puts the fingers at `tip`. The arm comes from below at 0 degrees, from the left at 90."""
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        flat = np.array([(-0.5, 0), (0.5, 0), (0.5, 1), (-0.5, 1)]) * (_WIDTH, _LENGTH)
        corners = flat * self._px_per_mm @ np.array([[cos, sin], [-sin, cos]]) + tip
        paste(scene, self._sprite, corners, shade=0.25, lift=5 * self._px_per_mm)
