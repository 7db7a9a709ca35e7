"""The card reader on the kinds of deck that shops sell, and on cards that overlap."""

import unicodedata
import weakref
from collections import Counter
from pathlib import Path
from string import ascii_uppercase

import cv2
import numpy as np
import pytest

from companion.config.profile_files import default_deck
from hardware.kit.pixels import card_pixels
from hardware.sim import photo
from hardware.sim.card_canvas import Canvas, pick
from hardware.sim.fonts import font_paths
from hardware.sim.shop import patterns
from hardware.sim.shop.artwork import Artwork, missing_artwork
from hardware.sim.shop.layouts import APART
from hardware.sim.shop.scenes import Setting, shop_scene
from tests.cli import run_json
from tests.vision.card_marking import mark_scene, shop_truth
from tests.vision.reprints import illuminated_deck, missing_initials
from tests.vision.shop_cards import FONT, corner_card, lay, photograph, spell
from vision.cards import CardReader, Face
from vision.cards.quads import Pyramid
from vision.cards.watcher import CardWatcher
from vision.templates import TemplateStore


@pytest.fixture(scope="module")
def reader():
    return CardReader()


@pytest.fixture(scope="module")
def fan_reader():
    return CardReader(fanned=True)


def marks_for(reader, style, layouts):
    marks, artwork = Counter(), Artwork([FONT])
    for seed in range(16):
        setting = Setting(style, layouts[seed % len(layouts)], 4, 190, (960, 720), tidy=True)
        scene = shop_scene(setting, artwork, np.random.default_rng([77, seed]))
        read = reader.read(scene.image)
        marks.update(mark_scene(shop_truth(scene, reader.fanned), read))
        sure = Counter(card.letter for card in read if card.sure)
        marks["not there"] += (sure - Counter(card.name for card in scene.cards)).total()
    assert marks["letters"] > 25
    return marks


@pytest.mark.parametrize("style", ["corners", "suited", "flash", "large"])
def test_decks_lying_apart(reader, style):
    marks = marks_for(reader, style, ("row", "touching", "scattered"))
    assert marks["right"] >= 0.9 * marks["letters"]
    assert marks["sure but wrong"] == 0


@pytest.mark.parametrize("style", ["corners", "suited"])
def test_fans_and_overlapping_rows(fan_reader, style):
    marks = marks_for(fan_reader, style, ("fan", "overlapping"))
    assert marks["right"] >= 0.85 * marks["letters"]
    assert marks["not there"] == 0


def test_only_the_fanned_reading_counts_overlapped_cards(tmp_path):
    path = tmp_path / "fan.png"
    cv2.imwrite(str(path), photograph(lay(list(map(corner_card, "HOPE")), width=220, pitch=0.35)))
    for flags, letters in (((), "E"), (("--fanned",), "HOPE")):
        (read,) = run_json("read", "cards", path, *flags)
        assert [(c["letter"], c["sure"]) for c in read["cards"]] == [(x, True) for x in letters]


def test_overlapped_cards_keep_their_times_as_a_word_grows(fan_reader):
    watcher, table, times, now = CardWatcher(fan_reader), lay([]), [], 0
    for count, letter in enumerate("BELLS"):
        card = [corner_card(letter)]
        table = lay(card, degrees=((-1) ** count * 2,), width=200, on=table, x=250 + 85 * count)
        reports = [watcher.see(photograph(table), now := now + 0.1) for _ in range(5)]
        (layout,) = filter(None, reports)
        assert [(c.letter, c.sure) for c in layout.cards] == [
            (x, True) for x in "BELLS"[: count + 1]
        ]
        assert [card.since for card in layout.cards[:-1]] == times
        times = [card.since for card in layout.cards]


@pytest.mark.parametrize("pair", ["TH", "QU", "Qu", "IN", "ER", "CL"])
def test_a_card_with_two_letters_is_one_question(reader, pair):
    cards = reader.read(photograph(lay(list(map(corner_card, ("A", pair, "E"))), width=200)))
    assert [card.sure for card in cards] == [True, False, True]


@pytest.mark.parametrize("word", ["bold", "quip", "lane"])
def test_small_letters_are_told_from_their_turned_twins(reader, word):
    image = lay(list(map(corner_card, word)), degrees=(0, 180, 3, 177), width=165, pitch=1.3)
    # In this typeface an l is all but a 1, so it may be a question.
    assert spell(reader, image).replace("l", "L") == word.upper()


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("degrees", [0, 180])
def test_our_own_deck_is_always_sure(reader, degrees, mirrored):
    for start in range(0, 27, 3):
        deal = (ascii_uppercase + "?")[start : start + 3]
        image = lay([card_pixels(default_deck(), x, 4) for x in deal], degrees=(degrees,) * 3)
        step = -1 if mirrored else 1
        assert spell(reader, image[:, ::step].copy()) == deal[::step]


@pytest.mark.parametrize("letter", "BDJPQSZ")
def test_a_lone_mirrored_card_is_never_another_letter(reader, letter):
    said = spell(reader, lay([corner_card(letter)], width=220)[:, ::-1].copy())
    assert said == letter or (len(said) == 1 and said.islower())


def test_a_correction_does_not_spread_to_cards_that_share_the_picture(reader):
    image, looks = (
        lay([corner_card(x, capital=0.09, seed=0) for x in "EBK"], width=220),
        TemplateStore(),
    )
    for _ in range(2):
        looks.learn(reader.read(photograph(image))[0].face.small, "E")
    assert spell(CardReader(looks), image) == "EBK"


def test_a_blackletter_deck_is_asked_about_rather_than_misread(reader):
    font = Path("/usr/share/fonts/truetype/noto/NotoSansMath-Regular.ttf")
    if not font.exists():
        pytest.skip("needs the Fraktur capitals of fonts-noto-core")

    def card(letter):
        canvas = Canvas(1.4, 0.06, (240, 236, 226), font)
        glyph = unicodedata.lookup(f"MATHEMATICAL BOLD FRAKTUR CAPITAL {letter}")
        canvas.text(glyph, (0.5, 0.7), 0.45, (25, 25, 30))
        for inverted, at in enumerate([(0.15, 0.16), (0.85, 1.24)]):
            canvas.text(glyph, at, 0.15, (25, 25, 30), bool(inverted))
        return canvas.printed().pixels

    for row in ("ABCDE", "FGHIJ", "KLMNO", "PQRST", "UVWXY"):
        read = spell(reader, lay(list(map(card, row)), pitch=1.2))
        assert len(read) == len(row)
        assert all(
            got == letter or not got.isupper() for got, letter in zip(read, row, strict=True)
        )


def test_a_star_or_a_word_alone_on_a_card_is_a_wild(reader):
    cards = [Canvas(1.4, 0.06, (240, 236, 226), FONT) for _ in range(3)]
    cards[0].star((0.5, 0.7), 0.3, (25, 25, 30), 5)
    for canvas, word in zip(cards[1:], ("WILD", "JOKER"), strict=True):
        canvas.text(word, (0.5, 0.7), 0.2, (25, 25, 30), widest=0.75)
    # With nothing else on the card, a longer word may be the title on a back.
    assert spell(reader, lay([canvas.printed().pixels for canvas in cards])) in ("???", "??_")


@pytest.mark.parametrize("fill", [0.7, 0.85, 1])
@pytest.mark.parametrize("name", ["A", "E", "TH"])
def test_a_card_that_fills_the_picture_is_one_card(reader, name, fill):
    size = round(500 / fill), round(700 / fill)
    image = np.full((size[1], size[0], 3), 255, np.uint8)
    photo.paste(image, corner_card(name), photo.corners_at(np.divide(size, 2), (500, 700), 0), 0.2)
    (card,) = reader.read(image)
    assert (card.letter, card.sure) == (name, True) if len(name) == 1 else not card.sure


@pytest.mark.parametrize("word", ["QUIET", "BELLS", "MAMMA", "WRONG"])
@pytest.mark.parametrize("pitch", [0.3, 0.6])
def test_each_card_of_an_overlapping_row_counts_once(fan_reader, word, pitch):
    image = lay(list(map(corner_card, word)), width=200, pitch=pitch)
    assert spell(fan_reader, image).upper() == word


def test_the_decks_other_cards_say_which_end_a_small_letter_is_at(reader):
    def card(letter):
        canvas = Canvas(1.4, 0.06, (240, 236, 226), FONT)
        canvas.picture(patterns.sign("diamond", (200, 60, 40)), (0.25, 0.15, 0.75, 0.75))
        canvas.text(letter, (0.5, 1.1), 0.25, (25, 25, 30))
        return canvas.printed().pixels

    assert spell(reader, lay(list(map(card, "thank")), degrees=(0, 180) * 3, pitch=1.2)) == "THANK"


def test_cards_read_earlier_inform_the_reading_of_a_new_one(reader):
    table = photograph(lay(list(map(corner_card, "dark")), width=165, pitch=1.3))
    first, *rest = reader.read(table)
    assert all(card.sure for card in rest)
    (again,) = (card for card in reader.read(table, kept=rest) if card not in rest)
    (alone,) = reader.read(table, window=first.corners)
    gaps = [np.abs(card.verdict.chances - first.verdict.chances).max() for card in (again, alone)]
    assert gaps[0] < gaps[1] / 2


def test_a_large_lettered_cover_does_not_hide_small_cards(reader):
    table = lay([corner_card("B")], width=330, x=220)
    table = lay(list(map(corner_card, "KEY")), width=110, pitch=1.2, on=table, x=700)
    assert spell(reader, table).upper().endswith("KEY")


def test_a_card_that_is_kept_does_not_keep_the_picture(reader):
    image = photograph(lay([corner_card("K")]))
    (card,), picture = reader.read(image), weakref.ref(image)
    whole = Face(Pyramid(image), card.corners).small
    del image
    assert picture() is None
    assert np.abs(card.face.small.astype(int) - whole).mean() < 0.1


def test_a_frame_printed_on_a_card_does_not_pass_for_the_card(reader):
    if missing := missing_artwork("development") + missing_initials():
        pytest.skip(f"needs {' '.join(missing)}")
    rng = np.random.default_rng([6, 60])
    width = np.exp(rng.uniform(np.log(130), np.log(600)))
    setting = Setting(
        "corners", pick(rng, APART), int(rng.integers(1, 4)), width, (1280, 960), True
    )
    deck = illuminated_deck("development", font_paths("development"), rng)
    scene = shop_scene(setting, Artwork.installed("development", ()), rng, deck)
    marks = mark_scene(shop_truth(scene, False), reader.read(scene.image))
    assert (marks["cards"], marks["missed"], marks["invented"]) == (3, 0, 0)


def test_only_the_window_is_read_once_the_decks_size_is_known(reader):
    table = photograph(lay(list(map(corner_card, "DARK")), width=165, pitch=1.3))
    first, *kept, _ = reader.read(table)
    assert [card.letter for card in reader.read(table, first.corners, kept)] == list("DAR")
