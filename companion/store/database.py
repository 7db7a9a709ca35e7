"""The games file: opening it, locking it, backing it up and replacing it when it is damaged."""

import fcntl
import itertools
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.errors import InputError

FORMAT = 1

_APPLICATION_ID = 0x4C584643
_SIDE_FILES = ("-wal", "-shm", "")  # a log must never outlive its database
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    started REAL NOT NULL,
    origin TEXT NOT NULL,
    clock INTEGER NOT NULL,
    parked INTEGER NOT NULL,
    closed INTEGER NOT NULL,
    summary TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS games_by_origin ON games (origin, id);
CREATE TABLE IF NOT EXISTS setups (game INTEGER PRIMARY KEY, setup TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS steps (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    format INTEGER NOT NULL,
    step TEXT NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE TABLE IF NOT EXISTS results (
    game INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    name TEXT NOT NULL,
    contest TEXT NOT NULL,
    measure TEXT NOT NULL,
    solo INTEGER NOT NULL,
    score INTEGER NOT NULL,
    fastest INTEGER,
    longest TEXT,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class NewerError(InputError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: it was saved by a newer release, and is left as it is")


def is_damage(error: Exception) -> bool:
    """As opposed to a disk that is full, read-only or busy."""
    return type(error) is sqlite3.DatabaseError or "no such table" in str(error)


def backups(path: Path) -> list[Path]:
    """Newest first, whether or not they exist."""
    return [path.parent / "backups" / f"{path.stem}-{age}{path.suffix}" for age in (1, 2)]


def exists(path: Path) -> bool:
    return any(map(os.path.exists, [path, *backups(path)]))


def connect(path: Path, patience_s: float = 0.25) -> sqlite3.Connection:
    """For writing. Raises NewerError, OSError or sqlite3.Error."""
    if _is_void(path) and any(backup.exists() for backup in backups(path)):
        raise sqlite3.DatabaseError("it is missing or empty")
    if not _is_void(path):
        connect_to_read(path).close()
    path.parent.mkdir(parents=True, exist_ok=True)
    db = sqlite3.connect(path, timeout=patience_s, check_same_thread=False)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        if db.execute("PRAGMA user_version").fetchone()[0] == 0:
            db.executescript(_SCHEMA)
    except sqlite3.Error:
        db.close()
        raise
    return db


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Changes nothing, and works on a read-only disk."""
    if _format_in_header(path) > FORMAT:
        raise NewerError(path)
    try:
        return _checked(path, "mode=ro")
    except sqlite3.OperationalError:
        return _checked(path, "immutable=1")


def back_up(path: Path) -> None:
    """Keeps a sound copy. Raises sqlite3.DatabaseError, keeping the old ones, if it is damaged."""
    newest, older = backups(path)
    draft = newest.with_suffix(".part")
    newest.parent.mkdir(exist_ok=True)
    try:
        draft.unlink(missing_ok=True)
        with closing(connect_to_read(path)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            require_sound(copy)
        if newest.exists():
            newest.replace(older)
        draft.replace(newest)
    finally:
        draft.unlink(missing_ok=True)


def require_sound(db: sqlite3.Connection) -> None:
    (finding,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if finding != "ok":
        raise sqlite3.DatabaseError("some of its pages are corrupt")


def set_aside(path: Path) -> Path:
    """Moves a damaged file to a name that has never been used."""
    names = (path.with_name(f"{path.stem}-damaged-{n}{path.suffix}") for n in itertools.count(1))
    aside = next(n for n in names if not any(Path(f"{n}{s}").exists() for s in _SIDE_FILES))
    for side in _SIDE_FILES:
        with suppress(FileNotFoundError):
            Path(f"{path}{side}").rename(f"{aside}{side}")
    return aside


def restore(path: Path) -> bool:
    """Puts the latest sound backup in place, or else an empty file. True if there was a backup."""
    draft = path.with_suffix(".part")
    draft.unlink(missing_ok=True)
    backup = next(filter(_is_sound, backups(path)), None)
    if backup:
        shutil.copyfile(backup, draft)
    with closing(sqlite3.connect(draft)) as db:
        db.executescript(_SCHEMA)
    draft.replace(path)
    return backup is not None


@contextmanager
def locked(path: Path) -> Iterator[bool]:
    """Whether this process has the games to itself. The lock dies with the process.

    It is taken on the folder, which needs no file and so works on a full or read-only disk.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        folder = os.open(path.parent, os.O_RDONLY)
    except OSError:
        yield True
        return
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            alone = not isinstance(error, BlockingIOError)
        else:
            alone = True
        yield alone
    finally:
        os.close(folder)


def _is_void(path: Path) -> bool:
    return not path.exists() or path.stat().st_size == 0


def _is_sound(path: Path) -> bool:
    try:
        with closing(connect_to_read(path)) as db:
            require_sound(db)
    except (sqlite3.Error, OSError, NewerError):
        return False
    return True


def _format_in_header(path: Path) -> int:
    """Asked without locks or side files, so that a newer release's folder is not touched at all."""
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as db:
        try:
            return int(db.execute("PRAGMA user_version").fetchone()[0])
        except sqlite3.Error:
            return 0  # perhaps caught in mid-write; the proper open will tell


def _checked(path: Path, how: str) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True, timeout=2)
    try:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (application,) = db.execute("PRAGMA application_id").fetchone()
        (tables,) = db.execute("SELECT count(*) FROM sqlite_schema").fetchone()
        if tables and application != _APPLICATION_ID:
            raise sqlite3.DatabaseError("it is not a games file")
        if version > FORMAT:
            raise NewerError(path)
    except (sqlite3.Error, NewerError):
        db.close()
        raise
    return db
