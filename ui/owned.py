"""The word list, deck and tiles that the owner's settings choose."""

from companion.profile_files import find_deck, find_tiles
from companion.profiles import DeckProfile, TileProfile
from companion.words.lexicon import Lexicon
from companion.words.store import WordStore
from ui.paths import Home
from ui.settings import Settings


def chosen_lexicon(home: Home, settings: Settings) -> Lexicon:
    return WordStore(home.words).lexicon(settings.game.word_list)


def chosen_deck(home: Home, settings: Settings) -> DeckProfile:
    return find_deck(home.decks, settings.game.deck)


def chosen_tiles(home: Home, settings: Settings) -> TileProfile:
    return find_tiles(home.tile_sets, settings.game.tiles)
