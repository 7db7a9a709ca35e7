import numpy as np
import pytest

from companion.profile_files import default_tiles
from hardware.sim.board_photos import loose_photo
from hardware.sim.board_scene import BoardArt
from hardware.sim.photo_surfaces import surface
from tests.vision.board.boards import other_art
from vision.letters import LetterReader
from vision.loose_tiles import find_loose_tiles

TILES = [(letter, colour) for letter in "ABDEGHKRS" for colour in ("light", "dark")]


@pytest.mark.parametrize("seed", range(3))
def test_every_tile_is_found_with_its_colour_and_a_readable_crop(seed):
    art = other_art(on_flat=seed == 1) if seed else BoardArt.of_kit(default_tiles(), 96)
    image, centres = loose_photo(art, TILES, np.random.default_rng(seed))
    found = find_loose_tiles(image)
    readings = LetterReader().read([tile.crop for tile in found], None)
    lettered = [
        (tile, seen.letter) for tile, seen in zip(found, readings, strict=True) if seen.letter
    ]
    nearest = [np.linalg.norm(centres - tile.centre, axis=1).argmin() for tile, _ in lettered]
    assert sorted(nearest) == list(range(len(TILES)))
    assert [(letter, tile.colour) for tile, letter in lettered] == [TILES[i] for i in nearest]


@pytest.mark.parametrize("kind", ["wood", "gingham"])
def test_a_bare_table_has_none(kind):
    assert find_loose_tiles(surface(kind, (1280, 960), np.random.default_rng(1))) == []


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000)])
def test_a_sliver_of_a_picture_has_none(shape):
    assert find_loose_tiles(np.zeros((*shape, 3), np.uint8)) == []
