"""Carrying on after the games file is found damaged."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from companion.errors import InputError
from companion.store import database, records
from companion.table import replay

_GAMES_SALVAGED = 200


def recover(path: Path) -> str:
    """Sets the file aside, opens the latest backup and adds what newer games can still be read.

    Returns what happened, for the owner. The caller holds the lock.
    """
    aside = database.set_aside(path)
    from_backup = database.restore(path)
    with suppress(sqlite3.Error, OSError, InputError):
        _salvage(aside, path)
    kept = f"The damaged file is kept as {aside}. " if aside.exists() else "The file was missing. "
    opened = "The latest backup is open" if from_backup else "There was no backup yet"
    return f"{kept}{opened}, and any newer games that could be read were copied across."


def _salvage(damaged: Path, path: Path) -> None:
    with closing(database.connect_to_read(damaged)) as old, closing(database.connect(path)) as new:
        (last,) = old.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()
        for number in range(max(1, last - _GAMES_SALVAGED), last + 1):
            with suppress(sqlite3.Error, LookupError), new:
                game = records.read(old, number)
                if game and len(game.steps) > records.steps_stored(new, game.key):
                    records.write(new, game, replay(game.setup, game.steps))
