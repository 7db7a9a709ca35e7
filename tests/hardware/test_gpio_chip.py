"""Field report 3, the service's environment differs: real gpiozero and lgpio, simulated chip."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hardware.simulated_chip import needs_lgpio, simulated_pi

pytestmark = needs_lgpio


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    pi = simulated_pi(tmp_path_factory.mktemp("pi"))
    read_only = tmp_path_factory.mktemp("read-only")
    read_only.chmod(0o555)

    def run(**environment):
        script = Path(__file__).with_name("standins") / "service_on_chip.py"
        done = subprocess.run(
            [sys.executable, "-P", script],
            env=pi | environment,
            cwd=read_only,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.mark.parametrize(
    "chips",
    [
        "0:pinctrl-bcm2711,1:raspberrypi-exp-gpio",
        "0:gpio-brcmstb@107d508500,4:pinctrl-rp1",
        "0:forbidden,4:gpio-brcmstb@107d517c00,15:pinctrl-rp1",
    ],
)
def test_field_report_3_the_header_is_found_by_label_from_a_read_only_folder(service, chips):
    assert service(SIM_CHIPS=chips) == {
        "on_a_pi": True,
        "stayed_put": True,
        "race_ms": {str(button): 7 - button for button in range(8)},
        "alive": True,
        "lit": [2],
        "sounded": True,
        "piezo_rests_low": True,
        "still_claimed": [],
        "reopened": True,
        "death_noticed": True,
        "faults": [],
    }


@pytest.mark.parametrize(
    ("chips", "words"),
    [
        ("", "No GPIO chip"),
        ("0:gpio-brcmstb", "found only gpio-brcmstb"),
        ("0:forbidden", "adduser $USER gpio"),
    ],
)
def test_field_report_3_a_missing_header_is_explained_and_never_simulated(service, chips, words):
    result = service(SIM_CHIPS=chips, GPIOZERO_PIN_FACTORY="mock")
    assert "race_ms" not in result
    assert [words in fault for fault in result["faults"]] == [True]


def test_a_pin_held_by_a_driver_costs_only_its_own_button(service):
    result = service(SIM_BUSY="4")
    assert sorted(result["race_ms"]) == list("1234567")
    assert len(result["faults"]) == 1
    assert result["faults"][0].startswith("Button 1 (GPIO4) cannot be used: GPIO busy.")
