"""Teaching a deck or a tile set, step by step, for the touchscreen and the command alike."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from companion.config.profile_files import (
    load_deck,
    load_tiles,
    profile_path,
    save_deck,
    save_tiles,
)
from companion.core.profiles import CardKind, DeckProfile, TileProfile
from companion.core.readings import WILD
from companion.errors import InputError
from vision.letters.reader import LETTERS, LetterReader
from vision.teach.evidence import gather
from vision.teach.pieces import (
    Picture,
    ShownPiece,
    find_cards,
    find_tiles,
    group_alike,
    same_spread,
)
from vision.teach.questionnaire import Questionnaire
from vision.teach.questions import LIMITS, TeachingQuestion
from vision.teach.tesseract import TIMEOUT_S
from vision.templates import BACK, MOST_PER_LABEL, TemplateStore, templates_file

__all__ = ["Batch", "LetterSummary", "TeachingQuestion", "TeachingSession"]

MOST_PIECES = 320


@dataclass(frozen=True)
class Batch:
    """The result of adding one picture: the pieces found, or why it was refused."""

    outlines: list[NDArray[np.float32]]  # of each piece found, in the picture's pixels
    problem: str | None  # why the batch was not added

    @property
    def count(self) -> int:
        return len(self.outlines)


@dataclass(frozen=True)
class LetterSummary:
    """One letter of the taught set: how many there are, and what each is worth."""

    letter: str
    copies: int  # for tiles, in each colour
    points: int | None  # None for tiles
    picture: Picture | None


class TeachingSession:
    """Teaches one deck or tile set from pictures of it.

    `add` each spread, `study`, `answer` the `questions`, check the `summary`, and `finish`.
    """

    def __init__(
        self, letters: LetterReader, kind: Literal["cards", "tiles"], timeout: float = TIMEOUT_S
    ) -> None:
        self.kind = kind
        self._letters = letters
        self._timeout = timeout
        self._batches: list[list[ShownPiece]] = []
        self._studied: Questionnaire | None = None
        self._amended: dict[tuple[str, str], int] = {}

    @property
    def count(self) -> int:
        return sum(map(len, self._batches))

    def add(self, image: Picture) -> Batch:
        pieces = find_cards(image) if self.kind == "cards" else find_tiles(image, self._letters)
        problem = None
        if not pieces:
            problem = f"No {self.kind} were found. Spread them face up, with gaps between them."
        elif any(same_spread(pieces, batch) for batch in self._batches):
            problem = f"These {self.kind} have been counted already. Lay out the next ones."
        elif self.count + len(pieces) > MOST_PIECES:
            problem = f"That would make more than {MOST_PIECES} {self.kind}, which is the limit."
        else:
            self._batches.append(pieces)
            self._start_over()
        return Batch([piece.outline for piece in pieces], problem)

    def drop_last(self) -> None:
        del self._batches[-1:]
        self._start_over()

    def _start_over(self) -> None:
        self._studied = None
        self._amended.clear()

    def study(self) -> None:
        """The slow step. It runs once for the batches so far, whichever method needs it first."""
        if self._studied is None:
            groups = group_alike([piece for batch in self._batches for piece in batch])
            self._studied = Questionnaire(*gather(groups, self._timeout), self.kind == "tiles")

    @property
    def _form(self) -> Questionnaire:
        self.study()
        assert self._studied
        return self._studied

    @property
    def notice(self) -> str | None:
        return self._form.notice

    def questions(self) -> list[TeachingQuestion]:
        """Those still open. An answer may settle others or raise new ones, so ask again."""
        return self._form.questions()

    def answer(self, question: TeachingQuestion, answer: str) -> None:
        """Takes one of the question's options, or what was typed."""
        self._form.answer(question, answer)

    def undo_answer(self) -> bool:
        return self._form.undo()

    def summary(self) -> list[LetterSummary]:
        letters, points, entries = self._form.letters, self._form.values.points(), []
        for letter in LETTERS:
            groups = letters.groups(letter)
            if copies := self._amended.get((letter, "copies"), letters.copies(letter)):
                value = self._amended.get((letter, "points"), points.get(letter, letter != WILD))
                picture = groups[0].picture if groups else None
                entries.append(
                    LetterSummary(
                        letter, copies, int(value) if self.kind == "cards" else None, picture
                    )
                )
        return entries

    def amend(self, letter: str, copies: int | None = None, points: int | None = None) -> None:
        """Overrules the summary, as for a card that was missed or has been lost."""
        letter = letter.strip().upper()
        if len(letter) != 1 or letter not in LETTERS or (self.kind, letter) == ("tiles", WILD):
            raise InputError(f"{letter!r} is not a letter that {self.kind} can carry.")
        changes = {k: v for k, v in (("copies", copies), ("points", points)) if v is not None}
        for what, number in changes.items():
            if not 0 <= number <= LIMITS[what]:
                raise InputError(f"{letter}: {what} must be from 0 to {LIMITS[what]}.")
        self._amended.update({(letter, what): number for what, number in changes.items()})

    def finish(self, folder: Path, name: str) -> Path:
        """Stores the profile and its templates, in place of any of that name."""
        if self.questions():
            raise InputError("Some questions have not been answered yet.")
        path, entries = profile_path(folder, name), self.summary()
        if self.kind == "cards":
            cards = {entry.letter: CardKind(entry.copies, entry.points or 0) for entry in entries}
            save_deck(path, _deck(path, name, cards))
        else:
            save_tiles(path, _tile_set(path, name, {e.letter: e.copies for e in entries}))
        self._templates().save(templates_file(folder, path.stem))
        return path

    def _templates(self) -> TemplateStore:
        store = TemplateStore()
        for label in (*LETTERS, BACK):
            for piece in _varied([group.pieces for group in self._form.letters.groups(label)]):
                store.learn(piece.picture, label, overrule=False)
        return store


def _varied(groups: Sequence[Sequence[ShownPiece]]) -> list[ShownPiece]:
    """A few pieces, from as many groups and colours as there are, leaving room for corrections."""
    taken: Counter[object] = Counter()
    ranks = {}
    for index, pieces in enumerate(groups):
        for piece in pieces:
            taken[index, piece.colour] += 1
            ranks[piece] = taken[index, piece.colour]
    return sorted(ranks, key=ranks.__getitem__)[: MOST_PER_LABEL // 2]


def _deck(path: Path, name: str, cards: dict[str, CardKind]) -> DeckProfile:
    """The new profile, with any card sizes from the old one, since pictures cannot show them."""
    try:
        old = load_deck(path)
    except InputError:
        return DeckProfile(name, cards)
    return DeckProfile(name, cards, old.card_width_mm, old.card_height_mm)


def _tile_set(path: Path, name: str, tiles: dict[str, int]) -> TileProfile:
    try:
        old = load_tiles(path)
    except InputError:
        return TileProfile(name, tiles)
    return TileProfile(name, tiles, old.radius, old.pitch_mm, old.tile_mm)
