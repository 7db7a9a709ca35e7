"""Word lists saved from a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from companion.words.entries import NO_WORD, TITLE, Entries, Line, bare_word

WORD_HEADING = re.compile(
    r"((my|the|our|all|valid|allowed|legal|english|scrabble|head|base|house)\W?)?"
    r"(words?(\W?(list|text|form))?|terms?|entry|entries|lemma|spelling|vocab(ulary)?)",
    re.IGNORECASE,
)
_MEANING_HEADING = re.compile(r"defin|meaning|gloss|descri|explan|clue|^defs?$", re.IGNORECASE)
_OTHER_HEADING = re.compile(
    r"#|id|no\.?|number|index|rank|length|letters|score|points|count|freq(uency)?|pos|type|name"
    r"|part.of.speech|category|notes?|source|added|date",
    re.IGNORECASE,
)
_DELIMITERS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars"}
_SAMPLE = 500
_HEAD = 10
_LINES_IN_A_CELL = 12
_MOST_CELLS = 500

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Table:
    delimiter: str
    # The line on which the header is, or 0.
    header: int
    width: int
    word: int
    meaning: int | None

    def read(self, lines: list[Line], entries: Entries) -> None:
        entries.layout = (
            f"columns split by {_DELIMITERS[self.delimiter]}, the word in column {self.word + 1}"
        )
        for number, cells in _rows(lines, self.delimiter):
            word = _cell(cells, self.word)
            meaning = _cell(cells, self.meaning)
            if self.meaning == self.width - 1 and len(cells) > self.width:
                # A last column that was not quoted keeps its own commas.
                meaning = f"{self.delimiter} ".join(filter(None, cells[self.meaning :]))
            is_lone = not any(cells[1:]) and self.width > 1
            if (
                number <= self.header
                or (WORD_HEADING.fullmatch(word) and meaning.lower() in ("definition", "meaning"))
                or (is_lone and not entries.words and not self.header and _is_title(word))
            ):
                entries.skip(number, " ".join(cells), TITLE)
            elif word:
                entries.take(number, word, meaning)
            else:
                entries.skip(number, " ".join(cells), NO_WORD)


def table_with_header(lines: list[Line]) -> Table | None:
    for delimiter in _DELIMITERS:
        rows = list(islice(_rows(lines, delimiter), _SAMPLE))
        for at, (number, cells) in enumerate(rows[:_HEAD]):
            body = [cells for _, cells in rows[at + 1 :]]
            follows_entry = any(
                len(above) > 1 and bare_word(above[0]) and above[1] for _, above in rows[:at]
            )
            if _is_header(cells, strictly=follows_entry):
                word = _heading(cells)
                word = _word_column(body) if word is None else word
                if word is not None:
                    named = (n for n, cell in enumerate(cells) if _MEANING_HEADING.search(cell))
                    return Table(delimiter, number, len(cells), word, next(named, None))
            if follows_entry and at > 2:
                break
    return None


def table_without_header(lines: list[Line]) -> Table | None:
    for delimiter in _DELIMITERS:
        numbered = list(islice(_rows(lines, delimiter), _SAMPLE))
        rows = [cells for _, cells in numbered]
        split = [cells for cells in rows if len(cells) > 1]
        if not split or len(split) < 0.7 * (len(rows) - 1):
            continue
        word = _word_column(split)
        # "cat - small, furry" has a word after its comma, but is no table.
        if word is None or _share(split, 0, r"[A-Za-z]+[^\w\s]*\s.*") > 0.5:
            continue
        width = min(map(len, split))
        later = range(word + 1, width)
        meaning = max(later, key=lambda at: sum(len(cells[at]) for cells in split), default=None)
        # A header in words that we do not know shows by its capitals.
        first, *others = split
        is_header = (
            len(others) > 1
            and all(cell[:1].isupper() and len(cell.split()) < 4 for cell in first)
            and not first[word].isupper()
            and not any(_cell(cells, word).istitle() for cells in others)
        )
        header = numbered[rows.index(first)][0] if is_header else 0
        return Table(delimiter, header, width, word, meaning)
    return None


def _is_title(text: str) -> bool:
    return text.istitle() or " " in text or bool(WORD_HEADING.fullmatch(text))


def _is_header(cells: list[str], strictly: bool) -> bool:
    filled = [cell for cell in cells if cell]
    if len(cells) < 2 or any(len(cell) > 40 or cell.isdigit() for cell in filled):
        return False
    known = sum(
        bool(_OTHER_HEADING.fullmatch(cell) or _MEANING_HEADING.match(cell)) for cell in filled
    )
    if _heading(cells) is None:
        return known >= 2 and 2 * known > len(filled)
    # "word, a unit of language" is an entry, and so is "word, noun" below other entries.
    return known > 0 or (
        not strictly and len(filled) < 8 and all(len(cell.split()) <= 2 for cell in filled)
    )


def _heading(cells: list[str]) -> int | None:
    names = [re.sub(r"\s*\(.*\)|[:*]$", "", cell).replace("_", " ") for cell in cells]
    found = [at for at, name in enumerate(names) if WORD_HEADING.fullmatch(name)]
    return min(found, key=lambda at: "word" not in names[at].lower(), default=None)


def _word_column(rows: list[list[str]]) -> int | None:
    """The first column of mostly different words; one of parts of speech repeats itself."""
    counts = [
        len({word for cells in rows if (word := bare_word(_cell(cells, at))) and len(word) > 1})
        for at in range(min(max(map(len, rows), default=0), 50))
    ]
    best = max(counts, default=0)
    if best == 0 or best < 0.4 * len(rows):
        return None
    return next(at for at, count in enumerate(counts) if count >= 0.7 * best)


def _share(rows: list[list[str]], column: int, pattern: str) -> float:
    return sum(bool(re.fullmatch(pattern, cells[column])) for cells in rows) / len(rows)


def _cell(cells: list[str], at: int | None) -> str:
    return cells[at] if at is not None and at < len(cells) else ""


def _rows(lines: list[Line], delimiter: str) -> Iterator[Row]:
    at = 0
    while at < len(lines):
        number, line = lines[at]
        cells, used = line.split(delimiter, _MOST_CELLS), 1
        if '"' in line and len(cells) <= _MOST_CELLS:
            # Looking only a little way ahead stops a stray quote from swallowing the list.
            ahead = (f"{text}\n" for _, text in lines[at : at + _LINES_IN_A_CELL])
            reader = csv.reader(ahead, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                cells, used = next(reader), reader.line_num
            except csv.Error:
                used = 1
        at += used
        yield number, [cell.strip() for cell in cells]
