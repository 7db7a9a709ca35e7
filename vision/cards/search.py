"""Runs the three networks over a picture, to give every thing in it that may be a card."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.cards import finder, indices, layout, quads
from vision.cards.candidates import SAME_OUTLINE, Candidate, likeliest
from vision.cards.finder import CardFinder, Proposal
from vision.cards.indices import Index, IndexReader
from vision.cards.layout import Layout, LayoutReader
from vision.cards.quads import Pyramid, Quad

# The picture's longer side at each scale, and the narrowest and widest card sought there.
_USUAL, _FINE = (384, 0, 130), (704, 0, 60)
_COARSER = ((160, 24, 130), (96, 40, math.inf))
_SMALL = 26  # cards narrower than this at the usual scale call for the fine one
_SMALLEST = 14  # pixels
_WELL_PROPOSED = 0.09
_POSSIBLE, _PLAIN = 0.1, 0.9  # chances of being a card
_CERTAIN = 3  # log odds
_LIKELY, _CONFIDENT = 0.6, 0.8  # the finder's scores
_FAN_REACH = 2.5  # in widths, beyond the cards already found
_MOST_SPOTTED = 1280  # pixels along a side
_FILLING = 0.85  # the share of the picture
_CORNER, _SAME_CORNER = 0.35, 0.2  # in widths
_OTHER_SIZE = 0.55  # as a log ratio
_SCRAP = 0.25  # the share of a card that shows


class CardSearch:
    """Holds the networks. Threads may share one."""

    def __init__(self, models: Path = finder.MODEL.parent) -> None:
        self._finder = CardFinder(models / finder.MODEL.name)
        self._layouts = LayoutReader(models / layout.MODEL.name)
        self._indices = IndexReader(models / indices.MODEL.name)

    def find(
        self, pyramid: Pyramid, window: Quad | None, known: Sequence[Layout], fanned: bool
    ) -> list[Candidate]:
        """Those that show within the window, and are not plainly one of the `known` cards."""
        if min(pyramid.size) < _SMALLEST:
            return []
        found: list[Candidate] = []

        def look(proposals: list[Proposal]) -> None:
            for proposal in sorted(proposals, key=lambda proposal: -proposal.score):
                if window is not None and not quads.holds(window, proposal.seed):
                    continue
                certain = [card for card in found if card.odds > _CERTAIN]
                lying = (*known, *(card.layout for card in certain))
                if any(_explains(card, proposal) for card in lying) or _misfits(proposal, certain):
                    continue
                if candidate := self._look(pyramid, proposal):
                    found.append(candidate)

        look(self._propose(pyramid))
        if fanned:
            look(self._spot(pyramid, [*known, *(c.layout for c in likeliest(found))]))
        return found

    def _look(self, pyramid: Pyramid, proposal: Proposal) -> Candidate | None:
        """Looks twice if the first look shows that the proposal was well out."""
        card = self._layouts.read(pyramid, proposal)
        if not _is_possible(card):
            return None
        if card.showing < _SCRAP and not card.places:
            return None
        if quads.gap(proposal.corners, card.corners) > _WELL_PROPOSED:
            again = replace(proposal, corners=quads.portrait(card.corners))
            card = self._layouts.read(pyramid, again)
        if not _is_possible(card):
            return None
        card = card.seen_from(_levelled(card.corners))
        read = self._indices.read(pyramid, card.corners, card.places)
        in_frame = quads.share_within(card.corners, pyramid.size)
        # The picture's own edge outlines a bare table as well as it does a scanned card.
        fills_frame = in_frame * quads.area(card.corners) > _FILLING * math.prod(pyramid.size)
        if fills_frame and not any(i.is_firm or _is_corner_index(i, card) for i in read):
            return None
        return Candidate(card, tuple(read), in_frame)

    def _propose(self, pyramid: Pyramid) -> list[Proposal]:
        def at(side: int, narrowest: float, widest: float) -> list[Proposal]:
            scale = side / max(pyramid.size)
            found = self._finder.propose(pyramid, scale)
            return [p for p in found if narrowest < min(quads.sides(p.corners)) * scale < widest]

        proposals = at(*_USUAL)
        widths = [min(quads.sides(p.corners)) for p in proposals if p.score > _LIKELY]
        width = np.median(widths or [0]) * _USUAL[0] / max(pyramid.size)
        for coarser in _COARSER:
            proposals += at(*coarser)
        if width < _SMALL:
            proposals += at(*_FINE)
        return proposals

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


def _misfits(proposal: Proposal, certain: Sequence[Candidate]) -> bool:
    """Whether it is far from the size of two or more clear cards, and is not what they are on."""
    clear = [card.layout for card in certain if any(index.is_firm for index in card.indices)]
    size = math.log(quads.area(proposal.corners)) / 2
    if len(clear) < 2 or any(abs(card.size - size) < _OTHER_SIZE for card in clear):
        return False
    corners = np.concatenate([card.corners for card in clear])
    reach = np.linalg.norm(corners - proposal.corners[:, None], axis=2).min()
    return bool(reach > _SAME_CORNER * math.exp(size)) or size < clear[0].size


def _is_corner_index(index: Index, card: Layout) -> bool:
    width = min(quads.sides(card.corners))
    reach = min(math.dist(index.place.centre, corner) for corner in card.corners)
    return index.is_plain and index.place.chance > _LIKELY and reach < _CORNER * width


def _is_possible(card: Layout) -> bool:
    if card.card < _POSSIBLE and card.proposal.score < _CONFIDENT:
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
