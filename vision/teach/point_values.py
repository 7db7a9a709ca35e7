"""Works out each card's point value from every place and every copy that shows it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.inference import Floats, softmax
from vision.settle import Image
from vision.teach.pieces import ShownPiece
from vision.teach.value_slots import Slot, find_slots, read_slot

# For each card: the log likelihood of each number from 0 to 99, and then of there being none.
Readings = dict[ShownPiece, Floats]

_NONE = 100
# How common each number is, on cards and in training, and how often a card has none.
_PRIOR = np.repeat([0.83 / 16, 0.085 / 15, 0.085 / 69, 0.05], [16, 15, 69, 1])
_MISSED = 0.1  # how often a number is there but is not seen
_MISREAD = 0.003  # however clear it seems
_UPSIDE_DOWN = 0.004  # a card whose letter seems to show which way up it is
_PLAINLY_SHOWN = 0.25  # the likelihood of no number, below which it hardly matters
_SURE = 0.97
_WORTH_OFFERING = 0.02
_SURVEYED = 10  # cards, to find where the numbers are
_SAME_NUMBERS = 0.85  # the share of cards on which two places agree
_ALIKE = 0.85  # the share of cards with one number
_CLEAR = 0.6  # below this, it is only part of a picture or a pattern
_AS_CLEAR = 0.87  # how clear a rival number must be, beside the clearest


@dataclass(frozen=True)
class PointValue:
    """The likely point values of one kind of card."""

    options: tuple[int, ...]  # likeliest first
    sure: bool  # of the first, or that no number is printed if there are none

    @classmethod
    def of(cls, copies: Sequence[Floats]) -> "PointValue":
        chances = softmax(_pooled(copies) + np.log(_PRIOR))
        likely = [int(n) for n in np.argsort(-chances)[:4] if chances[n] > _WORTH_OFFERING]
        if chances[_NONE] > 0.2 and chances[:_NONE].max() < 0.2:
            return cls((), True)
        return cls(tuple(n for n in likely if n != _NONE), bool(chances[:_NONE].max() > _SURE))

    @property
    def number(self) -> int | None:
        """The value, if there is no need to ask."""
        return self.options[0] if self.sure and self.options else None


def _pooled(likelihoods: Sequence[Floats]) -> Floats:
    """Prints of one number tend to be misread alike, so each counts for less than the last."""
    return np.asarray(np.sum(likelihoods, axis=0) / len(likelihoods) ** 0.5)


def read_values(cards: Sequence[ShownPiece], kinds: Sequence[ShownPiece]) -> list[Readings]:
    """Readings for each different number that the cards carry, such as a value and a count.

    `kinds` are some of the cards, one of each design. A deck with no values gives an empty list.
    """
    if not kinds:
        return []
    surveyed = [_ways_up(card)[: 2 - card.one_way_up] for card in kinds[:_SURVEYED]]
    places = [
        _Number(cards, kinds, [_log_likelihoods(_chances(cards, slot))])
        for slot in find_slots(surveyed)
    ]
    numbers: list[_Number] = []
    # The clearest first, since figures that are upside down are often legible too.
    for number in sorted(places, key=lambda number: -number.clarity):
        if number.varies and not any(earlier.absorb(number) for earlier in numbers):
            numbers.append(number)
    least = max([_CLEAR, *(_AS_CLEAR * number.clarity for number in numbers)])
    numbers = [number for number in numbers if number.clarity >= least]
    for number in numbers:
        number.absorb(number.inverted())  # many cards look the same upside down
    return [number.readings for number in numbers]


def _chances(cards: Sequence[ShownPiece], slot: Slot) -> Floats:
    """By card, way up and number."""
    return np.array([[read_slot(way, slot) for way in _ways_up(card)] for card in cards])


def _ways_up(card: ShownPiece) -> tuple[Image, Image]:
    assert card.wide is not None
    return card.wide, card.wide[::-1, ::-1].copy()


def _log_likelihoods(chances: Floats) -> Floats:
    """From the network's chances, which are too modest where a number is known to be printed."""
    there = chances.sum(axis=-1, keepdims=True).clip(1e-6, 1)
    none = (1 - there) ** 3 / (there**3 + (1 - there) ** 3)
    numbers = (1 - none) * chances / there / _PRIOR[:_NONE] + _MISSED * none
    return np.asarray(np.log(np.concatenate([numbers, none], axis=-1) + _MISREAD))


@dataclass(eq=False)
class _Number:
    """One of the numbers on a deck's cards, as read at each place that has it."""

    cards: Sequence[ShownPiece]
    kinds: Sequence[ShownPiece]
    places: list[Floats]  # log likelihoods, by card, way up and number

    def inverted(self) -> "_Number":
        return _Number(self.cards, self.kinds, [place[:, ::-1] for place in self.places])

    def absorb(self, other: "_Number") -> bool:
        """Takes over the other's places if they carry the same numbers."""
        ours = self._read()
        pairs = [pair for pair in zip(ours, other._read(), strict=True) if None not in pair]
        same = [one for one, another in pairs if one == another]
        enough = max(_SAME_NUMBERS * len(pairs), (len(ours) - ours.count(None)) / 2)
        if len(set(same)) < 2 or len(same) < enough:
            return False
        self.places += other.places
        return True

    def _read(self) -> list[int | None]:
        """What is plain on each card, taking it to be the right way up."""
        return [PointValue.of([ways[0]]).number for ways in _pooled(self.places)]

    @property
    def readings(self) -> Readings:
        turned = np.array([_UPSIDE_DOWN if card.one_way_up else 0.5 for card in self.cards])
        ways = _pooled(self.places)
        # The right way up is the one that shows a number. If both do, one may be a 6 for a 9.
        shown = -np.logaddexp(ways[..., _NONE], np.log(_PLAINLY_SHOWN))
        weights = np.log(softmax(np.log([1 - turned, turned]).T + 3 * shown))
        mixed = np.logaddexp.reduce(ways + weights[..., None], axis=1)
        return dict(zip(self.cards, mixed, strict=True))

    @property
    def _on_kinds(self) -> Floats:
        """The chance of each number on each kind of card."""
        readings = self.readings
        return softmax([readings[kind] for kind in self.kinds] + np.log(_PRIOR))[:, :_NONE]

    @property
    def clarity(self) -> float:
        """The mean chance of the likeliest number."""
        return float(self._on_kinds.max(axis=1).mean())

    @property
    def varies(self) -> bool:
        """What reads the same on nearly every card is part of the design."""
        return bool(self._on_kinds.mean(axis=0).max() < _ALIKE * self.clarity)
