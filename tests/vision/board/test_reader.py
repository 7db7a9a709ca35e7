from dataclasses import replace

import numpy as np
import pytest

from companion import hexgrid
from companion.config.profile_files import default_tiles
from companion.core.profiles import TileProfile
from hardware.sim.board_scene import BoardScene
from hardware.sim.photo import Glare, Light, Noise
from hardware.sim.photo_hands import Hand
from tests.vision.board.boards import (
    BIRCH,
    KIT,
    OPENING,
    PLAIN_STYLE,
    SIZE,
    WALNUT,
    calibrated_scene,
    faces,
    other_art,
    picture_of,
    reader,
    scene_of,
)
from tests.vision.board.photos import photograph, random_photo, random_tiles
from tests.vision.board.styles import Material, Style, cut_kit, random_materials
from vision.board import BoardReader
from vision.board.calibration import calibrate
from vision.board.grid import Grid
from vision.board.markers import find_grid
from vision.board.view import BoardView
from vision.letters.reader import LetterReader
from vision.templates import TemplateStore


def read_other(tiles, **style):
    scene, calibration = calibrated_scene(Light(0.7, (0.8, 1, 1.1), (0.1, 0.2), 0.3), **style)
    return reader().read(picture_of(scene, tiles), calibration)


def assert_right_or_unsure(seen, tiles):
    assert faces(seen).keys() >= tiles.keys()
    assert all(tiles.get(t.cell) == (t.letter, t.colour) for t in seen if t.sure)


def test_a_full_board_of_our_kit():
    letters = default_tiles().letters() * 3
    tiles = {
        cell: (letters[n], "dark" if n % 3 == n % 2 else "light")
        for n, cell in enumerate(hexgrid.cells(4))
    }
    seen = reader().read(picture_of(scene_of(KIT, 100), tiles))
    assert faces(seen) == tiles
    assert sum(tile.sure for tile in seen) >= 59


def test_an_empty_board_has_no_tiles_and_a_bare_table_no_board():
    assert reader().read(picture_of(scene_of(KIT), {})) == []
    assert reader().read(np.full((480, 640, 3), 90, np.uint8)) is None


@pytest.mark.parametrize("colour", ["light", "dark"])
def test_the_first_tile_of_our_kit_names_its_own_colour(colour):
    (tile,) = reader().read(picture_of(scene_of(KIT), {(0, 0): ("R", colour)}))
    assert (tile.letter, tile.colour, tile.sure) == ("R", colour, True)


def test_the_ring_parts_two_sets_that_were_cut_from_the_boards_own_sheet():
    style = replace(PLAIN_STYLE, board=BIRCH, light=BIRCH, dark=BIRCH)
    art = cut_kit(default_tiles(), style, np.random.default_rng(1))
    assert faces(reader().read(picture_of(scene_of(art), OPENING))) == OPENING


def test_one_tile_with_a_pale_letter_is_not_surely_dark():
    dusky = Material((60, 65, 70), (200, 205, 210), grain=False)
    (tile,) = read_other({(0, 0): ("R", "light")}, light=dusky)
    assert (tile.letter, tile.sure) == ("R", False)


def test_one_tile_beside_a_doubtful_mark_is_not_named_by_comparing_them():
    rng = np.random.default_rng(3107)
    art = cut_kit(
        TileProfile("", {}, 4),
        Style.random(rng, random_materials(rng), [PLAIN_STYLE.font.with_name("Lato-Black.ttf")]),
        rng,
    )
    tiles = reader().read(photograph(art, {(0, 0): ("C", "dark")}, rng, (1280, 720)).image)
    assert faces(tile for tile in tiles if tile.sure) == {(0, 0): ("C", "dark")}


def test_one_mid_tone_tile_of_another_set_is_unsure_of_its_colour():
    oak = Material((95, 130, 165), (25, 35, 55), grain=True)
    (tile,) = read_other({(0, 0): ("R", "dark")}, dark=oak)
    assert (tile.letter, tile.sure) == ("R", False)


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"board": BIRCH, "mark": "star"},
        {"board": WALNUT, "outline": "pads", "radius": 4},
        {"mark": "bonus", "digits": True},
        {"mark": "coordinates", "outline": "three colours", "ring": True},
        {
            "light": Material((40, 215, 235), (20, 20, 20), grain=False),
            "dark": Material((150, 60, 20), (235, 235, 235), grain=False),
            "board": Material((140, 70, 30), (200, 200, 200), grain=False),
            "outline": "circles",
            "burnt_edge": False,
        },
    ],
)
def test_other_peoples_boards(style):
    seen = read_other(OPENING, **style)
    assert faces(seen) == OPENING
    assert sum(tile.sure for tile in seen) >= len(OPENING) - 1


@pytest.mark.parametrize("on_flat", [False, True])
def test_the_other_tiles_show_how_letters_stand_which_parts_n_from_z(on_flat):
    tiles = OPENING | {(-1, 0): ("Z", "light"), (0, -1): ("N", "dark"), (1, 1): ("Z", "dark")}
    assert faces(read_other(tiles, on_flat=on_flat)) == tiles


def test_m_and_w_without_underlines_are_never_sure_and_wrong():
    tiles = OPENING | {cell: ("MW"[cell[0] % 2], "light") for cell in hexgrid.corner_cells(3)}
    seen = read_other(tiles)
    assert_right_or_unsure(seen, tiles)
    assert all(tiles[tile.cell][0] in tile.guesses for tile in seen)
    assert sum(tile.sure for tile in seen) >= len(OPENING) - 1


def test_a_w_is_asked_about_until_an_m_shows_that_it_is_no_splayed_m():
    tiles = OPENING | {(1, 1): ("W", "light")}
    assert [tile.letter for tile in read_other(tiles) if not tile.sure] == ["W"]
    tiles[-1, 0] = "M", "dark"
    assert faces(tile for tile in read_other(tiles) if tile.sure) == tiles


def test_an_underline_settles_m_and_w():
    tiles = OPENING | {cell: ("MW"[cell[0] % 2], "light") for cell in hexgrid.corner_cells(3)}
    seen = read_other(tiles, underlined="MW")
    assert faces(seen) == tiles
    assert all(tile.sure for tile in seen if tile.letter in "MW")


def test_letters_printed_on_the_board_are_no_tiles_though_the_grid_is_a_little_out():
    scene = scene_of(other_art(mark="bonus", radius=4))
    corners = [scene.centre_of(cell) for cell in hexgrid.corner_cells(4)]
    calibration = calibrate(picture_of(scene, {}), 4, corners)
    slipped = Grid(4, calibration.grid.homography @ [[1, 0, 0.06], [0, 1, 0.05], [0, 0, 1]])
    assert reader().read_at(picture_of(scene, {}, seed=3), slipped, calibration) == []


def test_tiles_whose_engraving_cannot_be_read_are_asked_about():
    seen = read_other(OPENING, dark=Material((32, 42, 62), (31, 41, 61), grain=False))
    assert {tile.cell: tile.colour for tile in seen} == {c: face[1] for c, face in OPENING.items()}
    assert_right_or_unsure(seen, OPENING)


def test_noise_in_a_black_channel_does_not_make_printed_letters_into_tiles():
    green = Material((2, 190, 50), (2, 110, 30), grain=False)
    scene = scene_of(other_art(board=green, mark="bonus", radius=6))
    corners = [scene.centre_of(cell) for cell in hexgrid.corner_cells(6)]
    noise = Noise(SIZE, 5, np.random.default_rng(1))
    calibration = calibrate(noise.add(Light(0.5).apply(scene.bare)), 6, corners)
    assert reader().read(noise.add(scene.bare), calibration) == []


def test_a_faintly_engraved_dark_board_is_found_on_a_pale_table():
    dark = Material((45, 58, 85), (34, 43, 62), grain=True)
    art = cut_kit(default_tiles(), replace(PLAIN_STYLE, board=dark), np.random.default_rng(1))
    table = np.full((SIZE[1], SIZE[0], 3), 225, np.uint8)
    scene = BoardScene(art, table, scene_of(art, 40).homography)
    assert faces(reader().read(picture_of(scene, OPENING))) == OPENING


@pytest.mark.parametrize("seed", range(4))
def test_glare_and_fingers_give_the_right_letter_or_a_question(seed):
    rng = np.random.default_rng(seed)
    scene, tiles = scene_of(KIT), random_tiles(4, 30, rng)
    picture = picture_of(scene, tiles)
    spots = np.array([scene.centre_of(cell) for cell in tiles]) + rng.normal(0, 9, (30, 2))
    Hand.random(scene.pitch / 26, rng).draw(picture, tuple(spots[spots[:, 1].argmax()]))
    glare = tuple(Glare(*spot / SIZE, 0.011, 1.6) for spot in spots[:6])
    seen = reader().read(Light(0.9, glare=glare).apply(picture))
    assert all(tiles.get(t.cell) == (t.letter, t.colour) for t in seen if t.sure)
    assert len(seen) >= 26 and sum(tile.sure for tile in seen) >= 18


def test_a_taught_look_outranks_the_classifier():
    first = picture_of(scene_of(KIT), OPENING)
    view, looks = BoardView(first, find_grid(first), None), TemplateStore()
    looks.learn(view.crop(view.cells.index((0, 1))), "Y")
    turned = picture_of(scene_of(KIT, 50), OPENING, seed=5)
    seen = BoardReader(LetterReader(), looks).read(turned)
    assert faces(seen) == OPENING | {(0, 1): ("Y", "light")}


def test_a_tile_of_the_boards_own_colour_is_not_taken_for_the_label_under_it():
    tiles = random_tiles(4, 50, np.random.default_rng(1))
    style = {"board": BIRCH, "mark": "coordinates", "radius": 4, "cap_height": 0.36}
    assert faces(read_other(tiles, **style, burnt_edge=False)).keys() == tiles.keys()


def test_tiles_of_two_sets_that_look_alike_are_unsure():
    tiles = dict(list(OPENING.items())[:4])
    seen = read_other(tiles, dark=BIRCH)
    assert [(tile.letter, tile.sure) for tile in seen] == [(x, False) for x in "SENR"]


def test_a_tile_lost_in_glare_is_a_question():
    scene = scene_of(KIT)
    x, y = np.divide(scene.centre_of((1, 0)), SIZE)
    seen = reader().read(Light(glare=(Glare(x, y, 0.03, 3),)).apply(picture_of(scene, OPENING)))
    assert_right_or_unsure(seen, OPENING)
    assert [tile.sure for tile in seen if tile.cell == (1, 0)] == [False]


@pytest.mark.parametrize("seed", [519, 1382, 1740])
def test_a_patch_of_tiles_with_no_legible_letter_is_asked_about(seed):
    rng = np.random.default_rng([501, seed])
    photo = random_photo(rng, random_materials(rng), [PLAIN_STYLE.font] * 2, ours=True)
    seen = reader().read(photo.image)
    assert {tile.cell for tile in seen} == set(photo.tiles)
    assert all(photo.tiles[t.cell] == (t.letter, t.colour) for t in seen if t.sure)


def test_a_tile_with_no_legible_letter_is_asked_about_where_it_hides_a_mark():
    rng = np.random.default_rng([503, 65])
    photo = random_photo(rng, random_materials(rng), [PLAIN_STYLE.font] * 2, ours=False)
    seen = reader().read(photo.image, calibrate(photo.empty, photo.radius, photo.corners.tolist()))
    assert {tile.cell for tile in seen} == set(photo.tiles)
