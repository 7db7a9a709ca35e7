"""Which machine this is, and how the buzzers are wired to it."""

from dataclasses import dataclass
from pathlib import Path

_MODEL = Path("/proc/device-tree/model")


def pi_model() -> str | None:
    """Such as "Raspberry Pi 5 Model B Rev 1.0", or None on any other computer."""
    try:
        model = _MODEL.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def on_a_pi() -> bool:
    return pi_model() is not None


@dataclass(frozen=True)
class PinMap:
    """BCM numbers. The defaults leave the EEPROM, I2C, SPI0 and UART pins free."""

    buttons: tuple[int, ...] = (4, 5, 6, 17, 22, 23, 24, 27)
    leds: tuple[int, ...] = (13, 16, 18, 19, 20, 21, 25, 26)
    piezo: int | None = 12
