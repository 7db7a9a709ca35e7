"""A question that teaching asks, and what a typed answer to it means."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Literal

from companion.core.readings import WILD
from companion.errors import InputError
from vision.teach.pieces import Picture

Answers = Mapping[Hashable, str]  # by what each settles

LIMITS = {"copies": 50, "points": 99}

_OTHER_NAMES = {"wild": WILD, "joker": WILD, "blank": WILD}


@dataclass(frozen=True, eq=False)
class TeachingQuestion:
    """A question about a piece's letter, copies or value, with its picture and options."""

    asks: Literal["letter", "number"]  # what may be typed, besides the options
    text: str
    picture: Picture
    options: dict[str, str]  # each answer and its label, likeliest first
    settles: Hashable  # a group's evidence, or a letter with "copies" or "points"
    most: int = 0  # the largest number that makes sense


def understood(question: TeachingQuestion, typed: str) -> str:
    word = typed.strip().lower()
    for answer, label in question.options.items():
        if word in (answer.lower(), label.lower()) or _OTHER_NAMES.get(word) == answer:
            return answer
    if question.asks == "number":
        if word.isascii() and word.isdigit() and len(word) < 4 and int(word) <= question.most:
            return str(int(word))
        raise InputError(f"{typed[:20]!r} is not a whole number from 0 to {question.most}.")
    if len(word) == 1 and "a" <= word <= "z":
        return word.upper()
    choices = ", ".join(answer for answer in question.options if not answer.isupper())
    raise InputError(f"{typed[:20]!r} is not a letter from A to Z, or one of: {choices}.")
