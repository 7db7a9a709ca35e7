"""Pools the evidence about each letter: two views of the glyph, and which way up the card lies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.cards.faces import Face
from vision.cards.facing import upright_odds
from vision.cards.finds import Find
from vision.cards.indices import odds_of_m
from vision.letters import CARD_TURNS, LETTERS, LetterReader, LetterReading
from vision.settle import Image

_DOUBT = 0.04  # the most that a sure reading may have
_DOUBT_WHEN_COVERED = 0.004
_DOUBT_OF_TWINS = 0.01  # for M and W
_BEYOND_DOUBT = 0.9995  # no second view is needed
_TWINS = [LETTERS.index("M"), LETTERS.index("W")]
_SAME_INVERTED = "HINOSXZ"

# From the classifier's twelve angles to upright and inverted.
_FACINGS = np.zeros((12, 2), np.float32)
_FACINGS[[11, 0, 1], 0] = _FACINGS[[5, 6, 7], 1] = (0.15, 1, 0.15)


@dataclass(frozen=True)
class Verdict:
    guesses: tuple[str, ...]
    sure: bool
    inverted: bool | None

    @property
    def tells_facing(self) -> bool:
        return self.sure and self.inverted is not None and self.guesses[0] not in "MW"


def judge_letters(
    letters: LetterReader, finds: Sequence[Find], known: Sequence[tuple[Face, bool]]
) -> list[Verdict]:
    """`known` holds other faces of the deck, and whether each is upside down."""
    pairs = [(find.face, find.reading) for find in finds if find.reading]
    tables = [_table(reading) for _, reading in pairs]
    # An underline or a point value can pass for part of the letter, so look again without them.
    again = [
        i for i, (_, r) in enumerate(pairs) if r.confidence < _BEYOND_DOUBT and r.covered < 0.5
    ]
    crops = [pairs[index][0].bare_crop() for index in again]
    for index, reading in zip(again, letters.read(crops, CARD_TURNS), strict=True):
        tables[index] = np.sqrt(tables[index] * _table(reading))
    for table, (face, reading) in zip(tables, pairs, strict=True):
        if reading.guesses[0] in "MW":
            table[_TWINS] *= _shares(odds_of_m(letters, face), table[_TWINS].sum(1))[:, None]
    alone = [_verdict(table, 0, r.covered) for table, (_, r) in zip(tables, pairs, strict=True)]
    telling = [
        (face, bool(verdict.inverted))
        for (face, _), verdict in zip(pairs, alone, strict=True)
        if verdict.tells_facing
    ]
    fellows = [*telling, *known][:8]
    return [
        _verdict(
            table, upright_odds(face, [f for f in fellows if f[0] is not face]), reading.covered
        )
        for table, (face, reading) in zip(tables, pairs, strict=True)
    ]


def _shares(odds: float, chances: Image) -> Image:
    """Factors that shift two chances by these log odds, and keep their sum."""
    factors = np.exp(np.array([odds, -odds]) / 2)
    return np.asarray(factors * chances.sum() / (factors * chances).sum())


def _table(reading: LetterReading) -> Image:
    """The chance of each letter, and then of none, upright and inverted."""
    table = np.vstack([reading.probabilities @ _FACINGS, [0, 0]])
    none = float(reading.chances[-1])
    table *= (1 - none) / max(table.sum(), 1e-9)
    table[-1] = 0.1 * none  # the card is evidence that there is a letter
    table[_TWINS] += 2e-3 * table[_TWINS[::-1], ::-1]
    return np.asarray(table + 1e-6)


def _verdict(table: Image, odds: float, covered: float) -> Verdict:
    # Other letters show their own way up better than the rest of the card does.
    most = 8 if table.sum(1).argmax() in _TWINS else 1.5
    table = table * np.exp(np.clip(odds, -most, most) * np.array([0.5, -0.5]))
    chances = table.sum(1) / table.sum()
    ranked = np.argsort(-chances[:-1])[:3].tolist()
    best = ranked[0]
    doubt = _DOUBT_OF_TWINS if best in _TWINS else _DOUBT
    doubt *= (_DOUBT_WHEN_COVERED / doubt) ** min(1, 2 * covered)
    inverted = None if LETTERS[best] in _SAME_INVERTED else bool(table[best].argmax())
    return Verdict(tuple(LETTERS[i] for i in ranked), bool(chances[best] > 1 - doubt), inverted)
