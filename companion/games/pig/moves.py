"""The commands that only PIG and HORSE have."""

from companion.commands import Command
from companion.games.pig.shot import Easing, Part


class SetShot(Command):
    """The setter announces the shot. In HORSE its parts may come one at a time."""

    seat: int
    parts: tuple[Part, ...]


class ShowShot(Command):
    """Puts the shot on the screen, or changes it there, at any time in its round."""

    round: int
    parts: tuple[Part, ...]


class Ease(Command):
    """The setter chooses how this shot is made easier for a child."""

    seat: int
    easing: Easing


class Decide(Command):
    """The table's verdict on what the device cannot judge. An empty `fault` lets the word stand."""

    claim: int
    fault: str = ""


class DropShot(Command):
    """The rule was not about spelling, so the setter starts again without penalty (PG-23)."""


class Surplus(Command):
    """The camera sees more cards than the shot takes."""

    automatic = True
    claim: int
    cards: int
