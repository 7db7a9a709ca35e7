"""The questions that teaching has to ask about a deck or tile set, and their answers."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from string import ascii_uppercase
from typing import Literal

from companion.core.readings import WILD
from companion.errors import InputError
from vision.letters.reader import LETTERS
from vision.teach.evidence import GroupEvidence
from vision.teach.pieces import Picture, PieceGroup, plain_card
from vision.teach.point_values import PointValue
from vision.templates import BACK

IGNORE = "ignore"
NO_VALUES = "none"

_NEARLY_AN_ALPHABET = 22
_CORRECTIONS_OF_A_DECORATIVE_DECK = 5
_UNREAD = PointValue((), False)
_OTHER_NAMES = {"wild": WILD, "joker": WILD, "blank": WILD}


@dataclass(frozen=True, eq=False)
class TeachingQuestion:
    """A question about a piece's letter, copies or value, with its picture and options."""

    asks: Literal["letter", "number"]  # what may be typed, besides the options
    text: str
    picture: Picture
    options: dict[str, str]  # each answer and its label, likeliest first
    settles: Hashable  # a group's evidence, or a letter with "copies" or "points"
    most: int = 0  # the largest number that makes sense


class Questionnaire:
    """Works out each letter's copies and value from the evidence and the answers so far."""

    def __init__(
        self, findings: Sequence[GroupEvidence], no_tesseract: str | None, tiles: bool
    ) -> None:
        self._findings = findings
        self._no_tesseract = no_tesseract
        self._tiles = tiles
        self._labels = {finding: finding.label for finding in findings}
        self._differ = cache(GroupEvidence.differs_from)
        self._answers: dict[Hashable, str] = {}

    @property
    def notice(self) -> str | None:
        notices = []
        if self._no_tesseract:
            notices.append(f"{self._no_tesseract}, so the letters had no second check.")
        if not self._tiles and self._findings and not self._numbers():
            notices.append("No point values were found, so each letter counts 1.")
        return " ".join(notices) or None

    def _label(self, finding: GroupEvidence) -> str | None:
        label = self._answers.get(finding, self._labels[finding]) or self._by_elimination(finding)
        return None if self._tiles and label == WILD else label

    def _by_elimination(self, finding: GroupEvidence) -> str | None:
        """The reader's sure letter, whatever Tesseract says, if the alphabet bears it out.

        A misread design would have a rival for that letter, and leave its own letter missing.
        """
        group = finding.group
        if not group.verdict:
            return None
        others = (other for other in self._findings if other is not finding)
        taken = {self._answers.get(o) or self._labels[o] or o.group.verdict for o in others}
        rivals = {*group.guesses, *finding.checked} - {group.verdict, WILD}
        whole = len(taken & set(ascii_uppercase)) > _NEARLY_AN_ALPHABET
        return group.verdict if whole and rivals <= taken and group.verdict not in taken else None

    def _labelled(self, label: str) -> list[GroupEvidence]:
        return [finding for finding in self._findings if self._label(finding) == label]

    def groups(self, label: str) -> list[PieceGroup]:
        return [finding.group for finding in self._labelled(label)]

    def _by_colour(self, letter: str) -> Counter[str | None]:
        return Counter(piece.colour for group in self.groups(letter) for piece in group.pieces)

    @property
    def _colours(self) -> int:
        """Two if both tile sets were spread out, and otherwise one."""
        counts = sum((self._by_colour(letter) for letter in LETTERS), Counter[str | None]())
        return 2 if len(counts) == 2 and min(counts.values()) > counts.total() / 4 else 1

    def copies(self, letter: str) -> int:
        said = self._answers.get((letter, "copies"))
        return int(said) if said else -(-self._by_colour(letter).total() // self._colours)

    def _numbers(self) -> list[dict[str, PointValue]]:
        """Each number on the cards that may be their value, going by the answers so far."""
        if NO_VALUES in self._answers.values():
            return []
        by_letter = {
            letter: [
                PointValue.of([copy for copies in number for copy in copies])
                for number in zip(*(finding.numbers for finding in findings), strict=True)
            ]
            for letter in LETTERS
            if (findings := self._labelled(letter))
        }
        numbers = [
            dict(zip(by_letter, values, strict=True))
            for values in zip(*by_letter.values(), strict=True)
        ]
        read = sum(bool(finding.group.verdict) for finding in self._findings)
        if not numbers and not self._tiles and read < len(self._findings) / 2:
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
        read = next(iter(self._numbers()), {})
        return {k: v.options[0] for k, v in read.items() if v.options} | self._typed_points()

    def questions(self) -> list[TeachingQuestion]:
        """The open questions. Letters come first, since they decide what else there is to ask."""
        unknown = [finding for finding in self._findings if not self._label(finding)]
        unknown.sort(key=lambda finding: bool(finding.group.verdict))  # these may settle the rest
        if unknown := unknown or self._suspects():
            return [self._which_letter(finding) for finding in unknown]
        return self._about_copies() if self._tiles else self._about_gaps() or self._about_points()

    def _suspects(self) -> list[GroupEvidence]:
        """Groups that were read with confidence, but do not fit in with the rest."""
        suspects = [
            finding
            for letter in ascii_uppercase
            for pair in combinations(self._labelled(letter), 2)
            if self._comparable(*pair) and self._differ(*pair)
            for finding in pair
            if not (self._tiles and finding.is_plain)
        ]
        m, w = self._labelled("M"), self._labelled("W")
        if not self._tiles and len(self._findings) > _NEARLY_AN_ALPHABET and not (m and w):
            suspects += m + w
        if self._is_decorative():
            suspects += self._findings
        unasked = [finding for finding in dict.fromkeys(suspects) if finding not in self._answers]
        return sorted(unasked, key=lambda finding: finding.group.chances.max())

    def _comparable(self, first: GroupEvidence, second: GroupEvidence) -> bool:
        """Whether two groups are of one colour: one set may have a ring that the other lacks."""
        return first.group.pieces[0].colour == second.group.pieces[0].colour

    def _is_decorative(self) -> bool:
        """Whether the classifier is corrected so often that its sure readings prove little."""
        corrected = {
            said
            for finding in self._findings
            if (said := self._answers.get(finding)) in set(ascii_uppercase)
            and said != finding.group.guesses[0]
        }
        return len(corrected) >= _CORRECTIONS_OF_A_DECORATIVE_DECK

    def _which_letter(self, finding: GroupEvidence) -> TeachingQuestion:
        group, piece = finding.group, "tile" if self._tiles else "card"
        guesses = [group.verdict or group.guesses[0], *finding.checked, *group.guesses]
        letters = {g: g for g in [g for g in dict.fromkeys(guesses) if g != WILD][:3]}
        others = {BACK: "Face down", WILD: "A wild", IGNORE: f"Not a {piece}"}
        if self._tiles:
            del others[WILD]
        lettered = group.verdict or group.chances[-1] < 0.5
        alike = f" There are {len(group.pieces)} like it." if len(group.pieces) > 1 else ""
        options = letters | others if lettered else others | letters
        return TeachingQuestion(
            "letter", f"What is this {piece}?{alike}", group.picture, options, finding
        )

    def _about_copies(self) -> list[TeachingQuestion]:
        questions = []
        for letter in LETTERS:
            found = self._by_colour(letter).total()
            if found % self._colours and (letter, "copies") not in self._answers:
                text = f"How many {letter} tiles has each colour? I found {found} in all."
                options = {str(n): str(n) for n in (found // 2 + 1, found // 2)}
                picture = self.groups(letter)[0].picture
                questions.append(
                    TeachingQuestion("number", text, picture, options, (letter, "copies"), 50)
                )
        return questions

    def _about_gaps(self) -> list[TeachingQuestion]:
        """A letter that a whole deck seems to lack may have been overlooked."""
        gaps = [letter for letter in ascii_uppercase if not self.groups(letter)]
        if len(ascii_uppercase) - len(gaps) <= _NEARLY_AN_ALPHABET:
            return []
        options = {str(n): str(n) for n in range(4)}
        return [
            TeachingQuestion(
                "number",
                f"I found no {letter}. How many has the deck?",
                self._picture(letter),
                options,
                (letter, "copies"),
                50,
            )
            for letter in gaps
            if (letter, "copies") not in self._answers
        ]

    def _picture(self, letter: str) -> Picture:
        groups = self.groups(letter)
        return groups[0].picture if groups else plain_card(letter)

    def _about_points(self) -> list[TeachingQuestion]:
        numbers, typed = self._numbers(), self._typed_points()
        unclear = {}
        for letter in filter(self.copies, LETTERS) if numbers else ():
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
        picture = self._picture(letter)
        return TeachingQuestion("number", text, picture, options, (letter, "points"), 99)

    def answer(self, question: TeachingQuestion, typed: str) -> None:
        if not any(question.settles == other.settles for other in self.questions()):
            return  # a second tap on a question that has just been answered
        self._answers[question.settles] = _understood(question, typed)

    def undo(self) -> bool:
        return bool(self._answers and self._answers.popitem())


def _understood(question: TeachingQuestion, typed: str) -> str:
    word = typed.strip().lower()
    for answer, label in question.options.items():
        if word in (answer.lower(), label.lower()) or _OTHER_NAMES.get(word) == answer:
            return answer
    if question.asks == "number":
        if word.isascii() and word.isdigit() and len(word) < 4 and int(word) <= question.most:
            return str(int(word))
        raise InputError(f"{typed[:20]!r} is not a whole number from 0 to {question.most}.")
    if len(word) == 1 and "a" <= word <= "z":
        return word.upper()
    choices = ", ".join(answer for answer in question.options if not answer.isupper())
    raise InputError(f"{typed[:20]!r} is not a letter from A to Z, or one of: {choices}.")
