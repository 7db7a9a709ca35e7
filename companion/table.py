"""The state of a game: nothing but its facts, folded together."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, assert_never

from companion import facts
from companion.facts import Awarded, Ended, Fact, Judged, Measure, Player, Setup, Step, Turn
from companion.hexgrid import Cell


@dataclass(frozen=True)
class Piece:
    id: int
    letter: str
    points: int
    at: int
    round: int
    slot: int | None
    cell: Cell | None
    seat: int | None
    sure: bool
    guesses: tuple[str, ...]
    sighting: facts.Sighting | None
    where: Literal["table", "gone", "returned"] = "table"


@dataclass(frozen=True)
class ClaimRecord:
    id: int
    seat: int
    at: int
    round: int
    pieces: tuple[int, ...]
    group: int
    reaction: int | None
    word: str | None = None  # None while it is taken on trust
    status: facts.ClaimStatus = "stands"
    reason: str = ""
    challenge: facts.ChallengeState = "none"


@dataclass(frozen=True)
class Table:
    players: tuple[Player, ...]
    measure: Measure
    turn: Turn = field(default_factory=lambda: Turn("start", 0, 0))
    left: frozenset[int] = frozenset()
    pieces: tuple[Piece, ...] = ()  # every piece ever laid; its id is its index
    claims: tuple[ClaimRecord, ...] = ()  # likewise
    awards: tuple[Awarded, ...] = ()  # those that stand
    awards_made: int = 0
    verdicts: tuple[Judged, ...] = ()
    overrules: Mapping[str, bool] = field(default_factory=dict)
    notes: Mapping[str, Any] = field(default_factory=dict)
    ending: Ended | None = None

    @property
    def seats(self) -> list[int]:
        """Those who have not left."""
        return [seat for seat in range(len(self.players)) if seat not in self.left]

    @property
    def showing(self) -> list[Piece]:
        """The pieces on the table, buried ones too, oldest first."""
        return [piece for piece in self.pieces if piece.where == "table"]

    def name(self, seat: int) -> str:
        return self.players[seat].name

    def letters(self, pieces: Iterable[int]) -> list[str]:
        return [self.pieces[piece].letter for piece in pieces]

    def worth(self, award: Awarded) -> tuple[int, int]:
        """Cards and points, at the pieces' present readings."""
        points = sum(self.pieces[piece].points for piece in award.pieces)
        return len(award.pieces) + award.cards, points + award.points

    def totals(self, seat: int) -> tuple[int, int]:
        """Cards and points. Penalty letters count as points."""
        worths = [self.worth(award) for award in self.awards if award.seat == seat]
        return sum(cards for cards, _ in worths), sum(points for _, points in worths)

    def score(self, seat: int) -> int:
        cards, points = self.totals(seat)
        return cards if self.measure == "cards" else points

    def scores(self) -> dict[str, int]:
        return {player.name: self.score(seat) for seat, player in enumerate(self.players)}

    def winners(self) -> list[str]:
        return [self.name(seat) for seat in self.ending.winners] if self.ending else []


def fold(table: Table, fact: Fact) -> Table:
    match fact:
        case facts.Placed():
            piece = Piece(
                fact.piece, fact.letter, fact.points, fact.at, fact.round, fact.slot, fact.cell,
                fact.seat, fact.sure, fact.guesses, fact.sighting,
            )  # fmt: skip
            return replace(table, pieces=(*table.pieces, piece))
        case facts.Removed(pieces, returned):
            return _with_pieces(table, pieces, where="returned" if returned else "gone")
        case facts.Reread(index, letter, points, sure, guesses):
            return _with_pieces(
                table, [index], letter=letter, points=points, sure=sure, guesses=guesses
            )
        case facts.Resighted(index, sighting):
            return _with_pieces(table, [index], sighting=sighting)
        case facts.Claimed():
            claim = ClaimRecord(
                fact.claim, fact.seat, fact.at, fact.round, fact.pieces, fact.group, fact.reaction
            )
            return replace(table, claims=(*table.claims, claim))
        case facts.Attached(index, pieces):
            return _with_claim(table, index, pieces=pieces)
        case Judged():
            if fact.claim is not None:
                table = _with_claim(table, fact.claim, word=fact.word)
            return replace(table, verdicts=(*table.verdicts, fact))
        case facts.Ruled(index, status, reason):
            return _with_claim(table, index, status=status, reason=reason)
        case facts.Challenged(index, state):
            return _with_claim(table, index, challenge=state)
        case facts.Overruled(word, allowed):
            return replace(table, overrules={**table.overrules, word: allowed})
        case Awarded():
            return replace(table, awards=(*table.awards, fact), awards_made=table.awards_made + 1)
        case facts.Revoked(revoked):
            return replace(table, awards=tuple(a for a in table.awards if a.award != revoked))
        case Turn():
            return replace(table, turn=fact)
        case facts.Noted(key, value):
            notes = {**table.notes, key: value}
            return replace(table, notes={k: v for k, v in notes.items() if v is not None})
        case facts.Seated(seat, player):
            players = (*table.players[:seat], player, *table.players[seat + 1 :])
            return replace(table, players=players)
        case facts.Left(seat):
            return replace(table, left=table.left | {seat})
        case Ended():
            return replace(table, ending=fact)
        case facts.Reopened():
            return replace(table, ending=None)
        case _:
            assert_never(fact)


def standing_steps(steps: Sequence[Step]) -> list[Step]:
    """The steps that count. A step that was itself cancelled cancels nothing."""
    cancelled: set[int] = set()
    standing = []
    for step in reversed(steps):
        if step.number not in cancelled:
            cancelled.update(step.cancels)
            if step.facts:
                standing.append(step)
    return standing[::-1]


def replay(setup: Setup, steps: Sequence[Step]) -> Table:
    table = Table(setup.players, setup.measure)
    for step in standing_steps(steps):
        for fact in step.facts:
            table = fold(table, fact)
    return table


def _with_pieces(table: Table, ids: Iterable[int], **changes: Any) -> Table:
    pieces = list(table.pieces)
    for index in ids:
        pieces[index] = replace(pieces[index], **changes)
    return replace(table, pieces=tuple(pieces))


def _with_claim(table: Table, index: int, **changes: Any) -> Table:
    claims = list(table.claims)
    claims[index] = replace(claims[index], **changes)
    return replace(table, claims=tuple(claims))
