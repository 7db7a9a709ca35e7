"""The steps of a written game, and the commands that they stand for."""

from collections.abc import Callable, Mapping
from string import ascii_letters
from typing import Any, TypeVar

import msgspec

from companion import commands
from companion.commands import Card, Command, Refused
from companion.errors import InputError
from companion.facts import Player
from companion.play import Play
from companion.sight import WILD

Field = TypeVar("Field")

MAX_CARDS_IN_A_STEP = 100


class WrittenStep:
    """Its readers raise InputError for a malformed field, and Refused for a move that cannot be."""

    def __init__(self, fields: Mapping[str, Any], names: Mapping[str, int]) -> None:
        self._fields = fields
        self._seats = names

    def optional(self, key: str, kind: type[Field]) -> Field | None:
        if self._fields.get(key) is None:
            return None
        try:
            return msgspec.convert(self._fields[key], kind)
        except msgspec.ValidationError as error:
            raise InputError(f'"{key}": {error}') from None

    def required(self, key: str, kind: type[Field]) -> Field:
        value = self.optional(key, kind)
        if value is None:
            raise InputError(f'"{key}" is missing')
        return value

    def seat(self, key: str = "player") -> int:
        name = self.required(key, str)
        if name in self._seats:
            return self._seats[name]
        alike = [s for n, s in self._seats.items() if n.casefold() == name.strip().casefold()]
        if len(alike) != 1:
            raise InputError(f'"{name[:60]}" is not one of the players ({", ".join(self._seats)})')
        return alike[0]

    def cards(self, key: str = "cards", *, required: bool = True) -> tuple[Card, ...]:
        given = self._fields.get(key)
        if given is None and not required:
            return ()
        parts = (
            self.required(key, list[str]) if isinstance(given, list) else [self.required(key, str)]
        )
        letters = "".join("".join(parts).replace(",", " ").split())
        if len(letters) > MAX_CARDS_IN_A_STEP:
            raise InputError(f'"{key}" may hold at most {MAX_CARDS_IN_A_STEP} cards')
        if strangers := [letter for letter in letters if letter not in ascii_letters + WILD]:
            raise InputError(f'"{key}" takes the letters A to Z and ?, not "{strangers[0]}"')
        return tuple(Card(letter) for letter in letters.upper())

    def card(self, key: str = "card") -> Card:
        cards = self.cards(key)
        if len(cards) != 1:
            raise InputError(f'"{key}" takes one letter')
        return cards[0]


StepReader = Callable[[WrittenStep, Play[Any]], Command]


def _claim(step: WrittenStep, play: Play[Any]) -> Command:
    claim = commands.Claim(step.seat(), step.optional("word", str), step.cards(required=False))
    if claim.word is None and play.options.strict:
        raise Refused("Strict mode needs the word")
    return claim


def _collect(step: WrittenStep, play: Play[Any]) -> Command:
    return commands.Collect(step.optional("slots", tuple[int, ...]))


def _correct(step: WrittenStep, play: Play[Any]) -> Command:
    slot, letter = step.required("slot", int), step.card().letter
    showing = play.table.showing
    stack = [piece for piece in showing if piece.slot == slot]
    if not stack and all(piece.slot is None for piece in showing) and slot >= 0:
        stack = showing[slot : slot + 1]
    if not stack:
        raise Refused("There is no card there")
    return commands.Correct(stack[-1].id, letter)


def _overrule(step: WrittenStep, play: Play[Any]) -> Command:
    return commands.Overrule(step.required("word", str), step.optional("allow", bool) is not False)


SHARED_STEPS: Mapping[str, StepReader] = {
    "deal": lambda step, _: commands.Deal(step.cards()),
    "cover": lambda step, _: commands.Cover(step.required("slot", int), step.card()),
    "claim": _claim,
    "pass": lambda step, _: commands.Pass(step.seat()),
    "collect": _collect,
    "challenge": lambda step, _: commands.Challenge(step.seat(), word=step.required("word", str)),
    "correct": _correct,
    "overrule": _overrule,
    "join": lambda step, _: commands.Join(Player(step.required("player", str))),
    "leave": lambda step, _: commands.Leave(step.seat()),
    "end": lambda step, _: commands.End(),
    "confirm": lambda step, _: commands.Confirm(),
}
