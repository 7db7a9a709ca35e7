"""The commands that only Swoosh has."""

from companion.commands import Card, Command


class Foul(Command):
    """A press without a word (SW-18)."""

    claim: int


class CallTie(Command):
    """The table names the longest word's claim; None says that they were the same length."""

    round: int
    winner: int | None


class SameWord(Command):
    round: int


class SeenCover(Command):
    """A cover that is physically there, so it counts even if somebody has just pressed (G-21)."""

    slot: int
    card: Card


class Sweep(Command):
    """The cards were taken though nobody pressed. Without a seat, the table is asked later."""

    seat: int | None = None
