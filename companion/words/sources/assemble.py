"""SCOWL's words, WordNet's definitions and our own choices, joined into one word file."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from companion.words.lexicon import BUILT_IN
from companion.words.sources.wordnet import WordNet
from companion.words.wordfile import RARE, VALID, pack

_SPELLINGS = ("english", "american", "british", "canadian", "variant_1", "variant_2", "variant_3")
_EVERYDAY_SIZE, _VALID_SIZE, _RARE_SIZE = 35, 70, 80
_ENDINGS = ("es", "ed", "ing", "ings", "er", "ers", "est", "ly", "ness")


def assemble(scowl: Path, wordnet_folder: Path) -> bytes:
    choices = tomllib.loads((Path(__file__).parent / "choices.toml").read_text("utf-8"))
    sizes = _sizes(scowl, _SPELLINGS)
    sizes = {word: size for word, size in sizes.items() if len(word) > 2}
    sizes |= dict.fromkeys((choices["two_letters"] + choices["add"]).split(), _VALID_SIZE)
    for word in choices["drop"].split():
        sizes.pop(word, None)

    parts = re.compile("|".join(choices["offensive_parts"].split()))
    offensive = _with_forms(choices["offensive"].split()) | set(filter(parts.search, sizes))
    innocent = set(choices["innocent"].split())
    offensive -= innocent
    grown_up = _with_forms(choices["grown_up"].split()) - innocent
    wordnet = WordNet(wordnet_folder, offensive - set(choices["harmless_in_definitions"].split()))
    # Variant spellings are accepted, but would make odd examples.
    common = _sizes(scowl, ("english", "american", "british"))

    meanings: dict[str, str] = {}
    withheld: list[str] = []
    preference: dict[str, tuple[bool, float]] = {}
    for word in sizes.keys() - offensive:
        senses = [sense for sense in wordnet.senses(word) if sense.base in sizes]
        fit = [sense for sense in senses if sense.fit and sense.base not in offensive]
        if word in choices["meanings"]:
            meanings[word], senses = choices["meanings"][word], []
        elif fit:
            origin = "" if fit[0].base == word else f"form of {fit[0].base.upper()}: "
            meanings[word] = origin + choices["meanings"].get(fit[0].base, fit[0].gloss)
        size = common.get(word, _RARE_SIZE)
        is_mostly_fit = not senses or senses[0] in fit
        if word in grown_up or not is_mostly_fit:
            withheld.append(word)
        elif size <= _EVERYDAY_SIZE:
            # A much commoner word is worth one more letter.
            preference[word] = (word not in meanings, len(word) + size / 20)

    everyday = sorted(preference, key=lambda word: (preference[word], word))
    return pack(
        BUILT_IN,
        {word.upper(): VALID if size <= _VALID_SIZE else RARE for word, size in sizes.items()},
        {word.upper(): meaning for word, meaning in meanings.items()},
        {"everyday": "\n".join(everyday).upper(), "withheld": "\n".join(sorted(withheld)).upper()},
    )


def _sizes(folder: Path, spellings: Iterable[str]) -> dict[str, int]:
    """The smallest SCOWL size that has each word. Tiles have no accents, so café is CAFE."""
    sizes: dict[str, int] = {}
    for spelling in spellings:
        for path in folder.glob(f"{spelling}-words.*"):
            size = int(path.suffix[1:])
            if size > _RARE_SIZE:
                continue
            text = unicodedata.normalize("NFD", path.read_text("utf-8"))
            for word in re.findall("(?m)^[a-z]+$", re.sub("[\u0300-\u036f]", "", text)):
                sizes[word] = min(size, sizes.get(word, size))
    return sizes


def _with_forms(words: Iterable[str]) -> set[str]:
    """The words and their regular inflections, along with some strings that are not words."""
    forms = set()
    for word in words:
        forms |= {word, word + "s"}
        if word.endswith("e"):
            stems = [word[:-1]]
        elif word.endswith("y"):
            stems = [word, word[:-1] + "i"]
        elif re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word):
            stems = [word + word[-1]]
        else:
            stems = [word, word + word[-1]]
        forms.update(stem + ending for stem in stems for ending in _ENDINGS)
    return forms
