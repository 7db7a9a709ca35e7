"""Weighs all of a card's indices together, in the light of what the deck's other cards show.

A glyph alone can be ambiguous: a mirrored P is a q, an l is an I, and an N on its side is a Z. But
the cards on one table share a camera, a letter case and a design. So each card votes on those, and
a small network reads each card given the others' votes.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np

from companion.core.readings import WILD
from vision.cards import finder, layout, quads
from vision.cards.candidates import Candidate
from vision.cards.indices import CLASSES, LABELS, OTHER, SEVERAL, SHAPE, Index
from vision.cards.layout import Layout
from vision.inference import load_model
from vision.settle import Image

MODEL = finder.MODEL.with_name("card_verdicts.onnx")

# The network takes a row for each index, or a blank one for a card that has none. These are its
# columns: which table and card it is on; the index network's chances; what is known of it at any
# turn; how it would lie at each of the four; and the sum of the votes of cards read earlier.
FACTS, POSE, VOTE = 19, 5, 24
_ENDS = accumulate((0, 1, 1, CLASSES, FACTS, 4 * POSE, VOTE))
TABLE, CARD, CHANCES, KNOWN, POSES, EARLIER = (slice(*ends) for ends in pairwise(_ENDS))
SIZE, ORNATE, COVERED = range(KNOWN.start, KNOWN.start + 3)  # the first of the `_index_facts`

_LETTERS, _OTHER = 26, LABELS.index(OTHER)
_SURE, _SURE_OF_TURN = 0.96, 0.998
_ALIKE_UPSIDE_DOWN = "HILNOSXZ"  # with the small l
_CENTRAL = 0.2  # in widths from the card's middle
_MEANT_AS_WILD = 0.3  # the share of cards with no letter
_UNLIKELY = 0.08  # a wild is the guess where no letter is likelier than this
_SHOWN = 0.005  # low, since a splayed M may look just like a W
_CLEAR = 0.9  # what an index must be, if its card is partly hidden
_PLAINLY_A_CARD = 2  # log odds
_SHARP = 30  # the size in pixels beyond which an index is no clearer


@dataclass(frozen=True, eq=False)
class Verdict:
    """What one card says."""

    chances: Image  # of each of the LABELS
    index: Index | None  # the one that shows the label best
    turn: int  # of that index, in clockwise quarters
    one_way_up: bool  # whether the card would look different upside down
    supported: bool  # whether the other networks bear it out
    real: float  # the chance that it is a card, and not one that was counted already
    strangeness: float  # how ornate and unclear its letter is: near 0 in a plain typeface
    vote: Image  # what it says about mirroring, and the deck's letter case and design

    @property
    def label(self) -> str:
        return LABELS[int(self.chances.argmax())]

    def chance_of(self, label: str) -> float:
        return float(self.chances[LABELS.index(label)])

    @property
    def is_letter(self) -> bool:
        """Whether one letter or a wild is likelier than any other label."""
        return self.label not in (SEVERAL, OTHER)

    @property
    def sure(self) -> bool:
        return self.is_letter and self.supported and bool(self.real * self.chances.max() > _SURE)

    @property
    def guesses(self) -> tuple[str, ...]:
        """The best three. A blank or a symbol may be meant as a wild."""
        chances = self.chances[: _LETTERS + 1].copy()
        chances[LABELS.index(WILD)] += _MEANT_AS_WILD * self.chances[_OTHER]
        chances[LABELS.index(WILD)] += chances.max() < _UNLIKELY
        return tuple(LABELS[label] for label in np.argsort(-chances, kind="stable")[:3])


class VerdictReader:
    """Runs the verdict network."""

    def __init__(self, model: Path = MODEL) -> None:
        self._model = load_model(model)

    def read(
        self, cards: Sequence[Candidate], lying: Sequence[Layout], earlier: Sequence[Image]
    ) -> list[Verdict]:
        """A verdict for each card. `earlier` has the votes of this deck's cards read before."""
        if not cards:
            return []
        rows = network_input(cards, lying)
        rows[:, EARLIER] = sum(earlier)
        chances, turns, real, votes = self._model(rows)
        starts = accumulate((max(1, len(card.indices)) for card in cards), initial=0)
        return [
            _verdict(card, chances[row], turns[row:stop], float(real[row]), votes[row])
            for card, (row, stop) in zip(cards, pairwise(starts), strict=True)
        ]


def network_input(cards: Sequence[Candidate], lying: Sequence[Layout] = ()) -> Image:
    """The rows for one table, where other cards may be `lying` already. They have no votes."""
    plain = [*lying, *(card.layout for card in cards if card.odds > 0)]
    rows = np.zeros((sum(max(1, len(card.indices)) for card in cards), EARLIER.stop), np.float32)
    free = iter(rows)
    for number, card in enumerate(cards):
        of_card = _card_facts(card, plain)
        for index, row in zip(card.indices or [None], free, strict=False):
            row[CARD] = number
            if index:
                row[CHANCES], row[POSES] = index.chances.ravel(), _poses(card.layout.corners, index)
                row[KNOWN] = _index_facts(card, index) + of_card
            else:
                row[CHANCES].reshape(SHAPE)[_OTHER] = 1 / 8
                row[KNOWN][-len(of_card) :] = of_card
    return rows


def _index_facts(card: Candidate, index: Index) -> list[float]:
    place = index.place
    return [
        math.log(place.size / min(quads.sides(card.layout.corners))),
        index.ornate,
        index.covered,
        place.chance,
        math.log(min(place.size, _SHARP) / _SHARP),
    ]


def _card_facts(card: Candidate, plain: Sequence[Layout]) -> list[float]:
    """Among them, how much of it seems buried with none of the `plain` cards over it."""
    own, (width, height) = card.layout, quads.sides(card.layout.corners)
    under = quads.share_under(own.corners, [other.corners for other in plain if other is not own])
    return [
        max((place.chance for place in own.places), default=0),
        1 / max(1, len(card.indices)),
        own.showing,
        own.buried,
        max(0, own.buried - under),
        under,
        float(own.kinds[layout.BACK]),
        float(own.kinds[layout.NOTHING]) ** 0.5,
        own.proposal.score,
        card.in_frame,
        min(1, abs(math.log(width / height))),
        math.tanh(len(plain) / 4),
        math.tanh(card.odds / 4),
        math.tanh(card.merit / 4),
    ]


def _poses(corners: Image, index: Index) -> list[float]:
    """At each turn: its way across and down from the middle, the card's height for its width, how
    upright it would be in the picture, and what the layout network thinks of that turn.
    """
    x, y = ((quads.flattened(index.place.centre, corners, (100, 100))[0] - 49.5) / 50).tolist()
    (width, height), angle = quads.sides(corners), quads.angle(corners)
    tall, poses = math.log(height / width), []
    for turn, chance in enumerate(index.place.turns.tolist()):
        poses += [x, y, tall, math.cos(angle + turn * math.pi / 2), math.log(chance + 1e-3) / 3]
        x, y, tall = y, -x, -tall
    return poses


def _verdict(card: Candidate, chances: Image, turns: Image, real: float, vote: Image) -> Verdict:
    """`turns` has the chance that each index shows each label at each turn."""
    label = int(chances.argmax())
    index, turn, agreed = _clearest(card.indices, turns[..., label])
    one_way_up = agreed and LABELS[label] not in _ALIKE_UPSIDE_DOWN
    alike = [each for each in card.indices if (each.name == OTHER) == (label == _OTHER)]
    strangeness = _strangeness(card.layout.corners, alike or card.indices)
    supported = _is_supported(card, label)
    return Verdict(chances, index, turn, one_way_up, supported, real, strangeness, vote)


def _is_supported(card: Candidate, label: int) -> bool:
    """The network is too bold in rare cases, as where a covered E is a perfect F."""
    least = 0 if card.layout.is_nearly_whole else _CLEAR
    return card.merit > _PLAINLY_A_CARD and any(
        not index.is_covered and index.labels[label] > _SHOWN and index.clarity > least
        for index in card.indices
    )


def _strangeness(corners: Image, indices: Sequence[Index]) -> float:
    """Plain corners make a card plain, however ornate its middle."""
    if not indices:
        return 1
    middle, reach = quads.centre(corners), _CENTRAL * min(quads.sides(corners))
    outer = [i for i in indices if i.is_plain and math.dist(i.place.centre, middle) > reach]
    weights = {index: index.place.chance**2 for index in outer or indices}
    ornate = sum(index.ornate * weight for index, weight in weights.items()) / sum(weights.values())
    return ornate + 1 - max(index.clarity for index in indices)


def _clearest(indices: Sequence[Index], turns: Image) -> tuple[Index | None, int, bool]:
    """The plainest index that shows the label, its turn, and whether the others agree."""
    if not indices:
        return None, 0, False
    fits = turns.sum(axis=1) + 1e-12
    plainness = [i.place.size * (1.1 - i.covered) * (1.01 - i.ornate) ** 4 for i in indices]
    merits = (fits / fits.max()) ** 0.3 * plainness
    best = int(merits.argmax())
    turn = int(turns[best].argmax())
    rivals = merits > 0.6 * merits[best]
    return indices[best], turn, bool((turns[:, turn] > _SURE_OF_TURN * fits)[rivals].all())
