"""The rules for overlapping cards, given what the networks saw, so that no weights are involved."""

import math

import numpy as np
import pytest

from vision.cards import fans, quads
from vision.cards.candidates import Candidate, counts
from vision.cards.finder import Proposal
from vision.cards.indices import NAMES, SHAPE, Index
from vision.cards.layout import Layout, Place

SIZE = (200, 280)
HOME, OPPOSITE = (28, 28), (172, 252)


def outline(x, y=400, degrees=0):
    return quads.rectangle((x, y), SIZE, math.radians(degrees))


def index(letter, corners, at=HOME):
    chances = np.zeros(SHAPE, np.float32)
    chances[NAMES.index(letter), 0, 0] = 1
    place = Place(quads.placed(np.array(at), corners, SIZE)[0], 30, 0.9, np.eye(4)[0])
    return Index(place, chances, covered=0, ornate=0)


def card(corners, *indices, showing=1.0):
    proposal, places = Proposal(corners, corners.mean(axis=0)), tuple(i.place for i in indices)
    layout = Layout(corners, proposal, np.array([0, 0, 1.0]), showing, 1 - showing, places)
    return Candidate(layout, indices, in_frame=1, merit=8)


def counted(chosen, others=()):
    cards = fans.regrouped(chosen, others)
    return sorted(
        (each.indices[0].name, each.merit > 0)
        for each in cards
        if counts(each, [other.layout for other in cards if other is not each], fanned=True)
    )


@pytest.mark.parametrize("pitch", [60, 120, 160, 185])
def test_a_card_known_only_by_its_index_counts_however_little_it_overlaps(pitch):
    first, second = outline(300), outline(300 + pitch)
    top = card(first, index("J", first))
    assert counted([top], [card(second, index("B", second))]) == [("B", True), ("J", True)]


@pytest.mark.parametrize("degrees", [30, 70, 100, 120])
def test_the_same_letter_at_both_ends_of_a_wide_fan_counts_twice(degrees):
    def fanned(turn):
        lean = math.radians(turn)
        return outline(500 + 50 * math.sin(lean), 400 - 50 * math.cos(lean), turn)

    left, right = fanned(-degrees / 2), fanned(degrees / 2)
    ends = [card(o, index("G", o), showing=0.3) for o in (left, right)]
    assert counted(ends) == [("G", True)] * 2


def test_a_cards_opposite_index_is_not_a_second_card():
    upright, inverted = outline(300), outline(310, 410, 180)
    views = [card(o, index("G", o), showing=0.5) for o in (upright, inverted)]
    assert counted(views) == [("G", True)]


def test_a_stray_index_whose_card_would_lie_on_the_bare_table_is_never_sure():
    own = outline(300)
    half_hidden = index("V", own, at=OPPOSITE)
    read = counted([card(own, index("M", own), half_hidden, showing=0.9)])
    assert ("M", True) in read
    assert ("V", True) not in read
