"""Things on a table that are not cards, as BGRA sprites with their widths in millimetres."""

import cv2
import numpy as np

from hardware.sim.photo import Image

CLUTTER = ("phone", "mug", "coaster", "pencil", "note")

_PX_PER_MM = 3
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def clutter(kind: str, rng: np.random.Generator) -> tuple[Image, float]:
    sizes = {"phone": (72, 150), "mug": (112, 84), "pencil": (8, 150), "note": (76, 76)}
    width, height = (side * _PX_PER_MM for side in sizes.get(kind, (92, 92)))
    sprite = np.zeros((height, width, 4), np.uint8)
    colour, other = ((*rng.uniform(20, 245, 3), 255) for _ in range(2))
    white, black, half = (240, 240, 240, 255), (18, 16, 16, 255), height // 2
    if kind == "phone":
        sprite[:] = black
        if rng.random() < 0.4:
            sprite[22:-22, 10:-10] = colour
            cv2.putText(sprite, "12:45", (30, 130), _FONT, 1.7, white, 4, cv2.LINE_AA)
        elif rng.random() < 0.5:
            sprite[:] = colour
            cv2.circle(sprite, (48, 50), 24, black, -1, cv2.LINE_AA)
            cv2.circle(sprite, (width // 2, half), 30, white, 8, cv2.LINE_AA)
    elif kind == "mug":
        cv2.line(sprite, (half, half), (width - 22, half), colour, 36, cv2.LINE_AA)
        cv2.circle(sprite, (half, half), half - 2, colour, -1, cv2.LINE_AA)
        cv2.circle(sprite, (half, half), int(half * 0.82), (20, 40, 70, 255), -1, cv2.LINE_AA)
    elif kind == "coaster":
        if rng.random() < 0.5:
            sprite[:] = colour
        cv2.circle(sprite, (half, half), half - 2, colour, -1, cv2.LINE_AA)
        if rng.random() < 0.6:
            cv2.circle(
                sprite, (half, half), int(half * rng.uniform(0.5, 0.85)), other, 10, cv2.LINE_AA
            )
    elif kind == "note":
        sprite[:] = (140, 235, 245, 255)
        for row, text in enumerate(("Ann 12", "Bo 7", "Cy 21")):
            cv2.putText(sprite, text, (20, 60 + 60 * row), _FONT, 1.2, black, 2, cv2.LINE_AA)
    else:
        sprite[:] = colour
    return sprite, width / _PX_PER_MM
