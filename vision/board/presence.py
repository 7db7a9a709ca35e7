"""Decides what is on each cell: a tile, nothing, or something that hides it."""

from dataclasses import dataclass

import numpy as np

from vision.board.grid import Array
from vision.board.lighting import Lighting
from vision.board.survey import GREY, likeness
from vision.board.view import BoardView

_FLAT = 0.02  # less contrast than the faintest engraving
_SAME_MARK = 0.7


@dataclass(frozen=True, eq=False)
class Presence:
    """Each array has an entry for each cell."""

    tile: Array
    doubtful: Array  # a tile by its colour and shape, with no clear letter
    bare: Array  # the board itself is plainly in view
    covered: Array  # by something that is neither a tile nor glare


def worth_reading(view: BoardView) -> Array:
    """The cells that might hold a letter."""
    return np.asarray(
        view.grid.inside(view.image) & (view.survey.contrast > _FLAT) & ~_as_before(view)
    )


def _as_before(view: BoardView) -> Array:
    """The cells whose marks and grain are those of the empty board."""
    if view.empty is None:
        return np.zeros(len(view.cells), bool)
    return np.asarray(likeness(view.survey.detail, view.empty.detail) > 0.85)


def find_presence(view: BoardView, light: Lighting, lettered: Array) -> Presence:
    """`lettered` is the chance that each cell shows a letter."""
    survey = view.survey
    change = survey.face - light.bare
    brighter = change @ GREY
    off_colour = np.linalg.norm(change - brighter[:, None], axis=1)
    unlike_board = np.hypot(brighter / light.doubt, off_colour / 0.03)
    marked = np.zeros(len(lettered), bool)
    if view.empty:
        marked = (likeness(survey.detail, view.empty.detail) > _SAME_MARK) & (unlike_board < 3)
    clear = (lettered > 0.9) & ~marked
    usual = view.empty.sides if view.empty else np.median(survey.sides)
    lost_sides = ((survey.sides < 0.35 * usual) & (usual > 0.04)).sum(axis=1)
    like_tile = _like_tiles(view, light, clear)
    glare = survey.burnt > 0.03
    doubtful = (
        ~clear
        & ~marked
        & (
            (lettered > 0.5) & (like_tile > 0.2)
            | (like_tile > 0.55) & (unlike_board > 3) & (survey.contrast > _FLAT) & (lost_sides < 3)
        )
    )
    tile = clear | doubtful
    inside = view.grid.inside(view.image)
    covered = ~clear & ~glare & ((lost_sides >= 2) | (off_colour > 0.15) & ~doubtful)
    bare = inside & ~tile & ~covered & ~glare & (lost_sides == 0) & (unlike_board < 5)
    return Presence(tile & inside, doubtful, bare, covered & inside)


def _like_tiles(view: BoardView, light: Lighting, tiles: Array) -> Array:
    """The share of each cell's rim that is more like some clear tile than like the board."""
    if not tiles.any():
        return np.zeros(len(tiles))
    rim = view.survey.sectors
    samples = (view.survey.face - light.level[:, None])[tiles]
    to_tile = _distance((rim - light.level[:, None, None])[:, :, None] - samples).min(axis=2)
    to_board = _distance(rim - light.bare[:, None])
    return np.asarray(((to_tile < 2.5) & (to_tile < to_board + 1)).mean(axis=1))


def _distance(difference: Array) -> Array:
    """Between colours, in rough standard deviations."""
    grey = difference @ GREY
    tint = np.square(difference - grey[..., None]).sum(axis=-1)
    return np.asarray(np.sqrt(np.square(grey / 0.08) + tint / 0.04**2))
