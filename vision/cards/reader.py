"""Decides what each card in a picture says, and whether that is certain."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

import numpy as np

from companion.sight import WILD
from vision.cards import quads
from vision.cards.faces import Face, colour_gap, is_veiled
from vision.cards.facing import upright_odds
from vision.cards.finder import find_cards, read_faces
from vision.cards.finds import BUSY, SQUARE, UNEVEN, Find, capital_near, deck_of, size_gap
from vision.cards.quads import Quad
from vision.cards.wilds import Wild, is_star, judge_wild
from vision.letters import LETTERS, LetterReader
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
        finds = self._turn_n_and_z(finds, faces)
        finds = _see_empty_surrounds(finds, faces)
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

    def _turn_n_and_z(self, finds: list[Find], known: Sequence[Face]) -> list[Find]:
        """On a square or landscape card, only the other cards show which way an N or a Z lies."""
        telling = [*known, *(f.face for f in finds if f.sure and not _turns_into_another(f))]
        due = [
            find.face.turned(1)
            if _turns_into_another(find) and _lies_across(find.face, telling)
            else None
            for find in finds
        ]
        again = iter(read_faces(self._letters, [face for face in due if face]))
        return [next(again) if face else find for find, face in zip(finds, due, strict=True)]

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


def _turns_into_another(find: Find) -> bool:
    return bool(find.reading and find.lettered and find.reading.guesses[0] in "NZOX")


def _lies_across(face: Face, telling: Sequence[Face]) -> bool | None:
    """Whether a face needs a quarter-turn to lie as its fellows do; None if they do not say."""
    if face.aspect > SQUARE:
        return (
            2 * sum(other.landscape and other.aspect > SQUARE for other in telling) > len(telling)
            and not face.landscape
        )
    tops = [other.corners[1] - other.corners[0] for other in (face, *telling)]
    own, *others = (math.atan2(y, x) for x, y in tops)
    agreement = [math.cos(2 * (own - other)) for other in others]
    if agreement and (min(agreement) > 0.6 or max(agreement) < -0.6):
        return agreement[0] < 0
    return None


def _see_empty_surrounds(finds: list[Find], examples: Sequence[Face]) -> list[Find]:
    """Where a deck's letters are ringed, a ring with nothing in it is a blank and not an O."""
    deck = deck_of(finds, examples)
    sizes = [face.surround.width for face in deck if face.surround]
    if 2 * len(sizes) < len(deck) or not sizes:
        return finds

    def emptied(find: Find) -> Find:
        face, glyph = find.face, find.face.glyph
        if not glyph or face.surround or abs(glyph.width / median(sizes) - 1) > 0.12:
            return find
        middle = face.edges[glyph.area][glyph.height // 4 : -(glyph.height // 4)]
        if middle[:, glyph.width // 4 : -(glyph.width // 4)].any():
            return find
        return Find(face.with_glyph(None, glyph), None)

    return [emptied(find) for find in finds]


def _letter_cards(finds: Sequence[Find], examples: Sequence[Face]) -> list[Find]:
    """Leaves out backs with a monogram, coasters, and symbols that pass for letters."""
    lettered = [f for f in finds if f.lettered and (f.confidence > 0.995 or not is_star(f.face))]
    deck = deck_of(lettered, examples)
    return [find for find in lettered if _belongs(find, deck)]


def _belongs(find: Find, deck: Sequence[Face]) -> bool:
    face = find.face
    others = [other for other in deck if other is not face]
    plain_letter = find.confidence > 0.97
    if not others:
        return face.outline > (0.15 if find.sure else 0.6) and (
            plain_letter or face.busyness < BUSY
        )
    if face.busyness > max(BUSY, median(other.busyness for other in others) + 0.25):
        return False
    same_type = 0.7 < face.capital / capital_near(face.centre, others) < 1.5
    same_paper = any(
        colour_gap(face.paper, other.paper) < 1
        or (plain_letter and is_veiled(face.paper, other.paper))
        for other in others
    )
    if same_type and same_paper and plain_letter:
        return face.outline > 0.3 or face.contrast > 0.3 * min(o.contrast for o in others)
    if face not in deck and size_gap(face, others) > 1.3:
        return False
    if face.outline > 0.85:
        return True
    if face.contrast < 0.5 * min(other.contrast for other in others) or not same_type:
        return False
    if same_paper:
        return face.outline > 0.45 and face.unevenness < UNEVEN
    return plain_letter and (face.outline > 0.7 or (find.sure and face.unevenness < 0.6 * UNEVEN))


def _letter_card(find: Find, deck: Sequence[Face]) -> ReadCard:
    face, reading = find.face, find.reading
    assert reading and face.glyph
    letter = reading.guesses[0]
    inverted = None if letter in _SAME_INVERTED else 90 < reading.angle < 270
    sure, guesses = find.sure and _is_whole(face, deck), reading.guesses
    if (
        letter in "NZ"
        and _lies_across(face, [other for other in deck if other is not face]) is None
    ):
        sure, guesses = False, _three(letter, *"NZ", *guesses)
    return ReadCard(letter, sure, guesses, face, inverted)


def _is_whole(face: Face, deck: Sequence[Face]) -> bool:
    """A glyph that is cut off by the frame, or smaller than its fellows, may be part of another."""
    glyph = face.glyph
    assert glyph
    around = face.place(glyph.left - 2, glyph.top - 2, glyph.right + 2, glyph.bottom + 2)
    if (around < 0).any() or (around > face.pyramid.size).any():
        return False
    others = [other for other in deck if other is not face]
    return not others or 0.65 < face.capital / capital_near(face.centre, others) < 1.7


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
