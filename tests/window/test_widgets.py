"""The parts that every screen is made of, and field reports 8 and 9."""

from pathlib import Path

import numpy as np
import pytest

from tests.window import layout
from tests.window.gallery import AWKWARD_NAME
from tests.window.harness import SIZES, Window

GALLERY = Path(__file__).with_name("gallery.py")


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    with Window(GALLERY, 0, home=tmp_path_factory.mktemp("gallery")) as window:
        yield window


@pytest.fixture
def news(gallery):
    """What the gallery has been told to do since this test began."""
    gallery.click("Forget")
    return lambda: events(gallery)


def events(window):
    return next(text for text in window.texts() if text.startswith("events:")).split()[1:]


def test_there_is_one_pointer_source(gallery):
    assert gallery.look()["pointers"] == ["MouseMotionEventProvider"]


def test_a_doubled_tap_acts_once(gallery, news):
    for control in ("Once", "Switch", "Row 0"):
        gallery.click_at(gallery.locate(control), times=2)
    assert news() == ["once", "True", "row0"]


def test_a_doubled_tap_does_not_reach_what_the_first_one_uncovered(gallery, news):
    gallery.click("Ask")
    gallery.click_at(gallery.locate("Yes"), times=2)
    assert news() == ["yes"]
    assert not gallery.look()["sheet"]


def test_disabled_controls_and_abandoned_presses_do_nothing(gallery, news):
    left, top, right, bottom = gallery.find("Never")[0]["rect"]
    gallery.click_at(((left + right) / 2, (top + bottom) / 2))
    gallery.swipe("Once", "Word")
    assert news() == []


def test_a_stepper_stops_at_its_limit(gallery, news):
    gallery.click("Count more")
    assert news() == ["6"]
    assert gallery.find("Count more")[0]["disabled"]


def test_a_swipe_scrolls_a_list_without_choosing_from_it(gallery, news):
    x, y = gallery.locate("Row 1")
    gallery.swipe((x, y), (x, y - 120))
    assert gallery.find("Row 1")[0]["rect"][3] < y - 40
    gallery.click("Row 11")
    assert news() == ["row11"]


def test_a_sheet_keeps_touches_from_the_screen_and_escape_closes_only_it(gallery, news):
    behind = gallery.locate("Once")
    gallery.click("Ask")
    gallery.click_at(behind)
    gallery.press("Escape")
    gallery.press("Escape")
    assert not gallery.look()["sheet"]
    assert news() == []


def test_a_word_is_capitals_only_from_either_keyboard(gallery, news):
    gallery.click("Word")
    gallery.assert_tidy()
    gallery.tap_keys("BEE")
    gallery.type("-tx")
    gallery.click("Erase")
    gallery.type("\n")
    assert news() == ["BEET"]


def test_a_name_may_mix_scripts_and_its_digits_are_not_buzzers(gallery, news):
    gallery.click("Name")
    gallery.tap_keys("Zo")
    gallery.type("2")
    for page, key in (("123", "-"), ("àéñ", "ë"), ("αβγ", "λ"), ("абв", "ж")):
        gallery.click(page)
        gallery.click(key)
        gallery.assert_tidy()
    gallery.click("Done")
    assert news() == ["Zo2-ëλж"]


def test_a_held_number_key_is_one_press(gallery, news):
    gallery.key_down("3")
    gallery.wait_until(lambda: gallery.look()["key_downs"] >= 3, "the key to repeat")
    gallery.key_up("3")
    assert news() == ["down2", "up2"]


def test_markup_is_shown_as_text(gallery):
    assert gallery.shows(AWKWARD_NAME)


def test_an_idle_screen_is_not_redrawn(gallery):
    def still_for_thirty_frames():
        return len({gallery.look()["frames"] for _ in range(30)}) == 1

    gallery.wait_until(still_for_thirty_frames, "drawing to stop", patience=20)


def test_a_right_click_leaves_no_mark(gallery):
    before = gallery.picture()
    gallery.click_at((400, 110), button=3)
    assert gallery.picture().tobytes() == before.tobytes()


def test_the_layout_check_can_fail(gallery):
    snapshot = gallery.look()
    once, ask = (gallery.find(name, snapshot)[0] for name in ("Once", "Ask"))
    once["rect"] = [-20, 12, 20, 40]
    ask["texts"][0].update(rect=once["texts"][0]["rect"], spills=True, shortened=True)
    assert {fault.split(":")[0] for fault in layout.faults(snapshot)} == {
        "off screen", "too small to tap", "clipped", "shortened", "overlap",
    }  # fmt: skip


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_touches_land_where_the_picture_is(open_window, size, rotation):
    panel = size[::-1] if rotation % 180 else size
    window = open_window(GALLERY, rotation, size=size, panel=panel)
    window.assert_tidy()
    upright = window.picture().rotate(-rotation, expand=True)
    assert upright.size == size

    # The picture has one gold button, so its pixels say where to aim without asking the app.
    rows, columns = np.nonzero((np.asarray(upright) == (0xF7, 0xB6, 0x3F)).all(axis=2))
    gold = np.median(columns), np.median(rows)
    assert gold[0] < size[0] / 4 and gold[1] < size[1] / 6
    window.click_at(gold)
    for control in ("Switch", "W", "Row 1"):
        window.click(control)
    assert events(window) == ["once", "True", "card", "row1"]
