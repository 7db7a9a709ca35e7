"""Teaches invented decks and tile sets from rendered frames, then reads them back."""

import argparse
import sys
import tempfile
from functools import cache
from pathlib import Path
from string import ascii_uppercase

import cv2
import numpy as np

from companion.config.profile_files import default_tiles, load_deck, load_tiles
from hardware.sim.fonts import font_paths, missing_packages
from hardware.sim.loose_tiles import loose_photo
from hardware.sim.photo_surfaces import surface
from hardware.sim.shop.artwork import Artwork, missing_artwork
from tests.vision.board.styles import Style, random_materials
from tests.vision.spreads import SIZE, Owner, spread, whole_deck, whole_shop_deck
from vision.cards import CardReader
from vision.letters.reader import LetterReader
from vision.teach.session import TeachingSession
from vision.templates import TemplateStore, templates_file

artwork = cache(Artwork.installed)


def read_back(letters, looks, design, cards, seed):
    """How many of 24 cards, on another table in another light, are sure and right, or wrong."""
    rng = np.random.default_rng([seed, 1])
    table, reader = surface("wood", SIZE, rng), CardReader(looks)
    right = wrong = 0
    for half in rng.permutation(list(ascii_uppercase))[:24].reshape(2, 12):
        frame = spread(design, cards, list(half), table, rng)
        for card in reader.read(frame.image):
            centre = card.corners.mean(axis=0)
            truth = min(frame.cards, key=lambda laid: np.linalg.norm(laid[1].mean(0) - centre))[0]
            right += card.sure and card.letter == truth
            wrong += card.sure and card.letter != truth
    return np.array([right, wrong])


def teach_deck(letters, seed, font_set, folder):
    deck = whole_deck(seed, font_paths(font_set), font_set != "development")
    return teach(letters, seed, *deck, folder)


def teach_shop_deck(letters, seed, font_set, folder):
    deck = whole_shop_deck(seed, artwork(font_set), font_set != "development")
    return teach(letters, seed, *deck, folder)


def teach(letters, seed, design, cards, frames, folder):
    owner = Owner(TeachingSession(letters, "cards"), {k: v.points for k, v in cards.items()})
    owner.show_cards(frames)
    owner.answer_all()
    taught = load_deck(owner.session.finish(folder, "deck")).cards
    errors = sorted(k for k in {*cards, *taught} if cards.get(k) != taught.get(k))
    print(
        f"deck {seed:2} {owner.session.count} of 73 found, "
        f"{len(owner.asked):2} questions, {'wrong: ' + ' '.join(errors) if errors else 'right'}",
        flush=True,
    )
    looks = TemplateStore.load(templates_file(folder, "deck"))
    readings = [read_back(letters, known, design, cards, seed) for known in (None, looks)]
    return not errors, len(owner.asked), *np.concatenate(readings)


def teach_tiles(letters, seed, font_set, folder):
    rng = np.random.default_rng([seed, font_set == "development"])
    art = Style.random(rng, random_materials(rng), font_paths(font_set)).art(rng)
    profile = default_tiles()
    tiles = [(letter, colour) for letter in profile.letters() for colour in ("light", "dark")]
    owner = Owner(TeachingSession(letters, "tiles"), copies=profile.tiles)
    for batch in np.array_split(rng.permutation(len(tiles)), 3):
        image, centres = loose_photo(art, [tiles[i] for i in batch], rng)
        owner.show(image, [(tiles[i][0], at) for i, at in zip(batch, centres, strict=True)])
    owner.answer_all()
    right = load_tiles(owner.session.finish(folder, "tiles")).tiles == profile.tiles
    print(
        f"tile set {seed:2} {owner.session.count} of {len(tiles)} found, "
        f"{len(owner.asked):2} questions, {'right' if right else 'wrong'}",
        flush=True,
    )
    return right, len(owner.asked)


def summarise(name, results):
    right, asked, *readings = np.array(results, int).T
    print(
        f"{name}: {right.sum()} of {len(right)} exactly right, {(right & (asked <= 5)).sum()} of "
        f"them within five questions; median {np.median(asked):g} questions, most {asked.max()}"
    )
    for when, sure, wrong in zip(
        ("untaught", "taught"), readings[::2], readings[1::2], strict=False
    ):
        print(f"  {when}: {sure.sum()} of {24 * len(right)} sure and right, {wrong.sum()} wrong")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decks", type=int, default=12)
    parser.add_argument("--shop", type=int, default=12, help="decks with corner letters")
    parser.add_argument("--decorative", type=int, default=6, help="decks in decorative faces")
    parser.add_argument("--tile-sets", type=int, default=4)
    parser.add_argument(
        "--development", action="store_true", help="the fonts and styles for tuning"
    )
    options = parser.parse_args()
    font_set = "development" if options.development else "report"
    decorative = "decorative" if options.development else "fancy"
    if missing := missing_artwork(font_set) + missing_packages(decorative):
        sys.exit(f"This needs the Debian packages {' '.join(missing)}")
    cv2.setNumThreads(1)
    letters = LetterReader()
    runs = {
        "decks (target: right, within five questions)": (teach_deck, font_set, options.decks),
        "corner decks (the same target)": (teach_shop_deck, font_set, options.shop),
        "decorative decks": (teach_deck, decorative, options.decorative),
        "tile sets": (teach_tiles, font_set, options.tile_sets),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, (lesson, fonts, count) in runs.items():
            if count:
                summarise(name, [lesson(letters, n, fonts, Path(folder)) for n in range(count)])


if __name__ == "__main__":
    main()
