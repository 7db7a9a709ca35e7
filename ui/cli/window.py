"""The options shared by the commands that open a window."""

import re

import click

from companion.errors import InputError

_SMALLEST, _LARGEST = 300, 4096

size_option = click.option("--size", metavar="WxH", help="The window's size, such as 800x480.")


def window_size(size: str | None) -> tuple[int, int] | None:
    if size is None or size == "auto":
        return None
    found = re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", size)
    if not found or not all(_SMALLEST <= int(side) <= _LARGEST for side in found.groups()):
        raise InputError(
            f"--size {size}: give a width and height such as 800x480, "
            f"each from {_SMALLEST} to {_LARGEST}"
        )
    return int(found[1]), int(found[2])
