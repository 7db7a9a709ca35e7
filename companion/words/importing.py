"""Turns an owner's file into a stored word list, and says what became of every line."""

from dataclasses import dataclass
from pathlib import Path

from companion.errors import InputError
from companion.textfiles import read_text
from companion.words.entries import Skipped, UnfitListError
from companion.words.list_text import read_entries
from companion.words.wordfile import VALID, pack

FILE_LIMIT = 32 * 1024 * 1024
_LONGEST_IN_PLAY = 10


@dataclass(frozen=True)
class ImportReport:
    name: str
    taken: int
    definitions: int
    longest: int
    layout: str
    replaced: bool
    reasons: tuple[Skipped, ...]

    @property
    def skipped(self) -> int:
        return sum(reason.count for reason in self.reasons)

    def summary(self) -> str:
        """A few lines for people."""
        taken = f"{self.taken:,} word{'s' * (self.taken != 1)}"
        if self.definitions:
            taken += f", {self.definitions:,} with a definition,"
        again = ", in place of the earlier list of that name" if self.replaced else ""
        lines = [f'Took {taken} as "{self.name}"{again}.', f"Read as {self.layout}."]
        lines += map(_explained, self.reasons)
        if not self.reasons:
            lines.append("Skipped nothing.")
        if self.longest < _LONGEST_IN_PLAY:
            lines.append(f"No word has more than {self.longest} letters; longer ones will fail.")
        return "\n".join(lines)


def convert(path: Path, name: str, replaced: bool) -> tuple[bytes, ImportReport]:
    text = read_text(path, FILE_LIMIT)
    if text[:200].lstrip().lower().startswith(("<!doctype", "<html", "<?xml")):
        raise InputError(f"{path}: this is a web page or XML, not a word list. Save it as text.")
    try:
        entries = read_entries(text)
    except UnfitListError as error:
        raise InputError(f"{path}: {error}") from None
    del text
    words = entries.words
    reasons = tuple(sorted(entries.skipped.values(), key=lambda reason: -reason.count))
    unreadable = sum(reason.count for reason in reasons if reason.is_fault)
    if not words or unreadable > 3 * len(words) + 10:
        found = f"only {len(words):,} of its entries are words" if words else "it holds no words"
        why = "".join(f" {_explained(reason)}" for reason in reasons[:1])
        raise InputError(f"{path}: this is not a word list: {found}.{why}")
    meanings = {word: meaning for word, meaning in words.items() if meaning}
    longest = max(map(len, words))
    report = ImportReport(
        name, len(words), len(meanings), longest, entries.layout, replaced, reasons
    )
    return pack(name, dict.fromkeys(words, VALID), meanings), report


def _explained(reason: Skipped) -> str:
    examples = ", ".join(f"{text!r} (line {number})" for number, text in reason.examples)
    more = " and more" if reason.count > len(reason.examples) else ""
    return f"Skipped {reason.count:,} as {reason.why}: {examples}{more}."
