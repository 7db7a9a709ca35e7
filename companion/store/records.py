"""A stored game, and how it is written to and read from the database's tables."""

import sqlite3
import time
import uuid
from dataclasses import dataclass, field
from typing import Literal

import msgspec

from companion.facts import Measure, Setup, Step
from companion.store.database import FORMAT
from companion.table import Table

Origin = Literal["table", "practice", "written"]


class Summary(msgspec.Struct, frozen=True):
    """Kept beside the steps, so that listing games never has to fold them."""

    game: str
    measure: Measure
    scores: dict[str, int]
    finished: bool
    winners: list[str]


@dataclass
class StoredGame:
    setup: Setup
    origin: Origin
    steps: list[Step] = field(default_factory=list)
    clock: int = 0  # play time when it was last saved
    parked: bool = False  # people left it on purpose, rather than the power failing
    started: float = field(default_factory=time.time)  # only ever shown, as this clock may jump
    key: str = field(default_factory=lambda: uuid.uuid4().hex)  # outlives a restored backup


def write(db: sqlite3.Connection, game: StoredGame, table: Table) -> None:
    """Brings the stored game up to date, however much of it is there already."""
    setup, ending = game.setup, table.ending
    summary = Summary(setup.game, setup.measure, table.scores(), bool(ending), table.winners())
    closed = bool(ending and ending.confirmed)
    db.execute(
        """INSERT INTO games (key, started, origin, clock, parked, closed, summary)
        VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE SET clock = excluded.clock,
        parked = excluded.parked, closed = excluded.closed, summary = excluded.summary""",
        (game.key, game.started, game.origin, game.clock, game.parked, closed, _json(summary)),
    )
    (number,) = db.execute("SELECT id FROM games WHERE key = ?", (game.key,)).fetchone()
    stored = steps_stored(db, game.key)
    if not stored:
        db.execute("INSERT OR REPLACE INTO setups VALUES (?, ?)", (number, _json(setup)))
    rows = [(number, step.number, FORMAT, _json(step)) for step in game.steps[stored:]]
    db.executemany("INSERT INTO steps VALUES (?, ?, ?, ?)", rows)
    db.execute("DELETE FROM results WHERE game = ?", (number,))
    if ending:
        results = [
            (number, seat, *_result(game, table, seat)) for seat in range(len(table.players))
        ]
        db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", results)


def steps_stored(db: sqlite3.Connection, key: str) -> int:
    query = "SELECT max(number) FROM steps WHERE game = (SELECT id FROM games WHERE key = ?)"
    (last,) = db.execute(query, (key,)).fetchone()
    return 0 if last is None else int(last) + 1


def read(db: sqlite3.Connection, number: int) -> StoredGame | None:
    """Raises sqlite3.DatabaseError if the game is there but makes no sense."""
    row = db.execute(
        """SELECT setup, origin, clock, parked, started, key
        FROM games JOIN setups ON game = id WHERE id = ?""",
        (number,),
    ).fetchone()
    if row is None:
        return None
    setup, origin, clock, parked, started, key = row
    texts = db.execute(
        "SELECT CAST(step AS BLOB) FROM steps WHERE game = ? ORDER BY number", (number,)
    )
    try:
        steps = [msgspec.json.decode(text, type=Step) for (text,) in texts]
        setup = msgspec.json.decode(setup, type=Setup)
    except (msgspec.MsgspecError, TypeError, UnicodeError):
        raise sqlite3.DatabaseError(f"game {number} cannot be read") from None
    if not steps or [step.number for step in steps] != list(range(len(steps))):
        raise sqlite3.DatabaseError(f"game {number} has lost a step")
    return StoredGame(setup, origin, steps, clock, bool(parked), started, key)


def read_summary(text: bytes) -> Summary:
    try:
        return msgspec.json.decode(text, type=Summary)
    except (msgspec.MsgspecError, TypeError, UnicodeError):
        raise sqlite3.DatabaseError("a game's summary cannot be read") from None


def _result(game: StoredGame, table: Table, seat: int) -> tuple[object, ...]:
    won = {award.claim for award in table.awards if award.seat == seat}
    mine = [claim for claim in table.claims if claim.seat == seat and claim.status == "stands"]
    fastest = min((c.reaction for c in mine if c.id in won and c.reaction), default=None)
    longest = max((claim.word for claim in mine if claim.word), key=len, default=None)
    return (
        game.origin == "practice",
        table.name(seat),
        game.setup.game,
        table.measure,
        len(table.players) == 1,
        table.score(seat),
        fastest,
        longest,
    )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
