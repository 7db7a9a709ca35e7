"""Decides what is on each cell: a tile, nothing, or something that hides it."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from companion import hexgrid
from vision.board.grid import Array
from vision.board.lighting import Lighting
from vision.board.measures import BURNT_OUT, GLARE, GREY, WHITE, cells_beyond
from vision.board.view import BoardView

_FLAT = 0.025  # less contrast than the faintest engraving, unless a sheen lies over it
_PRINTED, _FAINTLY_PRINTED = 0.08, 0.055  # more contrast than any grain has, and than most
_SAME_MARK, _SIMILAR_MARK, _NO_MARK = 0.72, 0.62, 0.35  # correlation to the cell on the empty board
_BOLD = 0.1
_FAINTEST_SIDE = 0.025
_NEW_EDGE = 0.11  # a change in the strength of a cell's sides that light alone does not make
_OTHER_EDGE = 0.4
_TRACE = 0.05  # the chance of a letter that some tile of a barely legible set will show
_HINT = 0.15  # the chance of a letter that is worth a question, given some other sign of a tile
_STARK = -0.5  # a darkening that no error in measuring the light explains
_TOO_DARK = np.log(12 + 8)
_UNLIKE, _QUITE_UNLIKE = 3, 4.5  # standard deviations


@dataclass(frozen=True, eq=False)
class Presence:
    """What is on the board, as masks with an entry for each cell."""

    tile: Array
    doubtful: Array  # a tile by its colour and shape, with no clear letter
    whole: Array  # filled by a colour that stops at its edge, as no finger's does
    unseen: Array  # a tile may lie there, though glare, a hand or faintness leaves it in doubt
    bare: Array  # the board itself is plainly in view
    covered: Array  # by something that is neither a tile nor glare
    changed: Array  # in colour, or like a tile: any letter there is worth a look, however faint


def worth_reading(view: BoardView) -> Array:
    """The cells that might hold a letter."""
    measures = view.measures
    # Grain and noise stray as far above the face's shade as below it, but ink goes one way.
    only_grain = (measures.contrast < 0.05) & (np.abs(measures.ink) < 0.03)
    plain = (measures.contrast < _FLAT) | only_grain | (view.similarity_to_empty > _SAME_MARK)
    return np.asarray(view.grid.inside(view.image) & ~plain)


def find_presence(view: BoardView, light: Lighting, lettered: Array, obscured: Array) -> Presence:
    """Sorts the cells, given the chance on each of a letter and of something over it."""
    measures, inside = view.measures, view.grid.inside(view.image)
    glare = (measures.burnt > GLARE) & (light.bare.min(axis=1) < BURNT_OUT - 0.05)
    veiled = glare | (obscured > 0.5)
    change = measures.face - np.where(
        veiled[:, None], _whitened(light.bare, measures.face), light.bare
    )
    brighter = change @ GREY
    off_colour = np.linalg.norm(change - brighter[:, None], axis=1)
    recoloured = np.hypot(brighter / light.doubt, off_colour / 0.04) > _UNLIKE
    as_before = view.similarity_to_empty > np.where(recoloured, _SAME_MARK, _SIMILAR_MARK)
    inked = _newly_inked(view, lettered < 0.5) & ~as_before
    borne_out = recoloured | (inked & ~veiled)
    clear = (lettered > np.where(borne_out, 0.9, 0.99)) & ~as_before
    lost, outlined, edging = _outline(view, clear)

    like_tile = _like_tiles(view, light, clear)
    tiles_colour = (like_tile > 0.55) & (off_colour > 0.04)
    # The first tile of a colour is like no other, so a fair letter on a new colour is enough.
    by_letter = (lettered > 0.5) & borne_out & ((like_tile > 0.2) | recoloured & (lost < 2))
    by_letter |= (lettered > 0.9) & ~glare
    by_colour = (like_tile > 0.55) & recoloured & (lost < 3)
    faint = (lettered > 0.8) & ~(as_before | veiled) & (lost < 2)
    marked = (by_letter | by_colour) & inked | faint
    in_view = ~(as_before | glare) & (lost < 3)
    no_sheen = _beyond_sheen(view, light)
    shaped = _tile_shaped(view, light, no_sheen & in_view, clear | marked)
    traced = (shaped | marked | clear) & (lettered > _TRACE) | shaped & (brighter < _STARK)
    doubtful = (marked | shaped & _coloured_as(view, light, traced)) & ~clear
    covered = (lost >= np.where(veiled | (off_colour > 0.15), 1, 2)) & ~(clear | glare | as_before)

    # A pale tile is coloured like a sheen or a lamp's band, but those spread, and have no edge.
    alone = _count_beside(view.grid.radius, recoloured & ~(clear | doubtful)) < 2
    edged = recoloured & in_view & alone & (edging > _NEW_EDGE)
    hidden_mark = (
        _marked(view, _FAINTLY_PRINTED) & (view.similarity_to_empty < _NO_MARK) & recoloured
    )
    unlike_light = (edging > _NEW_EDGE) | hidden_mark | (brighter < _STARK)
    solid = shaped & doubtful & (unlike_light | (brighter < 0) & (off_colour > 0.1))
    whole = (_tile_shaped(view, light, edged, clear) | solid) & ~covered
    # Tiles are laid side by side, so beside one it takes less to raise a question.
    playable = _playable(view.grid.radius, clear | doubtful & ~covered)
    disturbed = inked | recoloured | tiles_colour | _overlaid(view)
    hinted = (lettered > _HINT) & disturbed & (view.similarity_to_empty < _SAME_MARK)
    doubtful |= (whole | hidden_mark | hinted & playable) & ~(clear | covered | glare)
    patch = recoloured & unlike_light & (no_sheen | (brighter < 0)) & ~(as_before | light.probed)
    joined = _joined(view, light, patch, clear | doubtful, ~(recoloured | clear | doubtful))
    doubtful |= joined & ~(covered | glare)
    tile = clear | doubtful
    only_grain = (lettered < 0.2) & ~recoloured & (measures.contrast < 0.1)
    plain = outlined & ~veiled & (only_grain | ~inked & (lettered < 0.7))
    bare = (plain | as_before) & ~(tile | covered | glare) & (measures.face @ GREY > _TOO_DARK)
    stands_out = measures.contrast > min(_FLAT, 2 * np.percentile(measures.contrast, 20))
    changed = tile | (recoloured | tiles_colour) & ~as_before & stands_out
    faint_tiles = tile & (lettered > _HINT) & (measures.contrast < _FAINTLY_PRINTED)
    one_of_them = tiles_colour & (edging > _OTHER_EDGE) & _coloured_as(view, light, faint_tiles)
    suspect = hinted | joined | one_of_them | _hides_the_board(view, lettered, edging)
    unseen = (glare & playable | _spread(view.grid.radius, tile, suspect)) & ~(tile | as_before)
    return Presence(
        *(mask & inside for mask in (tile, doubtful, whole, unseen, bare, covered, changed))
    )


def _playable(radius: int, tiles: Array) -> Array:
    """The centre, and the cells beside these tiles."""
    centre = np.arange(len(tiles)) == len(tiles) // 2
    return np.asarray(centre | (_count_beside(radius, tiles) > 0))


def _joined(view: BoardView, light: Lighting, changed: Array, tiles: Array, bare: Array) -> Array:
    """The `changed` cells that lead on from the tiles, each filled with a colour of its own.

    So lie tiles with no legible letter, which hide each other's edges.
    """
    radius, face, count = view.grid.radius, view.measures.face, len(tiles)
    beside = _neighbours(radius)
    like_bare = (beside < count) & bare[beside % count]
    like_bare &= _distance(face[:, None] - face[beside % count]) < _UNLIKE
    unlike = (_distance(face - light.bare) > _UNLIKE) & ~like_bare.any(axis=1)
    return _spread(radius, tiles, changed & unlike & _filled(view, light))


def _spread(radius: int, tiles: Array, suspect: Array) -> Array:
    """The `suspect` cells that a chain of them joins to the tiles."""
    reached = tiles.copy()
    while (more := suspect & _playable(radius, reached) & ~reached).any():
        reached |= more
    return np.asarray(reached & ~tiles)


def _hides_the_board(view: BoardView, lettered: Array, edging: Array) -> Array:
    """The cells that have gained bold strokes, or lost a printed mark, whatever their colour."""
    before = view.empty.contrast if view.empty else 0
    bold = (view.measures.contrast > np.maximum(_BOLD, 3 * before)) & (lettered > _TRACE)
    unmarked = _marked(view, _FAINTLY_PRINTED) & (view.similarity_to_empty < 0.5)
    return np.asarray(bold | unmarked & (edging > _OTHER_EDGE))


def _filled(view: BoardView, light: Lighting) -> Array:
    """The cells that are of one colour all round, and that not the board's."""
    sectors, face = view.measures.sectors, view.measures.face
    from_bare = _distance(sectors - light.bare[:, None])
    return np.asarray((_distance(sectors - face[:, None]) < from_bare).sum(axis=1) > 10)


def _count_beside(radius: int, cells: Array) -> Array:
    return np.asarray(np.isin(_neighbours(radius), np.flatnonzero(cells)).sum(axis=1))


def _overlaid(view: BoardView) -> Array:
    """The cells that had a printed mark for a tile to hide, or have gained edges on every side."""
    if view.empty is None:
        return np.zeros(len(view.cells), bool)
    edged = (view.measures.sides > 1.5 * view.empty.sides + 0.01).all(axis=1)
    return np.asarray(edged | _marked(view, _PRINTED))


def _marked(view: BoardView, contrast: float) -> Array:
    return view.empty.contrast > contrast if view.empty else np.zeros(len(view.cells), bool)


def _whitened(colour: Array, seen: Array) -> Array:
    """A colour with as much glare over it as would make it as bright as what is seen."""
    plain = np.exp(colour)
    share = ((np.exp(seen) - plain) @ GREY / np.maximum(WHITE - plain @ GREY, 1)).clip(0, 1)
    return np.asarray(np.log(plain + share[:, None] * (WHITE - plain)))


def _beyond_sheen(view: BoardView, light: Lighting) -> Array:
    """The cells whose change of colour is too great for a shadow, a sheen or a black channel."""
    face = view.measures.face

    def beyond(bare: Array) -> Array:
        change = face - _whitened(bare, face)
        darker = change @ GREY
        tint = (change - darker[:, None]) * np.exp(face - face.max(axis=1, keepdims=True))
        unlikeness = np.hypot(darker / light.doubt, np.linalg.norm(tint, axis=1) / 0.04)
        return np.asarray(unlikeness > _QUITE_UNLIKE)

    # A broad sheen is measured as more light, and then shows only as a paler colour.
    as_bright = np.abs((face - light.bare) @ GREY) < 0.12
    return np.asarray(beyond(light.bare) & (~as_bright | beyond(light.bare - 0.35)))


def _outline(view: BoardView, tiles: Array) -> tuple[Array, Array, Array]:
    """How many sides of each cell are missing, whether all show, and how much all have changed."""
    sides = view.measures.sides
    # A tile may overlap its neighbours' outline, so only the other sides are expected.
    open_sides = ~np.isin(_neighbours(view.grid.radius), np.flatnonzero(tiles))
    if view.empty:
        usual = view.empty.sides
    else:
        plain = sides[open_sides & ~tiles[:, None]]
        usual = np.median(plain if len(plain) else sides)
    lost = (sides < 0.35 * np.minimum(usual, 0.3)) & (usual > _FAINTEST_SIDE) & open_sides
    unseen = (sides < _FAINTEST_SIDE) & open_sides
    changes = np.abs(np.log((sides + _FAINTEST_SIDE) / (usual + _FAINTEST_SIDE)))
    edging, in_view = np.zeros(len(sides)), np.flatnonzero(open_sides.sum(axis=1))
    edging[in_view] = np.nanmedian(np.where(open_sides, changes, np.nan)[in_view], axis=1)
    return lost.sum(axis=1), np.asarray(~(lost | unseen).any(axis=1)), edging


def _tile_shaped(view: BoardView, light: Lighting, changed: Array, tiles: Array) -> Array:
    """Of the `changed` cells, those filled by a colour that stops at their edge, as no hand does.

    This finds a tile whose engraving is too faint to be seen.
    """
    sectors, face = view.measures.sectors, view.measures.face
    filled = changed & _filled(view, light)
    if not (filled & ~tiles).any():
        return np.asarray(filled)
    beside = _neighbours(view.grid.radius)
    around = np.concatenate([sectors, view.measures.surround_sectors])[beside]
    changes = _distance(around - _bare_beside(view, light))
    spills = (_distance(around - face[:, None, None]) < changes - 1).sum(axis=2)
    open_sides = ~np.isin(beside, np.flatnonzero(tiles | filled))
    return np.asarray(filled & ~((spills > 2) & open_sides).any(axis=1))


def _bare_beside(view: BoardView, light: Lighting) -> Array:
    """The colours that the sectors beyond each side of each cell would have with nothing there."""
    beside, count = _neighbours(view.grid.radius), len(view.cells)
    off_board = light.bare[:, None, None]  # ours has a margin of its own colour
    if view.empty:
        relit = (light.bare - view.empty.face)[:, None, None]
        off_board = view.empty.surround_sectors[(beside - count).clip(0)] + relit
    return np.where((beside < count)[..., None, None], light.bare[beside % count, None], off_board)


def _coloured_as(view: BoardView, light: Lighting, tiles: Array) -> Array:
    colours = view.measures.face - light.level[:, None]
    return np.asarray((_distance(colours[:, None] - colours[tiles]) < _UNLIKE).any(axis=1))


def _newly_inked(view: BoardView, unlettered: Array) -> Array:
    """The cells with stronger markings than the bare board's grain and the camera's noise."""
    contrast = view.measures.contrast
    grain = np.percentile(contrast[unlettered], 30) if unlettered.any() else 0.0
    return np.asarray(contrast > max(1.5 * _FLAT, min(2 * grain, 0.08)))


@cache
def _neighbours(radius: int) -> Array:
    """The index of the cell beyond each side of each cell, where the surround follows the board."""
    cells = hexgrid.cells(radius)
    index = {cell: number for number, cell in enumerate((*cells, *cells_beyond(radius)))}
    return np.array([[index[other] for other in hexgrid.neighbours(cell)] for cell in cells])


def _like_tiles(view: BoardView, light: Lighting, tiles: Array) -> Array:
    """The share of each cell's rim that is at least as like some clear tile as like the board."""
    shares = np.full(len(tiles), 0.5)
    if tiles.any():
        rim = view.measures.sectors[~tiles]
        samples = (view.measures.face - light.level[:, None])[tiles]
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
