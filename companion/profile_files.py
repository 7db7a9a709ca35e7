"""Deck and tile profiles as TOML files."""

from functools import cache
from pathlib import Path

import msgspec

from companion.profiles import DeckProfile, TileProfile

_DATA = Path(__file__).parent / "data"


def load_deck(path: Path) -> DeckProfile:
    return msgspec.toml.decode(path.read_bytes(), type=DeckProfile)


def load_tiles(path: Path) -> TileProfile:
    return msgspec.toml.decode(path.read_bytes(), type=TileProfile)


@cache
def default_deck() -> DeckProfile:
    return load_deck(_DATA / "deck.toml")


@cache
def default_tiles() -> TileProfile:
    return load_tiles(_DATA / "tiles.toml")
