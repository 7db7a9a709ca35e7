"""Builds the watcher for a game's equipment, with whatever was taught or calibrated."""

from functools import cache
from typing import Protocol

from companion.game import Equipment
from companion.sight import BoardHints, BoardLayout, CardLayout
from companion.table import Piece
from hardware.camera.base import Image
from ui.runtime.belongings import Belongings
from vision.board import BoardReader
from vision.board_watch import BoardWatcher
from vision.calibrate import load_calibration
from vision.card_watch import CardWatcher
from vision.cards import CardReader
from vision.letters import LetterReader

_PATIENCE_SECONDS = 6
_NO_BOARD = (
    "The board is not in view. Move it under the camera with its corner markers clear. "
    "A board without markers must be calibrated first, in the camera set-up."
)


class Watcher(Protocol):
    def see(
        self, image: Image, at: float, hints: BoardHints
    ) -> CardLayout | BoardLayout | None: ...

    def forget(self) -> None: ...

    def learn(self, piece: Piece) -> None:
        """Takes a corrected piece as an example of its letter."""

    @property
    def trouble(self) -> str:
        """Why nothing can be read, if that is so."""


@cache
def letter_reader() -> LetterReader:
    return LetterReader()


def watcher_for(equipment: Equipment, owned: Belongings, practice: bool) -> Watcher:
    return _Board(owned, practice) if equipment == "tiles" else _Cards(owned, practice)


class _Cards:
    trouble = ""

    def __init__(self, owned: Belongings, practice: bool) -> None:
        self._watcher = CardWatcher(CardReader(letter_reader()))

    def see(self, image: Image, at: float, hints: BoardHints) -> CardLayout | None:
        return self._watcher.see(image, at)

    def forget(self) -> None:
        self._watcher.forget()

    def learn(self, piece: Piece) -> None:
        pass


class _Board:
    def __init__(self, owned: Belongings, practice: bool) -> None:
        calibration = None if practice else load_calibration(owned.home.calibration)
        self._watcher = BoardWatcher(BoardReader(letter_reader()), calibration)

    def see(self, image: Image, at: float, hints: BoardHints) -> BoardLayout | None:
        return self._watcher.see(image, at, hints)

    def forget(self) -> None:
        self._watcher.forget()

    def learn(self, piece: Piece) -> None:
        pass

    @property
    def trouble(self) -> str:
        return _NO_BOARD if self._watcher.lost_for > _PATIENCE_SECONDS else ""
