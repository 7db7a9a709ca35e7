"""Finds and reads the cards of any letter deck in a picture."""

from vision.cards.faces import Face
from vision.cards.reader import CardReader, ReadCard

__all__ = ["CardReader", "Face", "ReadCard"]
