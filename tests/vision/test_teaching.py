import json
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytesseract
import pytest

import companion
from companion.config.profile_files import (
    default_deck,
    default_tiles,
    load_deck,
    load_tiles,
    save_deck,
)
from companion.config.settings_file import load_settings
from companion.core.profiles import CardKind, DeckProfile
from companion.errors import InputError
from hardware.sim.board_scene import BoardArt
from hardware.sim.card_canvas import Canvas
from hardware.sim.card_designs import Design
from hardware.sim.loose_tiles import loose_photo
from hardware.sim.photo_surfaces import surface
from hardware.sim.shop import patterns
from tests.cli import run
from tests.shared import shared
from tests.vision.board.boards import other_art
from tests.vision.board.styles import Material
from tests.vision.card_marking import real_photographs
from tests.vision.shop_cards import corner_card
from tests.vision.spreads import SIZE, Owner, spread
from ui.practice.samples import PracticeSpreads
from vision.cards import CardReader
from vision.letters.reader import LetterReader
from vision.teach.session import TeachingSession
from vision.templates import TemplateStore, templates_file

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")

FONT = Path(companion.__file__).parent / "data/fonts/RobotoSlab-Bold.otf"
KINDS = {"A": (3, 1), "E": (2, 1), "H": (1, 4), "K": (1, 6), "N": (2, 9), "R": (1, 10), "?": (1, 0)}
CARDS = {letter: CardKind(*kind) for letter, kind in KINDS.items()}
POINTS = {letter: kind.points for letter, kind in CARDS.items()}
VALUES = dict(zip("ABEGKQRT", (2, 8, 3, 7, 12, 15, 5, 4), strict=True))
DESIGN = Design(
    FONT, 1.4, (((240, 238, 230), (20, 30, 90)),), (150, 30, 30), 0.06, 0.45, 0, False,
    border="none", ornament="none", corners="two", points="corner", wild="WILD", back="lattice",
    back_colour=(140, 20, 30),
)  # fmt: skip


class Pictorial(Design):
    """A deck whose K is drawn as a sign that no classifier would call a K."""

    def face(self, letter, points=1):
        return super().face("&" if letter == "K" else letter, points)


class Deceptive(Design):
    """Its A is a sign, and its K is what any classifier would call an A."""

    def face(self, letter, points=1):
        return super().face({"A": "&", "K": "A"}.get(letter, letter), points)


@cache
def frames(design=DESIGN, seed=1):
    rng = np.random.default_rng(seed)
    table = surface("felt", SIZE, rng)
    batches = ("AENHR?", [*"AAEKN", None])
    return [spread(design, CARDS, list(batch), table, rng, 3) for batch in batches]


def shown(design=DESIGN, **options):
    owner = Owner(TeachingSession(LetterReader(), "cards", **options), POINTS)
    owner.show_cards(frames(design))
    return owner


@needs_tesseract
@pytest.mark.parametrize("points", ["corner", "badge", "both"])
def test_composition_and_values_are_learnt_in_one_call(tmp_path, monkeypatch, points):
    calls, real = [], pytesseract.run_and_get_output
    monkeypatch.setattr(
        pytesseract, "run_and_get_output", lambda *a, **k: calls.append(a) or real(*a, **k)
    )
    owner = shown(replace(DESIGN, points=points))
    owner.answer_all()
    assert load_deck(owner.session.finish(tmp_path, "Ours")) == DeckProfile("Ours", CARDS)
    assert len(owner.asked) <= 2 and len(calls) == 1 and owner.session.notice is None


@needs_tesseract
def test_our_own_deck_whose_values_are_small_and_printed_three_times(tmp_path):
    deck = default_deck()
    owner = Owner(TeachingSession(LetterReader(), "cards"), {k: deck.points(k) for k in deck.cards})
    spreads = PracticeSpreads(deck)
    while not spreads.finished:
        owner.session.add(spreads.frame(0))
        spreads.turn(1)
    owner.answer_all()
    assert load_deck(owner.session.finish(tmp_path, "ours")).cards == deck.cards
    assert len(owner.asked) <= 5


@needs_tesseract
def test_corner_letters_round_an_ornate_middle_need_few_questions(tmp_path):
    points = {letter: 2 + ord(letter) % 7 for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"}
    cards = {letter: CardKind(1 + (letter in "AEOT"), value) for letter, value in points.items()}
    design = SimpleNamespace(aspect=1.4, face=corner_card)
    rng, letters = np.random.default_rng(4), [*points, *"AEOT"]
    owner = Owner(TeachingSession(LetterReader(), "cards"), points)
    table = surface("wood", SIZE, rng)
    owner.show_cards([spread(design, cards, letters[n::4], table, rng) for n in range(4)])
    owner.answer_all()
    assert load_deck(owner.session.finish(tmp_path, "shop")).cards == cards
    assert len(owner.asked) <= 5


def test_a_letter_that_was_never_seen_is_asked_about(tmp_path):
    points = {letter: 2 + ord(letter) % 7 for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY"}
    cards = {letter: CardKind(1, value) for letter, value in points.items()}
    design, rng = SimpleNamespace(aspect=1.4, face=corner_card), np.random.default_rng(4)
    owner = Owner(TeachingSession(LetterReader(), "cards"), points, {"K": 1, "Z": 0})
    table, letters = surface("wood", SIZE, rng), [letter for letter in points if letter != "K"]
    owner.show_cards([spread(design, cards, letters[n::2], table, rng) for n in range(2)])
    owner.answer_all()
    assert load_deck(owner.session.finish(tmp_path, "shop")).cards == cards


def busy_card(letter, points):
    """Its index is on a tab, and its picture is made of many marks larger than its value."""
    canvas, ink = Canvas(1.4, 0.06, (170, 190, 160), FONT), (25, 25, 30)
    for number in range(12):
        x, y = 0.33 + number % 2 * 0.2, 0.2 + number // 2 * 0.17
        canvas.picture(patterns.sign("club", (120, 30, 40)), (x, y, x + 0.12, y + 0.12 - x / 20))
    for inverted in (False, True):
        x, y, down = (0.87, 1.29, -1) if inverted else (0.13, 0.11, 1)
        top, bottom = sorted((y - 0.07 * down, y + 0.19 * down))
        canvas.box((x - 0.08, top, x + 0.08, bottom), (245, 245, 240))
        canvas.text(letter, (x, y), 0.1, ink, inverted)
        canvas.text(str(points), (x, y + 0.125 * down), 0.07, ink, inverted)
    return canvas.printed().pixels


def torn_card(letter, points):
    """A line runs from the Q's picture into the last figure of its value."""
    card = corner_card(letter, points)
    for _ in range(2 * (letter == "Q")):
        cv2.line(card, (53, 100), (200, 200), (30, 25, 25, 255), 5)
        card = card[::-1, ::-1].copy()
    return card


@pytest.mark.parametrize("face", [busy_card, torn_card])
def test_a_value_is_not_lost_or_cut_short_by_what_is_printed_round_it(tmp_path, face):
    owner = taught_with(face, VALUES)
    cards = {letter: CardKind(1, value) for letter, value in VALUES.items()}
    assert load_deck(owner.session.finish(tmp_path, "shop")).cards == cards
    assert len(owner.asked) <= 2


def test_a_photograph_of_one_real_card_adds_one_card():
    session = TeachingSession(LetterReader(), "cards")
    photographs = real_photographs(shared("real-tables"), "playing-cards", held_out=False)
    lone = [picture for _, picture, laid in photographs if len(laid) == 1][:8]
    assert [session.add(picture).count for picture in lone] == [1] * 8


def taught_with(face, points):
    """The owner of a deck with one of each of these letters, after every question."""
    cards = {letter: CardKind(1, value) for letter, value in points.items()}
    design, rng = SimpleNamespace(aspect=1.4, face=face), np.random.default_rng(4)
    owner = Owner(TeachingSession(LetterReader(), "cards"), points)
    owner.show_cards([spread(design, cards, list(points), surface("wood", SIZE, rng), rng)])
    owner.answer_all()
    assert {entry.letter: entry.points for entry in owner.session.summary()} == points
    return owner


def smudged_card(letter, points):
    card = corner_card(letter, points)
    for _ in range(2 * (letter == "K")):
        card[80:125, 15:70] = cv2.blur(card[80:125, 15:70], (25, 25))
        card = card[::-1, ::-1].copy()
    return card


def test_an_illegible_value_is_asked_about():
    owner = taught_with(smudged_card, VALUES)
    assert [question.text for question in owner.asked] == ["How many points is K worth?"]


@pytest.mark.parametrize("places", [(0.2, 0.8), (0.8, 0.2)])
def test_one_answer_says_which_of_two_numbers_is_the_value(places):
    def face(letter, points):
        canvas, ink = Canvas(1.4, 0.06, (240, 236, 226), FONT), (25, 25, 30)
        canvas.text(letter, (0.5, 0.6), 0.45, ink)
        for across, number in zip(places, (points, 2 + ord(letter) % 4), strict=True):
            canvas.text(str(number), (across, 1.22), 0.12, ink)
        return canvas.printed().pixels

    assert len(taught_with(face, VALUES).asked) == 1


def test_a_six_is_not_a_nine_on_a_card_that_lies_upside_down():
    points = dict(zip("HNSXZKRT", (6, 9, 6, 9, 6, 4, 5, 3), strict=True))
    assert len(taught_with(DESIGN.face, points).asked) <= 2


def test_suit_signs_are_not_values():
    def face(letter, _):
        canvas, ink = Canvas(1.4, 0.06, (240, 236, 226), FONT), (25, 25, 30)
        canvas.text(letter, (0.14, 0.14), 0.13, ink)
        canvas.picture(
            patterns.sign(patterns.SIGNS[ord(letter) % 4], ink), (0.11, 0.25, 0.17, 0.31)
        )
        return canvas.printed().pixels

    assert len(taught_with(face, dict.fromkeys(VALUES, 1)).asked) <= 1


def test_values_are_asked_for_where_nothing_on_the_cards_can_be_read():
    def face(letter, _):
        canvas = Canvas(1.4, 0.06, (240, 236, 226), FONT)
        canvas.text(dict(zip("ABC", "%#£", strict=True))[letter], (0.5, 0.7), 0.45, (25, 25, 30))
        return canvas.printed().pixels

    assert len(taught_with(face, {"A": 2, "B": 8, "C": 3}).asked) == 6


def test_a_deck_without_values_says_so():
    owner = shown(replace(DESIGN, points="none"))
    owner.answer_all()
    assert "No point values" in owner.session.notice
    assert {entry.points for entry in owner.session.summary() if entry.letter != "?"} == {1}


@needs_tesseract
def test_a_decorative_letter_is_asked_about_once_and_then_recognised(tmp_path):
    design = Pictorial(**vars(DESIGN))
    owner = shown(design)
    owner.answer_all()
    assert load_deck(owner.session.finish(tmp_path, "fancy")).cards == CARDS
    later = frames(design, seed=2)[1].image

    def sure(looks):
        return sorted(c.letter for c in CardReader(looks).read(later) if c.sure)

    assert "K" not in sure(None)
    assert sure(TemplateStore.load(templates_file(tmp_path, "fancy"))) == [*"AAEKN"]


@needs_tesseract
def test_an_answer_casts_doubt_on_another_design_that_was_given_the_same_letter(tmp_path):
    owner = shown(Deceptive(**vars(DESIGN)))
    owner.answer_all()
    assert load_deck(owner.session.finish(tmp_path, "odd")).cards == CARDS


@pytest.mark.parametrize(
    ("script", "said"),
    [(None, "not installed"), ("exec sleep 30", "within 0.5 seconds"), ("kill -9 $$", "failed"),
     ("exit 0", "failed"), ('echo junk > "$2.tsv"', "failed")],
)  # fmt: skip
def test_without_tesseract_the_deck_is_still_learnt(tmp_path, monkeypatch, script, said):
    stand_in = tmp_path / "tesseract"
    if script:
        stand_in.write_text(f"#!/bin/sh\n{script}\n")
        stand_in.chmod(0o755)
    monkeypatch.setattr(pytesseract.pytesseract, "tesseract_cmd", str(stand_in))
    owner = shown(timeout=0.5)
    assert said in owner.session.notice and "no second check" in owner.session.notice
    owner.answer_all()
    assert load_deck(owner.session.finish(tmp_path, "unchecked")).cards == CARDS
    assert len(owner.asked) <= 2


@pytest.fixture
def owner(monkeypatch):
    """One with no Tesseract, which is quicker."""
    monkeypatch.setattr(pytesseract.pytesseract, "tesseract_cmd", "no-such-program")
    return shown()


def test_answers_are_checked_and_can_be_undone(owner, tmp_path):
    session = owner.session
    question = session.questions()[0]
    with pytest.raises(InputError, match="not a letter"):
        session.answer(question, "7")
    with pytest.raises(InputError, match="not been answered"):
        session.finish(tmp_path, "early")
    for _ in range(2):
        session.answer(question, " q ")
    assert "Q" in [entry.letter for entry in session.summary()]
    assert session.undo_answer() and not session.undo_answer()
    assert session.questions()[0].settles == question.settles


def test_repeated_and_empty_spreads_are_not_counted(owner):
    session = owner.session
    assert "counted already" in session.add(frames()[0].image).problem
    assert "No cards" in session.add(np.full((480, 640, 3), 90, np.uint8)).problem
    assert session.count == 12
    session.drop_last()
    assert session.count == 6


def test_amendments_are_stored_and_the_owners_sizes_kept(owner, tmp_path):
    save_deck(tmp_path / "mine.toml", DeckProfile("mine", CARDS, 57, 89))
    owner.answer_all()
    owner.session.amend("z", copies=2, points=8)
    owner.session.amend("A", copies=0)
    with pytest.raises(InputError, match="from 0 to 99"):
        owner.session.amend("E", points=100)
    deck = load_deck(owner.session.finish(tmp_path, "mine"))
    assert (deck.cards["Z"], "A" in deck.cards, deck.card_width_mm) == (CardKind(2, 8), False, 57)


def test_a_tile_set_is_counted_for_each_colour(tmp_path):
    tiles = [(letter, colour) for letter in "AAEMNRW" for colour in ("light", "dark")]
    art = BoardArt.of_kit(default_tiles(), 96)
    image, centres = loose_photo(art, tiles[:-1], np.random.default_rng(3))
    copies = {"A": 2, "E": 1, "M": 1, "N": 1, "R": 1, "W": 1}
    owner = Owner(TeachingSession(LetterReader(), "tiles"), copies=copies)
    owner.show(image, [(tile[0], at) for tile, at in zip(tiles, centres, strict=False)])
    owner.answer_all()
    assert load_tiles(owner.session.finish(tmp_path, "hex")).tiles == copies
    assert "How many W tiles" in owner.asked[-1].text


@needs_tesseract
def test_grain_and_rings_raise_no_questions_about_plain_tiles():
    tiles = [(letter, colour) for letter in "AAHHNRRSS" for colour in ("light", "dark")]
    art = other_art(ring=True, dark=Material((90, 50, 30), (230, 230, 230), False), cap_height=0.38)
    image, centres = loose_photo(art, tiles, np.random.default_rng(3))
    owner = Owner(TeachingSession(LetterReader(), "tiles"))
    owner.show(image, [(tile[0], at) for tile, at in zip(tiles, centres, strict=True)])
    assert owner.session.questions() == []
    copies = {entry.letter: entry.copies for entry in owner.session.summary()}
    assert copies == {"A": 2, "H": 2, "N": 1, "R": 2, "S": 2}


@needs_tesseract
def test_the_command(tmp_path, home):
    files = [tmp_path / f"{number}.png" for number in range(2)]
    for file, frame in zip(files, frames(), strict=True):
        cv2.imwrite(str(file), frame.image)
    unanswered = run("teach", "Gran's", *files, stdin="")
    assert unanswered.returncode == 2 and not home.decks.exists()
    done = run("teach", "Gran's", *files, "--use", "--json", stdin="\ufeffBack\r\n")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["cards"]["R"] == {"copies": 1, "points": 10}
    assert load_deck(home.decks / "Gran's.toml").cards == CARDS
    assert load_settings(home.settings)[0].game.deck == "Gran's"
    assert "--replace" in run("teach", "gran's", *files).stderr
    assert "Give a name first" in run("teach", *files).stderr
