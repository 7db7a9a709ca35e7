"""Camera set-up, calibration and teaching, in the real window with the real readers."""

import cv2
import numpy as np

from companion import hexgrid
from companion.config.profile_files import default_deck, find_deck, save_deck
from companion.config.settings_file import change_setting, load_settings
from companion.core.profiles import CardKind, DeckProfile
from tests.vision.board.boards import other_art, picture_of, scene_of
from tests.vision.lamps import Lamp
from tests.window.harness import SIZES
from ui.practice.samples import sample_cards
from vision.board.calibration import load_calibration


def open_camera_set_up(window):
    for control in ("Settings", "Camera", "Camera set-up"):
        window.click(control)


def folder_of(tmp_path, picture):
    (tmp_path / "frames").mkdir()
    cv2.imwrite(str(tmp_path / "frames" / "1.png"), picture)
    return tmp_path / "frames"


def test_set_up_shows_what_the_practice_camera_finds(open_window):
    window = open_window("play", size=SIZES[1])
    open_camera_set_up(window)
    window.wait_for("3 cards")
    window.assert_tidy("camera-cards")
    window.click("Board")
    window.wait_for("7 tiles")
    assert window.shows("The view is good")
    window.assert_tidy("camera-board")


def test_set_up_says_when_it_is_too_dark(open_window, tmp_path):
    window = open_window("play", "--camera", folder_of(tmp_path, np.full((480, 640, 3), 12, "u1")))
    open_camera_set_up(window)
    window.wait_for("Too dark")
    assert window.shows("lamp")
    window.assert_tidy("camera-dark")


def test_set_up_names_a_flickering_lamp_and_reads_the_cards_anyway(open_window, tmp_path):
    film = Lamp().film(sample_cards(default_deck()), tmp_path / "lamp.avi", 60)
    window = open_window("play", "--camera", film, size=SIZES[0])
    open_camera_set_up(window)
    window.wait_for("The lamp flickers")
    window.wait_for("3 cards")
    window.assert_tidy("camera-flicker")


def test_without_a_camera_the_screens_that_need_one_say_so(open_window):
    window = open_window("play", "--camera", "none", env={"SDL_AUDIODRIVER": "no-such-device"})
    assert not window.shows("Practice table")
    window.click("Settings")
    window.click("Teach my deck")
    assert window.shows("needs a camera")
    window.assert_tidy("teach-no-camera")
    for control in ("OK", "Camera", "Camera set-up"):
        window.click(control)
    assert window.shows("needs a camera")


def test_another_board_is_calibrated_by_tapping_its_corners(open_window, home, tmp_path):
    scene = scene_of(other_art(radius=3), 10)
    empty = picture_of(scene, {})
    window = open_window("play", "--camera", folder_of(tmp_path, empty))
    open_camera_set_up(window)
    window.click("Board")
    window.wait_for("No board in view")
    window.click("Set up my board")
    window.wait_gone("Starting the camera")
    window.click("Radius less")
    window.assert_tidy("calibrate-size")

    left, top, right, bottom = window.find("Camera picture")[0]["rect"]
    height, width = empty.shape[:2]
    zoom = min((right - left) / width, (bottom - top) / height)
    middle = np.array([left + right, top + bottom]) / 2
    corners = np.array([scene.centre_of(cell) for cell in hexgrid.corner_cells(3)])
    taps = (middle + (corners - (width / 2, height / 2)) * zoom).tolist()

    window.click("It is empty")
    for tap in reversed(taps):
        window.click_at(tap)
    window.wait_for("anticlockwise")
    window.click("OK")
    window.click("It is empty")
    for tap in taps:
        window.click_at(tap, times=2 if tap is taps[0] else 1)
    window.wait_for("one dot in the middle")
    window.assert_tidy("calibrate-found")
    window.click("Yes, save it")
    window.wait_for("The view is good")

    truth = np.array([scene.centre_of(cell) for cell in hexgrid.cells(3)])
    assert np.abs(load_calibration(home.calibration).grid.centres - truth).max() < scene.pitch / 8
    assert load_calibration(home.calibration).grid.radius == 3


def test_a_deck_is_taught_with_a_card_left_in_the_box_and_no_tesseract(open_window, home):
    cards = {letter: CardKind(1, 1 + ord(letter) % 4) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY"}
    save_deck(home.decks / "small.toml", DeckProfile("small", cards))
    change_setting(home.settings, "game.deck", "small")
    window = open_window("play", env={"PATH": ""})
    window.click("Settings")
    window.click("Teach my deck")
    for count in (12, 24, 25):
        window.click("Add these")
        window.wait_for(f"{count} cards so far")
    window.assert_tidy("teach-batch")
    window.click("Back")
    window.click("Cancel")
    window.click("That’s all")
    window.wait_for("Tesseract")
    window.click("OK")

    while window.shows("What is this card?"):
        best_guess = next(item for item in window.look()["items"] if item["style"] == "paper")
        window.click(best_guess["texts"][0]["text"])
    for question, number in (("I found no Z", "1"), ("How many points is Z worth?", "7")):
        assert window.shows(question)
        window.assert_tidy("teach-question")
        window.click("Something else")
        window.assert_tidy("teach-number")
        window.click(number)
        window.click("Done")
    window.wait_for("26 cards")
    window.assert_tidy("teach-review")
    window.click("Letter S")
    window.click("Copies more")
    window.assert_tidy("teach-amend")
    window.click("Done")
    window.click("Save")
    window.click("Save")
    window.wait_screen("HomeScreen")

    assert load_settings(home.settings)[0].game.deck == "My deck"
    added = {"S": CardKind(2, cards["S"].points), "Z": CardKind(1, 7)}
    assert find_deck(home.decks, "My deck").cards == cards | added
