"""The card reader's accuracy and speed, and the watcher's load and delay.

Run `python -m tests.bench.cards`. Tune with `--set development`; the default is for reporting.
"""

import argparse
import math
import os
import resource
import sys
import time
from collections import Counter, defaultdict
from itertools import count, cycle
from statistics import median

import cv2
import numpy as np
import pytesseract

from companion.config.profile_files import default_deck
from hardware.sim.card_canvas import pick
from hardware.sim.card_table import CardTable
from hardware.sim.fonts import font_paths
from hardware.sim.photo_surfaces import CLOTHS
from hardware.sim.shop.artwork import Artwork, missing_artwork
from hardware.sim.shop.layouts import APART, FANNED
from hardware.sim.shop.scenes import Setting, shop_scene
from tests.shared import SHARED
from tests.vision.card_marking import ANYTHING, mark_scene, real_photographs, shop_truth
from tests.vision.card_scenes import random_scene
from tests.vision.drawn_decks import NAMES, drawn_deck, missing_decks
from tests.vision.reprints import illuminated_deck, missing_initials, reprinted
from vision.cards import CardReader, quads
from vision.cards.watcher import CardWatcher

FIRST_SEED = {"development": 0, "report": 3_000_000}
FRAME = 1 / 15
REAL_TABLES = SHARED / "real-tables"


def scenes(name, size=None):
    fonts = font_paths(name)
    return (random_scene(seed, fonts, name == "report", size) for seed in count(FIRST_SEED[name]))


def plain_frames(name):
    """Decks with one central letter, among backs and clutter."""
    for scene in scenes(name):
        yield (
            ("cloth" if scene.table in CLOTHS else scene.table, scene.layout),
            scene.image,
            scene.cards,
        )


def shop_frames(name, fanned, source="shop"):
    """Invented "shop" decks, "illuminated" ones, or playing cards "drawn" by other people."""
    artwork = Artwork.installed(name, ())
    for seed in count(FIRST_SEED[name]):
        rng = np.random.default_rng([seed, fanned])
        style = pick(rng, ("corners", "corners", "suited") + ("flash", "large") * (not fanned))
        width = 1280 * np.exp(rng.triangular(*np.log([0.05, 0.14, 0.7])))
        cards = int(np.clip(rng.uniform(0.3, 1) * 1100 / width, 1 + 2 * fanned, 7))
        setting = Setting(
            style, pick(rng, FANNED if fanned else APART), cards, width, (1280, 960), True
        )
        deck = None
        if source == "drawn":
            deck = drawn_deck(style := pick(rng, NAMES[name]), rng)
        elif source == "illuminated":
            deck, style = illuminated_deck(name, artwork.fonts, rng), source
        scene = shop_scene(setting, artwork, rng, deck)
        size = "under 100 px" if width < 100 else "100 px or more"
        yield (style, size), scene.image, shop_truth(scene, fanned)


def real_frames(name, kind):
    for _, image, truth in real_photographs(REAL_TABLES, kind, held_out=name == "report"):
        yield (), image, truth


def reprinted_frames(name):
    """Each real photograph whose cards have outlines, over and over with a new deck."""
    tables = [frame for kind in ("set-cards", "lettered") for frame in real_frames(name, kind)]
    for seed, (_, image, laid) in enumerate(cycle(tables), FIRST_SEED[name]):
        rng = np.random.default_rng([seed, 2])
        yield (), *reprinted(image, laid, illuminated_deck(name, font_paths(name), rng), rng)


def accuracy(title, reader, frames, cards):
    total, groups = Counter(), defaultdict(Counter)
    for labels, image, truth in frames:
        read = reader.read(image)
        sure = Counter(card.letter for card in read if card.sure)
        extra = (
            0
            if any(ANYTHING in laid[:1] for laid in truth)
            else (sure - Counter(laid[0] for laid in truth)).total()
        )
        marks = mark_scene(truth, read) + Counter(frames=1, extra=extra)
        for tally in (total, *(groups[label] for label in labels)):
            tally.update(marks)
        if total["cards"] >= cards:
            break
    print(f"{title}: {summary(total)}")
    for group, tally in sorted(groups.items()):
        print(f"    {group}: {summary(tally)}")


def summary(marks):
    line = f"{marks['cards']} cards in {marks['frames']} frames, {marks['missed']} missed,"
    line += f" {marks['invented']} invented, {marks['sure but wrong']} sure but wrong"
    line += f" ({marks['extra']} of them letters that are not on the table)"
    if letters := marks["letters"]:
        line += f"; of {letters} letters {100 * marks['right'] / letters:.2f}% right,"
        line += f" {100 * marks['sure'] / letters:.2f}% with no question"
        line += f" ({marks['wilds asked about']} of the questions are wilds)"
    return line


def cpu_seconds():
    """This process's and Tesseract's."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def speed(reader, name, frames):
    times = []
    for _, scene in zip(range(frames), scenes(name, (1280, 960)), strict=False):
        reader.read(scene.image)
        start = cpu_seconds()
        reader.read(scene.image)
        ours = cpu_seconds() - start
        faces = [quads.rectify(scene.image, corners, (126, 176)) for _, corners in scene.cards]
        start = cpu_seconds()
        for face in faces:
            pytesseract.image_to_string(face, config="--psm 10")
        times.append((len(faces), ours, cpu_seconds() - start))
    for label, rows in (("all", times), ("three-card", [row for row in times if row[0] == 3])):
        if rows:
            cards, ours, theirs = (sum(column) / len(rows) for column in zip(*rows, strict=True))
            print(
                f"{len(rows)} 1280x960 frames, {label} ({cards:.1f} cards each):"
                f" {ours * 1e3:.1f} ms;"
                f" Tesseract {theirs * 1e3:.0f} ms; {theirs / ours:.1f} times as fast"
                "  target 20 for three cards, aim 30"
            )


def watching(reader, deals):
    table = CardTable(default_deck(), 1, (1280, 960), speed=math.inf)
    watcher, now, delays = CardWatcher(reader), 0.0, []

    def until_reported():
        """Frames up to the report, and then its own work."""
        nonlocal now
        rest = now
        while now < rest + 5:
            now += FRAME
            image, start = table.frame(now), time.process_time()
            if watcher.see(image, now):
                return now - rest + time.process_time() - start
        return math.inf

    until_reported()
    letters = default_deck().letters()
    for deal in range(deals):
        if deal:
            table.clear()
            until_reported()
        for spot in range(3):
            table.lay(letters[(deal * 3 + spot) * 7 % len(letters)], spot)
        delays.append(until_reported() * 1e3)
    print(
        f"cards at rest to report, {deals} deals: median {median(delays):.0f} ms,"
        f" worst {max(delays):.0f} ms  target 300 with drawing"
    )
    seconds, busy = 30, 0.0
    for _ in range(round(seconds / FRAME)):
        now += FRAME
        image, start = table.frame(now), time.process_time()
        watcher.see(image, now)
        busy += time.process_time() - start
    print(f"a still table at 15 frames a second: {100 * busy / seconds:.1f}% of a core  target 5")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=FIRST_SEED, default="report")
    parser.add_argument("--cards", type=int, default=8000, help="how many plain ones to read")
    parser.add_argument("--shop", type=int, default=3000, help="how many of each layout")
    parser.add_argument("--frames", type=int, default=60, help="how many to time")
    options = parser.parse_args()
    name = options.set
    if missing := missing_artwork(name) + missing_decks() + missing_initials():
        sys.exit(f"Install the fonts and pictures first: apt-get install {' '.join(missing)}")
    cv2.setNumThreads(1)
    reader, fan_reader = CardReader(), CardReader(fanned=True)
    if REAL_TABLES.exists():
        for kind in ("playing-cards", "set-cards", "lettered", "loose-tiles"):
            accuracy(kind, reader, real_frames(name, kind), math.inf)
        accuracy("playing-cards, fanned", fan_reader, real_frames(name, "playing-cards"), math.inf)
        if options.shop:
            accuracy("real cards, reprinted", reader, reprinted_frames(name), options.shop)
    else:
        print(f"Skipping the real photographs: there is no {REAL_TABLES}")
    if options.shop:
        for source, share in (("shop", 1), ("illuminated", 1), ("drawn", 0.5)):
            for lying, each in (("apart", reader), ("fanned", fan_reader)):
                frames = shop_frames(name, each.fanned, source)
                accuracy(f"{source} decks, {lying}", each, frames, share * options.shop)
    if options.cards:
        accuracy("plain decks", reader, plain_frames(name), options.cards)
    if options.frames:
        os.environ["OMP_THREAD_LIMIT"] = "1"
        speed(reader, name, options.frames)
        watching(reader, options.frames)


if __name__ == "__main__":
    main()
