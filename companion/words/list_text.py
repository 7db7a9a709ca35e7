"""An owner's word list, in whatever layout they have it. The whole file decides the layout."""

import re
from collections import Counter
from itertools import groupby

from companion.words.entries import (
    COMMENT,
    MOST_WORDS,
    PHRASE,
    TITLE,
    TOO_LONG,
    Entries,
    Line,
    UnfitListError,
    bare_word,
    in_order,
)
from companion.words.list_tables import WORD_HEADING, table_with_header, table_without_header

_SAMPLE = 500
_HEAD = 10
# Leaves room for blank lines and repeats.
_MOST_PIECES = 2 * MOST_WORDS
_COMMENT = re.compile(r"#(?![,;\t]\w|\d+\W)|//|%|; |;;+ ?[^;\w]|--+ |sep=.$")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")
_RULE = re.compile(r"[\W_]*")
_NUMBERING = re.compile(r"(?:[(#]?\d[\d,]*(?:[.):]\s*|\s+)(?:[-–—]\s+)?|[-*•·–]\s+)")
_HYPHEN_THEN_PHRASE = re.compile(r"[\d.) ]*[A-Za-z]+-\w+ ")
_BETWEEN_WORDS = re.compile(r"[\s,;|]+")
_ENTRY = re.compile(
    r"(?P<word>[^\s:=,;|(–—]*)"
    r"(?:(?P<mark>\s*(?:[:=,;|–—]|\s-+|(?<=-)\s)\s*|\s*\t\s*|\s\s+|\s*(?=[(\[#]|//))|\s*)"
    r"(?P<rest>.*)"
)
_TITLE_WORDS = re.compile(
    r"\b(word\W?lists?|words|dictionary|lexicon|vocabulary|glossary|edition|version|copyright"
    r"|list|title|exported|generated|updated|ospd\d*|twl\d*|csw\d*|nwl\d*|sowpods)\b",
    re.IGNORECASE,
)
_LONE_TITLE = re.compile(r"dictionary|lexicon|glossary|ospd|twl|csw|nwl|sowpods", re.IGNORECASE)
_CONNECTIVES = frozenset(["A", "AN", "THE", "OF", "TO", "OR", "AND", "IN", "WITH", "THAT", "FOR"])


def read_entries(text: str) -> Entries:
    if text.count("\n") > _MOST_PIECES:
        raise UnfitListError(TOO_LONG)
    entries = Entries()
    lines: list[Line] = []
    for number, line in enumerate(_COLOUR_CODE.sub("", text).split("\n"), start=1):
        if line.isalpha():
            lines.append((number, line))
        elif _COMMENT.match(line.lstrip()) and not _RULE.fullmatch(line):
            entries.skip(number, line, COMMENT)
        elif not _RULE.fullmatch(line):
            # A leading tab is an empty cell.
            lines.append((number, line.replace("\xa0", " ").strip(" ")))
    if not lines:
        return entries
    sample = lines[:_SAMPLE]
    if sum(bool(_HYPHEN_THEN_PHRASE.match(line)) for _, line in sample) > 0.6 * len(sample):
        lines = [(number, line.replace("-", " - ", 1)) for number, line in lines]
    if table := table_with_header(lines):
        table.read(lines, entries)
    elif _has_rows_of_words(lines):
        if any(text.count(between) > _MOST_PIECES for between in ",;|\t") or (
            max(line.count(" ") for _, line in lines) > _MOST_PIECES
        ):
            raise UnfitListError(TOO_LONG)
        entries.layout = "several words on a line"
        for number, line in _without_titles(lines, entries):
            for word in _pieces(line):
                entries.take(number, word)
    elif table := table_without_header(lines):
        table.read(lines, entries)
    else:
        _read_lines(_without_titles(lines, entries), entries)
    return entries


def _read_lines(lines: list[Line], entries: Entries) -> None:
    sample = [_split(line) for _, line in lines[:_SAMPLE]]
    by_space = sum(bool(rest) and not marked for _, marked, rest in sample) > 0.4 * len(sample)
    if by_space and _is_prose([word.upper() for word, _, _ in sample]):
        raise UnfitListError("this is running text, not a word list.")
    case = _usual_case([word for word, _, _ in sample])
    has_meanings = sum(bool(rest) for _, _, rest in sample) > max(1, 0.1 * len(sample))
    for number, line in lines:
        word, marked, rest = _split(line)
        # With only a space to go by, "ice cream" and "End of the list" must not give words.
        is_entry = (
            not rest
            or marked
            or by_space
            or (_looks_defined(word, rest) and (case == _case(word) or not word.istitle()))
            or not any(map(str.isalpha, rest))
            or (has_meanings and " " in rest and (case == _case(word) or word.islower()))
        )
        if is_entry:
            entries.take(number, word or line, "" if rest.startswith(("#", "//")) else rest)
        else:
            entries.skip(number, line, PHRASE)
    entries.layout = "one word a line"
    if any(entries.words.values()):
        entries.layout += ", with the rest of the line as its definition"


def _is_prose(first_words: list[str]) -> bool:
    """Its lines keep starting with the same few words; a list's repeats are side by side."""
    runs = [word for word, _ in groupby(first_words)]
    little = sum(word in _CONNECTIVES for word in runs)
    return len(runs) > 15 and len(set(runs)) < 0.85 * len(runs) and little > 0.1 * len(runs)


def _looks_defined(word: str, rest: str) -> bool:
    return (word.isupper() and not rest.isupper()) or rest.startswith(("a ", "an ", "to ", "the "))


def _split(line: str) -> tuple[str, bool, str]:
    """The first word, whether more than a space follows it, and the rest."""
    if line.isalpha():
        return line, False, ""
    line = _unnumbered(line)
    if quoted := re.fullmatch(r'["“]([^"”]*)["”]', line):
        line = quoted[1].strip()
    parts = _ENTRY.fullmatch(line)
    assert parts is not None  # Every group may be empty.
    word = parts["word"].removesuffix("-") if parts["rest"] else parts["word"]
    return word, parts["mark"] is not None, parts["rest"]


def _unnumbered(line: str) -> str:
    line = line.strip()
    return line[found.end() :] if (found := _NUMBERING.match(line)) else line


def _pieces(line: str) -> list[str]:
    line = _unnumbered(line)
    between = r"\s*[,;|\t]\s*" if re.search(r"[,;|\t].", line) else _BETWEEN_WORDS
    return [piece for piece in re.split(between, line) if piece]


def _has_rows_of_words(lines: list[Line]) -> bool:
    """True only where the later words on a line cannot be the definition of the first."""
    body = _without_titles(lines[:_SAMPLE], Entries())
    rows = [_pieces(line[:5000]) for _, line in body]
    if not rows or sum(len(row) > 1 for row in rows) < max(1, 0.5 * len(rows)):
        return False
    pieces = [piece for row in rows for piece in row]
    words = [word for word in map(bare_word, pieces) if word]
    later = [bare_word(piece) for row in rows for piece in row[1:]]
    if len(words) < 0.9 * len(pieces) or any(_ends_in_mark(row) for row in rows):
        return False
    first_case = _usual_case([row[0] for row in rows], least=1)
    if first_case == "upper" and not any(piece.isupper() for row in rows for piece in row[1:]):
        return False
    if len(words) > 5 and "A" not in later and in_order(words):
        return True
    if len(set(words)) < 0.8 * len(words):
        return False
    if any(re.search(r"[,;|\t].", line) for _, line in body):
        return len(rows) == 1 or max(map(len, rows)) > 2
    is_prose = sum(word in _CONNECTIVES for word in later) > 0.05 * len(later)
    is_grid = len(set(map(len, rows[:-1]))) == 1 and len(rows) > 3 and len(rows[0]) > 3
    is_even = len(set(map(len, words))) == 1
    return is_even or (not is_prose and (len(rows) == 1 or is_grid or first_case == "upper"))


def _ends_in_mark(row: list[str]) -> bool:
    return row[0].endswith((":", "-")) or row[1:2] in (["-"], ["–"], ["—"], ["="], [":"])


def _without_titles(lines: list[Line], entries: Entries) -> list[Line]:
    at = 0
    while at < min(_HEAD, len(lines) - 1) and _is_title(lines[at], lines[at + 1 : at + _SAMPLE]):
        entries.skip(*lines[at], TITLE)
        at += 1
    return lines[at:]


def _is_title(line: Line, below: list[Line]) -> bool:
    """Whether the top line is unlike the entries below it."""
    number, text = line[0], line[1].strip()
    word, marked, rest = _split(text)
    body = [_split(entry) for _, entry in below]
    words = [word for word, _, _ in body]
    case = _usual_case(words[len(words) // 4 :])
    other_case = case is not None and _case(word) != case
    set_apart = below[0][0] > number + 1 and below[-1][0] - below[0][0] < 1.5 * len(below)
    is_sorted = len(words) > 3 and in_order(words)
    out_of_order = is_sorted and not in_order([word, words[0]])
    lone = text.strip("\"':*=_ ")
    if WORD_HEADING.fullmatch(lone) or _LONE_TITLE.fullmatch(lone):
        return not is_sorted or out_of_order or other_case
    if bare_word(word) is None or text.endswith(":"):
        return bool(rest) or text.endswith(":") or any(map(str.isdigit, word))
    if not _NUMBERING.match(text) and all(_NUMBERING.match(entry) for _, entry in below[:20]):
        return True
    if not rest:
        return other_case and (set_apart or out_of_order or (case == "upper" and word.istitle()))
    if WORD_HEADING.fullmatch(word) and re.match("(?i)defin|meaning", rest):
        return True
    named = bool(_TITLE_WORDS.search(text))
    if marked:
        return other_case and (named or not any(rest for _, _, rest in body[len(body) // 4 :]))
    if sum(bool(rest) and not marked for _, marked, rest in body) <= 0.4 * len(body):
        return named or other_case or set_apart or not _looks_defined(word, rest)
    return other_case or (named and (set_apart or out_of_order or word.istitle()))


def _case(word: str) -> str:
    return "upper" if word.isupper() else "lower" if word.islower() else "mixed"


def _usual_case(words: list[str], least: int = 2) -> str | None:
    if len(words) < least:
        return None
    case, count = Counter(map(_case, words)).most_common(1)[0]
    return case if count >= 0.9 * len(words) else None
