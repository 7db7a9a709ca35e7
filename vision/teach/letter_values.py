"""What each of a deck's letters is worth, or what to ask to find out."""

from collections.abc import Sequence
from functools import cached_property

from companion.core.readings import WILD
from vision.letters.reader import LETTERS
from vision.teach.letter_counts import LetterCounts
from vision.teach.point_values import PointValue
from vision.teach.questions import LIMITS, Answers, TeachingQuestion

NO_VALUES = "none"

_UNREAD = PointValue((), False)


class LetterValues:
    """The letters' points, going by the numbers that were read and one set of answers."""

    def __init__(self, letters: LetterCounts, answers: Answers) -> None:
        self._letters, self._answers = letters, answers

    @cached_property
    def numbers(self) -> list[dict[str, PointValue]]:
        """Each number on the cards that may be their value, going by the answers so far."""
        if NO_VALUES in self._answers.values():
            return []
        by_letter = {
            letter: [
                PointValue.of([copy for copies in number for copy in copies])
                for number in zip(*(finding.numbers for finding in findings), strict=True)
            ]
            for letter in LETTERS
            if (findings := self._letters.labelled(letter))
        }
        numbers = [
            dict(zip(by_letter, values, strict=True))
            for values in zip(*by_letter.values(), strict=True)
        ]
        read = sum(bool(finding.group.verdict) for finding in self._letters.findings)
        if not numbers and not self._letters.tiles and read < len(self._letters.findings) / 2:
            return [{}]  # a typeface that hides its letters may hide its numbers too
        typed = self._typed_points()
        misfits = [
            sum(v.options[:1] != (typed[k],) for k, v in number.items() if k in typed)
            for number in numbers
        ]
        return [n for n, misfit in zip(numbers, misfits, strict=True) if misfit == min(misfits)]

    def _typed_points(self) -> dict[str, int]:
        answers = {letter: self._answers.get((letter, "points")) for letter in LETTERS}
        return {k: int(said) for k, said in answers.items() if said and said != NO_VALUES}

    def points(self) -> dict[str, int]:
        """Those that were read or typed."""
        read = next(iter(self.numbers), {})
        return {k: v.options[0] for k, v in read.items() if v.options} | self._typed_points()

    def questions(self) -> list[TeachingQuestion]:
        numbers, typed = self.numbers, self._typed_points()
        unclear = {}
        for letter in filter(self._letters.copies, LETTERS) if numbers else ():
            values = [number.get(letter, _UNREAD) for number in numbers]
            read = {value.number for value in values}
            valueless = letter == WILD and values[0].sure and not values[0].options
            if letter not in typed and not valueless and (None in read or len(read) > 1):
                unclear[letter] = values
        doubted = len(unclear) > 1 and not typed  # suit signs can pass for numbers
        return [self._how_many_points(*each, doubted) for each in unclear.items()]

    def _how_many_points(
        self, letter: str, values: Sequence[PointValue], doubted: bool
    ) -> TeachingQuestion:
        text = f"How many points is {'the wild' if letter == WILD else letter} worth?"
        read = [option for value in values for option in value.options]
        options = {str(n): str(n) for n in [*dict.fromkeys((*read, 1, 2, 3, 4))][:4]}
        if doubted:
            options[NO_VALUES] = "This deck has no values"
        picture = self._letters.picture(letter)
        return TeachingQuestion(
            "number", text, picture, options, (letter, "points"), LIMITS["points"]
        )
