"""Checks the classifier's reading of each group of pieces against Tesseract's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from companion.core.readings import WILD
from vision.letters.reader import LETTERS
from vision.teach.marks import PrintedMark, main_letter, small_marks
from vision.teach.pieces import PieceGroup, ShownPiece
from vision.teach.point_values import MarksByTurn, ReadMark
from vision.teach.tesseract import NoTesseract, OcrText, read_sheet
from vision.template_matching import Template, closest

_COPIES_READ = 3  # of each group
_MOST_GROUPS_READ = 90  # keeps the sheet within what Tesseract accepts
_ALIKE_UPSIDE_DOWN = "HINOSXZ"
_WILD_WORDS = ("WILD", "WILDCARD", "JOKER", "BLANK", "FREE", "ANY")
_SYMBOLS = frozenset("&@#$%£€*+23456789")
_BELIEVABLE = 0.5  # Tesseract's confidence, below which it has not disagreed but failed
_UNLIKE = 0.33
_PLAIN = 0.99
_LOOKALIKES = "IJMW"
# One shape, two names.
_AS_CAPITAL = str.maketrans("l1|0", "IIIO")
# It cannot tell a small l from an I, and loses a tail below the line.
_SEEN_AS: dict[str | None, str] = {"L": "I", "J": "I", "Q": "O"}


@dataclass(eq=False)
class GroupEvidence:
    """What the classifier and Tesseract each read on one group of pieces."""

    group: PieceGroup
    checks: list[OcrText] = field(default_factory=list)  # Tesseract's reading of the main letter
    cards: list[MarksByTurn] = field(
        default_factory=list
    )  # and of the small marks, for each copy read

    @property
    def checked(self) -> list[str]:
        """The letters that Tesseract saw, other than by a known fault."""
        texts = [set(check.text.translate(_AS_CAPITAL).upper()) for check in self.checks]
        blind = _SEEN_AS.get(self.group.verdict) if self.cards else None
        return [
            letter
            for letters, check in zip(texts, self.checks, strict=True)
            if len(letters) == 1 and check.confidence > _BELIEVABLE
            for letter in letters & set(LETTERS) - {blind}
        ]

    @property
    def _seen_as_symbol(self) -> bool:
        return any(c.text in _SYMBOLS and c.confidence > _BELIEVABLE for c in self.checks)

    @property
    def says_wild(self) -> bool:
        texts = (read.read.text for ways in self.cards for way in ways for read in way)
        words = (word for text in texts for word in re.findall("[A-Z]{3,}", text.upper()))
        return any(get_close_matches(word, _WILD_WORDS, 1, 0.85) for word in words)

    @property
    def is_plain(self) -> bool:
        """Whether the letter is too clear for wood grain, which sets tiles apart, to cast doubt."""
        return self.group.chances.max() > _PLAIN and self.group.guesses[0] not in _LOOKALIKES

    @property
    def _numbers(self) -> set[int | None]:
        upright = (ways[0] for ways in self.cards if len(ways) == 1)
        return {read.number for marks in upright for read in marks if read.weight > 0.85}

    def differs_from(self, other: "GroupEvidence") -> bool:
        """Whether two groups differ in shape or value, as a J that passes for an I does."""
        if self._numbers and other._numbers and self._numbers.isdisjoint(other._numbers):
            return True
        if self.cards and all(each.is_plain and each.group.verdict for each in (self, other)):
            return False  # what lies round a corner letter can set two crops of it apart
        first, second = (Template.of(finding.group.pieces[0].crop) for finding in (self, other))
        return closest(first, [second], 1)[0].gap > _UNLIKE

    @property
    def label(self) -> str | None:
        """What the pieces are, unless someone has to be asked."""
        group, checked = self.group, self.checked
        verdict, guess = group.verdict, group.guesses[0]
        if self.says_wild and verdict in (None, WILD):
            return WILD
        if verdict == WILD and guess != WILD:
            return WILD  # a star or a blank, which Tesseract has no name for
        if verdict:
            # What is taught is kept for good, so a card that Tesseract failed on must be plain.
            plain = group.chances.max() > _PLAIN and not self._seen_as_symbol
            unchecked = not checked and (not self.cards or plain)
            return verdict if unchecked or verdict in checked else None
        # Tesseract saw the letter as the classifier turned it, so cannot vouch for the turn.
        twins = "MW" if self.cards else "MWNZ"
        needed = 0.9 if guess in twins else 0.8 if self.cards else 0.6
        likely = group.chances[LETTERS.index(guess)] > needed
        return guess if likely and set(checked) == {guess} else None


def cross_check(
    groups: Sequence[PieceGroup], timeout: float
) -> tuple[list[GroupEvidence], str | None]:
    """The evidence for each group, and the reason if Tesseract could not be used."""
    findings = [GroupEvidence(group) for group in groups]
    largest = sorted(findings, key=lambda finding: -len(finding.group.pieces))[:_MOST_GROUPS_READ]
    copies = [(f, piece) for f in largest for piece in f.group.pieces[:_COPIES_READ]]
    letters = [
        (finding, ink)
        for finding, piece in copies
        if piece.reading.letter and (ink := main_letter(piece.crop, piece.reading)) is not None
    ]
    cards = [(finding, _ways_up(piece)) for finding, piece in copies if piece.wide is not None]
    marks = [mark.ink for _, ways in cards for way in ways for mark in way]
    try:
        texts = iter(read_sheet([*(ink for _, ink in letters), *marks], timeout))
    except NoTesseract as failure:
        return findings, str(failure)
    for finding, _ in letters:
        finding.checks.append(next(texts))
    for finding, ways in cards:
        finding.cards.append([[ReadMark(mark, next(texts)) for mark in way] for way in ways])
    return findings, None


def _ways_up(piece: ShownPiece) -> list[list[PrintedMark]]:
    assert piece.wide is not None
    marks = small_marks(piece.wide)
    if piece.verdict and piece.verdict not in _ALIKE_UPSIDE_DOWN + WILD:
        return [marks]
    return [marks, [mark.inverted() for mark in marks]]
