"""Decides what is on each cell: a tile, nothing, or something that hides it."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from companion import hexgrid
from vision.board.grid import Array
from vision.board.lighting import Lighting
from vision.board.survey import BURNT_OUT, GLARE, GREY, WHITE
from vision.board.view import BoardView

_FLAT = 0.025  # less contrast than the faintest engraving
_SAME_MARK, _SIMILAR_MARK = 0.85, 0.7  # likeness to the cell on the empty board
_FAINTEST_SIDE = 0.025
_TRACE = 0.05  # the chance of a letter that some tile of a barely legible set will show
_STARK = -0.5  # a darkening that no error in measuring the light explains
_TOO_DARK = np.log(12 + 8)
_UNLIKE, _QUITE_UNLIKE = 3, 4.5  # standard deviations


@dataclass(frozen=True, eq=False)
class Presence:
    """Each array has an entry for each cell."""

    tile: Array
    doubtful: Array  # a tile by its colour and shape, with no clear letter
    bare: Array  # the board itself is plainly in view
    covered: Array  # by something that is neither a tile nor glare
    changed: Array  # in colour, or like a tile: any letter there is worth a look, however faint


def worth_reading(view: BoardView) -> Array:
    """The cells that might hold a letter."""
    survey = view.survey
    # Grain and noise stray as far above the face's shade as below it, but ink goes one way.
    only_grain = (survey.contrast < 0.05) & (np.abs(survey.ink) < 0.03)
    plain = (survey.contrast < _FLAT) | only_grain | (view.likeness_to_empty > _SAME_MARK)
    return np.asarray(view.grid.inside(view.image) & ~plain)


def find_presence(view: BoardView, light: Lighting, lettered: Array, obscured: Array) -> Presence:
    """`lettered` and `obscured` are each cell's chances of a letter, and of something over it."""
    survey, inside = view.survey, view.grid.inside(view.image)
    glare = (survey.burnt > GLARE) & (light.bare.min(axis=1) < BURNT_OUT - 0.05)
    veiled = glare | (obscured > 0.5)
    change = survey.face - np.where(veiled[:, None], _whitened(light.bare, survey.face), light.bare)
    brighter = change @ GREY
    off_colour = np.linalg.norm(change - brighter[:, None], axis=1)
    recoloured = np.hypot(brighter / light.doubt, off_colour / 0.04) > _UNLIKE
    as_before = view.likeness_to_empty > np.where(recoloured, _SAME_MARK, _SIMILAR_MARK)
    inked = _newly_inked(view, lettered < 0.5) & ~as_before
    borne_out = recoloured | (inked & ~veiled)
    clear = (lettered > np.where(borne_out, 0.9, 0.99)) & ~as_before
    lost, outlined = _outline(view, clear)

    like_tile = _like_tiles(view, light, clear)
    tiles_colour = (like_tile > 0.55) & (off_colour > 0.04)
    # The first tile of a colour is like no other, so a fair letter on a new colour is enough.
    by_letter = (lettered > 0.5) & borne_out & ((like_tile > 0.2) | recoloured & (lost < 2))
    by_letter |= (lettered > 0.9) & ~glare
    by_colour = (like_tile > 0.55) & recoloured & (lost < 3)
    faint = (lettered > 0.8) & ~(as_before | veiled) & (lost < 2)
    marked = (by_letter | by_colour) & inked | faint
    whole = _beyond_sheen(view, light) & ~(as_before | glare) & (lost < 3)
    shaped = _tile_shaped(view, light, whole, clear | marked)
    traced = (shaped | marked | clear) & (lettered > _TRACE) | shaped & (brighter < _STARK)
    doubtful = (marked | shaped & _coloured_as(view, light, traced)) & ~clear
    tile = clear | doubtful
    covered = (lost >= np.where(veiled | (off_colour > 0.15), 1, 2)) & ~(clear | glare | as_before)
    only_grain = (lettered < 0.2) & ~recoloured & (survey.contrast < 0.1)
    plain = outlined & ~veiled & (only_grain | ~inked & (lettered < 0.7))
    bare = (plain | as_before) & ~(tile | covered | glare) & (survey.face @ GREY > _TOO_DARK)
    changed = tile | (recoloured | tiles_colour) & ~as_before & (survey.contrast > _FLAT)
    return Presence(tile & inside, doubtful, bare & inside, covered & inside, changed & inside)


def _whitened(colour: Array, seen: Array) -> Array:
    """A colour with as much glare over it as would make it as bright as what is seen."""
    plain = np.exp(colour)
    share = ((np.exp(seen) - plain) @ GREY / np.maximum(WHITE - plain @ GREY, 1)).clip(0, 1)
    return np.asarray(np.log(plain + share[:, None] * (WHITE - plain)))


def _beyond_sheen(view: BoardView, light: Lighting) -> Array:
    """The cells whose change of colour is too great for a shadow, a sheen or a black channel."""
    face = view.survey.face

    def beyond(bare: Array) -> Array:
        change = face - _whitened(bare, face)
        darker = change @ GREY
        tint = (change - darker[:, None]) * np.exp(face - face.max(axis=1, keepdims=True))
        unlikeness = np.hypot(darker / light.doubt, np.linalg.norm(tint, axis=1) / 0.04)
        return np.asarray(unlikeness > _QUITE_UNLIKE)

    # A broad sheen is measured as more light, and then shows only as a paler colour.
    as_bright = np.abs((face - light.bare) @ GREY) < 0.12
    return np.asarray(beyond(light.bare) & (~as_bright | beyond(light.bare - 0.35)))


def _outline(view: BoardView, tiles: Array) -> tuple[Array, Array]:
    """How many sides of each cell are missing, and whether all six are there to be seen."""
    sides = view.survey.sides
    # A tile may overlap its neighbours' outline, so only the other sides are expected.
    open_sides = ~np.append(tiles, False)[_neighbours(view.grid.radius)]
    if view.empty:
        usual = view.empty.sides
    else:
        plain = sides[open_sides & ~tiles[:, None]]
        usual = np.median(plain if len(plain) else sides)
    lost = (sides < 0.35 * np.minimum(usual, 0.3)) & (usual > _FAINTEST_SIDE) & open_sides
    unseen = (sides < _FAINTEST_SIDE) & open_sides
    return lost.sum(axis=1), ~(lost | unseen).any(axis=1)


def _tile_shaped(view: BoardView, light: Lighting, changed: Array, tiles: Array) -> Array:
    """Of the `changed` cells, those filled by a colour that stops at their edge, as no hand does.

    This finds a tile whose engraving is too faint to be seen.
    """
    sectors, face = view.survey.sectors, view.survey.face
    from_bare = _distance(sectors - light.bare[:, None])
    filled = changed & ((_distance(sectors - face[:, None]) < from_bare).sum(axis=1) > 10)
    if not (filled & ~tiles).any():
        return np.asarray(filled)
    beside = _neighbours(view.grid.radius)
    spills = (_distance(sectors[beside] - face[:, None, None]) < from_bare[beside] - 1).sum(axis=2)
    open_sides = ~np.append(tiles | filled, True)[beside]
    return np.asarray(filled & ~((spills > 2) & open_sides).any(axis=1))


def _coloured_as(view: BoardView, light: Lighting, tiles: Array) -> Array:
    colours = view.survey.face - light.level[:, None]
    return np.asarray((_distance(colours[:, None] - colours[tiles]) < _UNLIKE).any(axis=1))


def _newly_inked(view: BoardView, unlettered: Array) -> Array:
    """The cells with stronger markings than the bare board's grain and the camera's noise."""
    contrast = view.survey.contrast
    grain = np.percentile(contrast[unlettered], 30) if unlettered.any() else 0.0
    return np.asarray(contrast > max(1.5 * _FLAT, min(2 * grain, 0.08)))


@cache
def _neighbours(radius: int) -> Array:
    """The index of the cell beyond each side of each cell, or -1 at the board's edge."""
    index = {cell: number for number, cell in enumerate(hexgrid.cells(radius))}
    return np.array([[index.get(other, -1) for other in hexgrid.neighbours(c)] for c in index])


def _like_tiles(view: BoardView, light: Lighting, tiles: Array) -> Array:
    """The share of each cell's rim that is at least as like some clear tile as like the board."""
    shares = np.full(len(tiles), 0.5)
    if tiles.any():
        rim = view.survey.sectors[~tiles]
        samples = (view.survey.face - light.level[:, None])[tiles]
        to_tile = _distance((rim - light.level[~tiles, None, None])[:, :, None] - samples).min(
            axis=2
        )
        to_board = _distance(rim - light.bare[~tiles, None])
        shares[~tiles] = ((to_tile < 2.5) & (to_tile < to_board + 1)).mean(axis=1)
    return shares


def _distance(difference: Array) -> Array:
    """Between colours, in rough standard deviations."""
    grey = difference @ GREY
    tint = np.square(difference - grey[..., None]).sum(axis=-1)
    return np.asarray(np.sqrt(np.square(grey / 0.08) + tint / 0.04**2))
