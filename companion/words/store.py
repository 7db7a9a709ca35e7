"""The owner's imported lists and the table's house words. The settings say which list is in use."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from companion.errors import InputError
from companion.textfiles import EmptyFileError, read_text, write_atomic
from companion.words.lexicon import BUILT_IN, Lexicon, default_lexicon, spelling
from companion.words.wordfile import WordFile

if TYPE_CHECKING:
    from companion.words.importing import ImportReport

_SUFFIX = ".words"
_HOUSE_LIMIT = 1024 * 1024
_HOUSE_HEADING = '# House words, format 1. One a line: "allow WORD" or "ban WORD".'
_HOUSE_LINE = re.compile(r"\s*(allow|ban)\s+([a-z]+)\s*(#.*)?", re.IGNORECASE | re.ASCII)
_LONGEST_HOUSE_WORD = 45


@dataclass(frozen=True)
class StoredList:
    name: str
    count: int
    # Why the list cannot be used, if it cannot.
    problem: str | None = None


@dataclass(frozen=True)
class HouseWords:
    allowed: tuple[str, ...]
    banned: tuple[str, ...]
    # One message for each line of the file that was not understood.
    problems: tuple[str, ...]


class WordStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._house = folder / "house-words.txt"
        self._last: tuple[WordFile, Lexicon] | None = None

    def lexicon(self, name: str = BUILT_IN, *, verify: bool = True) -> Lexicon:
        """A list with the house words on top. One that is missing or damaged raises InputError.

        Without `verify`, damage to definitions is found only when a look-up meets it.
        """
        house = self.house_words()
        return self._plain(name, verify).with_house_words(house.allowed, house.banned)

    def lists(self) -> list[StoredList]:
        """The built-in list, then the imported ones by name."""
        found = [StoredList(BUILT_IN, default_lexicon().count)]
        for path in self._paths():
            try:
                file = WordFile.open(path)
                file.verify(meanings=False)
                found.append(StoredList(path.stem, file.count))
            except InputError as error:
                found.append(StoredList(path.stem, 0, str(error)))
        return found

    def import_list(self, path: Path, name: str | None = None) -> "ImportReport":
        """Stores a list under `name`, or its file's name, in place of any list of that name."""
        from companion.words.importing import convert

        name = re.sub(r"[^\w .+()'-]+", "-", path.stem if name is None else name)
        name = name[:40].strip(" .-") or "imported"
        if name.casefold() == BUILT_IN:
            name = f"my {BUILT_IN}"
        earlier = self._find(name)
        name = earlier.stem if earlier else name
        data, report = convert(path, name, replaced=earlier is not None)
        write_atomic(self._folder / f"{name}{_SUFFIX}", data)
        return report

    def remove(self, name: str) -> None:
        if name.strip().casefold() == BUILT_IN:
            raise InputError("The built-in word list cannot be removed.")
        path = self._path(name)
        try:
            path.unlink()
        except OSError as error:
            raise InputError(f"{path}: cannot be removed: {error.strerror}.") from None

    def house_words(self) -> HouseWords:
        rulings: dict[str, str] = {}
        problems = []
        for number, line in enumerate(self._house_lines(), start=1):
            if found := _HOUSE_LINE.fullmatch(line):
                rulings[found[2].upper()] = found[1].lower()
            elif line.strip() and not line.lstrip().startswith("#"):
                problems.append(
                    f"{self._house}, line {number}: {line.strip()[:40]!r} is ignored. "
                    'It must be "allow WORD" or "ban WORD".'
                )
        allowed = tuple(sorted(word for word in rulings if rulings[word] == "allow"))
        return HouseWords(allowed, tuple(sorted(rulings.keys() - allowed)), tuple(problems))

    def allow(self, word: str) -> None:
        self._rule(word, "allow")

    def ban(self, word: str) -> None:
        self._rule(word, "ban")

    def forget(self, word: str) -> bool:
        """Lets the list decide again. False if the word was not a house word."""
        return self._rule(word, None)

    def _rule(self, word: str, ruling: str | None) -> bool:
        letters = spelling(word)
        if letters is None or len(letters) > _LONGEST_HOUSE_WORD:
            raise InputError(
                f"{word[:60]!r} cannot be a house word: "
                f"it must be 1 to {_LONGEST_HOUSE_WORD} letters, A to Z."
            )
        lines = self._house_lines()
        kept = [
            line
            for line in lines
            if not (found := _HOUSE_LINE.fullmatch(line)) or found[2].upper() != letters
        ]
        was_ruled = len(kept) < len(lines)
        if ruling:
            kept.append(f"{ruling} {letters}")
        if kept != lines:
            write_atomic(self._house, "\n".join(kept) + "\n")
        return was_ruled

    def _house_lines(self) -> list[str]:
        try:
            if os.path.lexists(self._house):
                return read_text(self._house, _HOUSE_LIMIT).splitlines()
        except EmptyFileError:
            pass
        return [_HOUSE_HEADING]

    def _plain(self, name: str, verify: bool) -> Lexicon:
        if name.strip().casefold() == BUILT_IN:
            return default_lexicon()
        path = self._path(name)
        file = WordFile.open(path)
        file.name = path.stem  # The owner may have renamed the file.
        # Asking again for the same list keeps the indexes that it has built.
        if self._last is not None and (self._last[0].name, self._last[0].data) == (
            file.name,
            file.data,
        ):
            return self._last[1]
        file.verify(meanings=verify)
        if not verify:
            return Lexicon(file)
        self._last = file, Lexicon(file)
        return self._last[1]

    def _paths(self) -> list[Path]:
        try:
            return sorted(self._folder.glob(f"*{_SUFFIX}"), key=lambda path: path.stem.casefold())
        except OSError:
            return []

    def _find(self, name: str) -> Path | None:
        wanted = name.strip().casefold()
        return next((path for path in self._paths() if path.stem.casefold() == wanted), None)

    def _path(self, name: str) -> Path:
        path = self._find(name)
        if path is None:
            names = ", ".join([BUILT_IN, *(path.stem for path in self._paths())])
            raise InputError(
                f"{self._folder}: there is no word list called {name!r}. "
                f"Import it, or choose one of: {names}."
            )
        return path
