import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="kmsdrm is Linux's")
@pytest.mark.parametrize(
    ("rotation", "start"), [(0, [200, 360]), (90, [600, 360]), (180, [600, 120]), (270, [200, 120])]
)
def test_a_bare_finger_is_one_touch_in_the_right_place(rotation, start):
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("finger_probe.py"), str(rotation)],
        env=os.environ | {"SDL_VIDEODRIVER": "offscreen"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    tap = [["down", 400, 240], ["up", 400, 240]]
    assert seen["swipe"] == [["down", *start], ["up", 400, 240]]
    assert seen["two"] == tap
    _, (kind, x, y), *rest = seen["lost"]
    assert kind == "up" and (x in (0, 800) or y in (0, 480)) and rest == tap
