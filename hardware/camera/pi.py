"""A Raspberry Pi camera module, through picamera2."""

import math
import time
from collections.abc import Mapping, Sequence
from typing import Any

from hardware.camera.base import FPS, SIZE, CameraError, Frame
from hardware.camera.metering import Meter

_CAPTURE_PATIENCE = 2.0


class PiSensor:
    def __init__(self, mains_hz: int) -> None:
        self._camera = _open()
        # Reading the modes reconfigures the camera, so it comes first.
        mode = _widest_mode(self._camera.sensor_modes)
        frame_time = round(1e6 / FPS)
        self._camera.configure(
            self._camera.create_video_configuration(
                # Despite its name, this format's bytes run B, G, R.
                main={"format": "RGB888", "size": _output_size(*mode["size"])},
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                controls={"FrameDurationLimits": (frame_time, frame_time)},
                buffer_count=3,
                queue=False,
            )
        )
        self._meter = Meter(self._camera.camera_controls, mains_hz)
        self.remeter()
        self._camera.start()

    def read(self) -> Frame:
        try:
            with self._camera.captured_request(wait=_CAPTURE_PATIENCE) as request:
                image, metadata = request.make_array("main"), request.get_metadata()
        except TimeoutError as error:
            raise CameraError(
                "hung",
                "The camera stopped sending pictures and is being restarted. "
                "If this keeps happening, switch off and reseat both ends of its ribbon cable.",
            ) from error
        if controls := self._meter.see(image, metadata):
            self._camera.set_controls(controls)
        now = time.monotonic()
        stamp = metadata.get("SensorTimestamp", 0) / 1e9
        return Frame(image, stamp if 0 <= now - stamp < _CAPTURE_PATIENCE else now)

    def remeter(self) -> None:
        self._camera.set_controls(self._meter.unlock())


def _open() -> Any:
    try:
        from picamera2 import Picamera2
    except Exception as error:
        # A NumPy that does not match the system's raises ValueError, not ImportError.
        raise CameraError(
            "broken",
            f"The camera software, picamera2, would not load ({error}). This is an installation "
            "fault: on a Pi, run the installer again, and never upgrade NumPy with pip.",
        ) from error
    cameras = Picamera2.global_camera_info()
    if not cameras:
        raise CameraError(
            "missing", "No camera was found. Switch off and reseat both ends of its ribbon cable."
        )
    if "/usb" in cameras[0]["Id"]:
        raise CameraError(
            "missing", "Only a USB webcam was found. To use it, set the camera to its number, 0."
        )
    try:
        return Picamera2()
    except RuntimeError as error:
        raise CameraError(
            "busy", "Another program is using the camera. Close it, or restart the Pi."
        ) from error


def _widest_mode(modes: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
    """The cheapest mode that sees the whole table. Left alone, picamera2 picks a cropped one."""
    fast_enough = [mode for mode in modes if mode["fps"] >= FPS] or modes
    widest = max(math.prod(mode["crop_limits"][2:]) for mode in fast_enough)
    whole = [mode for mode in fast_enough if math.prod(mode["crop_limits"][2:]) >= 0.97 * widest]
    return min(
        whole,
        key=lambda mode: (mode["size"][0] < SIZE[0], mode["size"], abs(mode["bit_depth"] - 10)),
    )


def _output_size(width: int, height: int) -> tuple[int, int]:
    """About as many pixels as SIZE, in the sensor's own shape, since any other shape is a crop."""
    scale = min(1.0, math.sqrt(math.prod(SIZE) / (width * height)))
    aligned = min(round(width * scale / 64), width // 64) * 64
    return aligned, round(aligned * height / width / 2) * 2
