"""The environment in which a child process finds a Pi 5 with a simulated GPIO chip."""

import os
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest

needs_lgpio = pytest.mark.skipif(
    not (find_spec("lgpio") and shutil.which("cc")), reason="needs lgpio and a C compiler"
)


def simulated_pi(folder):
    source = Path(__file__).with_name("standins") / "gpiochip.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", folder / "gpiochip.so", source], check=True)
    (folder / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    (folder / "system").mkdir()
    (folder / "system" / "linux,revision").write_bytes((0xC04170).to_bytes(4, "big"))
    inherited = {name: value for name, value in os.environ.items() if name != "COMPANION_HOME"}
    return inherited | {
        "LD_PRELOAD": str(folder / "gpiochip.so"),
        "SIM_BOARD": str(folder),
        "SIM_CHIPS": "0:pinctrl-rp1",
    }
