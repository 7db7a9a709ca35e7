"""Finds the cards or tiles in a picture of a spread, and groups those that look the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.core.readings import Colour
from vision.cards import CardReader, Face, ReadCard
from vision.cards.indices import square_at
from vision.letters.reader import LETTERS, LetterReader, LetterReading
from vision.teach.loose_tiles import find_loose_tiles
from vision.template_matching import SAME, Template, closest
from vision.templates import BACK

Picture = NDArray[np.uint8]

_FACE_WIDTH, _WIDE = 224, 288
_MARGIN = 0.05  # beyond a card's outline, in case that is a little out; in its widths
_CROP = 64
_PLAIN = 0.8  # the chance of being a card
_WHOLE = 0.8  # the share that must show of a card with no sure letter
_SIZE_SLACK = 1.25
_SAME_UNREAD_CARD = 0.07  # two decorative letters may differ by only a hairline
_HEXAGON = np.array([(np.sin(turn), np.cos(turn)) for turn in np.arange(6) * np.pi / 3]) / 3**0.5


@dataclass(frozen=True, eq=False)
class ShownPiece:
    """One card or tile in a spread, with its pictures and the reader's view of it."""

    picture: Picture  # a card's whole face, or a tile's crop, at any turn
    crop: Picture  # what the classifier read, at the same turn
    reading: LetterReading
    outline: NDArray[np.float32]  # in the spread's pixels
    verdict: str | None  # the letter or wild that the live reader would act on
    colour: Colour | None = None  # of a tile
    wide: Picture | None = None  # a card with a margin round it
    one_way_up: bool = False  # whether a card's letter shows that `wide` is upright

    @cached_property
    def template(self) -> Template:
        return Template.of(self.picture)


def find_cards(image: Picture) -> list[ShownPiece]:
    """Finds the cards, with backs and unreadable faces if they are whole and the usual size."""
    cards = CardReader().find(image)
    sizes = [card.face for card in cards if card.sure] or [card.face for card in cards]
    return [
        card_piece(card)
        for card in cards
        if card.sure or (_is_clear(card) and _is_sized(card.face, sizes))
    ]


def _is_clear(card: ReadCard) -> bool:
    """Whether it is whole and plainly a card. Part of a book's cover can pass for a back."""
    plain = card.letter != BACK or card.layout.card > _PLAIN or card.face.is_blank
    return plain and card.layout.showing > _WHOLE


def card_piece(card: ReadCard) -> ShownPiece:
    face, index = card.face, card.verdict.index
    centre, size = (
        (index.place.centre, index.place.size) if index else (face.centre, face.width / 2)
    )
    crop = face.pyramid.cut(square_at(face.corners, np.array(centre), size), (_CROP, _CROP))
    lettered = card.letter != BACK and card.verdict.is_letter
    chances = card.verdict.chances[: len(LETTERS)] * (card.letter != BACK)
    reading = LetterReading(
        card.letter if lettered else None,
        card.sure,
        card.guesses,
        confidence=float(chances.max()),
        angle=0,
        covered=index.covered if index else 0,
        chances=np.append(chances, 1 - chances.sum()),
        probabilities=np.empty(0, np.float32),
        centre=(0, 0),
        height=0.5,
    )
    verdict = card.letter if card.sure else None
    picture, wide = face.picture(_FACE_WIDTH), face.picture(_WIDE, _MARGIN)
    upright = card.sure and card.verdict.one_way_up
    return ShownPiece(picture, crop, reading, face.corners, verdict, wide=wide, one_way_up=upright)


def plain_card(letter: str) -> Picture:
    """Stands in for the picture of a card that was not seen."""
    card = np.full((_FACE_WIDTH * 7 // 5, _FACE_WIDTH, 3), 235, np.uint8)
    font, scale, stroke = cv2.FONT_HERSHEY_DUPLEX, 6, 10
    (width, height), _ = cv2.getTextSize(letter, font, scale, stroke)
    foot = (_FACE_WIDTH - width) // 2, (len(card) + height) // 2
    cv2.putText(card, letter, foot, font, scale, (90, 90, 90), stroke, cv2.LINE_AA)
    return card


def _is_sized(face: Face, others: Sequence[Face]) -> bool:
    ratios = (
        face.width / median(o.width for o in others),
        face.height / median(o.height for o in others),
    )
    return all(1 / _SIZE_SLACK < ratio < _SIZE_SLACK for ratio in ratios)


def find_tiles(image: Picture, letters: LetterReader) -> list[ShownPiece]:
    tiles = find_loose_tiles(image, letters)
    readings = letters.read([tile.crop for tile in tiles], None)
    # A set's letters all stand on a point, or all on a flat side. That tells an N from a Z.
    by_turn = sum((reading.probabilities.sum(axis=0) for reading in readings), np.zeros(12))
    stances = by_turn[::2].sum(), by_turn[1::2].sum()
    if max(stances) > 3 + 2 * min(stances):
        turns = range(30 * int(np.argmax(stances)), 360, 60)
        readings = letters.read([tile.crop for tile in tiles], turns)
    return [
        ShownPiece(
            tile.crop,
            tile.crop,
            reading,
            (_HEXAGON * tile.across + tile.centre).astype(np.float32),
            reading.letter if reading.sure else None,
            tile.colour,
        )
        for tile, reading in zip(tiles, readings, strict=True)
    ]


@dataclass(eq=False)
class PieceGroup:
    """Pieces that look the same, so that one answer does for all. The first is the clearest."""

    pieces: list[ShownPiece]

    @cached_property
    def chances(self) -> NDArray[np.float32]:
        return np.asarray(np.mean([piece.reading.chances for piece in self.pieces], axis=0))

    @property
    def guesses(self) -> list[str]:
        return [LETTERS[index] for index in np.argsort(-self.chances[:-1])[:3]]

    @property
    def verdict(self) -> str | None:
        return next((piece.verdict for piece in self.pieces if piece.verdict), None)

    @property
    def is_card(self) -> bool:
        return self.pieces[0].wide is not None

    @property
    def picture(self) -> Picture:
        """For people: the clearest piece, the way up that its letter seems to be."""
        first = self.pieces[0]
        if self.is_card:
            return first.picture
        side = len(first.picture)
        turn = cv2.getRotationMatrix2D(((side - 1) / 2,) * 2, first.reading.angle, 1)
        upright = cv2.warpAffine(first.picture, turn, (side, side), borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(upright, np.uint8)


def group_alike(pieces: Sequence[ShownPiece]) -> list[PieceGroup]:
    groups: list[PieceGroup] = []
    for piece in sorted(pieces, key=lambda piece: (not piece.verdict, -piece.reading.confidence)):
        most = SAME if piece.verdict or piece.colour else _SAME_UNREAD_CARD
        for found in closest(piece.template, [group.pieces[0].template for group in groups], 3):
            group = groups[found.index]
            # A hairline or a small corner letter may be all that tells two cards apart.
            fits = piece.colour or piece.reading.letter == group.pieces[0].reading.letter
            if found.gap < most and fits and piece.verdict in (None, group.verdict):
                group.pieces.append(piece)
                break
        else:
            groups.append(PieceGroup([piece]))
    return groups


def same_spread(first: Sequence[ShownPiece], second: Sequence[ShownPiece]) -> bool:
    """Whether nearly all the pieces are the same ones, lying exactly where they were."""

    def unmoved(piece: ShownPiece) -> bool:
        middle, reach = piece.outline.mean(axis=0), 0.04 * float(np.ptp(piece.outline[:, 0]))
        there = [
            o.template for o in second if np.linalg.norm(o.outline.mean(axis=0) - middle) < reach
        ]
        return any(found.gap < SAME for found in closest(piece.template, there, 1))

    return sum(map(unmoved, first)) > 0.75 * len(first)
