"""Renders scenes and trains the four card networks on them. `scripts/train cards` runs this."""

import argparse
import os
import pickle
import sys
import tempfile
import time
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
import torch

from companion.core.readings import WILD
from hardware.sim.card_canvas import pick
from hardware.sim.shop import scenes
from hardware.sim.shop.artwork import Artwork, missing_artwork
from hardware.sim.shop.decks import WILD_WORDS, random_deck
from hardware.sim.shop.layouts import APART, FANNED
from hardware.sim.shop.real_tables import bare_tables
from vision.cards import CardReader, finder, indices, layout, verdicts
from vision.cards.search import CardSearch
from vision.training import (
    card_networks,
    fit_finder,
    fit_indices,
    fit_layout,
    fit_verdicts,
    letter_network,
    verdict_network,
)
from vision.training.examples import Card, Example, Text

SMOKE_FONT = Path(__file__).parents[1] / "companion/data/fonts/RobotoSlab-Bold.otf"
SHARD = 500
# The verdict network must meet the others' mistakes on scenes that they did not learn from.
SHARDS = {"scenes": 36, "specimens": 8, "tables": 24}
MODULES = {"finder": finder, "indices": indices, "layout": layout, "verdicts": verdicts}
STEPS = {"finder": 22_000, "indices": 14_000, "layout": 40_000, "verdicts": 3_000}

STYLES = (
    ("corners", "plain", "flash") * 5
    + ("suited", "large") * 3
    + ("tiles", "tiles", "shapes", "kit")
)
LAYOUTS = (*APART, *FANNED, "stacks", "stacks", "heap")
EXTRA_FANS = 0.3  # the share of scenes
# These turn into each other, so only they teach which way up a card's design says it is.
TURNING = "BDPQNUMW" * 2


def name_of(text: scenes.PrintedText) -> str:
    words = text.text
    if text.role == "other" or words.isdigit():
        return indices.OTHER
    if words in WILD_WORDS:
        return WILD
    return words[0] if words[1:] in ("", words[0].lower()) else indices.SEVERAL


def setting_for(kind: str, rng: np.random.Generator) -> scenes.Setting:
    """`kind` is one of the SHARDS."""
    style, spread = pick(rng, STYLES), pick(rng, LAYOUTS)
    if kind == "specimens":
        width = np.exp(rng.uniform(np.log(75), np.log(340)))
        return scenes.Setting("specimen", spread, 2, width, (384, 384))
    side = 384 if kind == "scenes" else 576
    width = np.exp(rng.triangular(np.log(30), np.log(105), np.log(210))) * side / 384
    count = int(np.ceil(rng.uniform(0.1, 1) * 1.6 * side / width))
    if kind == "tables":
        style = pick(rng, (style, style, "flash", "large"))
        spread = pick(rng, (spread, pick(rng, APART)))
    elif rng.random() < EXTRA_FANS:
        style, spread = pick(rng, ("corners", "corners", "suited")), pick(rng, FANNED)
        count = max(count, 3)
    if style == "tiles":
        spread, count = pick(rng, ("cluster", "cluster", "cluster", "touching")), 2 * count
    tidy = kind == "tables" and rng.random() < 0.4
    return scenes.Setting(style, spread, count, width, (side, side), tidy)


def example(setting: scenes.Setting, artwork: Artwork, rng: np.random.Generator) -> Example:
    deck = random_deck(setting.style, artwork, rng)
    if setting.style in ("flash", "large", "corners"):
        deck = replace(deck, names=(*deck.names, *TURNING))
    scene = scenes.shop_scene(setting, artwork, rng, deck)
    cards = [
        Card(
            card.name is not None,
            card.corners,
            card.showing,
            card.buried,
            tuple(
                Text(name_of(text), text.role, text.corners, text.showing) for text in card.texts
            ),
        )
        for card in scene.cards
    ]
    return Example.of(scene.image, scene.owners, tuple(cards), scene.things)


class Trainer:
    """Trains any of the networks. The last two learn from the mistakes of those before them."""

    def __init__(self, options: argparse.Namespace, store: Path) -> None:
        self._options, self._store = options, store

    @cached_property
    def _artwork(self) -> Artwork:
        if self._options.smoke:
            return Artwork([SMOKE_FONT])
        tables = self._options.tables
        return Artwork.installed("wide", bare_tables(tables) if tables else ())

    def shard(self, kind: str, number: int) -> list[Example]:
        seed = self._options.seed
        path = self._store / f"{kind}-{seed}-{number}.pickle"
        if not path.exists():
            rng = np.random.default_rng([seed, list(SHARDS).index(kind), number])
            count = 8 if self._options.smoke else SHARD
            made = [example(setting_for(kind, rng), self._artwork, rng) for _ in range(count)]
            part = path.with_suffix(f".{os.getpid()}")
            part.write_bytes(pickle.dumps(made))
            part.replace(path)
        return pickle.loads(path.read_bytes())

    def _examples(self, kind: str) -> list[Example]:
        shards = 1 if self._options.smoke else SHARDS[kind]
        return [each for number in range(shards) for each in self.shard(kind, number)]

    def train(self, name: str) -> None:
        options, export = self._options, card_networks.export
        seed, path = options.seed, options.out / MODULES[name].MODEL.name
        steps = 2 if options.smoke else options.steps or STEPS[name]
        start = options.start and options.start / path.name
        torch.manual_seed(seed)
        examples = self._examples("tables" if name == "verdicts" else "scenes")
        if name == "finder":
            network = card_networks.FinderNetwork()
            progress = fit_finder.fit(network, examples, steps, seed, start)
        elif name == "indices":
            crops = fit_indices.crops(self._examples("specimens") + examples, seed)
            network = fit_indices.starting_network(crops[:: 1 + len(crops) // 1000], start)
            progress, export = fit_indices.fit(network, crops, steps, seed), letter_network.export
        elif name == "layout":
            network = card_networks.LayoutNetwork()
            proposer = finder.CardFinder(options.out / finder.MODEL.name)
            progress = fit_layout.fit(network, examples, proposer, steps, seed, start)
        else:
            # After a smoke run's two steps, the other networks would find no cards to learn from.
            search = CardSearch() if options.smoke else CardSearch(options.out)
            tables = list(fit_verdicts.tables(examples, search, seed))
            network, export = verdict_network.VerdictNetwork(), verdict_network.export
            progress = fit_verdicts.fit(network, tables, steps, seed)
        for step, losses in progress:
            parts = ", ".join(f"{part} {loss:.3f}" for part, loss in losses.items())
            print(f"{name}, step {step}, {time.process_time():.0f} s: {parts}", flush=True)
            if not np.isfinite(sum(losses.values())):
                sys.exit(f"Training the {name} network diverged.")
            export(deepcopy(network), path)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/train cards", description=__doc__)
    parser.add_argument("--tables", type=Path, help="labelled photographs, for backgrounds")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cache", type=Path, help="a folder that keeps the rendered scenes")
    parser.add_argument("--out", type=Path, default=finder.MODEL.parent, help="a folder")
    parser.add_argument("--only", choices=MODULES, action="append", help="train just this network")
    parser.add_argument("--start", type=Path, help="a folder of networks to carry on from")
    parser.add_argument("--steps", type=int, help="for each network")
    parser.add_argument("--smoke", action="store_true", help="a few seconds' run, to test it")
    options = parser.parse_args()
    if options.smoke and options.out == finder.MODEL.parent:
        parser.error("--smoke needs --out, or it would replace the real networks")
    if not options.smoke and (missing := missing_artwork("wide")):
        sys.exit(f"Install the training artwork first:\nsudo apt-get install {' '.join(missing)}")
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as scratch:
        store = options.cache or Path(scratch)
        for folder in (store, options.out):
            folder.mkdir(parents=True, exist_ok=True)
        trainer = Trainer(options, store)
        for name in options.only or MODULES:
            trainer.train(name)
        if not options.only:
            scene = trainer.shard("scenes", 0)[0]
            found = CardReader(models=options.out).find(scene.pyramid().level(0))
            print(f"The reader runs them: {len(found)} of {len(scene.cards)} cards in one scene.")


if __name__ == "__main__":
    main()
