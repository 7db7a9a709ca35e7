"""The quick checks. scripts/check_install and scripts/check_boot run the installer for real."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SYSTEMD = Path(__file__).parents[2] / "systemd"


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
@pytest.mark.parametrize("name", ["table-companion.service", "table-companion-usb@.service"])
def test_systemd_accepts_the_units_and_would_notice_a_slip(tmp_path, name):
    def verify(text):
        (tmp_path / name).write_text(text)
        command = ["systemd-analyze", "verify", "--recursive-errors=no", tmp_path / name]
        return subprocess.run(command, capture_output=True, text=True)

    for program in "companion", "usb-stick":
        (tmp_path / program).touch(0o755)
    unit = (SYSTEMD / name).read_text().replace("/opt/table-companion/current/bin", str(tmp_path))
    done = verify(unit)
    assert done.returncode == 0, done.stderr
    assert "Tpye" in verify(unit.replace("Type=", "Tpye=")).stderr


def test_field_report_7_the_installer_pins_numpy_to_the_systems(tmp_path):
    (tmp_path / "numpy.py").write_text('__version__ = "1.24.2"')
    done = subprocess.run(
        [sys.executable, SYSTEMD / "constraints.py", SYSTEMD.parent / "uv.lock"],
        env={"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    )
    lines = done.stdout.split()
    assert [line for line in lines if line.startswith("numpy")] == ["numpy==1.24.2"]
    assert any(line.startswith("opencv-python==4.11.") for line in lines)
    assert not any(line.startswith("table-companion") for line in lines)
