"""Rules and shots in plain words."""

from collections.abc import Sequence

from companion.games.pig.conditions import CONSONANTS, VOWELS, Condition

# Each way of a rule, and its opposite.
_WAYS = {
    "starts": ("starts with", "does not start with"),
    "ends": ("ends in", "does not end in"),
    "contains": ("contains", "does not contain"),
    "no-repeats": ("no letter twice", "some letter twice"),
    "same-ends": ("same first and last letter", "different first and last letters"),
    "palindrome": ("reads the same backwards", "does not read the same backwards"),
    "alternating": ("vowels and consonants alternate", "vowels and consonants do not alternate"),
    "alphabetical": ("letters in ABC order", "letters not in ABC order"),
    "in-order": ("cards in the order laid", "cards not in the order laid"),
    "together": ("cards side by side", "cards not all side by side"),
    "apart": ("cards kept apart", "cards not all apart"),
    "at-start": ("cards start the word", "cards do not start the word"),
    "at-end": ("cards end the word", "cards do not end the word"),
}


def describe(rules: Sequence[Condition]) -> str:
    return " and ".join(map(_describe, rules))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def place(position: int) -> str:
    if abs(position) == 1:
        return "first" if position > 0 else "last"
    number = abs(position)
    ending = "th" if number // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}{'' if position > 0 else ' last'}"


def _describe(rule: Condition) -> str:
    named = "" if rule.of in (VOWELS, CONSONANTS) else "/".join(rule.of)
    match rule.kind:
        case "free":
            return ("not " * rule.negate + rule.text) if rule.text else "the spoken rule"
        case "text" | "shape" | "cards":
            text = rule.text if rule.kind == "text" else ""
            return f"{_WAYS[rule.how][rule.negate]} {text}".strip()
        case "at":
            letter = named or f"a {rule.of[:-1]}"
            return f"{place(rule.position)} letter is {'not ' * rule.negate}{letter}"
        case "run":
            things = f"of {named}" if named else rule.of[: -1 if rule.least == 1 else None]
            return f"{'never ' * rule.negate}{rule.least} {things} in a row"
    amount, shown = _amount(rule)
    things = {"length": "letters", "doubles": "double letters"}.get(rule.kind, rule.of)
    if named and rule.kind in ("count", "distinct"):
        things = named if rule.most == 0 else f"of {named}"
    elif shown == 1:
        things = things[:-1]
    different = "different " * (rule.kind == "distinct" and rule.most != 0)
    return f"{amount} {different}{things}"


def _amount(rule: Condition) -> tuple[str, int]:
    """A range in words, and its last number."""
    least, most, negate = rule.least, rule.most, rule.negate
    if most is None:
        return f"{'fewer than' if negate else 'at least'} {least}", least
    if not most:
        return "some" if negate else "no", 0
    if not least:
        return f"{'more than' if negate else 'at most'} {most}", most
    return "not " * negate + (f"exactly {most}" if least == most else f"{least} to {most}"), most
