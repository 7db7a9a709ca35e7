"""Teaches invented decks and tile sets from rendered frames, then reads them back."""

import argparse
import sys
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from types import SimpleNamespace

import cv2
import numpy as np

from companion.config.profile_files import default_tiles, load_deck, load_tiles
from companion.core.profiles import CardKind
from hardware.sim.fonts import font_paths, missing_packages
from hardware.sim.loose_tiles import loose_photo
from hardware.sim.photo_surfaces import surface
from hardware.sim.shop.artwork import Artwork, missing_artwork
from tests.shared import SHARED
from tests.vision.board.styles import Style, random_materials
from tests.vision.card_marking import Laid, paired, real_photographs
from tests.vision.drawn_decks import NAMES, drawn_deck, missing_decks
from tests.vision.spreads import SIZE, Owner, spread, whole_deck, whole_shop_deck
from vision.cards import CardReader
from vision.letters.reader import LetterReader
from vision.teach.pieces import card_piece
from vision.teach.point_values import PointValue, read_values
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
    points, copies = ({k: getattr(v, of) for k, v in cards.items()} for of in ("points", "copies"))
    owner = Owner(TeachingSession(letters, "cards"), points, copies)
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


def real_numbers(reader, font_set):
    """The nines and tens of real playing cards, which teaching would take for their values."""
    folder, numbers = SHARED / "real-tables", {}
    if not folder.exists():
        print(f"Skipping the real photographs: there is no {folder}")
        return
    for _, image, laid in real_photographs(folder, "playing-cards", font_set == "report"):
        for card, read in paired(laid, reader.read(image)):
            if card and card.number and read:
                numbers[card_piece(read)] = card.number
    report_numbers("numbers on real playing cards", [numbers])


def drawn_numbers(reader, font_set):
    """The numbers from 2 to 10 in decks that other people drew, shown as for teaching."""
    decks = []
    for seed, name in enumerate(NAMES[font_set]):
        rng, numbers = np.random.default_rng([seed, 2]), {}
        deck, ranks = drawn_deck(name, rng), [str(rank) for rank in range(2, 11)]
        rows, columns, _ = deck.back().shape
        design = SimpleNamespace(aspect=rows / columns, face=lambda k, _, d=deck: d.face(k).pixels)
        for _ in range(3):
            cards = dict.fromkeys(ranks, CardKind(1, 0))
            frame = spread(design, cards, ranks, surface("felt", SIZE, rng), rng)
            laid = [Laid(*card) for card in frame.cards]
            for card, read in paired(laid, reader.read(frame.image)):
                if card and read:
                    numbers[card_piece(read)] = int(card.letter)
        decks.append(numbers)
    report_numbers("numbers on drawn playing cards", decks)


def report_numbers(name, decks):
    """Each card is judged by itself, with no help from its copies."""
    marks = Counter()
    for numbers in decks:
        readings = next(iter(read_values(list(numbers), list(numbers))), None)
        for card, truth in numbers.items():
            number = readings and PointValue.of([readings[card]]).number
            marks["a question" if number is None else "right" if number == truth else "wrong"] += 1
    print(f"{name}: of {marks.total()},", ", ".join(f"{n} {k}" for k, n in marks.most_common()))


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
    if missing := missing_artwork(font_set) + missing_packages(decorative) + missing_decks():
        sys.exit(f"This needs the Debian packages {' '.join(missing)}")
    cv2.setNumThreads(1)
    reader, letters = CardReader(), LetterReader()
    real_numbers(reader, font_set)
    drawn_numbers(reader, font_set)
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
