import numpy as np
import pytest

from hardware.sim.photo import Light, Noise
from hardware.sim.photo_surfaces import surface
from vision.settle import Motion, StillGate

MOVING, SETTLED, UNCHANGED = Motion.MOVING, Motion.SETTLED, Motion.UNCHANGED
ONE_STILL_VIEW = [MOVING, MOVING, SETTLED] + [UNCHANGED] * 9


def table(size=(960, 720)):
    return surface("gingham", size, np.random.default_rng(0))


def watch(frames, gate=None):
    gate = gate or StillGate()
    return [gate.see(frame, index / 15) for index, frame in enumerate(frames)]


@pytest.mark.parametrize("size", [(640, 480), (960, 720), (1280, 960)])
@pytest.mark.parametrize("sigma", [0, 3, 5, 12])
def test_a_noisy_still_view_settles_once(size, sigma):
    image, noise = table(size), Noise(size, sigma, np.random.default_rng(1))
    assert watch(noise.add(image) for _ in range(12)) == ONE_STILL_VIEW


def test_a_flickering_lamp_is_not_movement():
    image = table()
    frames = (Light(banding=0.1, band_phase=0.37 * step).apply(image) for step in range(12))
    assert watch(frames) == ONE_STILL_VIEW


def test_a_fingertip_is_movement_unless_it_is_in_the_margin():
    image = table()
    frames = [image.copy() for _ in range(12)]
    for step, frame in enumerate(frames):
        frame[5:35, 40 * step : 40 * step + 30] = 0
    assert watch(frames) == [MOVING] * 12
    assert watch(frames, StillGate(margin=0.06)) == ONE_STILL_VIEW


def test_a_slow_creep_adds_up():
    image = table()
    frames = [image.copy() for _ in range(30)]
    for step, frame in enumerate(frames):
        frame[300:400, 300:400] = 20 + 2 * step
    assert watch(frames).count(SETTLED) > 1
