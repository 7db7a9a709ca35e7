"""Works out which of a deck's small marks is the point value, and what each card's says."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import TypeVar

from vision.teach.marks import PrintedMark
from vision.teach.tesseract import OcrText

Key = TypeVar("Key")

_NEAR = 0.1  # card widths between two marks that are in the same place
_SAME_SHAPE = 0.22
_OTHER_SHAPE = 0.55
_TWO_FIGURES = 1.8  # their width over their height
_CONFIDENT = 0.75
_MOST_WITNESSES = 4
_NUMBER = re.compile(r"\W?([0-9]{1,2})(?:\W*(?:p[a-z]*)?\W*)", re.IGNORECASE)
# What Tesseract calls a lone figure when it expects a word.
_LOOKALIKES = str.maketrans("lI|iOo", "111100")


@dataclass(frozen=True)
class ReadMark:
    """A small mark, with what Tesseract read on it."""

    mark: PrintedMark
    read: OcrText

    @cached_property
    def number(self) -> int | None:
        text = self.read.text
        found = _NUMBER.fullmatch(text[:2].translate(_LOOKALIKES) + text[2:])
        rows, columns = self.mark.ink.shape
        if not found or (len(found[1]) == 2 and columns < 0.8 * rows):  # one figure, read twice
            return None
        return int(found[1])

    @cached_property
    def weight(self) -> float:
        if self.number is None:
            return 0
        return self.read.confidence * (1 if re.search("[0-9]", self.read.text) else 0.6)


# One card's marks each way up that it may be; only one way when its letter shows which.
MarksByTurn = Sequence[Sequence[ReadMark]]


@dataclass(frozen=True)
class PointValue:
    """The likely point values of one kind of card.

    `options` is empty where no number was read; `mark` is None where nothing is printed.
    """

    options: tuple[int, ...]  # likeliest first
    sure: bool
    mark: PrintedMark | None

    def same_as(self, other: "PointValue") -> bool:
        """Whether both show the same number, so that one answer does for the two."""
        if not self.mark or not other.mark or self.options[:1] != other.options[:1]:
            return False
        rows, columns = self.mark.ink.shape
        # A long mark with no number read may be only the word "points", which every card has.
        is_number = bool(self.options) or columns < _TWO_FIGURES * rows
        return is_number and self.mark.gap(other.mark) < _SAME_SHAPE


def read_values(cards: Mapping[Key, Sequence[MarksByTurn]]) -> dict[Key, PointValue] | None:
    """Each kind's value, from a few copies of it. None if the deck seems to have no values."""
    slots = _value_slots([copies[0] for copies in cards.values()])
    if not slots:
        return None
    first, *others = (_read_slot(cards, slot) for slot in slots)
    repeats = [values for values in others if _repeats(values, first)]
    return {key: _pooled([values[key] for values in (first, *repeats)]) for key in cards}


def _read_slot(
    cards: Mapping[Key, Sequence[MarksByTurn]], slot: PrintedMark
) -> dict[Key, PointValue]:
    found = {
        key: [read for ways in copies for read in _in_slot(ways, slot)]
        for key, copies in cards.items()
    }
    everything = [read for reads in found.values() for read in reads]
    return {key: _vote(reads, everything) for key, reads in found.items()}


def _repeats(values: Mapping[Key, PointValue], first: Mapping[Key, PointValue]) -> bool:
    """Whether another place on the cards carries the same numbers, and not, say, their counts."""
    both = [key for key in first if first[key].sure and values[key].sure]
    same = [
        first[key].options[0] for key in both if first[key].options[0] == values[key].options[0]
    ]
    return len(set(same)) > 1 and len(same) > 0.85 * len(both)


def _pooled(values: Sequence[PointValue]) -> PointValue:
    ranked = sorted(values, key=lambda value: (not value.sure, not value.options, not value.mark))
    options = tuple(dict.fromkeys(number for value in ranked for number in value.options))
    certain = {value.options[0] for value in values if value.sure}
    likeliest = [value.options[0] for value in values if value.options]
    echoed = len(likeliest) > 1 and len(set(likeliest)) == 1
    return PointValue(options, len(certain) == 1 or echoed, ranked[0].mark)


def _near(marks: Sequence[ReadMark], slot: PrintedMark) -> list[ReadMark]:
    return [
        read
        for read in marks
        if math.hypot(read.mark.x - slot.x, read.mark.y - slot.y) < _NEAR
        and 0.62 < read.mark.height / slot.height < 1.6
    ]


def _value_slots(cards: Sequence[MarksByTurn]) -> list[PrintedMark]:
    """A typical mark from each place where most cards carry a number, the clearest place first."""

    def numbers(slot: PrintedMark) -> list[ReadMark]:
        there = ([read for way in ways for read in _near(way, slot)] for ways in cards)
        best = [max(reads, key=lambda read: read.weight) for reads in there if reads]
        # The same number on every card is part of the design.
        return best if len({read.number for read in best if read.weight > _CONFIDENT}) > 1 else []

    candidates = [read.mark for ways in cards for way in ways for read in way if read.weight]
    slots: list[PrintedMark] = []
    for reads in sorted(map(numbers, candidates), key=lambda reads: -sum(r.weight for r in reads)):
        # Corner letters I, O and S pass for numbers, but only on their own cards.
        if sum(read.weight for read in reads) < max(0.3 * len(cards), 1.2):
            break
        marks = [read.mark for read in reads]
        x, y = median(mark.x for mark in marks), median(mark.y for mark in marks)
        # A number at the other end is upside down, where a 6 is a 9.
        if all(math.hypot(x - way * s.x, y - way * s.y) > _NEAR for s in slots for way in (1, -1)):
            slots.append(PrintedMark(marks[0].ink, x, y, median(mark.height for mark in marks)))
    return slots


def _in_slot(ways: MarksByTurn, slot: PrintedMark) -> list[ReadMark]:
    """On a card that may be either way up, a corner letter can lie where the value would."""
    there = [read for way in ways for read in _near(way, slot)]
    misfits = [abs(math.log(read.mark.height / slot.height)) for read in there]
    return [r for r, misfit in zip(there, misfits, strict=True) if misfit < min(misfits) + 0.13]


def _vote(own: Sequence[ReadMark], everything: Sequence[ReadMark]) -> PointValue:
    """Picks a value by vote. Marks of the same shape on other cards vote too."""
    if not own:
        return PointValue((), False, None)
    votes: dict[int, float] = defaultdict(float)
    gaps = {
        index: min(read.mark.gap(mine.mark) for mine in own[:2])
        for index, read in enumerate(everything)
        if read.number is not None and not any(read is mine for mine in own)
    }
    # Only the closest, or in small print the many 2s would outvote the few 3s.
    alike = [everything[i] for i in sorted(gaps, key=gaps.__getitem__) if gaps[i] < _SAME_SHAPE]
    for reads, share in ((own, 1), (alike[:_MOST_WITNESSES], 0.5)):
        for read in reads:
            if read.number is not None:
                votes[read.number] += read.weight * share
    options = tuple(sorted(votes, key=lambda number: -votes[number]))
    clearest = max(own, key=lambda read: read.weight).mark
    if not options:
        return PointValue((), False, clearest)
    mine = sum(read.weight * (1 if read.number == options[0] else -1) for read in own)
    agreed = votes[options[0]] > max(_CONFIDENT, 0.8 * sum(votes.values()))
    namesakes = [read for read in everything if read.number == options[0]]
    unlike = sum(read.weight for read in namesakes if read.mark.gap(clearest) > _OTHER_SHAPE)
    # Where the design crowds most values, as beside a letter, it is no sign of a lost figure.
    cut_short = clearest.crowded and sum(r.mark.crowded for r in everything) < len(everything) / 4
    sure = agreed and mine > -0.5 and unlike < votes[options[0]] and not cut_short
    return PointValue(options, sure, clearest)
