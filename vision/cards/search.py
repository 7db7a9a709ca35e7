"""Finds the cards in a picture, and reads each of their indices."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np

from vision.cards import fans, finder, indices, layout, quads
from vision.cards.candidates import SAME_OUTLINE, Candidate, choose, counts, likeliest
from vision.cards.finder import CardFinder, Proposal
from vision.cards.indices import Index, IndexReader
from vision.cards.layout import Layout, LayoutReader
from vision.cards.quads import Pyramid, Quad

# The picture's longer side at each scale, and the narrowest and widest card sought there.
_FIRST, _COARSE, _USUAL, _FINE = (160, 24, 130), (96, 40, math.inf), (384, 0, 130), (704, 0, 60)
_SMALL = 26  # cards narrower than this at the usual scale call for the fine one
_BEST_WIDTH = 35  # of a card, for the finder
_AT_ONCE = 8  # proposals; more outgrow the processor's cache
_SMALLEST = 14  # pixels
_WELL_PROPOSED = (0.09, 0.13)  # the gap, for a partly hidden card and for a whole one
_PLAIN = 0.9  # the chance of being a card
_POSSIBLE = 0.7  # the sum of that chance and the finder's score
_CERTAIN = 3  # log odds
_LIKELY, _STRONG = 0.6, 0.8  # the finder's scores
_FAN_REACH = 2.5  # in widths, beyond the cards already found
_MOST_SPOTTED = 1280  # pixels along a side
_FILLING = 0.85  # the share of the picture
_CORNER, _SAME_CORNER = 0.35, 0.2  # in widths
_SAME_SIZE, _OTHER_SIZE = 0.2, 0.55  # as log ratios
_CROWDING = 0.2  # the overlap between two proposals that may be one card
_SCRAP = 0.25  # the share of a card that shows


class CardSearch:
    """Holds the networks. Threads may share one."""

    def __init__(self, models: Path = finder.MODEL.parent) -> None:
        self._finder = CardFinder(models / finder.MODEL.name)
        self._layouts = LayoutReader(models / layout.MODEL.name)
        self._indices = IndexReader(models / indices.MODEL.name)

    def find(
        self,
        pyramid: Pyramid,
        fanned: bool,
        window: Quad | None = None,
        lying: Sequence[Layout] = (),
        examples: Sequence[Layout] = (),
    ) -> list[Candidate]:
        """The cards that count and show within the window, other than those known to be `lying`.

        `examples` are other cards of the deck.
        """
        candidates = self._candidates(pyramid, window, lying, fanned)
        chosen = fans.regrouped(*choose(candidates, lying, examples))
        return [
            card
            for card in chosen
            if counts(card, [*lying, *(o.layout for o in chosen if o is not card)], fanned)
            if not any(map(card.repeats, lying))
        ]

    def _candidates(
        self, pyramid: Pyramid, window: Quad | None, known: Sequence[Layout], fanned: bool
    ) -> list[Candidate]:
        if min(pyramid.size) < _SMALLEST:
            return []
        found: list[Candidate] = []

        def best_first(proposals: list[Proposal]) -> list[Proposal]:
            within = (p for p in proposals if window is None or quads.holds(window, p.seed))
            return sorted(within, key=lambda proposal: -proposal.score)

        def look(proposals: list[Proposal]) -> None:
            waiting = best_first(proposals)
            while waiting := _unexplained(waiting, found, known):
                now = _apart(waiting)
                found.extend(self._look(pyramid, now))
                waiting = [proposal for proposal in waiting if proposal not in now]

        glimpsed = self._propose(pyramid, _FIRST[0])
        first = _sized(glimpsed, pyramid, *_FIRST)
        look([proposal for proposal in first if proposal.score > _LIKELY])
        rest = [proposal for proposal in first if proposal.score <= _LIKELY]
        again = self._propose_again(pyramid, _usual_card(found, known))
        look(rest + again)
        if usual := _usual_card(found, known):
            seen = [*known, *(card.layout for card in found)]
            if resized := _resized(best_first(glimpsed + again), usual, seen):
                found += filter(_is_clear, self._look(pyramid, resized))
        if fanned:
            look(self._spot(pyramid, [*known, *(c.layout for c in likeliest(found))]))
        return found

    def _look(self, pyramid: Pyramid, proposals: Sequence[Proposal]) -> list[Candidate]:
        """Looks twice where the first look shows that a proposal was well out."""
        cards = self._layouts.read(pyramid, proposals)
        cards = [c for c in cards if _is_possible(c) and (c.places or c.showing >= _SCRAP)]
        out = list(filter(_was_well_out, cards))
        again = [replace(card.proposal, corners=quads.portrait(card.corners)) for card in out]
        cards = [card for card in cards if card not in out]
        cards += filter(_is_possible, self._layouts.read(pyramid, again))
        cards = [card.seen_from(_levelled(card.corners)) for card in cards]
        candidates = [
            Candidate(card, read, quads.share_within(card.corners, pyramid.size))
            for card, read in zip(cards, self._indices.read(pyramid, cards), strict=True)
        ]
        return [card for card in candidates if not _is_the_table(card, pyramid)]

    def _propose(
        self, pyramid: Pyramid, side: float, narrowest: float = 0, widest: float = math.inf
    ) -> list[Proposal]:
        found = self._finder.propose(pyramid, side / max(pyramid.size))
        return _sized(found, pyramid, side, narrowest, widest)

    def _propose_again(self, pyramid: Pyramid, usual: Layout | None) -> list[Proposal]:
        """At the scale that suits the deck, or at every scale if its size is not known."""
        longer = max(pyramid.size)
        if usual:
            side = min(_BEST_WIDTH * longer / min(quads.sides(usual.corners)), _FINE[0])
            return self._propose(pyramid, side)
        proposals = self._propose(pyramid, *_USUAL)
        widths = [min(quads.sides(p.corners)) for p in proposals if p.score > _LIKELY]
        if np.median(widths or [0]) * _USUAL[0] / longer < _SMALL:
            proposals += self._propose(pyramid, *_FINE)
        return proposals + self._propose(pyramid, *_COARSE)

    def _spot(self, pyramid: Pyramid, cards: Sequence[Layout]) -> list[Proposal]:
        """A proposal for each corner index on or near these cards."""
        if not cards:
            return []
        width = float(np.median([min(quads.sides(card.corners)) for card in cards]))
        corners, reach = np.concatenate([card.corners for card in cards]), _FAN_REACH * width
        low = np.maximum(corners.min(axis=0) - reach, 0)
        high = np.minimum(corners.max(axis=0) + reach, pyramid.size)
        scale = min(finder.SPOTTING_WIDTH / width, _MOST_SPOTTED / (high - low).max())
        return self._finder.spot(pyramid, quads.box_corners(*low, *high), scale)


def _was_well_out(card: Layout) -> bool:
    return quads.gap(card.proposal.corners, card.corners) > _WELL_PROPOSED[card.is_uncovered]


def _sized(
    proposals: Sequence[Proposal], pyramid: Pyramid, side: float, narrowest: float, widest: float
) -> list[Proposal]:
    scale = side / max(pyramid.size)
    return [p for p in proposals if narrowest < min(quads.sides(p.corners)) * scale < widest]


def _resized(
    proposals: Sequence[Proposal], usual: Layout, seen: Sequence[Layout]
) -> list[Proposal]:
    """The strong ones that led to no card of the usual size, at that size.

    The picture or the frame on a card can pass for the whole of it.
    """
    taken = [card.corners for card in seen if abs(card.size - usual.size) < _SAME_SIZE]
    resized = []
    for proposal in proposals:
        if proposal.score < _STRONG or any(quads.holds(card, proposal.seed) for card in taken):
            continue
        if abs(proposal.size - usual.size) < _OTHER_SIZE:
            middle, angle = quads.centre(proposal.corners), quads.angle(proposal.corners)
            taken.append(quads.rectangle(middle, quads.sides(usual.corners), angle))
            resized.append(replace(proposal, corners=taken[-1]))
    return resized


def _usual_card(found: Sequence[Candidate], known: Sequence[Layout]) -> Layout | None:
    """One of two clear cards that are alike and apart. One alone may be a book's cover."""
    for one, other in combinations((*known, *_clear(found)), 2):
        if one.size_gap(other) < _SAME_SIZE and quads.overlap(one.corners, other.corners) < 0.1:
            return one
    return None


def _clear(found: Sequence[Candidate]) -> list[Layout]:
    return [card.layout for card in found if _is_clear(card)]


def _is_clear(card: Candidate) -> bool:
    """Whether it is certainly a card, with a letter."""
    return card.odds > _CERTAIN and card.is_lettered


def _unexplained(
    proposals: Sequence[Proposal], found: Sequence[Candidate], known: Sequence[Layout]
) -> list[Proposal]:
    lying, clear = (*known, *(c.layout for c in found if c.odds > _CERTAIN)), _clear(found)
    return [
        proposal
        for proposal in proposals
        if not any(_explains(card, proposal) for card in lying) and not _misfits(proposal, clear)
    ]


def _apart(proposals: Sequence[Proposal]) -> list[Proposal]:
    """The best few that can be looked at together, since none will make another needless."""
    best: list[Proposal] = []
    for proposal in proposals:
        if len(best) == _AT_ONCE or (best and proposal.score < _LIKELY < best[0].score):
            break
        if all(quads.overlap(proposal.corners, other.corners) < _CROWDING for other in best):
            best.append(proposal)
    return best


def _explains(card: Layout, proposal: Proposal) -> bool:
    """Whether a proposal is just this card again, or something printed on it."""
    if card.card < _PLAIN or not quads.holds(card.corners, proposal.seed):
        return False
    if proposal.is_index:
        seen = any(math.dist(p.centre, proposal.seed) < 0.5 * p.size for p in card.places)
        return seen and card.is_uncovered
    if quads.gap(proposal.corners, card.corners) < SAME_OUTLINE:
        return True
    return card.showing > _PLAIN and quads.area(proposal.corners) < 1.2 * quads.area(card.corners)


def _misfits(proposal: Proposal, clear: Sequence[Layout]) -> bool:
    """Whether it is far from the size of two or more clear cards, and is not what they are on."""
    size = proposal.size
    if len(clear) < 2 or any(abs(card.size - size) < _OTHER_SIZE for card in clear):
        return False
    corners = np.concatenate([card.corners for card in clear])
    reach = np.linalg.norm(corners - proposal.corners[:, None], axis=2).min()
    return bool(reach > _SAME_CORNER * math.exp(size)) or size < clear[0].size


def _is_the_table(card: Candidate, pyramid: Pyramid) -> bool:
    """The picture's own edge outlines a bare table as well as it does a scanned card."""
    if card.in_frame * quads.area(card.layout.corners) <= _FILLING * math.prod(pyramid.size):
        return False
    return not any(i.is_firm or _is_corner_index(i, card.layout) for i in card.indices)


def _is_corner_index(index: Index, card: Layout) -> bool:
    width = min(quads.sides(card.corners))
    reach = quads.corner_distance(card.corners, index.place.centre)
    return index.is_plain and index.place.chance > _LIKELY and reach < _CORNER * width


def _is_possible(card: Layout) -> bool:
    if card.card + card.proposal.score < _POSSIBLE:
        return False
    lengths = quads.lengths(card.corners)
    return quads.is_convex(card.corners) and max(_SMALLEST, max(lengths) / 4) < min(lengths)


def _levelled(corners: Quad) -> Quad:
    """An oblong card stands on a short side, and a square one on the side lowest in the picture."""
    corners = quads.portrait(corners)
    width, height = quads.sides(corners)
    return quads.turned(
        corners, int(height < quads.SQUARE * width and quads.lies_sideways(corners))
    )
