"""Reads every cell of a board in one picture."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import TYPE_CHECKING

import numpy as np

from companion.core.readings import WILD, BoardHints, Colour, SeenTile
from companion.hexgrid import Cell
from vision.board import markers
from vision.board.close_ups import look_closer
from vision.board.grid import Array, Grid
from vision.board.lighting import Lighting, measure_light
from vision.board.measures import correlation
from vision.board.presence import Presence, find_presence, worth_reading
from vision.board.tile_colours import find_colours
from vision.board.tile_letters import (
    decide_letter,
    has_plain_m,
    lettered,
    turn_weights,
    unless_mirrored,
    unless_overturned,
    with_teaching,
)
from vision.board.underlines import reconsider, stand_on_bar
from vision.board.view import BoardView
from vision.letters.mirrors import HANDED, IMPOSTORS, flipped, mirror_evidence
from vision.letters.reader import LetterReader, LetterReading
from vision.templates import TemplateMatch, TemplateStore

if TYPE_CHECKING:
    from vision.board.calibration import Calibration

_UNCHANGED = 0.9  # the correlation above which a cell's last clear reading still holds
_PLAIN = 0.98  # the chance of a letter, above which it is seldom another's mirror image
_WITNESSES = 3  # plain letters such as R and N, which show that a picture is not mirrored
_WITNESS_ODDS = -3.0  # what each of them adds to the log odds that it is
_MIRRORED = 2.0  # the log odds at which a picture is read flipped


@dataclass(frozen=True, eq=False)
class CellReading:
    """The classifier's reading of a cell, and how the cell looked then."""

    reading: LetterReading
    taught: TemplateMatch | None
    detail: Array
    in_mirror: LetterReading | None  # of the cell flipped, where that might matter

    @property
    def mirror_odds(self) -> float:
        if self.in_mirror:
            return mirror_evidence(self.reading, self.in_mirror)
        return _WITNESS_ODDS * _is_witness(self.reading)

    @property
    def lettered(self) -> float:
        """The chance that there is a letter at all."""
        if self.taught and self.taught.sure:
            return float(self.taught.label in ascii_uppercase)
        return lettered(self.reading)


@dataclass(frozen=True, eq=False)
class BoardReading:
    """What one picture shows on each cell."""

    view: BoardView  # flipped, if the letters called for it
    tiles: dict[Cell, SeenTile]
    doubtful: set[Cell]  # tiles that might be something else
    whole: set[Cell]  # those of them that are shaped like no finger
    unseen: dict[Cell, SeenTile]  # a guess for each place where a tile may lie all the same
    bare: set[Cell]
    covered: set[Cell]
    glances: dict[Cell, CellReading]


class BoardReader:
    """Finds the board in a picture, and reads each tile's letter and colour."""

    def __init__(self, letters: LetterReader, looks: TemplateStore | None = None) -> None:
        self._letters = letters
        self._looks = looks

    def read(self, image: Array, calibration: "Calibration | None" = None) -> list[SeenTile] | None:
        """The tiles on our own board, or on a calibrated one. None if the board is not in view."""
        grid = calibration.find_grid(image) if calibration else markers.find_grid(image)
        return self.read_at(image, grid, calibration) if grid else None

    def read_given(self, image: Array, calibration: "Calibration") -> list[SeenTile] | None:
        """As `read`, for a picture that is said to show this board where it was calibrated."""
        tiles = self.read(image, calibration)
        if tiles is None:  # tiles can hide every mark that the board is known by
            return self.read_at(image, calibration.resting_grid(image), calibration) or None
        return tiles

    def read_at(
        self, image: Array, grid: Grid, calibration: "Calibration | None"
    ) -> list[SeenTile]:
        view = BoardView(image, grid, calibration.empty if calibration else None)
        sight = self.inspect(view, BoardHints(), {})
        # With no earlier picture to go on, every place that may hide a tile is a question.
        return list(filter(None, map((sight.tiles | sight.unseen).get, view.cells)))

    def inspect(
        self, view: BoardView, hints: BoardHints, earlier: Mapping[Cell, CellReading]
    ) -> BoardReading:
        """What is on each cell. Those that look as they did `earlier` are not read again."""
        cells = view.cells
        wanted = worth_reading(view)
        glances = self._glance(view, wanted, earlier)
        if view.empty and _mirror_odds(glances.values()) > _MIRRORED:
            view, earlier = replace(view, mirrored=not view.mirrored), {}
            glances = self._glance(view, wanted, earlier)
        light, presence = _light_and_presence(view, glances)
        if more := self._glance(
            view, presence.changed & [c not in glances for c in cells], earlier
        ):
            glances |= more
            if any(glance.lettered > 0.5 for glance in more.values()):
                light, presence = _light_and_presence(view, glances)
                unread = presence.tile & [c not in glances for c in cells]
                glances |= self._glance(view, unread, earlier)
        found = {i: glances[c] for i, c in enumerate(cells) if presence.tile[i]}
        masks = presence.doubtful, presence.whole, presence.unseen, presence.bare, presence.covered
        doubtful, whole, unseen, bare, covered = (
            {cells[index] for index in np.flatnonzero(mask)} for mask in masks
        )
        tiles = (
            _identify_tiles(self._letters, view, light, found, presence.doubtful, hints)
            if found
            else {}
        )
        guessed = {c: _guess(c, glances.get(c), hints.to_move or "light") for c in unseen}
        return BoardReading(view, tiles, doubtful, whole, guessed, bare, covered, glances)

    def _glance(
        self, view: BoardView, wanted: Array, earlier: Mapping[Cell, CellReading]
    ) -> dict[Cell, CellReading]:
        details, glances, fresh = view.measures.detail, {}, []
        for index in np.flatnonzero(wanted).tolist():
            last = earlier.get(view.cells[index])
            if (
                last
                and (last.reading.sure or (last.taught and last.taught.sure))
                and correlation(last.detail[None], details[index, None])[0] > _UNCHANGED
            ):
                glances[view.cells[index]] = last
            else:
                fresh.append(index)
        crops = [view.crop(index) for index in fresh]
        readings = dict(zip(fresh, self._letters.glance(crops, None), strict=True))
        in_mirror = self._in_mirror(view, readings, [seen.reading for seen in glances.values()])
        readings |= look_closer(view, self._letters, readings)
        for index, reading in readings.items():
            taught = self._looks.match(view.crop(index)) if self._looks else None
            glances[view.cells[index]] = CellReading(
                reading, taught, details[index].copy(), in_mirror.get(index)
            )
        return glances

    def _in_mirror(
        self, view: BoardView, readings: Mapping[int, LetterReading], others: list[LetterReading]
    ) -> dict[int, LetterReading]:
        """Flipped readings of the cells that may be mirrored: all, until the picture is known."""
        true = not view.empty or sum(map(_is_witness, [*readings.values(), *others])) >= _WITNESSES
        wanted = [
            index
            for index, reading in readings.items()
            if not true
            or reading.letter in IMPOSTORS
            or (lettered(reading) > 0.5 and reading.confidence < _PLAIN)
        ]
        crops = [flipped(view.crop(index)) for index in wanted]
        return dict(zip(wanted, self._letters.glance(crops, None), strict=True))


def _is_witness(reading: LetterReading) -> bool:
    return reading.letter in HANDED - IMPOSTORS and reading.confidence > _PLAIN


def _mirror_odds(glances: Iterable[CellReading]) -> float:
    return sum(glance.mirror_odds for glance in glances)


def _guess(cell: Cell, glance: CellReading | None, colour: Colour) -> SeenTile:
    guesses = glance.reading.guesses if glance else ()
    best = tuple(dict.fromkeys(letter for letter in (*guesses, *"EAT") if letter != WILD))[:3]
    return SeenTile(cell, best[0], colour, False, best)


def _light_and_presence(
    view: BoardView, glances: Mapping[Cell, CellReading]
) -> tuple[Lighting, Presence]:
    chances = np.array([glances[c].lettered if c in glances else 0 for c in view.cells])
    obscured = np.array([glances[c].reading.covered if c in glances else 0 for c in view.cells])
    light = measure_light(view.measures, view.empty, view.grid.radius, chances < 0.3)
    return light, find_presence(view, light, chances, obscured)


def _identify_tiles(
    letters: LetterReader,
    view: BoardView,
    light: Lighting,
    glances: Mapping[int, CellReading],
    doubtful: Array,
    hints: BoardHints,
) -> dict[Cell, SeenTile]:
    """Gives a letter and a colour to the tile at each index in `glances`."""
    found, ours = np.array(list(glances)), view.empty is None
    settled = [hints.confirmed.get(view.cells[index]) for index in found]
    known = np.array([int(face[1] == "dark") if face else -1 for face in settled])
    sets = find_colours(view, light, found, known, ~doubtful[found])
    readings = {index: glance.reading for index, glance in glances.items()}
    turns = turn_weights(list(readings.values()), ours)
    unsettled = [index for index, face in zip(readings, settled, strict=True) if not face]
    readings |= reconsider(view, letters, readings, unsettled, turns)
    mover = hints.to_move if settled.count(None) == 1 else None
    plain_m = has_plain_m(readings.values())
    true_picture = ours or _mirror_odds(glances.values()) < 2 * _WITNESS_ODDS
    tiles = {}
    for number, (index, glance) in enumerate(glances.items()):
        cell = view.cells[index]
        face = settled[number]
        colour, sure = (face[1], True) if face else sets.verdict(number, mover)
        supply = None if face else hints.supplies.get(colour)
        on_bar = stand_on_bar(view, index, readings[index])
        m_w_distinct, ink = plain_m or bool(on_bar), view.measures.ink[index]
        letter = decide_letter(on_bar or readings[index], turns, supply, ours, m_w_distinct, ink)
        letter = unless_overturned(letter, glance.reading)
        if glance.in_mirror:
            letter = unless_mirrored(letter, glance.in_mirror, glance.mirror_odds, true_picture)
        if glance.taught:
            letter = with_teaching(letter, glance.taught, glance.reading)
        sure = sure and letter.sure and not doubtful[index]
        tiles[cell] = SeenTile(cell, letter.guesses[0], colour, sure, letter.guesses)
    return tiles
