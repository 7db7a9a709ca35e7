"""Closer looks at doubtful tiles, cut from the picture itself and not from the coarse flat view."""

from collections.abc import Mapping

from vision.board.view import BoardView
from vision.letters import LetterReader, LetterReading, pooled

_SETTLED = 0.995
# Twelfth-turns, and the capital's share of the crop. The classifier errs differently at each.
_LOOKS = ((0, 0.6), (4, 0.52), (8, 0.6), (3, 0.66))


def look_closer(
    view: BoardView, letters: LetterReader, readings: Mapping[int, LetterReading]
) -> dict[int, LetterReading]:
    """Better readings, by cell index, of those that have a letter but leave it in doubt."""
    doubtful = {
        index: reading
        for index, reading in readings.items()
        if reading.chances[:-1].max() < _SETTLED and reading.chances[-1] < 0.9
    }
    crops = [
        view.close_up(index, reading.centre, min(reading.height / height, 1.15), 30 * turn)
        for index, reading in doubtful.items()
        for turn, height in _LOOKS
    ]
    again = iter(letters.examine(crops))
    return {
        index: pooled([(first, 0), *((next(again), turn) for turn, _ in _LOOKS)])
        for index, first in doubtful.items()
    }
