"""Reads the tiles on a hex board."""

from vision.board.reader import BoardReader

__all__ = ["BoardReader"]
