import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.config.profile_files import default_deck
from companion.config.settings_file import change_setting
from hardware.kit.pixels import card_pixels
from hardware.sim import photo
from hardware.sim.card_clutter import CLUTTER, clutter
from hardware.sim.card_designs import Design
from hardware.sim.card_table import picture_card
from hardware.sim.photo import Glare, Light
from hardware.sim.photo_hands import Hand
from hardware.sim.photo_surfaces import SURFACES, surface
from tests.cli import run, run_json
from tests.shared import shared
from tests.vision.card_marking import mark_scene
from tests.vision.card_scenes import random_scene
from tests.vision.shop_cards import FONT, SIZE, lay, photograph, spell
from vision.cards import CardReader
from vision.templates import BACK, TemplateStore, templates_file

PLAIN = Design(
    font=FONT,
    aspect=1.4,
    schemes=(((235, 232, 225), (25, 25, 30)),),
    accent=(170, 30, 30),
    rounding=0.06,
    capital=0.48,
    rise=0,
    underline=False,
    border="none",
    ornament="none",
    corners="none",
    points="corner",
    wild="?",
    back="lattice",
    back_colour=(30, 60, 140),
)


@pytest.fixture(scope="module")
def reader():
    return CardReader()


def faces(letters, **changes):
    design = replace(PLAIN, **changes)
    return [design.face(letter, 3) for letter in letters]


def test_invented_decks_on_varied_tables(reader):
    marks = Counter()
    for seed in range(30):
        scene = random_scene(seed, [FONT], size=SIZE)
        marks.update(mark_scene(scene.cards, reader.read(scene.image)))
    assert marks["wrong"] + marks["missed"] + marks["invented"] <= 0.02 * marks["cards"]
    assert marks["sure"] >= 0.93 * marks["cards"]
    assert marks["sure but wrong"] == 0


@pytest.mark.parametrize("table", SURFACES)
def test_cards_at_any_angle_on_every_table(reader, table):
    assert spell(reader, lay(faces("ZEN"), table, (90, 180, 40), pitch=1.8)) == "ZEN"


@pytest.mark.parametrize("table", SURFACES)
def test_backs_and_clutter_are_not_cards(reader, table):
    rng = np.random.default_rng(SURFACES.index(table))
    backs = [replace(PLAIN, back=back).reverse() for back in ("lattice", "name", "emblem", "plain")]
    assert spell(reader, lay([], table)) == ""
    assert spell(reader, lay(backs, table)) == ""
    assert spell(reader, lay([clutter(k, rng)[0] for k in CLUTTER if k != "pencil"], table)) == ""


@pytest.mark.parametrize("back", ["lattice", "plain", "name", "emblem", "dots"])
def test_a_back_among_faces_is_found_but_not_read(reader, back):
    image = lay([*faces("OD"), replace(PLAIN, back=back).reverse(), *faces("B")])
    assert spell(reader, image) == "ODB"
    assert [card.letter for card in reader.find(image)] == ["O", "D", BACK, "B"]


@pytest.mark.parametrize("wild", ["?", "star", "WILD"])
def test_every_plain_kind_of_wild(reader, wild):
    assert spell(reader, lay(faces("A?K", wild=wild), degrees=(2, 183, -3))) == "A?K"


def test_a_long_word_for_a_wild_is_always_the_guess_and_seldom_a_question(reader):
    cards, turns = faces("A?K", wild="JOKER"), (0, 3, -4, 10, 172, 177, 183, 190)
    read = [spell(reader, lay(cards, degrees=(2, turn, -3))) for turn in turns]
    assert set(read) <= {"A?K", "A_K"} and read.count("A_K") <= 2


@pytest.mark.parametrize("wild", ["star WILD", "asterisk"])
def test_other_wilds_are_offered_and_never_taken_for_a_letter(reader, wild):
    _, card, _ = reader.read(photograph(lay(faces("A?K", wild=wild), degrees=(2, 183, -3))))
    assert "?" in (card.letter if card.sure else card.guesses)


@pytest.mark.parametrize("wild", ["heart", "blank"])
def test_an_unknown_symbol_or_a_blank_is_only_perhaps_a_wild(reader, wild):
    assert spell(reader, lay(faces("A?K", wild=wild))) == "A_K"


@pytest.mark.parametrize("ornament", ["disc", "ring", "panel", "bands", "fade"])
def test_an_ornament_is_not_the_letter_and_an_empty_one_is_a_question(reader, ornament):
    sprites = faces("OD?E", ornament=ornament, capital=0.36, wild="blank", corners="two")
    round_one = ("ODoE",) * (ornament in ("disc", "ring"))  # which may be guessed to be an O
    assert spell(reader, lay(sprites)) in ("OD_E", *round_one)


@pytest.mark.parametrize("marks", [{"underline": True, "points": "none"}, {"points": "corner"}])
def test_m_and_w_either_way_up(reader, marks):
    image = lay(faces("MWRMW", **marks), degrees=(0, 0, 180, 180, 180), width=125)
    assert spell(reader, image) == "MWRMW"


@pytest.mark.parametrize("letter", "MW")
@pytest.mark.parametrize("degrees", [0, 180])
def test_corner_letters_tell_m_from_w_when_one_is_the_other_turned_round(reader, letter, degrees):
    (card,) = faces(letter, corners="two", points="none")
    (twin,) = faces("W", points="none")
    card[120:300] = (twin if letter == "W" else twin[::-1, ::-1])[120:300]
    assert spell(reader, lay([card], degrees=(degrees,), width=240)) == letter


def test_a_plain_u_is_not_doubted_for_an_arched_n(reader):
    sans = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"))
    assert spell(reader, lay(faces("UNU", font=sans), degrees=(0, 0, 180))) == "UNU"


@pytest.mark.parametrize("degrees", [0, 180])
def test_an_o_with_a_loose_stroke_under_its_right_side_is_taken_for_a_q(reader, degrees):
    q, *others = faces("ORT", points="none")
    cv2.line(q, (140, 298), (215, 306), (30, 25, 25, 255), 14, cv2.LINE_AA)
    read = reader.read(photograph(lay([q, *others], degrees=(degrees, 0, 0))))
    assert [card.letter for card in read] == [*"QRT"]


def test_a_letter_on_a_diamond(reader):
    cards = faces("HOKD", ornament="diamond", capital=0.22, corners="two")
    assert spell(reader, lay(cards, "wood")) == "HOKD"


def test_a_letter_printed_at_both_ends_is_one_card(reader):
    cards = faces("FRG", capital=0.33, rise=0.3, points="none")
    for card in cards:
        card[210:] = card[209::-1, ::-1]
    assert spell(reader, lay(cards)) == "FRG"


def test_two_touching_cards_are_not_one_on_its_side(reader):
    pairs = [np.hstack(faces(pair, rounding=0)) for pair in ("CE", "ST")]
    assert spell(reader, lay(pairs, width=300, pitch=1.2)) == "CEST"


@pytest.mark.parametrize("seed", [7, 88, 160])
def test_an_empty_tartan_holds_no_cards(reader, seed):
    rng = np.random.default_rng([9, seed])
    assert spell(reader, Light.random(rng).apply(surface("tartan", SIZE, rng))) == ""


@pytest.mark.parametrize("letters", ["TNZ", "BAG"])
def test_three_touching_cards_are_not_one_long_one(reader, letters):
    row = np.hstack(faces(letters, rounding=0, aspect=1.56))
    assert spell(reader, lay([row], width=720)) == letters


def test_a_wide_panel_does_not_turn_an_n_into_a_z(reader):
    assert spell(reader, lay(faces("ANZE", aspect=1 / 1.22, points="none"))) == "ANZE"


@pytest.mark.parametrize("table", ["wood", "felt", "plain"])
def test_one_thing_alone_on_the_table_is_not_a_letter(reader, table):
    rng = np.random.default_rng(1)
    backs = [replace(PLAIN, back=back).reverse() for back in ("rings", "dots")]
    mug, *others = (clutter(kind, rng)[0] for kind in ("mug", "phone", "coaster"))
    assert spell(reader, lay([mug], table)) in ("", "q")  # its rim and handle are one
    for thing in (*backs, *others):
        assert spell(reader, lay([thing], table)) == ""
    assert spell(reader, lay([clutter("pencil", rng)[0]], table, width=14)) == ""


def test_a_mug_does_not_pass_for_the_deck_beside_one_letter_and_a_wild(reader):
    mug = clutter("mug", np.random.default_rng(2))[0]
    cards = faces("K?", wild="WILD")
    assert spell(reader, lay([cards[0], mug, cards[1]], "wood", pitch=1.2)) == "K?"


def test_a_pencil_rings_and_a_score_pad_beside_cards_are_not_letters(reader):
    pencil = np.zeros((420, 300, 4), np.uint8)
    pencil[105:315, 141:159] = (150, 40, 120, 255)
    pad = faces("?", wild="blank")[0]
    pad[60::40, :, :3] = (210, 170, 150)
    cv2.putText(pad, "Bo 7", (25, 130), cv2.FONT_HERSHEY_SIMPLEX, 1.2, (90, 30, 30, 255), 3)
    for thing in (pencil, replace(PLAIN, back="rings").reverse()):
        assert spell(reader, lay([*faces("BY"), thing, *faces("H")], "wood")) == "BYH"
    # It has the deck's very size and paper, so it may be a face that cannot be read.
    said = spell(reader, lay([*faces("BY"), pad, *faces("H")], "wood"))
    assert "".join(filter(str.isupper, said)) == "BYH" and "?" not in said


def test_n_or_z_on_a_square_card_is_asked_about_with_the_right_guess(reader):
    square = {"aspect": 1.0, "points": "none"}
    assert spell(reader, lay(faces("N", **square), degrees=(90,))) in ("n", "z")
    assert spell(reader, lay(faces("NZN", **square))).upper() == "NZN"
    assert spell(reader, lay(faces("ANZE", **square), degrees=(90, 90, 90, 90))).upper() == "ANZE"


def test_touching_cards_with_no_line_between_them(reader):
    assert spell(reader, lay(faces("HOPE"), degrees=(0,) * 4, pitch=1, shade=0)) == "HOPE"


def test_cards_on_a_table_of_their_own_colour(reader):
    table = surface("plain", SIZE, np.random.default_rng(0), (221, 228, 231))
    assert spell(reader, lay(faces("CAB", corners="two"), on=table)) == "CAB"


def test_only_the_top_of_a_stack_counts(reader):
    under = np.roll(lay(faces("XYQ", corners="two"), degrees=(9, -12, 6)), (-40, 14), (0, 1))
    assert spell(reader, lay(faces("SET", corners="two"), on=under)) == "SET"


def test_a_tray_is_not_a_card(reader):
    tray = lay([np.full((380, 600, 3), 40, np.uint8)], "wood", (1,), width=880)
    assert spell(reader, lay(faces("SVO"), on=tray)) == "SVO"
    assert spell(reader, lay(faces("R"), on=tray)).upper() == "R"


def test_the_face_comes_upright_with_its_corners(reader):
    (card,) = reader.read(lay(faces("F"), degrees=(170,)))
    expected = photo.corners_at((480, 360), (150, 210), 170)
    assert np.abs(card.corners - expected).max() < 6
    seen = card.face.picture()
    printed = cv2.resize(faces("F")[0][..., :3], seen.shape[1::-1])
    assert cv2.absdiff(printed, seen).mean() < cv2.absdiff(printed, seen[::-1, ::-1]).mean()


@pytest.mark.parametrize(
    "light",
    [
        Light(brightness=0.25),
        Light(brightness=1.5),
        Light(cast=(0.55, 0.9, 1.2)),
        Light(shadow=0.55, shadow_edge=(0.5, 0.5, 70), shadow_softness=0.008),
        Light(banding=0.15),
        Light(glare=(Glare(0.45, 0.5, 0.15, 0.6),)),
    ],
)
def test_field_report_4_any_lamp_gives_the_same_cards(reader, light):
    sprites = [card_pixels(default_deck(), letter, 4) for letter in "GO?E"]
    assert spell(reader, light.apply(lay(sprites, "wood"))).upper().replace("_", "?") == "GO?E"


@pytest.mark.parametrize("letter", "OEBRQP")
def test_glare_or_a_finger_gives_the_right_letter_or_a_question(reader, letter):
    image, rng = lay(faces(f"A{letter}K")), np.random.default_rng(ord(letter))
    for x, y in ((25, 0), (10, 32), (-25, -20)):
        glared = Light(glare=(Glare((480 + x) / 960, (360 + y) / 720, 0.025, 2),)).apply(image)
        fingered = image.copy()
        Hand.random(2.4, rng).draw(fingered, (480 + x, 350 + abs(y)))
        for spoilt in (glared, fingered):
            first, *middle, last = spell(reader, spoilt)
            assert (first, last) == ("A", "K")
            assert {c for c in middle if c.isupper() or c == "?"} <= {letter}


def test_a_letter_cut_by_the_frame_is_never_another_letter(reader):
    image = lay(faces("AKE"), degrees=(0, 0, 180))
    for cut in range(660, 730, 12):
        assert "".join(filter(str.isupper, spell(reader, image[:, :cut].copy()))) in ("AK", "AKE")


@pytest.mark.parametrize("scale", [0.35, 4])
def test_small_and_large_pictures(reader, scale):
    image = cv2.resize(lay(faces("BIG")), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    assert spell(reader, image) == "BIG"


def test_a_picture_of_one_card_and_nothing_else(reader):
    assert spell(reader, faces("R")[0][..., :3].copy()) == "R"


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 2), (9, 7), (40, 30), (480, 640)])
def test_noise_of_any_shape_holds_no_cards(reader, shape):
    assert reader.read(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)) == []
    assert reader.read(np.zeros((*shape, 3), np.uint8)) == []


def tile_picture(letter, rng):
    """A tile as a camera crops it: off centre, with its value, its rim and parts of others."""
    board = np.full((300, 300, 3), (45, 70, 40), np.uint8)
    tile = replace(PLAIN, aspect=1, capital=0.5, schemes=(((215, 190, 145), (35, 30, 30)),))
    for column, row, shown in ((1, 1, letter), (0, 1, "E"), (1, 2, "H")):
        place = photo.corners_at((100 * column + 50, 100 * row + 50), (93, 93), rng.normal(0, 2))
        photo.paste(board, tile.face(shown, 4), place)
    left, top = rng.integers(88, 106, 2)
    return photo.blur(board[top : top + 106, left : left + 106], 1)


@pytest.mark.parametrize("paper", [None, (245, 245, 245)])
def test_cards_that_carry_pictures_of_tiles(reader, paper):
    rng = np.random.default_rng(0)
    for deal in ("RATE", "FLIP", "QUOD", "HYMN"):
        cards = [picture_card(tile_picture(letter, rng), paper=paper) for letter in deal]
        assert spell(reader, lay(cards, "wood")) == deal


def test_cards_that_carry_photographs_of_real_tiles(reader):
    folder, right = shared("real-tiles"), 0
    deals = ["ABCD", "EFGH", "KLMN", "OPRS", "TUVW", "XYZI"]
    for deal in deals:
        pictures = [cv2.imread(str(folder / letter / "1.jpg")) for letter in deal]
        cards = reader.read(photograph(lay([picture_card(picture) for picture in pictures])))
        assert len(cards) == 4
        assert all(c.letter == letter for c, letter in zip(cards, deal, strict=True) if c.sure)
        right += sum(card.sure for card in cards)
    assert right >= 21


def test_the_command_lists_cards_left_to_right_and_names_a_bad_file(tmp_path):
    good, empty, bad = (tmp_path / name for name in ("deal.jpg", "empty.png", "notes.jpg"))
    cv2.imwrite(str(good), lay(faces("TR?")))
    cv2.imwrite(str(empty), lay([]))
    bad.write_text("not a picture")
    done = run("read", "cards", good, bad, empty, "--json")
    first, second = map(json.loads, done.stdout.splitlines())
    assert first["file"] == str(good)
    assert [(card["letter"], card["sure"]) for card in first["cards"]] == [(c, True) for c in "TR?"]
    assert second == {"file": str(empty), "cards": []}
    assert done.returncode == 2
    assert str(bad) in done.stderr and "Traceback" not in done.stderr


def test_the_command_uses_the_deck_that_was_taught(reader, home, tmp_path):
    sprites = [*faces("A?", wild="heart"), replace(PLAIN, back="emblem").reverse()]
    looks = TemplateStore()
    for card, label in zip(reader.find(lay(sprites)), ("A", "H", BACK), strict=True):
        looks.learn(card.face.picture(), label)
    looks.save(templates_file(home.decks, "hearts"))
    picture = tmp_path / "deal.png"
    cv2.imwrite(str(picture), photograph(lay(sprites[::-1], "wood", (4, 178, -6))))

    def read():
        return [
            (card["letter"], card["sure"])
            for card in run_json("read", "cards", picture)[0]["cards"]
        ]

    assert read() == [("?", False), ("A", True)]
    change_setting(home.settings, "game.deck", "hearts")
    assert read() == [("H", True), ("A", True)]


def test_the_command_gives_corners_in_the_full_picture(tmp_path):
    small = lay(faces("TR"))
    cv2.imwrite(str(tmp_path / "small.jpg"), small)
    cv2.imwrite(str(tmp_path / "large.jpg"), cv2.resize(small, None, fx=6, fy=6))
    found = run_json("read", "cards", tmp_path / "small.jpg", tmp_path / "large.jpg")
    first, second = (np.array([card["corners"] for card in each["cards"]]) for each in found)
    assert second.shape == (2, 4, 2) and np.abs(second / 6 - first).max() < 5
