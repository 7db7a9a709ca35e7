"""Tells still frames from moving ones, cheaply enough to run on every frame."""

from enum import Enum, auto
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]

THUMBNAIL_WIDTH = 160
_MOVED_PIXELS = 6  # of the thumbnail: less than a fingertip
_LEAST_STEP = 12  # grey levels


class Motion(Enum):
    MOVING = auto()  # or not yet still for long enough
    SETTLED = auto()  # the first frame worth reading of a still view
    UNCHANGED = auto()  # the same still view as before


def thumbnail(image: Image) -> Image:
    """A small colour copy in which sensor noise has mostly averaged out."""
    height = max(1, round(THUMBNAIL_WIDTH * image.shape[0] / image.shape[1]))
    # Sampling and then averaging is several times faster than averaging every pixel.
    sampled = cv2.resize(image, (2 * THUMBNAIL_WIDTH, 2 * height), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(sampled, (THUMBNAIL_WIDTH, height), interpolation=cv2.INTER_AREA)


def changes(before: Image, after: Image) -> Image:
    """A mask (0 or 255) of where two thumbnails differ by more than noise and flicker."""
    difference = largest_channel(cv2.absdiff(before, after))
    changed = _beyond_noise(difference)
    if cv2.countNonZero(changed) < _MOVED_PIXELS:
        return changed
    # A flickering lamp brightens whole rows, differently in each frame.
    ratios = (after[:, ::4].sum(2) + 8.0) / (before[:, ::4].sum(2) + 8.0)
    gain = np.clip(np.median(ratios, axis=1), 0.75, 1.33).astype(np.float32)
    relit = cv2.convertScaleAbs(before * gain[:, None, None])
    return _beyond_noise(cv2.min(difference, largest_channel(cv2.absdiff(relit, after))))


def _beyond_noise(difference: Image) -> Image:
    noise = float(np.median(difference[::5, ::5]))
    step = max(_LEAST_STEP, min(3.5 * (noise + 0.5), 36))
    changed = cv2.threshold(difference, step, 255, cv2.THRESH_BINARY)[1]
    # Noise comes in lone pixels, and movement in lines and patches.
    crowded = cv2.threshold(cv2.blur(changed, (3, 3)), 80, 255, cv2.THRESH_BINARY)[1]
    return cv2.bitwise_and(changed, crowded)


def largest_channel(image: Image) -> Image:
    blue, green, red = cv2.split(image)
    return cv2.max(cv2.max(blue, green), red)


class StillGate:
    """Says when a view has stayed the same for `settle` seconds, once for each such view."""

    def __init__(self, settle: float = 0.12, margin: float = 0.0) -> None:
        """Movement within `margin`, a share of the width, of the frame's edge is ignored."""
        self._settle = settle
        self._margin = round(margin * THUMBNAIL_WIDTH)
        # Frames are compared with the first of their run, so that a slow creep adds up.
        self._first: Image | None = None
        self._announced = False
        self.since = 0.0  # when the present view first appeared
        self.thumbnail: Image = np.zeros((1, 1, 3), np.uint8)  # of the latest frame

    def see(self, image: Image, at: float) -> Motion:
        self.thumbnail = small = thumbnail(image)
        if 0 < 4 * self._margin < len(small):
            small = small[self._margin : -self._margin, self._margin : -self._margin]
        first = self._first
        if (
            first is None
            or first.shape != small.shape
            or at < self.since
            or cv2.countNonZero(changes(first, small)) >= _MOVED_PIXELS
        ):
            self._first, self.since, self._announced = small, at, False
        if self._announced:
            return Motion.UNCHANGED
        if at - self.since < self._settle:
            return Motion.MOVING
        self._announced = True
        return Motion.SETTLED

    def forget(self) -> None:
        """Makes the present view count as newly settled."""
        self._announced = False
