"""Tells overlapping cards apart by their corner indices.

The edge between two cards of one paper can be too faint to see, so an outline may take in a
neighbour's index. But a deck prints its index in one place, so each index says where its card lies.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.cards import quads
from vision.cards.candidates import Candidate
from vision.cards.indices import OTHER, Index
from vision.cards.quads import Quad
from vision.settle import Image

# Lengths are in card widths.
_CORNER = 0.3  # how far an index in a corner is from both its sides, at most
_COINCIDENT, _NEAR = 0.14, 0.4  # gaps between outlines
_OTHER_CORNER = 0.5  # how far from one it may seem, if the outline is poor
_SIZE_SLACK = 1.4
_TOUCHING, _HIDDEN = 0.3, 0.5  # shares of a card
_PLACED = 0.5  # the chance that a place holds an index
_MAYBE_ONE, _ONE_CARD = 0.3, 0.65  # kinships


@dataclass(frozen=True, eq=False)
class _Sighting:
    """An index, as seen on one candidate."""

    index: Index
    card: Candidate

    @cached_property
    def outline(self) -> Quad:
        """The card's, the way up that the index is."""
        turns = self.index.chances.sum(axis=(0, 1)) * (self.index.place.turns + 0.01)
        return quads.turned(self.card.layout.corners, 2 * int(turns[2] > turns[0]))

    @cached_property
    def _flat(self) -> tuple[float, float]:
        width, height = quads.sides(self.outline)
        return 100, 100 * height / width

    @cached_property
    def at(self) -> Image:
        """From the card's top left."""
        (flat,) = quads.flattened(self.index.place.centre, self.outline, self._flat)
        return np.asarray(flat / 100)

    @property
    def across(self) -> Image:
        return np.asarray(self.outline[1] - self.outline[0])

    @property
    def is_near_a_corner(self) -> bool:
        reach = quads.corner_distance(self.outline, self.index.place.centre)
        return reach < _OTHER_CORNER * quads.sides(self.outline)[0]

    def is_home(self, right: bool) -> bool:
        x, y = self.at
        return bool(max(1 - x if right else x, y) < _CORNER)

    def moved(self, step: Image) -> Image:
        """The way, in the picture, to a point that is this much further across and down."""
        ends = quads.placed(np.array([self.at, self.at + step]) * 100, self.outline, self._flat)
        return np.asarray(ends[1] - ends[0])


def regrouped(chosen: Sequence[Candidate], others: Sequence[Candidate]) -> list[Candidate]:
    """The chosen cards with only their own indices, and a card for each index that is left."""
    if _lie_apart(chosen, others):
        return list(chosen)
    seen = [_Sighting(index, card) for card in (*chosen, *others) for index in card.indices]
    # In a mirrored picture the index is at the top right.
    right = _support(seen, True) > 2 * _support(seen, False)
    at_home = [s for s in seen if s.is_home(right) and s.index.is_plain]
    if not at_home:
        return _without_shared(chosen, seen, right)
    home = np.median([sighting.at for sighting in at_home], axis=0)
    size = np.median([sighting.index.place.size for sighting in at_home])

    def own_outline(sighting: _Sighting) -> Quad:
        return sighting.outline + sighting.moved(sighting.at - home)

    def is_telling(sighting: _Sighting) -> bool:
        index = sighting.index
        sized = 1 / _SIZE_SLACK < index.place.size / size < _SIZE_SLACK
        return bool(sized and index.is_plain)

    def accounts_for(card: Candidate, sighting: _Sighting) -> bool:
        index, outline = sighting.index, own_outline(sighting)

        def is_same(own: _Sighting) -> bool:
            # Two indices place their cards more exactly than the outlines do.
            both_home = own.is_home(right) and sighting.is_home(right)
            gap = quads.gap(outline, own_outline(own) if both_home else card.layout.corners)
            near = _NEAR if own.index.name == index.name else _COINCIDENT
            return own.index.place.meets(index.place) or gap < near

        return _is_on(index, card) or any(is_same(_Sighting(i, card)) for i in card.indices)

    cards = []
    for card in _without_shared(chosen, seen, right):
        own = sorted((_Sighting(i, card) for i in card.indices), key=lambda s: -_claim(s, right))
        foreign = [
            other.index
            for other in own[1:]
            if own[0].is_home(right) and is_telling(own[0]) and is_telling(other)
            if other.index.name != own[0].index.name
            if quads.gap(own_outline(other), own_outline(own[0])) > _COINCIDENT
        ]
        cards.append(card.without(foreign))
    for sighting in sorted(filter(is_telling, seen), key=lambda s: -_claim(s, right)):
        index, outline = sighting.index, own_outline(sighting)
        if index.name == OTHER and not sighting.is_home(right):
            continue  # a value, most likely
        if not any(accounts_for(card, sighting) for card in cards):
            corners = quads.aligned(outline, sighting.card.layout.corners)
            layout = replace(
                sighting.card.layout,
                corners=corners,
                places=(index.place,),
                showing=0.3,
                buried=0.7,
            )
            # Unless it was seen as a card's own, that card must be hidden, or it would have been.
            hidden = quads.share_under(corners, [card.layout.corners for card in cards]) > _HIDDEN
            credible = index.place.chance > _PLACED and (hidden or sighting.is_home(right))
            merit = sighting.card.merit * credible
            cards.append(replace(sighting.card, layout=layout, indices=(index,), merit=merit))
    return _each_once(cards, [*chosen, *others], right)


def _lie_apart(chosen: Sequence[Candidate], others: Sequence[Candidate]) -> bool:
    """Whether each card is uncovered and has one letter, and no other view adds to that."""

    def letters(card: Candidate) -> set[str]:
        return {index.name for index in card.indices if index.is_plain} - {OTHER}

    def is_repeat(view: Candidate) -> bool:
        return any(letters(view) <= letters(card) and view.repeats(card.layout) for card in chosen)

    simple = all(card.layout.is_uncovered and len(letters(card)) < 2 for card in chosen)
    return simple and all(is_repeat(view) for view in others if view.indices)


def _each_once(
    cards: Sequence[Candidate], views: Sequence[Candidate], right: bool
) -> list[Candidate]:
    """Leaves out a card that is part of an earlier one, and doubts one that may be."""
    kept: list[Candidate] = []
    for card in cards:
        kinship = max((_kinship(card, earlier, views) for earlier in kept), default=0)
        if kinship < _ONE_CARD and not any(_is_other_corner(card, e, right) for e in kept):
            kept.append(replace(card, merit=0) if kinship > _MAYBE_ONE else card)
    return kept


def _alike(card: Candidate, other: Candidate) -> list[tuple[Index, Index]]:
    """Each pair of their indices that shows the same letter, leaving out values and stray marks."""

    def naming(indices: Sequence[Index]) -> list[Index]:
        plain = [index for index in indices if index.is_plain]
        best = max(plain, key=lambda i: (i.name != OTHER, i.place.chance), default=None)
        return [index for index in plain if best and index.name == best.name]

    return [(a, b) for a in naming(card.indices) for b in naming(other.indices) if a.name == b.name]


def _kinship(card: Candidate, other: Candidate, views: Sequence[Candidate]) -> float:
    """How consistently the views have put like indices of these two cards on one card."""

    def claims(index: Index) -> Image:
        met = ([p.chance for p in view.layout.places if p.meets(index.place)] for view in views)
        return np.array([max(chances, default=0) for chances in met])

    if not quads.overlap(card.layout.corners, other.layout.corners):
        return 0
    both = [np.array([claims(a), claims(b)]) for a, b in _alike(card, other)]
    return max((float(c.min(axis=0).sum() / c.max(axis=0).sum()) for c in both), default=0)


def _is_other_corner(card: Candidate, earlier: Candidate, right: bool) -> bool:
    """Whether it is only another of that card's indices. A true double's would lie the same way."""
    pairs = [(_Sighting(a, card), _Sighting(b, earlier)) for a, b in _alike(card, earlier)]
    if not pairs or (card.layout.is_nearly_whole and earlier.layout.is_nearly_whole):
        return False
    overlap = quads.overlap(card.layout.corners, earlier.layout.corners)
    cornered = any(_Sighting(a.index, earlier).is_near_a_corner for a, _ in pairs)
    double = any(
        a.is_home(right) and b.is_home(right) and a.across @ b.across > 0 for a, b in pairs
    )
    return overlap > _TOUCHING and cornered and not double


def _support(seen: Sequence[_Sighting], right: bool) -> float:
    return sum(s.index.place.chance * s.index.clearness for s in seen if s.is_home(right))


def _claim(sighting: _Sighting, right: bool) -> float:
    return sighting.index.place.chance + 0.5 * sighting.is_home(right)


def _without_shared(
    cards: Sequence[Candidate], seen: Sequence[_Sighting], right: bool
) -> list[Candidate]:
    """An index that two cards claim goes to the one with the better claim."""
    claims = [sighting for sighting in seen if sighting.card in cards]
    lost = {
        mine.index
        for mine in claims
        for rival in claims
        if rival.card is not mine.card and rival.index.place.meets(mine.index.place)
        if _claim(rival, right) > _claim(mine, right)
    }
    lost |= {
        mine.index
        for mine in claims
        if not mine.card.layout.is_nearly_whole and any(_is_on(mine.index, card) for card in cards)
    }
    return [card.without(lost) for card in cards]


def _is_on(index: Index, card: Candidate) -> bool:
    """Whether it is part of a card that seems uncovered. Another clear letter never is."""
    other_letter = index.is_firm and all(
        own.name != index.name
        for own in card.indices
        if own.is_plain and not own.place.meets(index.place)
    )
    return card.layout.owns(index.place) and not other_letter
