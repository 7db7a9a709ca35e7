"""Stores each step before it is shown. When it cannot, play goes on and it catches up later."""

import math
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TypeVar

from companion.errors import InputError
from companion.facts import Setup, Step
from companion.store import database, records
from companion.store.database import NewerError
from companion.store.records import StoredGame
from companion.store.recovery import recover
from companion.table import Table, replay

Answer = TypeVar("Answer")

_RETRY_S = 5.0
_CLOCK_FLUSH_S = 5.0
_LOCK_PATIENCE_S = 0.5  # a command such as `history` may hold it for a moment


class GameLog:
    """One game's side of the journal."""

    def __init__(self, journal: "Journal", game: StoredGame) -> None:
        self.game = game
        self.table = replay(game.setup, game.steps)
        self._journal = journal

    @property
    def id(self) -> int:
        return int(self.game.key[:12], 16)

    def append(self, step: Step, table: Table) -> None:
        self.game.steps.append(step)
        self.game.clock = max(self.game.clock, step.at)
        self.table = table
        self._journal.save(self)

    def checkpoint(self, clock: int) -> None:
        self.game.clock = clock
        self._journal.save(self, only_clock=True)

    def park(self, parked: bool) -> None:
        self.game.parked = parked
        self._journal.save(self)


class Journal:
    """The app's hold on the games file. One thread at a time may use it."""

    def __init__(self, path: Path) -> None:
        """Raises InputError if another copy of the app has the file."""
        self._path = path
        self._db: sqlite3.Connection | None = None
        self._latest: GameLog | None = None
        self._unsaved: list[GameLog] = []
        self._not_saving: tuple[str, str] | None = None
        self._recovered: tuple[str, str] | None = None
        self._found_damaged = False
        self._tried_at = self._flushed_at = -math.inf
        self._backing_up: threading.Thread | None = None
        self._lock = ExitStack()
        give_up = time.monotonic() + _LOCK_PATIENCE_S
        while not self._lock.enter_context(database.locked(path)):
            self._lock.close()
            if time.monotonic() > give_up:
                raise InputError(
                    f"{path.parent}: the companion is already running. Close it first."
                )
            time.sleep(0.05)
        self._flush()

    @property
    def problems(self) -> list[tuple[str, str]]:
        """What is wrong, and what to do about it."""
        return [problem for problem in (self._not_saving, self._recovered) if problem]

    def begin(self, setup: Setup) -> GameLog:
        self._recovered = None
        self._latest = GameLog(self, StoredGame(setup, "practice" if setup.practice else "table"))
        return self._latest

    def unfinished(self, practice: bool) -> GameLog | None:
        """The game last played at this kind of table, unless its result was confirmed."""
        if self._latest is None or self._latest.game.setup.practice != practice:
            self._latest = self._load_latest("practice" if practice else "table")
        ending = self._latest.table.ending if self._latest else None
        return None if ending and ending.confirmed else self._latest

    def save(self, log: GameLog, *, only_clock: bool = False) -> None:
        if log not in self._unsaved:
            self._unsaved.append(log)
        if self._not_saving and only_clock:
            return
        # Waiting for the card every second would get in a buzzer's way. A crash loses nothing
        # even so, and a power cut gives back a few seconds at most.
        self._flush(wait=not only_clock or time.monotonic() - self._flushed_at > _CLOCK_FLUSH_S)

    def catch_up(self) -> None:
        """Call often: it tries again every few seconds while something is wrong."""
        if (
            self._not_saving or self._found_damaged
        ) and time.monotonic() - self._tried_at > _RETRY_S:
            self._flush()

    def back_up(self) -> None:
        """In the background. It is also the full check for damage, too slow for start-up."""
        if not self._not_saving and not (self._backing_up and self._backing_up.is_alive()):
            self._backing_up = threading.Thread(target=self._back_up, name="backup", daemon=True)
            self._backing_up.start()

    def close(self) -> None:
        if self._unsaved:
            self._flush()
        if self._backing_up:
            self._backing_up.join(2)
        self._disconnect()
        self._lock.close()

    def _back_up(self) -> None:
        try:
            database.back_up(self._path)
        except (sqlite3.Error, OSError, InputError) as error:
            self._found_damaged = database.is_damage(error)

    def _flush(self, wait: bool = True) -> None:
        def write(db: sqlite3.Connection) -> None:
            db.execute(f"PRAGMA synchronous = {'FULL' if wait else 'NORMAL'}")
            with db:
                for log in self._unsaved:
                    records.write(db, log.game, log.table)

        self._tried_at = time.monotonic()
        try:
            self._mending(write)
        except NewerError as error:
            fix = f"{error}. Upgrade the companion to use it."
            self._not_saving = ("Games are not being saved", fix)
        except (sqlite3.Error, OSError) as error:
            self._disconnect()
            cause = getattr(error, "strerror", None) or error
            fix = (
                f"{self._path}: {cause}. Keep the power on, and free some space or make the disk "
                "writable: everything played meanwhile is then saved."
            )
            self._not_saving = ("Games are not being saved", fix)
        else:
            self._unsaved, self._not_saving = [], None
            self._flushed_at = self._tried_at if wait else self._flushed_at

    def _mending(self, work: Callable[[sqlite3.Connection], Answer]) -> Answer:
        if not self._found_damaged:
            try:
                self._db = self._db or database.connect(self._path)
                return work(self._db)
            except sqlite3.Error as error:
                if not database.is_damage(error):
                    raise
        self._disconnect()
        self._recovered = ("The games file was damaged", recover(self._path))
        self._found_damaged = False
        if self._latest and self._latest not in self._unsaved and self._latest.game.steps:
            self._unsaved.append(self._latest)
        self._db = database.connect(self._path)
        return work(self._db)

    def _load_latest(self, origin: str) -> GameLog | None:
        def load(db: sqlite3.Connection) -> GameLog | None:
            query = "SELECT id, closed FROM games WHERE origin = ? ORDER BY id DESC LIMIT 1"
            row = db.execute(query, (origin,)).fetchone()
            game = records.read(db, row[0]) if row and not row[1] else None
            try:
                return GameLog(self, game) if game else None
            except LookupError:
                raise sqlite3.DatabaseError("the last game makes no sense") from None

        with suppress(sqlite3.Error, OSError, NewerError):
            if not self._not_saving:
                return self._mending(load)
            with closing(database.connect_to_read(self._path)) as db:
                return load(db)
        return None

    def _disconnect(self) -> None:
        db, self._db = self._db, None
        if db:
            with suppress(sqlite3.Error):
                db.close()
