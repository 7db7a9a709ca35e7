"""Games in SQLite: one row and one transaction for each step."""

import sqlite3
import time
from dataclasses import dataclass
from pathlib import Path

import msgspec

from companion.facts import Setup, Step
from companion.table import Table, replay

_SCHEMA = """
CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, started REAL, setup TEXT,
    practice INTEGER, parked INTEGER DEFAULT 0, closed INTEGER DEFAULT 0, clock INTEGER DEFAULT 0);
CREATE TABLE IF NOT EXISTS steps (game INTEGER, number INTEGER, step TEXT,
    PRIMARY KEY (game, number));
"""


@dataclass(frozen=True)
class StoredGame:
    id: int
    setup: Setup
    steps: list[Step]
    clock: int  # play time when it was last saved
    parked: bool  # people left it on purpose, rather than the power failing


class GameLog:
    def __init__(self, db: sqlite3.Connection, game_id: int) -> None:
        self._db = db
        self.id = game_id

    def append(self, step: Step, table: Table) -> None:
        closed = bool(table.ending and table.ending.confirmed)
        with self._db:
            row = (self.id, step.number, msgspec.json.encode(step).decode())
            self._db.execute("INSERT INTO steps VALUES (?, ?, ?)", row)
            self._db.execute(
                "UPDATE games SET closed = ?, clock = max(clock, ?) WHERE id = ?",
                (closed, step.at, self.id),
            )

    def checkpoint(self, clock: int) -> None:
        with self._db:
            self._db.execute("UPDATE games SET clock = ? WHERE id = ?", (clock, self.id))

    def park(self, parked: bool) -> None:
        with self._db:
            self._db.execute("UPDATE games SET parked = ? WHERE id = ?", (parked, self.id))


class Journal:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(path, check_same_thread=False)
        self._db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;" + _SCHEMA)

    @property
    def problems(self) -> list[tuple[str, str]]:
        """What is wrong, and how to fix it."""
        return []

    def begin(self, setup: Setup) -> GameLog:
        with self._db:
            row = (time.time(), msgspec.json.encode(setup).decode(), setup.practice)
            added = self._db.execute(
                "INSERT INTO games (started, setup, practice) VALUES (?, ?, ?)", row
            )
        return GameLog(self._db, added.lastrowid or 0)

    def log(self, game_id: int) -> GameLog:
        return GameLog(self._db, game_id)

    def load(self, game_id: int) -> StoredGame:
        query = "SELECT setup, clock, parked FROM games WHERE id = ?"
        setup, clock, parked = self._db.execute(query, (game_id,)).fetchone()
        rows = self._db.execute("SELECT step FROM steps WHERE game = ? ORDER BY number", (game_id,))
        steps = [msgspec.json.decode(step, type=Step) for (step,) in rows]
        return StoredGame(
            game_id, msgspec.json.decode(setup, type=Setup), steps, clock, bool(parked)
        )

    def unfinished(self, practice: bool) -> StoredGame | None:
        """The game last played in the app, unless its result was confirmed."""
        row = self._db.execute(
            "SELECT id, closed FROM games WHERE practice = ? ORDER BY id DESC LIMIT 1", (practice,)
        ).fetchone()
        return self.load(row[0]) if row and not row[1] else None

    def close(self) -> None:
        self._db.close()


def save_game(path: Path, setup: Setup, steps: list[Step]) -> None:
    """Stores a game that was refereed outside the app."""
    journal = Journal(path)
    log, table = journal.begin(setup), replay(setup, steps)
    for step in steps:
        log.append(step, table)
    journal.close()
