"""Chooses the real cards among the things that may be cards, so that each is counted once."""

import math
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.cards import quads
from vision.cards.indices import Index
from vision.cards.layout import Layout

SAME_OUTLINE = 0.12  # the gap within which two outlines are one, in widths

# A logistic regression on `Candidate.features`, fitted to the benchmark's development set.
_WEIGHTS = (-9.0, 0.9, 4.5, 3.1, 0.6, 2.3)
_LEAST_LOGIT, _MOST_LOGIT = -1.5, 7  # the layout network is too ready to call a blank card nothing
_CLAIMED = 0.6  # the chance that a place holds an index
_SHOWING_SLACK = 0.35
_SIZE_SLACK = 0.22  # how much the cards in one picture differ in size, as a log ratio
_SIZE_FREE, _SIZE_COST = 0.1, 1.5
_KNOWN_SIZE_VOTE = 30
_PLAIN, _WHOLE = 1.6, 0.75
_COMPANY, _UNDER, _ALONE = (2.2, 2.8), 1.2, -2.2
_LETTERED = 0.5
_POSSIBLE = -1.5  # log odds
_LONGEST = 1.75  # a card's aspect
_OVERLAPPED, _UNDER_A_STACK = 0.25, 0.55  # shares of a card that lie under others


@dataclass(frozen=True, eq=False)
class Candidate:
    """A thing that may be a card, and what is printed where its letters should be."""

    layout: Layout
    indices: tuple[Index, ...]
    in_frame: float  # the share of it
    merit: float = 0  # its odds, once its size has been compared with the deck's

    @property
    def letter_chance(self) -> float:
        return max((index.place.chance * index.clearness for index in self.indices), default=0)

    @property
    def is_lettered(self) -> bool:
        return self.letter_chance > _LETTERED

    @property
    def features(self) -> list[float]:
        card = self.layout
        logit = math.log((card.card + 1e-6) / (1 - card.card + 1e-6))
        logit = min(max(logit, _LEAST_LOGIT), _MOST_LOGIT)
        return [1, logit, card.proposal.score, self.in_frame, card.showing, self.letter_chance]

    @cached_property
    def odds(self) -> float:
        """The log odds that it is a card, going by itself alone."""
        return sum(w * feature for w, feature in zip(_WEIGHTS, self.features, strict=True))

    @property
    def is_plain(self) -> bool:
        """Whether it is clearly a card. A square with no letter may be a tablecloth's."""
        width, height = quads.sides(self.layout.corners)
        shaped = height > quads.SQUARE * width or self.is_lettered
        return shaped and self.odds > _PLAIN

    def without(self, lost: Container[Index]) -> "Candidate":
        own = tuple(index for index in self.indices if index not in lost)
        layout = replace(self.layout, places=tuple(index.place for index in own))
        return replace(self, layout=layout, indices=own)

    def repeats(self, card: Layout) -> bool:
        """Whether it has one of that card's indices."""
        return any(index.place.meets(place) for index in self.indices for place in card.places)


def choose(
    candidates: Sequence[Candidate], known: Sequence[Layout], examples: Sequence[Layout]
) -> tuple[list[Candidate], list[Candidate]]:
    """The cards that are not among the `known`, and the other credible views of any card."""
    if not candidates:
        return [], []
    usual = _deck_size(candidates, examples)
    plain = [*known, *(card.layout for card in candidates if card.is_plain)]

    def compared(candidate: Candidate) -> Candidate:
        misfit = max(0, abs(candidate.layout.size - usual) - _SIZE_FREE) / _SIZE_SLACK
        company = _company(candidate, [card for card in plain if card is not candidate.layout])
        return replace(candidate, merit=candidate.odds + company - _SIZE_COST * misfit**2)

    chosen: list[Candidate] = []
    doubles: list[Candidate] = []
    for card in sorted(map(compared, candidates), key=lambda card: -card.merit):
        others = (*known, *(other.layout for other in chosen))
        if card.merit > _POSSIBLE and not any(_is_same(card.layout, o) for o in others):
            chosen.append(card)
        elif card.merit > 0:
            doubles.append(card)
    return chosen, doubles


def counts(card: Candidate, others: Sequence[Layout], fanned: bool) -> bool:
    """A card that lies partly under others counts only if its index shows."""
    own = card.layout
    shares = {other: quads.overlap(other.corners, own.corners) for other in others}
    near = [other for other in others if shares[other] > _OVERLAPPED]
    above = [other.corners for other in near if other.showing > own.showing]
    buried = max(own.buried, min(1 - own.showing, quads.share_under(own.corners, above)))
    # Away from the cards, it is print on a page, which only passes for the corner of a card.
    in_a_row = near or (card.merit > 0 and any(shares.values()))
    if buried > _UNDER_A_STACK and not (fanned and in_a_row):
        return False
    under = buried > _OVERLAPPED or above
    shown = [index for index in card.indices if not index.is_covered]
    return not under or any(index.is_plain or index.place.chance > _CLAIMED for index in shown)


def likeliest(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Those that are plainly cards, or else the best that may be one."""
    best = sorted(candidates, key=lambda card: -card.odds)
    return [card for card in best if card.is_plain] or [c for c in best[:1] if c.odds > _POSSIBLE]


def _company(candidate: Candidate, plain: Sequence[Layout]) -> float:
    """What the plain cards round it add to a candidate's odds.

    A blank is vouched for by others of just its shape, and an overlapped letter by the card on top.
    """
    card = candidate.layout
    apart = [other for other in plain if quads.overlap(other.corners, card.corners) < 0.1]
    alike = sum(card.size_gap(other) < _SIZE_SLACK for other in apart) * (card.showing > _WHOLE)
    if alike:
        return _COMPANY[min(alike, 2) - 1]
    width, height = quads.sides(card.corners)
    if height > _LONGEST * width:  # a phone, unless others are as long
        return _ALONE
    if not candidate.is_lettered:
        return _ALONE * (len(apart) == len(plain) or height < quads.SQUARE * width)
    return _UNDER * (len(apart) < len(plain))


def _deck_size(candidates: Sequence[Candidate], examples: Sequence[Layout]) -> float:
    """The size with most evidence. A tablecloth's squares are many, but have no letters."""

    def is_printed_on_another(small: Candidate) -> bool:
        return any(
            big.odds > max(1, small.odds - 3)
            and big.layout.size > small.layout.size + _SIZE_SLACK
            and quads.overlap(small.layout.corners, big.layout.corners) > 0.85
            for big in candidates
        )

    votes = [
        (card.layout.size, math.exp(min(card.odds, 8) / 2) * (0.03 + card.letter_chance))
        for card in candidates
        if not is_printed_on_another(card)
    ]
    sizes, weights = np.array(votes + [(card.size, _KNOWN_SIZE_VOTE) for card in examples]).T
    near = np.exp(-(((sizes - sizes[:, None]) / _SIZE_SLACK) ** 2)) * weights
    best = near[near.sum(axis=1).argmax()]
    return float(best @ sizes / best.sum())


def _is_same(first: Layout, second: Layout) -> bool:
    """Whether the first has no index but the second's, or they both show where they overlap."""
    marks, claimed = ([p for p in card.places if p.chance > _CLAIMED] for card in (first, second))
    if marks and all(any(map(mark.meets, claimed)) for mark in marks):
        return True
    hidden = 2 - first.showing - second.showing
    if quads.overlap(first.corners, second.corners) > hidden + _SHOWING_SLACK:
        return True
    return quads.gap(first.corners, second.corners) < SAME_OUTLINE
