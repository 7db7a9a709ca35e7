"""Playing cards that other people drew, from Debian's gnome-cards-data, to lay on our tables."""

import shutil
import subprocess
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from hardware.sim.card_canvas import WIDTH, Lettering, Printed
from hardware.sim.shop.decks import Deck

FOLDER = Path("/usr/share/aisleriot/cards")
NAMES = {
    "development": (
        "anglo",
        "anglo_poker",
        "bellot",
        "dondorf",
        "ornamental",
        "simplistic",
        "tango",
    ),
    "report": (
        "ancient_french",
        "anglo_modern_4_color",
        "atlasnye",
        "neoclassical",
        "plastic",
        "tango_nuevo",
        "tigullio",
    ),
}


def missing_decks():
    installed = {"gnome-cards-data": FOLDER.exists(), "librsvg2-bin": shutil.which("rsvg-convert")}
    return [package for package, there in installed.items() if not there]


@cache
def _sheet(name):
    """Thirteen ranks across, and the four suits down. The fifth row has the back."""
    command = ["rsvg-convert", "-w", str(13 * WIDTH), str(FOLDER / f"{name}.svgz")]
    png = subprocess.run(command, capture_output=True, check=True).stdout
    return cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)


def drawn_deck(name, rng):
    sheet = _sheet(name)
    height = len(sheet) // 5
    ace, *courts = "1VDR" if name == "ancient_french" else "AJQK"
    ranks, foot = [ace, *map(str, range(2, 11)), *courts], height / WIDTH

    def cut(column, row):
        return sheet[row * height :, column * WIDTH :][:height, :WIDTH].copy()

    def face(rank):
        head = Lettering(rank, "index", (0.03, 0.04, 0.2, 0.24))
        tail = Lettering(rank, "index", (0.8, foot - 0.24, 0.97, foot - 0.04), inverted=True)
        indices = (head,) if name == "tango_nuevo" else (head, tail)
        return Printed(cut(ranks.index(rank), rng.integers(4)), indices)

    return Deck(face, lambda: cut(2, 4), (*ranks, *[ace, *courts] * 5))
