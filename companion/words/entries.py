"""What reading an owner's list finds: its words, and everything that was left out."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import pairwise

MOST_WORDS = 600_000
LONGEST_WORD = 45

TITLE = "a title or header"
COMMENT = "a comment"
PHRASE = "more than one word"
NO_WORD = "no word in the word column"
_REPEAT = "a repeat"

# Lists mark new or disputed words with these.
_WRAPPING = " \t\"'“”‘’`*#+$[],;.!"
_LONGEST_MEANING = 240
_EXAMPLES = 3

Line = tuple[int, str]


@dataclass
class Skipped:
    why: str
    count: int = 0
    # The first few, as (line number, text).
    examples: list[Line] = field(default_factory=list)

    @property
    def is_fault(self) -> bool:
        return self.why not in (TITLE, COMMENT, _REPEAT)


class UnfitListError(Exception):
    """The cause, without the file's name."""


TOO_LONG = f"the list is too long. The limit is {MOST_WORDS:,} words."


@dataclass
class Entries:
    layout: str = ""
    # Each word with its definition, or "".
    words: dict[str, str] = field(default_factory=dict)
    skipped: dict[str, Skipped] = field(default_factory=dict)

    def take(self, number: int, text: str, meaning: str = "") -> None:
        word = bare_word(text)
        if word is None:
            self.skip(number, text, PHRASE if len(text.split()) > 1 else "not just letters A to Z")
        elif len(word) == 1:
            self.skip(number, text, "a single letter")
        elif len(word) > LONGEST_WORD:
            self.skip(number, text, f"more than {LONGEST_WORD} letters")
        else:
            if word in self.words:
                self.skip(number, text, _REPEAT)
            elif len(self.words) == MOST_WORDS:
                raise UnfitListError(TOO_LONG)
            self.words[word] = self.words.get(word) or _tidy(meaning)

    def skip(self, number: int, text: str, why: str) -> None:
        skipped = self.skipped.setdefault(why, Skipped(why))
        skipped.count += 1
        if len(skipped.examples) < _EXAMPLES:
            skipped.examples.append((number, " ".join(text[:50].split())))


def bare_word(text: str) -> str | None:
    """In capitals, without quotes, marks or accents; None if anything but letters is left."""
    word = text.strip(_WRAPPING)
    if not word.isascii():
        word = re.sub("[\u0300-\u036f\u200b\xad]", "", unicodedata.normalize("NFKD", word)).strip()
    return word.upper() if word.isascii() and word.isalpha() else None


def in_order(words: list[str]) -> bool:
    """Sorted, alphabetically or by length first, give or take a few."""
    pairs = list(pairwise(word.upper() for word in words))
    alphabetical = sum(a <= b for a, b in pairs)
    by_length = sum((len(a), a) <= (len(b), b) for a, b in pairs)
    return max(alphabetical, by_length) >= 0.95 * len(pairs)


def _tidy(meaning: str) -> str:
    if not meaning or not any(map(str.isalpha, meaning)):
        return ""
    text = " ".join(meaning[: 2 * _LONGEST_MEANING].replace("\x1b", "").split())
    if text[0] + text[-1] in ('""', "“”") and '"' not in text[1:-1]:
        text = text[1:-1]
    return text if len(text) <= _LONGEST_MEANING else text[: _LONGEST_MEANING - 1] + "…"
