"""Pools the evidence about each letter: two views of the glyph, and which way up the card lies."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from vision.cards.faces import Face
from vision.cards.facing import loose_tail, upright_odds
from vision.cards.finds import Find
from vision.cards.indices import odds_of_m
from vision.letters import (
    CARD_TURNS,
    LETTERS,
    LetterReader,
    LetterReading,
    allowed_doubt,
    may_be_remnant,
)
from vision.settle import Image

_DOUBT = 0.03  # the most that a sure reading may have
_DOUBT_WHEN_COVERED = 0.004
_DOUBT_OF_TWINS = 0.01  # for M and W
_SPLAYED = np.array([[4e-3], [1e-3]])  # that what looks like a W is an M, and the reverse
_BEYOND_DOUBT = 0.999  # no second view is needed
_TWINS = [LETTERS.index("M"), LETTERS.index("W")]
_O, _Q = map(LETTERS.index, "OQ")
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
    usual = median(face.capital for face, _ in pairs) if pairs else 0
    again = [index for index, find in enumerate(finds) if _needs_bare_view(find, usual)]
    crops = [pairs[index][0].bare_crop() for index in again]
    for index, reading in zip(again, letters.read(crops, CARD_TURNS), strict=True):
        tables[index] = np.sqrt(tables[index] * _table(reading))
    for table, (face, reading) in zip(tables, pairs, strict=True):
        if reading.guesses[0] in "MW":
            table[_TWINS] *= _shares(odds_of_m(letters, face), table[_TWINS].sum(1))[:, None]
        # A slight tail or hook is all that parts these, and it shows as a want of symmetry.
        if set(reading.guesses[:2]) in ({"O", "Q"}, {"I", "J"}) and reading.covered < 0.2:
            pair = sorted(LETTERS.index(letter) for letter in reading.guesses[:2])
            if reading.confidence < _BEYOND_DOUBT and face.asymmetry > 0.24:
                table[pair] *= _shares(-3, table[pair].sum(1))[:, None]
        if table.sum(1).argmax() == _O and (tail := loose_tail(face)):
            table[_Q, int(tail < 0)] += 10 * table[_O].sum()  # likelier, but still asked about
    alone = [_verdict(table, 0, r.covered) for table, (_, r) in zip(tables, pairs, strict=True)]
    telling = [
        (face, bool(verdict.inverted))
        for (face, _), verdict in zip(pairs, alone, strict=True)
        if verdict.tells_facing
    ]
    fellows = [*telling, *known][:8]
    verdicts = []
    for verdict, table, (face, reading) in zip(alone, tables, pairs, strict=True):
        if verdict.sure and reading.confidence > _BEYOND_DOUBT and verdict.guesses[0] not in "MW":
            verdicts.append(verdict)
        else:
            odds = upright_odds(face, [fellow for fellow in fellows if fellow[0] is not face])
            verdicts.append(_verdict(table, odds, reading.covered))
    return verdicts


def _needs_bare_view(find: Find, usual_capital: float) -> bool:
    """Not where the box may hold only part of the letter, whose rest would be painted out."""
    reading = find.reading
    if not reading or reading.confidence >= _BEYOND_DOUBT or reading.covered >= 0.5:
        return False
    return find.misfit < 0.26 and find.face.capital > 0.82 * usual_capital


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
    table[_TWINS] += _SPLAYED * table[_TWINS[::-1], ::-1]
    return np.asarray(table + 1e-6)


def _verdict(table: Image, odds: float, covered: float) -> Verdict:
    # Other letters show their own way up better than the rest of the card does.
    most = 8 if table.sum(1).argmax() in _TWINS else 1.5
    table = table * np.exp(np.clip(odds, -most, most) * np.array([0.5, -0.5]))
    chances = table.sum(1) / table.sum()
    ranked = np.argsort(-chances[:-1])[:3].tolist()
    best = ranked[0]
    usual = _DOUBT_OF_TWINS if best in _TWINS else _DOUBT
    doubt = allowed_doubt(usual, _DOUBT_WHEN_COVERED, covered)
    inverted = None if LETTERS[best] in _SAME_INVERTED else bool(table[best].argmax())
    sure = chances[best] > 1 - doubt and not may_be_remnant(LETTERS[best], covered)
    return Verdict(tuple(LETTERS[i] for i in ranked), bool(sure), inverted)
