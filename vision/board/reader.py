"""Reads every cell of a board in one picture."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from companion.hexgrid import Cell
from companion.sight import BoardHints, Colour, SeenTile
from vision.board import markers
from vision.board.grid import Array
from vision.board.lettering import judge, lettered, turn_weights
from vision.board.lighting import measure_light
from vision.board.presence import find_presence, worth_reading
from vision.board.sets import name_sets
from vision.board.survey import likeness
from vision.board.view import BoardView
from vision.letters import LetterReader, LetterReading

if TYPE_CHECKING:
    from vision.calibrate import Calibration

_SURE_ODDS = 4.0
_TURN_ODDS = 3.2  # for the one new tile being the mover's
_UNCHANGED = 0.9  # the likeness above which a cell's last clear reading still holds


@dataclass(frozen=True, eq=False)
class Glance:
    """The classifier's reading of a cell, and how the cell looked then."""

    reading: LetterReading
    detail: Array


@dataclass(frozen=True, eq=False)
class BoardSight:
    tiles: dict[Cell, SeenTile]
    doubtful: set[Cell]  # tiles that might be something else
    bare: set[Cell]
    covered: set[Cell]
    glances: dict[Cell, Glance]


class BoardReader:
    def __init__(self, letters: LetterReader) -> None:
        self._letters = letters

    def read(self, image: Array, calibration: "Calibration | None" = None) -> list[SeenTile] | None:
        """The tiles on our own board, or on a calibrated one. None if the board is not in view."""
        grid = calibration.find_grid(image) if calibration else markers.find_grid(image)
        if grid is None:
            return None
        view = BoardView(image, grid, calibration.empty if calibration else None)
        return list(self.inspect(view, BoardHints(), {}).tiles.values())

    def inspect(
        self, view: BoardView, hints: BoardHints, earlier: Mapping[Cell, Glance]
    ) -> BoardSight:
        """What is on each cell. Those that look as they did `earlier` are not read again."""
        cells, ours = view.cells, view.empty is None
        glances = self._glance(view, earlier)
        chances = np.array([lettered(glances[c].reading) if c in glances else 0 for c in cells])
        light = measure_light(view.survey, view.empty, view.grid.radius, chances < 0.3)
        presence = find_presence(view, light, chances)
        found = [int(i) for i in np.flatnonzero(presence.tile) if cells[i] in glances]
        tiles = {}
        if found:
            settled = [hints.confirmed.get(cells[index]) for index in found]
            known = np.array([int(tile[1] == "dark") if tile else -1 for tile in settled])
            sets = name_sets(view, light, np.array(found), known)
            turns = turn_weights([glances[cells[index]].reading for index in found], ours)
            mover = hints.to_move if settled.count(None) == 1 else None
            for index, dark, odds, old in zip(found, sets.dark, sets.odds, settled, strict=True):
                cell = cells[index]
                colour: Colour = "dark" if dark else "light"
                if sets.guessed:
                    colour, odds = mover or colour, odds if mover else 0
                odds += _TURN_ODDS * (colour == mover)
                supply = None if old else hints.supplies.get(colour)
                letter = judge(glances[cell].reading, turns, supply, ours)
                sure = letter.sure and odds > _SURE_ODDS and not presence.doubtful[index]
                tiles[cell] = SeenTile(cell, letter.guesses[0], colour, bool(sure), letter.guesses)
        doubtful, bare, covered = (
            {cells[index] for index in np.flatnonzero(mask)}
            for mask in (presence.doubtful, presence.bare, presence.covered)
        )
        return BoardSight(tiles, doubtful, bare, covered, glances)

    def _glance(self, view: BoardView, earlier: Mapping[Cell, Glance]) -> dict[Cell, Glance]:
        details, glances, fresh = view.survey.detail, {}, []
        for index in np.flatnonzero(worth_reading(view)).tolist():
            last = earlier.get(view.cells[index])
            if (
                last
                and last.reading.sure
                and likeness(last.detail[None], details[index, None])[0] > _UNCHANGED
            ):
                glances[view.cells[index]] = last
            else:
                fresh.append(index)
        readings = self._letters.read([view.crop(index) for index in fresh], None)
        for index, reading in zip(fresh, readings, strict=True):
            glances[view.cells[index]] = Glance(reading, details[index].copy())
        return glances
