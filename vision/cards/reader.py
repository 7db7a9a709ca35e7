"""Decides what each card in a picture says, and whether that is certain."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

import numpy as np

from companion.sight import WILD
from vision.cards import quads
from vision.cards.faces import WIDTH, Face, colour_gap, is_veiled
from vision.cards.facing import upright_odds
from vision.cards.finder import find_cards, read_faces
from vision.cards.finds import BUSY, SQUARE, UNEVEN, Find, deck_of, size_gap
from vision.cards.quads import Quad
from vision.cards.wilds import Wild, is_star, judge_wild
from vision.letters import LETTERS, LetterReader, LetterReading
from vision.settle import Image
from vision.teach.looks import BACK, Looks

_SAME_INVERTED = "HINOSXZ"
_M, _W = LETTERS.index("M"), LETTERS.index("W")


@dataclass(frozen=True, eq=False)
class ReadCard:
    letter: str  # the best guess: A to Z, or WILD
    sure: bool
    guesses: tuple[str, ...]  # the best three, best first
    found: Face
    inverted: bool | None = None  # whether `found` is upside down, where that can be told

    @property
    def corners(self) -> Quad:
        """In pixels, clockwise from the face's top left."""
        return quads.turned(self.found.corners, 2 * bool(self.inverted))

    @cached_property
    def face(self) -> Image:
        """The rectified, upright picture."""
        picture = self.found.picture()
        return np.ascontiguousarray(picture[::-1, ::-1]) if self.inverted else picture

    @cached_property
    def upright(self) -> Face:
        return self.found.turned(2) if self.inverted else self.found


class CardReader:
    def __init__(self, letters: LetterReader, looks: Looks | None = None) -> None:
        self._letters = letters
        self.looks = looks

    def find(self, image: Image) -> list[Face]:
        """Every card-shaped thing, backs included, left to right."""
        finds = find_cards(self._letters, image)
        return sorted((find.face for find in finds), key=lambda face: face.centre[0])

    def read(
        self,
        image: Image,
        window: Quad | None = None,
        kept: Sequence[ReadCard] = (),
        examples: Sequence[ReadCard] = (),
    ) -> list[ReadCard]:
        """The face-up cards, left to right.

        A live view can pass the `window` that changed, the cards `kept` from the last reading,
        which are returned as they are, and earlier `examples` of the deck at the same scale.
        """
        known = [card for card in (*kept, *examples) if card.sure and card.letter != WILD]
        faces = [card.found for card in known]
        finds = find_cards(self._letters, image, window, [card.found for card in kept], faces)
        finds = self._turn_sideways(finds)
        lettered = _letter_cards(finds, faces)
        deck = [find.face for find in lettered] + faces
        cards = [_letter_card(find, deck) for find in lettered]
        cards = _settle_m_and_w(cards, lettered, known)
        for find in finds:
            if find not in lettered and (card := self._without_letter(find, deck)):
                cards.append(card)
        if self.looks:
            cards = _with_looks(self.looks, finds, cards)
        return sorted([*cards, *kept], key=lambda card: card.found.centre[0])

    def _turn_sideways(self, finds: list[Find]) -> list[Find]:
        """Square cards, and decks printed in landscape, have their letters across the outline."""
        leanings = [_sideways(find.reading) for find in finds]
        landscape = sum(lean > 0.9 for lean in leanings) > 2 * sum(lean < -0.9 for lean in leanings)
        turn = [
            (lean > 0.3 if find.face.aspect < SQUARE else landscape and lean > -0.9)
            for find, lean in zip(finds, leanings, strict=True)
        ]
        faces = [find.face.turned(1) for find, due in zip(finds, turn, strict=True) if due]
        again = iter(read_faces(self._letters, faces))
        return [next(again) if due else find for find, due in zip(finds, turn, strict=True)]

    def _without_letter(self, find: Find, deck: Sequence[Face]) -> ReadCard | None:
        wild = judge_wild(find.face, deck, self._letters)
        if wild is Wild.NO:
            return None
        guesses = _three(WILD, *(find.reading.guesses if find.reading else ()))
        return ReadCard(WILD, wild is Wild.SURELY, guesses, find.face)


def _with_looks(looks: Looks, finds: Sequence[Find], cards: Sequence[ReadCard]) -> list[ReadCard]:
    """What was taught outranks what was read on sight, unless part of the letter is hidden."""
    on_sight = {card.found: card for card in cards}
    decided = []
    for find in finds:
        card, match = on_sight.get(find.face), looks.match(find.face.small)
        if match is None or (match.label == BACK and not match.sure):
            decided.append(card)
        elif match.label == BACK:
            continue
        elif card and card.letter == match.label:
            decided.append(replace(card, sure=card.sure or match.sure))
        elif card and card.sure and not match.sure:
            guesses = _three(card.letter, match.label, *card.guesses)
            decided.append(replace(card, sure=False, guesses=guesses))
        else:
            hidden = bool(card and find.reading and find.reading.covered > 0.5)
            guesses = _three(match.label, *(find.reading.guesses if find.reading else ()))
            decided.append(ReadCard(match.label, match.sure and not hidden, guesses, find.face))
    return [card for card in decided if card]


def _three(*guesses: str) -> tuple[str, ...]:
    """The first three different guesses, made up with common letters."""
    return tuple(dict.fromkeys((*guesses, *"EAI")))[:3]


def _sideways(reading: LetterReading | None) -> float:
    """From 1, for a letter that surely lies across its card, to -1 for one along it."""
    if reading is None:
        return 0
    telling = reading.probabilities[[letter not in "NZOXI" for letter in LETTERS]]
    return float(telling[:, [3, 9]].sum() - telling[:, [0, 6]].sum())


def _letter_cards(finds: Sequence[Find], examples: Sequence[Face]) -> list[Find]:
    """Leaves out backs with a monogram, coasters, and symbols that pass for letters."""
    lettered = [
        find
        for find in finds
        if find.lettered and (find.confidence > 0.995 or not is_star(find.face))
    ]
    deck = deck_of(lettered, examples)

    def belongs(find: Find) -> bool:
        face = find.face
        others = [other for other in deck if other is not face]
        if not others:
            return face.outline > (0.3 if find.sure else 0.6)
        if face.busyness > max(BUSY, median(other.busyness for other in others) + 0.25):
            return False
        same_paper = min(colour_gap(face.paper, other.paper) for other in others) < 1
        same_type = 0.7 < _glyph_height(face) / median(map(_glyph_height, others)) < 1.5
        plain_letter = find.confidence > 0.97
        if face.outline < 0.85:
            veiled = plain_letter and any(is_veiled(face.paper, other.paper) for other in others)
            as_bold = face.contrast > 0.5 * min(other.contrast for other in others)
            evidence = (same_paper or veiled) + same_type + as_bold + plain_letter + find.sure
            if evidence + (face.outline > 0.4) < 4 + (face.unevenness > UNEVEN):
                return False
        alike = same_paper and same_type and plain_letter
        return face in deck or size_gap(face, others) < (2.2 if alike else 1.3)

    return [find for find in lettered if belongs(find)]


def _glyph_height(face: Face) -> float:
    """As a share of the card's width."""
    return face.glyph.height / WIDTH if face.glyph else 1


def _letter_card(find: Find, deck: Sequence[Face]) -> ReadCard:
    face, reading = find.face, find.reading
    assert reading and face.glyph
    letter = reading.guesses[0]
    inverted = None if letter in _SAME_INVERTED else 90 < reading.angle < 270
    return ReadCard(letter, reading.sure and _is_whole(face, deck), reading.guesses, face, inverted)


def _is_whole(face: Face, deck: Sequence[Face]) -> bool:
    """A glyph that is cut off by the frame, or smaller than its fellows, may be part of another."""
    glyph = face.glyph
    assert glyph
    around = face.place(glyph.left - 2, glyph.top - 2, glyph.right + 2, glyph.bottom + 2)
    if (around < 0).any() or (around > face.pyramid.size).any():
        return False
    heights = [o.glyph.height / WIDTH for o in deck if o.glyph and o is not face]
    return not heights or 0.7 < glyph.height / WIDTH / median(heights) < 1.6


def _settle_m_and_w(
    cards: list[ReadCard], finds: Sequence[Find], known: Sequence[ReadCard]
) -> list[ReadCard]:
    def doubtful(card: ReadCard) -> bool:
        return card.letter in "MW"

    if not any(map(doubtful, cards)):
        return cards
    telling = [c for c in (*cards, *known) if c.sure and c.inverted is not None and not doubtful(c)]
    upright = [card.upright for card in telling[:5]]
    deck = [find.face for find in finds]
    return [
        _m_or_w(find, upright, deck) if doubtful(card) else card
        for card, find in zip(cards, finds, strict=True)
    ]


def _m_or_w(find: Find, upright: Sequence[Face], deck: Sequence[Face]) -> ReadCard:
    reading = find.reading
    assert reading
    odds = math.exp(max(-9, min(upright_odds(find.face, upright), 9)) / 2)
    # Rows are M and W; columns, upright and inverted.
    raw = reading.probabilities[np.ix_([_M, _W], [0, 6])]
    chances = (raw + 1e-3 * raw[::-1, ::-1] + 1e-9) * (odds, 1 / odds)
    row, column = np.unravel_index(chances.argmax(), chances.shape)
    letter, other = ("M", "W") if row == 0 else ("W", "M")
    either = float(reading.chances[[_M, _W]].sum())
    sure = either > 0.97 and reading.covered < 0.5 and chances[row].sum() > 0.985 * chances.sum()
    sure = bool(sure) and _is_whole(find.face, deck)
    return ReadCard(letter, sure, _three(letter, other, *reading.guesses), find.face, bool(column))
