"""Follows a board from frame to frame, and reports its tiles when they change."""

from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from companion import hexgrid
from companion.core.readings import BoardHints, BoardLayout, Colour, SeenTile
from companion.hexgrid import Cell, CellMap
from vision.board import markers
from vision.board.calibration import Calibration
from vision.board.grid import Array
from vision.board.measures import GLARE, correlation
from vision.board.reader import BoardReader, BoardReading, CellReading
from vision.board.view import BoardView
from vision.settle import Motion, StillGate

_RETRY_SECONDS = 3.0
_SOME_LETTER, _FAIR_LETTER = 0.3, 0.7  # the chance that there is a letter
_SAME_TILE = 0.5  # the correlation above which a cell still shows the tile that it did
_UNDER_GLARE = 5  # grey levels: a change in a cell's rim that is no noise
_FAINTEST_TRACE = 0.25  # of the contrast that the tile had

Face = tuple[str, Colour]


@dataclass(frozen=True, eq=False)
class _TrackedTile:
    """A tile as it was when it was last seen clearly."""

    tile: SeenTile
    angle: int
    detail: Array
    crop: Array
    replaces: Face | None  # the confirmed tile whose place this different one has taken


@dataclass(frozen=True, eq=False)
class _Rims:
    """As much of a view as tells a change under glare. A whole view takes 10 MB."""

    colours: Array
    glaring: Array


class BoardWatcher:
    """Turns frames into board layouts. Call `see` from one thread, and the rest from any.

    A cell changes only on positive evidence: a tile's letter to fill it, the bare board to empty
    it. Under a hand or glare it stays as it was.
    """

    def __init__(self, reader: BoardReader, calibration: Calibration | None = None) -> None:
        self._reader = reader
        self._calibration = calibration
        self._gate = StillGate()
        self._view: BoardView | None = None  # the last in which the board was found
        self._rims: _Rims | None = None  # in the last view with no hand in it
        self._glances: dict[Cell, CellReading] = {}
        self._held: dict[Cell, _TrackedTile] = {}  # with those gone from a cell in `_bare`
        self._bare: dict[Cell, bool] = {}  # whether the game had a tile there at the time
        self._reported: set[tuple[Cell, str, Colour, bool]] | None = None
        self._forgotten = False
        self._looked_at = 0.0
        self._lost_at: float | None = None
        self.found = False  # whether the board was in the last still view
        self.lost_for = 0.0  # seconds since a still view first lacked it

    @property
    def centres(self) -> dict[Cell, tuple[float, float]]:
        """Each cell's place in the picture, in pixels. Empty while the board is not found."""
        view = self._view
        if not (view and self.found):
            return {}
        return {c: (x, y) for c, (x, y) in zip(view.cells, view.grid.centres.tolist(), strict=True)}

    def crop(self, cell: Cell) -> Array | None:
        """The tile on a cell when it was last seen clearly, or else the cell as it is."""
        view, held = self._view, self._held.get(cell)
        if held and cell not in self._bare:
            return held.crop
        return view.crop(view.cells.index(cell)).copy() if view and cell in view.cells else None

    def forget(self) -> None:
        """Reports the next still view even if nothing has changed."""
        self._forgotten = True

    def see(self, image: Array, at: float, hints: BoardHints) -> BoardLayout | None:
        if self._forgotten:
            self._forgotten, self._reported = False, None
            self._gate.forget()
        if self._lost_at is not None:
            self.lost_for = at - self._lost_at
            if at - self._looked_at > _RETRY_SECONDS:  # the focus or exposure may have settled
                self._gate.forget()
        if self._gate.see(image, at) is not Motion.SETTLED:
            return None
        view = self._locate(image)
        self.found, self._looked_at = view is not None, at
        if view is None:
            self._lost_at = at if self._lost_at is None else self._lost_at
            return None
        self._lost_at, self.lost_for = None, 0.0
        return self._follow(view, hints)

    def _follow(self, view: BoardView, hints: BoardHints) -> BoardLayout | None:
        if self._view and self._view.grid.radius != view.grid.radius:
            self._held, self._bare, self._glances, self._rims = {}, {}, {}, None
        # A confirmed tile teaches its set's colour only while it looks as it did.
        steady = {c: face for c, face in hints.confirmed.items() if self._steady(view, c, face)}
        sight = self._reader.inspect(view, replace(hints, confirmed=CellMap(steady)), self._glances)
        self._view = view = sight.view
        self._glances = sight.glances
        explained = sight.bare | sight.whole | (sight.tiles.keys() - sight.doubtful)
        explained |= {c for c in sight.tiles.keys() - sight.covered if self._tile(c, hints)}
        strange = {c for c in view.cells if c not in explained and not self._looks_same(view, c)}
        hand = _near_hand(strange, sight.covered, view.grid.radius)
        # Fingers can be a tile's colour, but show no letter, and reach in from the edge.
        hand |= {
            cell
            for cell in sight.doubtful - sight.whole
            if sight.glances[cell].lettered < _SOME_LETTER
            and (
                hexgrid.ring_of(cell) == view.grid.radius
                or strange.intersection(hexgrid.neighbours(cell))
            )
        }
        self._update(view, sight, hand, hints)
        if not sight.covered:
            self._notice_under_glare(view, sight, hints)
        tiles = tuple(filter(None, (self._tile(cell, hints) for cell in view.cells)))
        summary = {(tile.cell, tile.letter, tile.colour, tile.sure) for tile in tiles}
        if summary == self._reported:
            return None
        self._reported = summary
        return BoardLayout(tiles, self._gate.since)

    def _locate(self, image: Array) -> BoardView | None:
        """Looks first for the kind of board that was there last."""
        last = self._view if self._view and self._view.image.shape == image.shape else None
        marked = last.grid if last and last.empty is None else None
        unmarked = last.grid if last and last.empty else None
        search = not (unmarked and self.found) or markers.markers_in_view(image)
        if search and (grid := markers.find_grid(image, marked)):
            return BoardView(image, grid, None)
        if self._calibration and not marked:
            empty, mirrored = self._calibration.empty, bool(last and last.mirrored)
            if grid := self._calibration.find_grid(image, unmarked):
                return self._turned_to_tiles(BoardView(image, grid, empty, mirrored))
            # Many tiles hide a faint board's pattern, but then they show that it has not moved.
            if unmarked and len(self._lying) >= 3:
                view = BoardView(image, unmarked, empty, mirrored)
                return view if self._tiles_stayed(view) else None
        return None

    def _turned_to_tiles(self, view: BoardView) -> BoardView:
        """Turns an unmarked board's grid, alike at every sixth-turn, to match the known tiles."""
        if len(self._lying) < 2 or not self._view or self._view.grid.radius != view.grid.radius:
            return view
        turns = (replace(view, grid=view.grid.turned(sixths)) for sixths in range(1, 6))
        return next(filter(self._tiles_stayed, chain([view], turns)), view)

    @property
    def _lying(self) -> set[Cell]:
        return self._held.keys() - self._bare.keys()

    def _tiles_stayed(self, view: BoardView) -> bool:
        same = [self._looks_same(view, cell) for cell in self._lying]
        return sum(same) > 0.6 * len(same)

    def _steady(self, view: BoardView, cell: Cell, confirmed: Face) -> bool:
        held = self._held.get(cell)
        if cell in self._bare or cell not in view.cells:
            return False
        return not held or (held.replaces != confirmed and self._looks_same(view, cell))

    def _looks_same(self, view: BoardView, cell: Cell) -> bool:
        return self._likeness(view, cell) > _SAME_TILE

    def _likeness(self, view: BoardView, cell: Cell) -> float:
        held = self._held.get(cell)
        now = view.measures.detail[view.cells.index(cell), None]
        return float(correlation(held.detail[None], now)[0]) if held else 0.0

    def _still_shows(self, view: BoardView, cell: Cell) -> bool:
        """Whether a tile's letter still shows, and not grain or a mark that resembles it."""
        index = view.cells.index(cell)
        if self._likeness(view, cell) <= max(_SAME_TILE, view.similarity_to_empty[index]):
            return False
        now = view.measures.detail[index]
        return bool(now.std() > _FAINTEST_TRACE * self._held[cell].detail.std())

    def _disturbed(self, view: BoardView, held: _TrackedTile, sight: BoardReading) -> bool:
        """Whether a cell's tile has changed in a way that light cannot explain."""
        cell = held.tile.cell
        reading = sight.glances[cell].reading
        turned = (reading.angle - held.angle) % 180 in range(31, 150)
        changed = turned or sight.tiles[cell].letter != held.tile.letter
        return changed and reading.covered < 0.2 and not self._looks_same(view, cell)

    def _update(
        self, view: BoardView, sight: BoardReading, hand: set[Cell], hints: BoardHints
    ) -> None:
        arrivals = [cell for cell in sight.tiles if not self._tile(cell, hints)]
        for cell in set(view.cells) - hand:
            seen, there = sight.tiles.get(cell), self._tile(cell, hints)
            held, confirmed = self._held.get(cell), hints.confirmed.get(cell)
            if cell in sight.bare and not (there and self._still_shows(view, cell)):
                self._bare[cell] = confirmed is not None
            elif not seen:
                if confirmed and self._bare.get(cell) is False:  # unreadable, so entered by touch
                    del self._bare[cell]
            elif not there:
                # Tiles come one at a time, so a doubtful second one is a trick of the light.
                plain = cell in sight.whole or sight.glances[cell].lettered > _FAIR_LETTER
                if len(arrivals) == 1 or plain:
                    replaces = confirmed if _differs(seen, held, confirmed) else None
                    self._hold(view, sight, cell, replaces)
            elif held and _differs(seen, held, confirmed) and self._disturbed(view, held, sight):
                # Swapped while hands were moving: report it gone now, and its successor next.
                self._bare[cell] = True
                self._gate.forget()
            elif not held or (seen.sure and _agrees(seen, held)):
                self._hold(view, sight, cell, held.replaces if held else None)

    def _notice_under_glare(self, view: BoardView, sight: BoardReading, hints: BoardHints) -> None:
        """Finds a tile laid under glare, which shows only in that its cell alone has changed."""
        now = _Rims(np.exp(view.measures.sectors), view.measures.burnt > GLARE)
        before, self._rims = self._rims, now
        if before is None or not sight.unseen:
            return
        changes = np.abs(now.colours - before.colours).mean(axis=(1, 2))
        second, most = np.sort(changes)[-2:]
        index = int(changes.argmax())
        cell, alone = view.cells[index], most > max(_UNDER_GLARE, 2 * second)
        all_along = before.glaring[index] and cell in sight.unseen
        if alone and all_along and not self._tile(cell, hints):
            self._hold(view, replace(sight, tiles=sight.unseen), cell, None)

    def _hold(
        self, view: BoardView, sight: BoardReading, cell: Cell, replaces: Face | None
    ) -> None:
        index, glance = view.cells.index(cell), sight.glances.get(cell)
        angle = glance.reading.angle if glance else 0
        detail, crop = view.measures.detail[index].copy(), view.crop(index).copy()
        self._held[cell] = _TrackedTile(sight.tiles[cell], angle, detail, crop, replaces)
        self._bare.pop(cell, None)

    def _tile(self, cell: Cell, hints: BoardHints) -> SeenTile | None:
        """What is believed to be on a cell."""
        if cell in self._bare:
            return None
        held, confirmed = self._held.get(cell), hints.confirmed.get(cell)
        if confirmed and not (held and held.replaces == confirmed):
            guesses = dict.fromkeys((confirmed[0], *(held.tile.guesses if held else ())))
            return SeenTile(cell, *confirmed, True, tuple(guesses)[:3])
        return held.tile if held else None


def _face(tile: SeenTile) -> Face:
    return tile.letter, tile.colour


def _agrees(seen: SeenTile, held: _TrackedTile) -> bool:
    return not held.tile.sure or _face(seen) == _face(held.tile)


def _differs(seen: SeenTile, held: _TrackedTile | None, confirmed: Face | None) -> bool:
    """Whether this is surely another tile than the one that the cell held."""
    if not (held and seen.sure) or _face(seen) == _face(held.tile):
        return False
    if _face(seen) == confirmed:
        return held.replaces == confirmed
    return held.tile.sure or seen.letter not in held.tile.guesses


def _near_hand(strange: set[Cell], covered: set[Cell], radius: int) -> set[Cell]:
    """The cells under or beside something that reaches in from the board's edge."""
    under: set[Cell] = set()
    unvisited = set(strange)
    while unvisited:
        patch = [unvisited.pop()]
        for cell in patch:
            beside = unvisited.intersection(hexgrid.neighbours(cell))
            unvisited -= beside
            patch += beside
        if covered.intersection(patch) and max(map(hexgrid.ring_of, patch)) == radius:
            under.update(patch)
    return under.union(*map(hexgrid.neighbours, under))
