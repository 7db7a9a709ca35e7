"""Compares what was read with what lay on the table."""

import json
from collections import Counter
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

import cv2
import numpy as np

from companion.core.readings import WILD
from hardware.sim.shop.real_tables import is_held_out
from vision.cards import quads

LETTERS = (*ascii_uppercase, WILD)
RANKS = {"ace": "A", "jack": "J", "queen": "Q", "king": "K"}
ANYTHING = "anything"


class Laid(NamedTuple):
    letter: str | None  # None for a card with no single letter, which must never be sure
    corners: np.ndarray  # or two corners of the upright box round it
    needed: bool = True  # or else it is too far hidden to count as missed
    number: int | None = None  # a playing card's


def shop_truth(scene, fanned):
    def shows(card):
        return any(text.role != "other" and text.showing > 0.95 for text in card.texts)

    return [
        Laid(card.name if card.name in LETTERS else None, card.corners, not fanned or shows(card))
        for card in scene.cards
        if card.name is not None
    ]


def real_photographs(folder, kind, held_out):
    """Each photograph's name, picture and cards, from one half of a folder of real tables."""
    for line in (folder / "truth.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        if row["file"].startswith(kind) and is_held_out(row["file"]) == held_out:
            yield row["file"], cv2.imread(str(folder / row["file"])), list(map(_laid, row["cards"]))


def _laid(card):
    letter = card.get("letter") or RANKS.get(card.get("rank"))
    number = {"nine": 9, "ten": 10}.get(card.get("rank"))
    corners = np.array(card.get("corners") or card["box"], np.float32).reshape(-1, 2)
    return Laid(letter if letter in (*LETTERS, None) else ANYTHING, corners, True, number)


def _overlap(truth, corners, size):
    """The intersection over the union. A box ends at the picture's edge."""
    if len(truth) == 2:
        low, high = corners.min(axis=0).clip(0), np.minimum(corners.max(axis=0), size)
        truth, corners = quads.box_corners(*truth.ravel()), quads.box_corners(*low, *high)
    truth = quads.portrait(truth)
    shared, _ = cv2.intersectConvexConvex(truth, corners)
    return shared / (cv2.contourArea(truth) + cv2.contourArea(corners) - shared)


def paired(truth, read):
    """Each laid card with its reading or None, and then None with each invented reading."""
    overlaps = {
        (t, r): _overlap(laid.corners, card.corners, card.face.pyramid.size)
        for (t, laid), (r, card) in product(enumerate(truth), enumerate(read))
    }
    # In a tight fan the outlines nearly coincide, and the letter says which is meant.
    order = sorted(
        overlaps, key=lambda p: overlaps[p] + 0.2 * (truth[p[0]].letter == read[p[1]].letter)
    )
    pairs = {}
    for t, r in reversed(order):
        if overlaps[t, r] > 0.3 and t not in pairs and r not in pairs.values():
            pairs[t] = r
    found = [(laid, read[pairs[t]] if t in pairs else None) for t, laid in enumerate(truth)]
    return found + [(None, card) for r, card in enumerate(read) if r not in pairs.values()]


def mark_scene(truth, read):
    """Counts outcomes. "right" and "sure" are out of "letters", and the rest out of "cards"."""
    marks = Counter()
    for laid, card in paired([Laid(*laid) for laid in truth], read):
        if laid is None:
            marks.update({"invented": 1, "sure but wrong": card.sure})
            continue
        wrong = card is not None and laid.letter not in (card.letter, ANYTHING)
        marks["sure but wrong"] += wrong and card.sure
        if laid.needed:
            marks.update({"cards": 1, "missed": card is None})
        if laid.needed and laid.letter in LETTERS:
            right, sure = card is not None and not wrong, card is not None and card.sure
            marks.update({"letters": 1, "right": right, "wrong": wrong, "sure": sure})
            marks["wilds asked about"] += laid.letter == WILD and right and not sure
    return marks
