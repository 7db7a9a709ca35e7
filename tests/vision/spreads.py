"""Photographs of a whole invented deck, spread out in batches as someone teaching it would."""

from collections import Counter
from dataclasses import dataclass
from string import ascii_uppercase
from types import SimpleNamespace

import numpy as np

from companion.core.profiles import CardKind
from companion.core.readings import WILD
from hardware.sim import photo
from hardware.sim.card_canvas import pick
from hardware.sim.card_designs import Design
from hardware.sim.photo_surfaces import surface
from hardware.sim.shop.decks import random_deck
from vision.teach.letter_values import NO_VALUES

SIZE = (1280, 960)


@dataclass(frozen=True)
class Spread:
    image: np.ndarray
    cards: list  # each one's letter, or None for a back, and its corners


def random_cards(rng, design, size=72):
    """Every letter, two to four wilds, and random copies and values."""
    letters = [*ascii_uppercase, *[WILD] * rng.integers(2, 5)]
    letters += [pick(rng, "AAEEEIIOOUNNRRSSTTLDCMPGHBY") for _ in range(size - len(letters))]
    values = (1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10)
    return {
        letter: CardKind(
            copies, 0 if letter == WILD else 1 if design.points == "none" else pick(rng, values)
        )
        for letter, copies in Counter(letters).items()
    }


def spread(design, cards, letters, table, rng, columns=4):
    """One frame with these cards in rough rows, about a third of them upside down."""
    image = table.copy()
    rows = max(-(-len(letters) // columns), 2)
    width = min(SIZE[0] / columns / 1.4, SIZE[1] / rows / (design.aspect + 0.35)) * 0.92
    view = photo.perspective(SIZE, rng, 0.03)
    laid = []
    for index, letter in enumerate(letters):
        cell = np.array([index % columns - (columns - 1) / 2, index // columns - (rows - 1) / 2])
        offset = cell * (1.4, design.aspect + 0.3) + rng.normal(0, 0.03, 2)
        degrees = rng.normal(0, 4) + 180 * (rng.random() < 0.35)
        centre = tuple(np.array(SIZE) / 2 + offset * width)
        corners = photo.project(
            photo.corners_at(centre, (width, width * design.aspect), degrees), view
        )
        face = design.face(letter, cards[letter].points) if letter else design.reverse()
        photo.paste(image, face, corners, 0.35, width * 0.012)
        laid.append((letter, corners))
    image = photo.blur(photo.Light.random(rng).apply(image), rng.uniform(0.5, 1.1))
    image = photo.Noise(SIZE, rng.uniform(1, 5), rng).add(image)
    return Spread(photo.jpeg(image, 88), laid)


def whole_deck(seed, fonts, held_out=False):
    """A design, its 72 cards, and frames of at most 13 that show each card once, and a back."""
    rng = np.random.default_rng([seed, held_out, 72])
    design = Design.random(rng, fonts, held_out)
    return _spread_out(design, random_cards(rng, design), rng)


def whole_shop_deck(seed, artwork, held_out=False):
    """As `whole_deck`, with corner letters round a picture or a decorated letter."""
    rng = np.random.default_rng([seed, held_out, 73])
    deck = random_deck("corners", artwork, rng)
    printed = {letter: deck.face(letter) for letter in (*ascii_uppercase, WILD)}
    rows, columns, _ = printed[WILD].pixels.shape
    design = SimpleNamespace(
        aspect=rows / columns,
        points="printed",
        face=lambda letter, _: printed[letter].pixels,
        reverse=deck.back,
    )

    def value(letter):
        figures = (int(run.text) for run in printed[letter].lettering if run.text.isdigit())
        return next(figures, int(letter != WILD))

    copies = random_cards(rng, design)
    return _spread_out(design, {k: CardKind(v.copies, value(k)) for k, v in copies.items()}, rng)


def _spread_out(design, cards, rng):
    table = surface(pick(rng, ("wood", "wood", "felt", "plain")), SIZE, rng)
    letters = [letter for letter, kind in cards.items() for _ in range(kind.copies)] + [None]
    batches = np.array_split(rng.permutation(np.array(letters, object)), 6)
    frames = [spread(design, cards, list(b), table, rng, 4 + (len(b) > 12)) for b in batches]
    return design, cards, frames


class Owner:
    """Shows a session each frame, and answers its questions truthfully."""

    def __init__(self, session, points=None, copies=None):
        self.session, self.points, self.copies = session, points, copies
        self.asked = []
        self._truths = []

    def show(self, image, laid):
        """`laid` holds each piece's letter, or None for a back, and its centre."""
        batch = self.session.add(image)
        for outline in batch.outlines:
            reach = np.ptp(outline[:, 0]) / 3
            there = [k for k, at in laid if np.linalg.norm(outline.mean(axis=0) - at) < reach]
            self._truths.append((outline, (there[0] or "back") if there else "ignore"))
        return batch

    def show_cards(self, frames):
        for frame in frames:
            self.show(frame.image, [(k, corners.mean(axis=0)) for k, corners in frame.cards])

    def answer_all(self):
        while questions := self.session.questions():
            self.asked.append(questions[0])
            self.session.answer(questions[0], self._answer(questions[0]))

    def _answer(self, question):
        subject = question.settles
        if question.asks == "letter":
            shown = subject.group.pieces[0].outline
            return next(truth for outline, truth in self._truths if outline is shown)
        letter, what = subject
        if NO_VALUES in question.options and set(self.points.values()) <= {0, 1}:
            return NO_VALUES
        return str((self.points if what == "points" else self.copies).get(letter, 0))
