"""Keeps the answers given during teaching, and what follows from them."""

from collections.abc import Sequence

from vision.teach.evidence import GroupEvidence
from vision.teach.letter_counts import LetterCounts
from vision.teach.letter_values import LetterValues
from vision.teach.questions import Answers, TeachingQuestion, understood


class Questionnaire:
    """Works out each letter's copies and value from the evidence and the answers so far."""

    def __init__(
        self, findings: Sequence[GroupEvidence], no_tesseract: str | None, tiles: bool
    ) -> None:
        self._findings = findings
        self._no_tesseract = no_tesseract
        self._tiles = tiles
        self._go_by({})

    def _go_by(self, answers: Answers) -> None:
        self._answers = answers
        self.letters = LetterCounts(self._findings, answers, self._tiles)
        self.values = LetterValues(self.letters, answers)

    @property
    def notice(self) -> str | None:
        notices = []
        if self._no_tesseract:
            notices.append(f"{self._no_tesseract}, so the letters had no second check.")
        if not self._tiles and self._findings and not self.values.numbers:
            notices.append("No point values were found, so each letter counts 1.")
        return " ".join(notices) or None

    def questions(self) -> list[TeachingQuestion]:
        """The open questions. Letters come first, since they decide what else there is to ask."""
        return self.letters.questions() or self.values.questions()

    def answer(self, question: TeachingQuestion, typed: str) -> None:
        if not any(question.settles == other.settles for other in self.questions()):
            return  # a second tap on a question that has just been answered
        self._go_by({**self._answers, question.settles: understood(question, typed)})

    def undo(self) -> bool:
        given = list(self._answers.items())
        self._go_by(dict(given[:-1]))
        return bool(given)
