"""Reads the capital letter on a crop of a card or tile."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from vision.letter_net import ANGLE_STEP, ANGLES, LETTERS, LetterNet

__all__ = ["CARD_TURNS", "HEX_TURNS", "LETTERS", "UPRIGHT", "LetterReader", "LetterReading"]

UPRIGHT = (0,)
CARD_TURNS = (0, 180)
HEX_TURNS = (0, 60, 120, 180, 240, 300)


@dataclass(frozen=True, eq=False)
class LetterReading:
    letter: str | None  # A to Z or "?"; None where there is no letter
    sure: bool
    guesses: tuple[str, ...]  # the best three letters, best first, even when `letter` is None
    confidence: float
    angle: int  # degrees clockwise from upright, for the best guess
    covered: float  # the chance that glare or a finger hides part of the letter
    chances: NDArray[np.float32]  # for each of LETTERS and then "none", given the allowed turns
    probabilities: NDArray[np.float32]  # [letter, angle // 30], before the turns are applied


@cache
def _angle_weights(turns: tuple[int, ...] | None) -> NDArray[np.float32]:
    if turns is None:
        return np.ones(ANGLES, np.float32)
    weights = np.full(ANGLES, 0.01, np.float32)
    weights[[turn // ANGLE_STEP % ANGLES for turn in turns]] = 1
    return weights


class LetterReader:
    def __init__(self) -> None:
        self._net = LetterNet()

    def read(
        self, crops: Sequence[NDArray[np.uint8]], turns: Sequence[int] | None
    ) -> list[LetterReading]:
        if not len(crops):
            return []
        weights = _angle_weights(None if turns is None else tuple(turns))
        seen = self._net.run(crops)
        readings = []
        for classes, covered in zip(seen.classes, seen.covered, strict=True):
            raw = classes[:-1].reshape(len(LETTERS), ANGLES)
            chances = np.append(raw @ weights, classes[-1] * weights.mean())
            chances /= chances.sum()
            best = np.argsort(-chances[:-1])[:3]
            readings.append(
                LetterReading(
                    None if chances[-1] > chances[best[0]] else LETTERS[best[0]],
                    bool(chances.max() > 0.9),
                    tuple(LETTERS[i] for i in best),
                    float(chances.max()),
                    int((raw[best[0]] * weights).argmax()) * ANGLE_STEP,
                    float(covered),
                    chances,
                    raw,
                )
            )
        return readings
