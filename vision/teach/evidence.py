"""Gathers what can be read on each group of pieces: its letter twice over, and its value."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from companion.core.readings import WILD
from vision.inference import Floats
from vision.letters.reader import LETTERS
from vision.teach.main_letter import main_letter
from vision.teach.pieces import PieceGroup
from vision.teach.point_values import PointValue, read_values
from vision.teach.tesseract import NoTesseract, OcrText, read_sheet
from vision.template_matching import Template, closest

_COPIES_READ = 3  # of each group
_MOST_GROUPS_READ = 90  # keeps the sheet within what Tesseract accepts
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
    # For each different number that the deck's cards carry, what was read on each copy.
    numbers: list[list[Floats]] = field(default_factory=list)

    @property
    def checked(self) -> list[str]:
        """The letters that Tesseract saw, other than by a known fault."""
        texts = [set(check.text.translate(_AS_CAPITAL).upper()) for check in self.checks]
        blind = _SEEN_AS.get(self.group.verdict) if self.group.is_card else None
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
    def is_plain(self) -> bool:
        """Whether the letter is too clear for wood grain, which sets tiles apart, to cast doubt."""
        return self.group.chances.max() > _PLAIN and self.group.guesses[0] not in _LOOKALIKES

    @cached_property
    def _template(self) -> Template:
        return Template.of(self.group.pieces[0].crop)

    @cached_property
    def _number(self) -> int | None:
        return PointValue.of(self.numbers[0]).number if self.numbers else None

    def differs_from(self, other: "GroupEvidence") -> bool:
        """Whether two groups differ in value or else in shape, as a J that passes for an I does."""
        ours, theirs = self._number, other._number
        if None not in (ours, theirs):
            return ours != theirs
        if self.group.is_card and all(one.is_plain and one.group.verdict for one in (self, other)):
            return False  # what lies round a corner letter can set two crops of it apart
        return closest(self._template, [other._template], 1)[0].gap > _UNLIKE

    @cached_property
    def label(self) -> str | None:
        """What the pieces are, unless someone has to be asked."""
        group, checked = self.group, self.checked
        verdict, guess = group.verdict, group.guesses[0]
        if verdict == WILD and guess != WILD:
            return WILD  # a star or a blank, which Tesseract has no name for
        if verdict:
            # What is taught is kept for good, so a card that Tesseract failed on must be plain.
            plain = group.chances.max() > _PLAIN and not self._seen_as_symbol
            unchecked = not checked and (not self.group.is_card or plain)
            return verdict if unchecked or verdict in checked else None
        # Tesseract saw the letter as the classifier turned it, so cannot vouch for the turn.
        twins = "MW" if self.group.is_card else "MWNZ"
        needed = 0.9 if guess in twins else 0.8 if self.group.is_card else 0.6
        likely = group.chances[LETTERS.index(guess)] > needed
        return guess if likely and set(checked) == {guess} else None


def gather(groups: Sequence[PieceGroup], timeout: float) -> tuple[list[GroupEvidence], str | None]:
    """The evidence for each group, and the reason if Tesseract could not be used."""
    findings = [GroupEvidence(group) for group in groups]
    _read_numbers([finding for finding in findings if finding.group.is_card])
    try:
        _check_letters(findings, timeout)
    except NoTesseract as failure:
        return findings, str(failure)
    return findings, None


def _read_numbers(findings: Sequence[GroupEvidence]) -> None:
    cards = [card for finding in findings for card in finding.group.pieces]
    kinds = [finding.group.pieces[0] for finding in findings]
    for readings in read_values(cards, [kind for kind in kinds if kind.reading.letter]):
        for finding in findings:
            finding.numbers.append([readings[card] for card in finding.group.pieces])


def _check_letters(findings: Sequence[GroupEvidence], timeout: float) -> None:
    largest = sorted(findings, key=lambda finding: -len(finding.group.pieces))[:_MOST_GROUPS_READ]
    letters = [
        (finding, ink)
        for finding in largest
        for piece in finding.group.pieces[:_COPIES_READ]
        if piece.reading.letter and (ink := main_letter(piece.crop, piece.reading)) is not None
    ]
    texts = read_sheet([ink for _, ink in letters], timeout)
    for (finding, _), text in zip(letters, texts, strict=True):
        finding.checks.append(text)
