"""Decides which cards in a picture count, what each says, and whether that is certain."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

from vision.cards import finder, indices, layout, verdicts
from vision.cards.candidates import Candidate
from vision.cards.faces import WIDTH, Face
from vision.cards.layout import Layout
from vision.cards.quads import Pyramid, Quad
from vision.cards.search import CardSearch
from vision.cards.verdicts import Verdict, VerdictReader
from vision.settle import Image
from vision.templates import BACK, TemplateMatch, TemplateStore

_PLAINLY, _LETTERED, _SAME_PAPER = 2, 2.5, 5  # log odds
_WORTH_ASKING = 0.25  # the chance of being a card
_STRANGE = 0.25
_WELL_PLACED = 0.6  # the chance that a place holds an index
_RIVAL = 0.005  # the chance of a letter
_FINE = 0.2  # in card widths
# Looks from format 1 were cut within any printed border, so a face is also tried without its rim.
_LOOK_MARGINS = (0, -0.07, -0.14)


@dataclass(frozen=True, eq=False)
class ReadCard:
    """One card, as it was read from a picture."""

    letter: str  # the best guess: A to Z, WILD, or BACK from `find`
    sure: bool
    guesses: tuple[str, ...]  # the best three, best first
    face: Face  # upright, where that can be told
    layout: Layout
    verdict: Verdict

    @property
    def corners(self) -> Quad:
        """In pixels, clockwise from the face's top left."""
        return self.face.corners

    @property
    def is_whole(self) -> bool:
        """Whether nothing seems to hide any of it."""
        index = self.verdict.index
        return self.layout.is_nearly_whole and not (index and index.is_covered)

    @property
    def has_several_letters(self) -> bool:
        return self.verdict.label == indices.SEVERAL


class CardReader:
    """Reads the cards of any deck from whole pictures."""

    def __init__(
        self,
        looks: TemplateStore | None = None,
        fanned: bool = False,
        models: Path = finder.MODEL.parent,
    ) -> None:
        """With `fanned`, every card whose letter shows counts, and not only the top of a stack."""
        self._search = CardSearch(models)
        self._verdicts = VerdictReader(models / verdicts.MODEL.name)
        self.looks, self.fanned = looks, fanned

    def read(
        self,
        image: Image,
        window: Quad | None = None,
        kept: Sequence[ReadCard] = (),
        examples: Sequence[ReadCard] = (),
    ) -> list[ReadCard]:
        """The face-up cards, left to right.

        A live view can pass the `window` that changed, the cards `kept` from the last reading,
        which are returned as they are, and earlier `examples` of the deck.
        """
        return [card for card in self.find(image, window, kept, examples) if card.letter != BACK]

    def find(
        self,
        image: Image,
        window: Quad | None = None,
        kept: Sequence[ReadCard] = (),
        examples: Sequence[ReadCard] = (),
    ) -> list[ReadCard]:
        """As `read`, with the backs too."""
        pyramid = Pyramid(image)
        lying = [card.layout for card in kept]
        known = [card for card in dict.fromkeys((*kept, *examples)) if card.sure]
        chosen = self._search.find(pyramid, self.fanned, window, lying, [c.layout for c in known])
        read = self._verdicts.read(chosen, lying, [card.verdict.vote for card in known])
        cards = [_on_sight(pyramid, *each) for each in zip(chosen, read, strict=True)]
        likely = [card for card in cards if card.verdict.real > _WORTH_ASKING]
        deck = [card.face for card in (*known, *likely) if _back_odds(card) < -_PLAINLY]
        cards = [card for card in cards if card in likely or _is_of_the_deck(card, deck)]
        if _is_strange_typeface([*examples, *kept, *likely]):
            cards = [replace(card, sure=False) for card in cards]
        cards = [_as_back(card) if _is_back(card, deck) else card for card in cards]
        if looks := self.looks:
            cards = [_as_taught(card, _match(looks, card.face)) for card in cards]
        cards = [replace(card, face=card.face.cut_out()) for card in cards]
        return sorted([*cards, *kept], key=lambda card: card.face.centre[0])


def _on_sight(pyramid: Pyramid, card: Candidate, verdict: Verdict) -> ReadCard:
    face, guesses = Face(pyramid, card.layout.corners).turned(verdict.turn), verdict.guesses
    return ReadCard(guesses[0], verdict.sure, guesses, face, card.layout, verdict)


def _is_of_the_deck(card: ReadCard, deck: Sequence[Face]) -> bool:
    """The networks do not compare papers, and can take a wild with no letter for clutter."""
    return card.layout.is_uncovered and any(map(card.face.has_paper_of, deck))


def _is_strange_typeface(cards: Sequence[ReadCard]) -> bool:
    """Whether the deck is hard to read throughout. Then a clear shape may be another letter.

    The verdict network cannot tell: it has only met ornate typefaces that the index network knows.
    """
    strange = [
        card.verdict.strangeness * (1 if card.verdict.is_letter else 0.5)  # it may be a picture
        for card in dict.fromkeys(cards)
        if (index := card.verdict.index) and index.place.chance > _WELL_PLACED
        if card.is_whole and _back_odds(card) < 0
    ]
    return bool(strange) and fmean(strange) > _STRANGE


def _back_odds(card: ReadCard) -> float:
    """The log odds that it lies face down, going by this card alone."""
    kinds, verdict = card.layout.kinds + 1e-6, card.verdict
    lettered = verdict.is_letter * verdict.chance_of(verdict.label) ** 4
    return math.log(kinds[layout.BACK] / kinds[layout.FACE]) - _LETTERED * lettered


def _is_back(card: ReadCard, deck: Sequence[Face]) -> bool:
    """A blank card on the deck's own paper is left as a question: it may be a wild."""
    odds = _back_odds(card)
    if not deck or (odds < -_PLAINLY and card.verdict.is_letter):
        return odds > 0
    same_paper = any(map(card.face.has_paper_of, deck))
    if card.face.is_blank and not card.verdict.is_letter:
        return not same_paper
    return odds > (_SAME_PAPER if same_paper else -1)


def _as_back(card: ReadCard) -> ReadCard:
    return replace(card, letter=BACK, sure=False)


def _match(looks: TemplateStore, face: Face) -> TemplateMatch | None:
    best = None
    for margin in _LOOK_MARGINS:
        match = looks.match(face.picture(WIDTH, margin))
        if match and match.sure:
            return match
        if match and (best is None or match.gap < best.gap):
            best = match
    return best


def _as_taught(card: ReadCard, match: TemplateMatch | None) -> ReadCard:
    """What was taught outranks what was read on sight, unless part of the card is hidden."""
    if match is None or (BACK in (match.label, card.letter) and not match.sure):
        return card
    if match.label in (card.letter, BACK):
        return replace(card, letter=match.label, sure=card.sure or match.sure)
    if _has_fine_print(card) and card.verdict.chance_of(match.label) < _RIVAL:
        return card  # a look is too coarse to show it, and a deck's cards may share a picture
    if card.sure and not match.sure:
        return replace(card, sure=False, guesses=_three(card.letter, match.label, *card.guesses))
    sure = match.sure and card.is_whole
    return replace(card, letter=match.label, sure=sure, guesses=_three(match.label, *card.guesses))


def _has_fine_print(card: ReadCard) -> bool:
    """Whether its letter is too small or too near the rim for a look to show."""
    if not (index := card.verdict.index) or not card.verdict.is_letter:
        return False
    face, place = card.face, index.place
    return place.size < _FINE * face.width or math.dist(place.centre, face.centre) > face.width / 2


def _three(*guesses: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(guesses))[:3]
