"""Short uses of the games file, by commands that run beside the app or without it."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from companion.errors import InputError
from companion.facts import Setup, Step
from companion.store import database, records
from companion.store.records import StoredGame
from companion.store.recovery import recover
from companion.table import replay

Answer = TypeVar("Answer")


def use_briefly(
    path: Path,
    work: Callable[[sqlite3.Connection], Answer],
    connect: Callable[[Path], sqlite3.Connection],
    tell: Callable[[str], object],
) -> Answer:
    """`tell` hears of a damaged file that was replaced. Any other failure is an InputError."""
    try:
        try:
            with closing(connect(path)) as db:
                return work(db)
        except sqlite3.Error as error:
            with database.locked(path) as alone:
                if not alone or not (database.is_damage(error) or not path.exists()):
                    raise
                tell(f"{path} was damaged. {recover(path)}")
        with closing(connect(path)) as db:
            return work(db)
    except (sqlite3.Error, OSError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def save_game(
    path: Path, setup: Setup, steps: Sequence[Step], tell: Callable[[str], object]
) -> None:
    """Stores a game that was refereed from a file."""
    game = StoredGame(setup, "written", list(steps), steps[-1].at)

    def write(db: sqlite3.Connection) -> None:
        with db:
            records.write(db, game, replay(setup, steps))

    use_briefly(path, write, lambda path: database.connect(path, patience_s=10), tell)


def keep_backup(path: Path, tell: Callable[[str], object]) -> None:
    """Backs up now, unless the app is running and will see to it."""
    with database.locked(path) as alone, suppress(sqlite3.Error, OSError, InputError):
        try:
            if alone:
                database.back_up(path)
        except sqlite3.DatabaseError as error:
            if database.is_damage(error):
                tell(f"{path} was damaged. {recover(path)}")
