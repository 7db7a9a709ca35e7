"""Lets the camera settle, then locks it, so that a passing hand does not change the picture."""

from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np

from hardware.camera.base import FPS, Image

Controls = dict[str, Any]

_STEADY_FRAMES = 6
_LONGEST_SETTLING = 4 * FPS
# Controls take a few frames to reach the picture.
_CONTROL_DELAY = 6
# The light has changed if brightness or tint is out by this much for longer than a hand stays.
_BRIGHTER = 1.4
_TINTED = 1.25
_CHANGED_FRAMES = 3 * FPS

_SHARP_EXPOSURE = 33_400
_LONGEST_EXPOSURE = 60_000
_CLEAN_GAIN = 8.0

_AF_MANUAL, _AF_CONTINUOUS = 0, 2
_AF_SCANNING = 1


def flicker_safe(
    exposure: float, gain: float, mains_hz: int, gains: tuple[float, float]
) -> tuple[int, float]:
    """The same brightness from a whole number of lamp flickers, in microseconds and gain."""
    flicker = 1e6 / (2 * mains_hz)
    light = exposure * gain
    # A picture a fifth too bright reads better than a banded one.
    most = int(1.2 * light / gains[0] / flicker)
    if most == 0:
        return round(exposure), gain
    longest = _SHARP_EXPOSURE if light <= _SHARP_EXPOSURE * _CLEAN_GAIN else _LONGEST_EXPOSURE
    whole = max(1, min(int(light / gains[0] / flicker), int(longest / flicker)))
    return round(whole * flicker), min(max(light / (whole * flicker), gains[0]), gains[1])


class Meter:
    """Watches each frame, and answers with any libcamera controls to set."""

    def __init__(self, offered: Mapping[str, Any], mains_hz: int) -> None:
        self._offered = offered
        self._mains_hz = mains_hz
        self._recent: deque[tuple[float, ...]] = deque(maxlen=_STEADY_FRAMES)
        self._locked = False
        self._frames = 0
        self._changed_frames = 0
        self._reference = np.ones(3)

    def unlock(self) -> Controls:
        self._locked, self._frames = False, 0
        self._recent.clear()
        return self._only_offered(
            AeEnable=True,
            ExposureTime=0,
            AnalogueGain=0,
            AwbEnable=True,
            AfMode=_AF_CONTINUOUS,
        )

    def see(self, image: Image, metadata: Mapping[str, Any]) -> Controls:
        self._frames += 1
        if not self._locked:
            return self._lock(metadata) if self._settled(metadata) else {}
        colour = np.median(image[::32, ::32].reshape(-1, 3), axis=0) + 8.0
        if self._frames <= _CONTROL_DELAY:
            self._reference, self._changed_frames = colour, 0
        ratio = colour / self._reference
        brightness = ratio.mean()
        changed = max(brightness, 1 / brightness) > _BRIGHTER or ratio.max() / ratio.min() > _TINTED
        self._changed_frames = self._changed_frames + 1 if changed else 0
        return self.unlock() if self._changed_frames >= _CHANGED_FRAMES else {}

    def _settled(self, metadata: Mapping[str, Any]) -> bool:
        if self._frames <= _CONTROL_DELAY or not {"ExposureTime", "AnalogueGain"} <= set(metadata):
            return False
        light = metadata["ExposureTime"] * metadata["AnalogueGain"]
        self._recent.append((light, *metadata.get("ColourGains", (1.0, 1.0))))
        if self._frames >= _LONGEST_SETTLING:
            return True
        if len(self._recent) < _STEADY_FRAMES or metadata.get("AfState") == _AF_SCANNING:
            return False
        return bool((np.max(self._recent, axis=0) <= 1.03 * np.min(self._recent, axis=0)).all())

    def _lock(self, metadata: Mapping[str, Any]) -> Controls:
        self._locked, self._frames = True, 0
        lowest, highest, _ = self._offered.get("AnalogueGain", (1.0, _CLEAN_GAIN, None))
        exposure, gain = flicker_safe(
            metadata["ExposureTime"],
            # In dim light the camera adds digital gain, which a manual exposure does not keep.
            metadata["AnalogueGain"] * metadata.get("DigitalGain", 1.0),
            self._mains_hz,
            (max(lowest, 1.0), highest),
        )
        controls: Controls = {"ExposureTime": exposure, "AnalogueGain": gain}
        if "ColourGains" in metadata:
            controls |= {"AwbEnable": False, "ColourGains": tuple(metadata["ColourGains"])}
        if "LensPosition" in metadata:
            controls |= {"AfMode": _AF_MANUAL, "LensPosition": metadata["LensPosition"]}
        return self._only_offered(**controls)

    def _only_offered(self, **controls: Any) -> Controls:
        """picamera2 raises on a control that this camera lacks."""
        return {name: value for name, value in controls.items() if name in self._offered}
