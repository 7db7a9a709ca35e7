"""Past games: lists, rounds, standings and bests. None of it needs the rules or a word list."""

import sqlite3
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from companion.facts import Measure
from companion.store import database, records
from companion.store.records import Origin, Summary
from companion.store.visits import use_briefly
from companion.table import replay

Answer = TypeVar("Answer")

EVENING_GAP_S = 5 * 3600
_LONGEST_EVENING = 200  # games


@dataclass(frozen=True)
class PastGame:
    id: int
    started: float  # by the wall clock, which a Pi without a network may have wrong
    origin: Origin
    summary: Summary


@dataclass(frozen=True)
class PastRound:
    round: int
    player: str | None  # None if the cards were set aside
    letters: str
    word: str | None
    score: int


@dataclass(frozen=True)
class Standing:
    name: str
    wins: int
    played: int


@dataclass(frozen=True)
class Best:
    name: str
    game: str
    solo: bool
    measure: Measure
    score: int


@dataclass(frozen=True)
class Feats:
    fastest: tuple[str, int] | None = None  # whose winning press, in milliseconds from the deal
    longest: tuple[str, str] | None = None  # whose word, of those that were typed or traced


@dataclass(frozen=True)
class Evening:
    games: int = 0
    standings: tuple[Standing, ...] = ()
    feats: Feats = field(default_factory=Feats)


class History:
    """Safe on any thread, and beside a running app. Its methods raise InputError.

    Standings and bests count either the practice table's games or all the others, never both.
    """

    def __init__(self, path: Path, tell: Callable[[str], object] = lambda news: None) -> None:
        self._path = path
        self._tell = tell

    def games(self, limit: int | None = None, before: int | None = None) -> list[PastGame]:
        """Latest first. For the next page, `before` is the last id of this one."""
        bounds = (2**63 - 1 if before is None else before, -1 if limit is None else limit)
        return self._ask(lambda db: _games(db, "id < ?", bounds), [])

    def rounds(self, game_id: int) -> list[PastRound] | None:
        """None if there is no such game."""
        game = self._ask(lambda db: records.read(db, game_id), None)
        if game is None:
            return None
        table = replay(game.setup, game.steps)
        return [
            PastRound(
                award.round,
                None if award.seat is None else table.name(award.seat),
                "".join(letter or "·" for letter in table.letters(award.pieces)),
                None if award.claim is None else table.claims[award.claim].word,
                table.worth(award)[table.measure != "cards"],
            )
            for award in sorted(table.awards, key=lambda award: (award.round, award.award))
        ]

    def evening(self, practice: bool = False) -> Evening:
        """The latest run of games with no long gap between them."""
        return self._ask(lambda db: _evening(db, practice), Evening())

    def bests(self, practice: bool = False) -> list[Best]:
        """Each player's best score in each game, best first. Fewer penalty letters are better."""
        query = """SELECT name, contest, solo, measure,
            CASE measure WHEN 'penalties' THEN min(score) ELSE max(score) END AS best
            FROM results WHERE practice = ? GROUP BY contest, solo, measure, name
            ORDER BY contest, solo, measure, iif(measure = 'penalties', best, -best)"""

        def bests(db: sqlite3.Connection) -> list[Best]:
            rows = db.execute(query, (practice,))
            return [Best(name, game, bool(solo), *score) for name, game, solo, *score in rows]

        return self._ask(bests, [])

    def feats(self, practice: bool = False) -> Feats:
        return self._ask(lambda db: _feats(db, practice, 0), Feats())

    def _ask(self, question: Callable[[sqlite3.Connection], Answer], if_none: Answer) -> Answer:
        if not database.exists(self._path):
            return if_none
        return use_briefly(self._path, question, database.connect_to_read, self._tell)


def _games(db: sqlite3.Connection, where: str, bounds: tuple[int, int]) -> list[PastGame]:
    rows = db.execute(
        f"""SELECT id, started, origin, CAST(summary AS BLOB) FROM games
        WHERE {where} ORDER BY id DESC LIMIT ?""",
        bounds,
    )
    return [PastGame(id_, at, origin, records.read_summary(text)) for id_, at, origin, text in rows]


def _evening(db: sqlite3.Connection, practice: bool) -> Evening:
    games: list[PastGame] = []
    for game in _games(db, "(origin = 'practice') = ?", (practice, _LONGEST_EVENING)):
        if games and abs(games[-1].started - game.started) > EVENING_GAP_S:
            break
        games.append(game)
    finished = [game.summary for game in games if game.summary.finished]
    contests = [summary for summary in finished if len(summary.scores) > 1]
    played = Counter(name for summary in contests for name in summary.scores)
    wins = Counter(name for summary in contests for name in summary.winners)
    order = sorted(played, key=lambda name: (-wins[name], played[name], name))
    standings = tuple(Standing(name, wins[name], played[name]) for name in order)
    return Evening(len(finished), standings, _feats(db, practice, games[-1].id if games else 0))


def _feats(db: sqlite3.Connection, practice: bool, since: int) -> Feats:
    def best(column: str, order: str) -> sqlite3.Cursor:
        return db.execute(
            f"""SELECT name, {column} FROM results
            WHERE game >= ? AND practice = ? AND {column} IS NOT NULL
            ORDER BY {order}, game LIMIT 1""",
            (since, practice),
        )

    return Feats(
        best("fastest", "fastest").fetchone(), best("longest", "-length(longest)").fetchone()
    )
