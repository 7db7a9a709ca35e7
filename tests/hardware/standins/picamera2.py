"""Stands in for picamera2. test_real_picamera2.py holds it to the real one's signatures.

The JSON file named by SIM_CAMERA says what is plugged in and what goes wrong, at any moment.
"""

import ctypes
import json
import os
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

# Size, crop, frames a second and bits, as each module's driver lists them.
SENSORS = {
    "ov5647": [
        ((640, 480), (16, 0, 2560, 1920), 58, 10),
        ((1296, 972), (0, 0, 2592, 1944), 46, 10),
        ((1920, 1080), (348, 434, 1928, 1080), 32, 10),
        ((2592, 1944), (0, 0, 2592, 1944), 15.6, 10),
    ],
    "imx219": [
        ((640, 480), (1000, 752, 1280, 960), 200, 10),
        ((1640, 1232), (0, 0, 3280, 2464), 81, 8),
        ((1640, 1232), (0, 0, 3280, 2464), 41, 10),
        ((1920, 1080), (680, 692, 1920, 1080), 47, 10),
        ((3280, 2464), (0, 0, 3280, 2464), 21, 10),
    ],
    "imx708": [
        ((1536, 864), (768, 432, 3072, 1728), 120, 10),
        ((2304, 1296), (0, 0, 4608, 2592), 56, 10),
        ((4608, 2592), (0, 0, 4608, 2592), 14.3, 10),
    ],
}


def world():
    defaults = {"sensor": "imx708", "fault": None, "light": 1.0, "pace": 0.01}
    if "SIM_CAMERA" not in os.environ:
        return defaults | {"pace": 1 / 15}
    return defaults | json.loads(Path(os.environ["SIM_CAMERA"]).read_text())


if world()["fault"] == "numpy":
    raise ValueError("numpy.dtype size changed, may indicate binary incompatibility")


class CompletedRequest:
    def __init__(self, image, metadata):
        self._image, self._metadata = image, metadata

    def make_array(self, name):
        assert name == "main"
        return self._image

    def get_metadata(self):
        return self._metadata


class Picamera2:
    @staticmethod
    def global_camera_info():
        place = "/base/usb@0" if world()["fault"] == "usb" else "/base/i2c@1"
        return [] if world()["fault"] == "missing" else [{"Id": place, "Num": 0}]

    def __init__(self, camera_num=0, verbose_console=None, tuning=None, allocator=None):
        if world()["fault"] == "busy":
            raise RuntimeError("Camera __init__ sequence did not complete.")
        self._set, self._config, self._started, self._exposure = {}, None, False, 5000.0

    @property
    def sensor_modes(self):
        self._config = None
        keys = "size", "crop_limits", "fps", "bit_depth"
        return [dict(zip(keys, mode, strict=True)) for mode in SENSORS[world()["sensor"]]]

    @property
    def camera_controls(self):
        names = ["AeEnable", "AwbEnable", "ColourGains", "ExposureTime", "FrameDurationLimits"]
        names += ["AfMode", "LensPosition"] if world()["sensor"] == "imx708" else []
        return dict.fromkeys(names, (0, 1, None)) | {"AnalogueGain": (1.0, 16.0, None)}

    def create_video_configuration(
        self, main=None, *, buffer_count=6, controls=None, queue=True, sensor=None
    ):
        return {"main": main, "controls": controls, "sensor": sensor}

    def configure(self, camera_config=None):
        self._config = camera_config

    def set_controls(self, controls):
        if unknown := set(controls) - set(self.camera_controls):
            raise RuntimeError(f"Control {unknown} is not advertised by libcamera")
        self._set |= controls

    def start(self, config=None, show_preview=False):
        assert self._config
        self._started = True

    @contextmanager
    def captured_request(self, wait=None, flush=None):
        assert self._started and wait
        now = world()
        time.sleep(now["pace"])
        if now["fault"] in ("stall", "missing"):
            raise TimeoutError
        if now["fault"] == "raise":
            raise OSError("Failed to queue buffer")
        if now["fault"] == "die":
            os._exit(139)
        if now["fault"] == "hang":
            ctypes.PyDLL(None).sleep(600)  # Holding the interpreter's lock, as a driver might.
        self._exposure = (self._exposure + 26_000 / now["light"]) / 2
        exposure = self._set.get("ExposureTime") or round(self._exposure)
        gain = self._set.get("AnalogueGain") or 1.0
        width, height = self._config["main"]["size"]
        level = min(255, round(120 * now["light"] * exposure * gain / 26_000))
        metadata = {"ExposureTime": exposure, "AnalogueGain": gain, "ColourGains": (1.9, 1.6)}
        metadata["SensorTimestamp"] = time.monotonic_ns()
        if "AfMode" in self.camera_controls:
            metadata |= {"AfState": 2, "LensPosition": 2.1}
        yield CompletedRequest(np.full((height, width, 3), level, np.uint8), metadata)
