import sys
from unittest.mock import create_autospec

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.camera import webcam
from hardware.camera.base import CameraError
from hardware.camera.metering import flicker_safe
from hardware.camera.pi import PiSensor
from tests.hardware.camera_world import CameraWorld


@pytest.fixture
def world(tmp_path, monkeypatch):
    world = CameraWorld(tmp_path, monkeypatch)
    monkeypatch.setitem(sys.modules, "picamera2", world.load_standin())
    return world


def levels(sensor, frames):
    return [int(sensor.read().image[0, 0, 0]) for _ in range(frames)]


@pytest.mark.parametrize(
    ("model", "mode", "size"),
    [
        ("ov5647", (1296, 972), (1280, 960)),
        ("imx219", (1640, 1232), (1280, 962)),
        ("imx708", (2304, 1296), (1472, 828)),
    ],
)
def test_every_module_shows_its_whole_field_and_then_locks(world, model, mode, size):
    world.set(sensor=model, pace=0)
    sensor = PiSensor(60)
    levels(sensor, 25)
    config, controls = sensor._camera._config, sensor._camera._set
    assert config["sensor"] == {"output_size": mode, "bit_depth": 10}
    assert config["main"] == {"format": "RGB888", "size": size}
    assert (controls["ExposureTime"], controls["ColourGains"]) == (25_000, (1.9, 1.6))
    assert controls.get("LensPosition") == (2.1 if model == "imx708" else None)


def test_a_passing_shadow_changes_nothing_but_a_new_lamp_is_metered(world):
    world.set(pace=0)
    sensor = PiSensor(50)
    assert levels(sensor, 30)[-1] == 120
    world.set(pace=0, light=0.5)
    assert set(levels(sensor, 30)) == {60}
    world.set(pace=0)
    assert set(levels(sensor, 5)) == {120}
    world.set(pace=0, light=0.5)
    assert levels(sensor, 80)[-1] == 120
    assert sensor._camera._set["ExposureTime"] == 30_000


@given(st.floats(100, 66_000), st.floats(1, 12), st.sampled_from([50, 60]))
def test_exposure_is_a_whole_number_of_flickers_at_the_same_brightness(exposure, gain, mains_hz):
    new_exposure, new_gain = flicker_safe(exposure, gain, mains_hz, (1.0, 16.0))
    flickers = new_exposure * 2 * mains_hz / 1e6
    assert 0.99 <= new_exposure * new_gain / (exposure * gain) <= 1.21
    assert new_exposure <= 60_000 and 1 <= new_gain <= 16
    if exposure * gain >= 10_000:
        assert flickers == pytest.approx(round(flickers), abs=0.001)


@pytest.fixture
def device(monkeypatch):
    device = create_autospec(cv2.VideoCapture, instance=True)
    device.retrieve.return_value = True, np.zeros((6, 8, 3), np.uint8)
    monkeypatch.setattr(webcam.cv2, "VideoCapture", lambda number: device)
    return device


def test_a_webcam_that_is_unplugged_says_so(device):
    sensor = webcam.Webcam(2)
    assert sensor.read().image.shape == (6, 8, 3)
    device.grab.return_value = False
    with pytest.raises(CameraError, match="Webcam 2 was unplugged"):
        sensor.read()


@pytest.mark.parametrize(
    ("exists", "allowed", "state"),
    [(False, False, "missing"), (True, False, "broken"), (True, True, "busy")],
)
def test_a_webcam_that_will_not_open_says_why(device, monkeypatch, exists, allowed, state):
    device.isOpened.return_value = False
    monkeypatch.setattr(webcam.sys, "platform", "linux")
    monkeypatch.setattr(webcam.os, "access", lambda _, mode: allowed if mode else exists)
    with pytest.raises(CameraError) as caught:
        webcam.Webcam(0)
    assert caught.value.status.state == state
