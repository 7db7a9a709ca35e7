"""Renders scenes and trains the five card networks on them. `scripts/train cards` runs this."""

import argparse
import logging
import os
import pickle
import sys
import tempfile
import time
from collections import deque
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
import torch

from companion.core.readings import WILD
from hardware.sim.card_canvas import pick
from hardware.sim.fonts import font_paths, missing_packages
from hardware.sim.shop import scenes
from hardware.sim.shop.artwork import Artwork, missing_artwork
from hardware.sim.shop.decks import random_deck
from hardware.sim.shop.layouts import APART, FANNED
from hardware.sim.shop.real_tables import bare_tables
from hardware.sim.shop.words import WILD_WORDS
from vision.cards import CardReader, finder, indices, layout, verdicts
from vision.cards.search import CardSearch
from vision.teach import numbers
from vision.training import (
    card_networks,
    fit_finder,
    fit_indices,
    fit_layout,
    fit_numbers,
    fit_verdicts,
    letter_network,
    verdict_network,
)
from vision.training.examples import Card, Example, Text
from vision.training.quantise import quantise

SMOKE_FONT = Path(__file__).parents[1] / "companion/data/fonts/RobotoSlab-Bold.otf"
SHARD = 500
CALIBRATION = 12  # the last batches, which set the ranges for 8-bit arithmetic
# The verdict network must meet the others' mistakes on scenes that they did not learn from.
SHARDS = {"scenes": 36, "specimens": 8, "tables": 24, "unfamiliar": 24, "numbers": 12, "bare": 4}
MODULES = {
    "finder": finder,
    "indices": indices,
    "layout": layout,
    "verdicts": verdicts,
    "numbers": numbers,
}
STEPS = {
    "finder": 22_000,
    "indices": 14_000,
    "layout": 40_000,
    "verdicts": 5_000,
    "numbers": 14_000,
}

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
    if text.role == "other" or words.isdigit() or words == "&":
        return indices.OTHER
    if words in WILD_WORDS:
        return WILD
    return words[0] if words[1:] in ("", words[0].lower()) else indices.SEVERAL


def labelled(text: scenes.PrintedText) -> Text:
    number = int(text.text) if text.text.isdigit() else None
    return Text(name_of(text), text.role, text.corners, text.showing, number)


def setting_for(kind: str, rng: np.random.Generator) -> scenes.Setting:
    """`kind` is one of the SHARDS."""
    style, spread = pick(rng, STYLES), pick(rng, LAYOUTS)
    if kind == "specimens":
        width = np.exp(rng.uniform(np.log(75), np.log(340)))
        return scenes.Setting("specimen", spread, 2, width, (384, 384))
    if kind == "numbers":
        style = pick(rng, ("values",) * 4 + ("corners",) * 3 + ("plain", "large", "suited"))
        width = np.exp(rng.uniform(np.log(135), np.log(310)))
        return scenes.Setting(style, "row", 1 + (width < 190), width, (448, 448), tidy=True)
    side = 384 if kind == "scenes" else 576
    width = np.exp(rng.triangular(np.log(30), np.log(105), np.log(210))) * side / 384
    count = int(np.ceil(rng.uniform(0.1, 1) * 1.6 * side / width))
    if kind != "scenes":
        style = pick(rng, (style, style, "flash", "large"))
        spread = pick(rng, (spread, pick(rng, APART)))
    elif rng.random() < EXTRA_FANS:
        style, spread = pick(rng, ("corners", "corners", "suited")), pick(rng, FANNED)
        count = max(count, 3)
    if style == "tiles":
        spread, count = pick(rng, ("cluster", "cluster", "cluster", "touching")), 2 * count
    tidy = kind != "scenes" and rng.random() < 0.4
    return scenes.Setting(style, spread, count, width, (side, side), tidy, kind == "bare")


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
            tuple(map(labelled, card.texts)),
        )
        for card in scene.cards
    ]
    return Example.of(scene.image, scene.owners, tuple(cards), scene.things)


class Trainer:
    """Trains any of the networks. Layout and verdicts learn from earlier ones' mistakes."""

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
            artwork = self._artwork
            if kind == "unfamiliar" and not self._options.smoke:
                artwork = replace(artwork, fonts=font_paths("unfamiliar"))
            made = [example(setting_for(kind, rng), artwork, rng) for _ in range(count)]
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
        examples = self._examples({"verdicts": "tables", "numbers": "numbers"}.get(name, "scenes"))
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
        elif name == "numbers":
            network = fit_numbers.build()
            crops = fit_numbers.crops(examples, seed)
            progress = fit_numbers.fit(network, crops, steps, seed, start)
        else:
            examples += self._examples("unfamiliar") + self._examples("bare")
            # After a smoke run's two steps, the other networks would find no cards to learn from.
            search = CardSearch() if options.smoke else CardSearch(options.out)
            tables = list(fit_verdicts.tables(examples, search, seed))
            network, export = verdict_network.VerdictNetwork(), verdict_network.export
            progress = fit_verdicts.fit(network, tables, steps, seed)
        typical: deque[torch.Tensor] = deque(maxlen=CALIBRATION)

        def remember(module: torch.nn.Module, inputs: tuple[torch.Tensor]) -> None:
            if module.training:
                typical.append(inputs[0])

        network.register_forward_pre_hook(remember)
        for step, losses in progress:
            parts = ", ".join(f"{part} {loss:.3f}" for part, loss in losses.items())
            print(f"{name}, step {step}, {time.process_time():.0f} s: {parts}", flush=True)
            if not np.isfinite(sum(losses.values())):
                sys.exit(f"Training the {name} network diverged.")
            export(deepcopy(network), path)
        if name != "verdicts":  # which is tiny, and works with chances far below 1 in 256
            quantise(path, [batch.contiguous().numpy() for batch in typical])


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
    if not options.smoke and (missing := missing_artwork("wide") + missing_packages("unfamiliar")):
        sys.exit(f"Install the training artwork first:\nsudo apt-get install {' '.join(missing)}")
    logging.disable(logging.WARNING)  # quantising advises a step that these networks do not need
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
