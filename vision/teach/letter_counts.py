"""Which letter each group of pieces is and how many there are, or what to ask to find out."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from string import ascii_uppercase

from companion.core.readings import WILD
from vision.letters.reader import LETTERS
from vision.teach.evidence import GroupEvidence
from vision.teach.pieces import Picture, PieceGroup, plain_card
from vision.teach.questions import LIMITS, Answers, TeachingQuestion
from vision.templates import BACK

IGNORE = "ignore"

_NEARLY_AN_ALPHABET = 22
_CORRECTIONS_OF_A_DECORATIVE_DECK = 5


class LetterCounts:
    """The letters and their copies, going by the evidence and one set of answers."""

    def __init__(self, findings: Sequence[GroupEvidence], answers: Answers, tiles: bool) -> None:
        self.findings, self.tiles = findings, tiles
        self._answers = answers

    def _label(self, finding: GroupEvidence) -> str | None:
        label = self._answers.get(finding, finding.label) or self._by_elimination(finding)
        return None if self.tiles and label == WILD else label

    def _by_elimination(self, finding: GroupEvidence) -> str | None:
        """The reader's sure letter, whatever Tesseract says, if the alphabet bears it out.

        A misread design would have a rival for that letter, and leave its own letter missing.
        """
        group = finding.group
        if not group.verdict:
            return None
        others = (other for other in self.findings if other is not finding)
        taken = {self._answers.get(o) or o.label or o.group.verdict for o in others}
        rivals = {*group.guesses, *finding.checked} - {group.verdict, WILD}
        whole = len(taken & set(ascii_uppercase)) > _NEARLY_AN_ALPHABET
        return group.verdict if whole and rivals <= taken and group.verdict not in taken else None

    @cached_property
    def _labels(self) -> dict[GroupEvidence, str | None]:
        return {finding: self._label(finding) for finding in self.findings}

    def labelled(self, label: str) -> list[GroupEvidence]:
        return [finding for finding in self.findings if self._labels[finding] == label]

    def groups(self, label: str) -> list[PieceGroup]:
        return [finding.group for finding in self.labelled(label)]

    def _by_colour(self, letter: str) -> Counter[str | None]:
        return Counter(piece.colour for group in self.groups(letter) for piece in group.pieces)

    @cached_property
    def _colours(self) -> int:
        """Two if both tile sets were spread out, and otherwise one."""
        counts = sum((self._by_colour(letter) for letter in LETTERS), Counter[str | None]())
        return 2 if len(counts) == 2 and min(counts.values()) > counts.total() / 4 else 1

    def copies(self, letter: str) -> int:
        said = self._answers.get((letter, "copies"))
        return int(said) if said else -(-self._by_colour(letter).total() // self._colours)

    def questions(self) -> list[TeachingQuestion]:
        unknown = [finding for finding in self.findings if not self._labels[finding]]
        unknown.sort(key=lambda finding: bool(finding.group.verdict))  # these may settle the rest
        if unknown := unknown or self._suspects:
            return [self._which_letter(finding) for finding in unknown]
        return self._about_copies() if self.tiles else self._about_gaps()

    @cached_property
    def _suspects(self) -> list[GroupEvidence]:
        """Groups that were read with confidence, but do not fit in with the rest."""
        suspects = [
            finding
            for letter in ascii_uppercase
            for pair in combinations(self.labelled(letter), 2)
            if self._comparable(*pair) and pair[0].differs_from(pair[1])
            for finding in pair
            if not (self.tiles and finding.is_plain)
        ]
        m, w = self.labelled("M"), self.labelled("W")
        if not self.tiles and len(self.findings) > _NEARLY_AN_ALPHABET and not (m and w):
            suspects += m + w
        if self._is_decorative():
            suspects += self.findings
        unasked = [finding for finding in dict.fromkeys(suspects) if finding not in self._answers]
        return sorted(unasked, key=lambda finding: finding.group.chances.max())

    def _comparable(self, first: GroupEvidence, second: GroupEvidence) -> bool:
        """Whether two groups are of one colour: one set may have a ring that the other lacks."""
        return first.group.pieces[0].colour == second.group.pieces[0].colour

    def _is_decorative(self) -> bool:
        """Whether the classifier is corrected so often that its sure readings prove little."""
        corrected = {
            said
            for finding in self.findings
            if (said := self._answers.get(finding)) in set(ascii_uppercase)
            and said != finding.group.guesses[0]
        }
        return len(corrected) >= _CORRECTIONS_OF_A_DECORATIVE_DECK

    def _which_letter(self, finding: GroupEvidence) -> TeachingQuestion:
        group, piece = finding.group, "tile" if self.tiles else "card"
        guesses = [group.verdict or group.guesses[0], *finding.checked, *group.guesses]
        letters = {g: g for g in [g for g in dict.fromkeys(guesses) if g != WILD][:3]}
        others = {BACK: "Face down", WILD: "A wild", IGNORE: f"Not a {piece}"}
        if self.tiles:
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
                questions.append(self._how_many(letter, text, (found // 2 + 1, found // 2)))
        return questions

    def _about_gaps(self) -> list[TeachingQuestion]:
        """A letter that a whole deck seems to lack may have been overlooked."""
        gaps = [letter for letter in ascii_uppercase if not self.groups(letter)]
        if len(ascii_uppercase) - len(gaps) <= _NEARLY_AN_ALPHABET:
            return []
        return [
            self._how_many(letter, f"I found no {letter}. How many has the deck?", range(4))
            for letter in gaps
            if (letter, "copies") not in self._answers
        ]

    def _how_many(self, letter: str, text: str, likely: Sequence[int]) -> TeachingQuestion:
        picture, options = self.picture(letter), {str(n): str(n) for n in likely}
        settles = letter, "copies"
        return TeachingQuestion("number", text, picture, options, settles, LIMITS["copies"])

    def picture(self, letter: str) -> Picture:
        groups = self.groups(letter)
        return groups[0].picture if groups else plain_card(letter)
