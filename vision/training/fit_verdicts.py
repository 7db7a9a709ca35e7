"""The verdict network's tables and losses. It learns from the other networks' mistakes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase

import numpy as np
import torch
from numpy.typing import NDArray

from vision.cards import quads, verdicts
from vision.cards.candidates import Candidate
from vision.cards.indices import LABELS, NAMES, OTHER, SHAPE, Index
from vision.cards.search import CardSearch
from vision.settle import Image
from vision.training.examples import Card, Example, Text, quarter_turns
from vision.training.optimiser import Progress, optimise
from vision.training.verdict_network import VerdictNetwork

_BATCH = 96
_MIRRORED, _MIRRORED_WEIGHT = 0.12, 0.25  # which makes 3 tables in 100
_SAME_CARD = 0.45  # the gap between outlines, in widths
_UNKNOWN = -1
_OTHER = LABELS.index(OTHER)
# In some share of typefaces, what looks like one letter is another, at so many turns. Training
# has too few of them.
_TWINS = (
    ("W", "M", (2,), 0.07),
    ("N", "Z", (1, 3), 0.062),
    ("Z", "N", (1, 3), 0.062),
    ("i", "J", (0,), 0.07),
)
_FOOLED = 0.7  # how often the layout network then goes by its shape, and not by the card's design
_MISREAD = 0.25  # how often a letter is, if it is covered or in an unfamiliar ornate typeface
_SEEMS_ORNATE = (0.35, 1)  # such a typeface, beside a familiar one
# The truth about a row: its card's label, and how much it counts; whether that card is real; and
# its own turn and typeface.
_TRUTH = np.dtype(
    [("label", int), ("weight", np.float32), ("real", bool), ("turn", int), ("ornate", bool)]
)


@dataclass(frozen=True, eq=False)
class Table:
    """What was read from one picture, and the truth about it."""

    rows: Image
    truth: NDArray[np.void]

    @classmethod
    def of(cls, found: Sequence[Candidate], laid: Sequence[Card], weight: float) -> "Table":
        pairs = _paired(found, laid)
        truth = [row for card in found for row in _truth(card, pairs.get(card), weight)]
        return cls(verdicts.network_input(found), np.array(truth, _TRUTH))


def tables(examples: Sequence[Example], search: CardSearch, seed: int) -> Iterator[Table]:
    rng = np.random.default_rng(seed)
    for example in examples:
        mirrored = rng.random() < _MIRRORED
        example = example.mirrored() if mirrored else example
        fanned = any(card.buried > 0.2 and card.corner_indices for card in example.cards)
        if found := search.find(example.pyramid(), fanned):
            yield Table.of(found, example.cards, _MIRRORED_WEIGHT if mirrored else 1)


def _paired(found: Sequence[Candidate], laid: Sequence[Card]) -> dict[Candidate, Card]:
    def misfit(pair: tuple[Candidate, Card]) -> float:
        # In a tight fan the outlines nearly coincide, and the index says which is meant.
        seen, card = pair
        claims = [index.place.chance for index in seen.indices if _text_at(index, card)]
        return quads.gap(seen.layout.corners, card.corners) - 0.5 * max(claims, default=0)

    pairs: dict[Candidate, Card] = {}
    for seen, card in sorted(product(found, laid), key=misfit):
        if seen not in pairs and card not in pairs.values() and misfit((seen, card)) < _SAME_CARD:
            pairs[seen] = card
    return pairs


def _truth(found: Candidate, card: Card | None, weight: float) -> Iterator[tuple[object, ...]]:
    if not found.indices:
        yield _OTHER, weight, bool(card), _UNKNOWN, False
    texts = card.texts if card else ()
    name = next((text.name for text in texts if text.role != "other"), OTHER)
    label = LABELS.index(name if name in LABELS else name.upper())
    for index in found.indices:
        turn, ornate = _UNKNOWN, False
        if card and (text := _text_at(index, card)):
            turn = quarter_turns(quads.flattened(text.corners, found.layout.corners, (100, 100)))
            ornate = text.role == "initial"
        yield label, weight / len(found.indices), bool(card), turn, ornate


def _text_at(index: Index, card: Card) -> Text | None:
    shown = (text for text in card.texts if text.role != "other" and text.showing > 0.5)
    return next((text for text in shown if quads.holds(text.corners, index.place.centre)), None)


def _with_rare_mistakes(table: Table, rng: np.random.Generator) -> Table:
    """The table, with more of the mistakes that are too rare in training to learn from."""
    rows, truth = table.rows.copy(), table.truth.copy()
    glyphs = [row[verdicts.CHANCES].reshape(SHAPE) for row in rows]
    for shape, meant, turns, share in _TWINS:
        label, twin = LABELS.index(shape.upper()), LABELS.index(meant)
        if rng.random() > share or twin in table.truth["label"]:
            continue
        own, turn = np.flatnonzero(table.truth["label"] == label), rng.choice(turns)
        if not any(glyphs[row][NAMES.index(shape)].sum() > 0.5 for row in own):
            continue  # it is in the other letter case
        truth["label"][own], fooled = twin, rng.random() < _FOOLED
        for row in own[truth["turn"][own] != _UNKNOWN]:
            glyphs[row][:] = np.roll(glyphs[row], turn, axis=-1)
            poses = rows[row, verdicts.POSES].reshape(4, -1)
            poses[:, -1] = np.roll(poses[:, -1], turn * fooled)
    labels, ornate = truth["label"], truth["ornate"]
    rows[ornate, verdicts.ORNATE] *= rng.uniform(*_SEEMS_ORNATE)
    risks = _MISREAD * np.maximum(ornate, rows[:, verdicts.COVERED] ** 2) * (labels != _OTHER)
    for row in np.flatnonzero(rng.random(len(rows)) < risks):
        pair = [labels[row], rng.integers(len(ascii_uppercase))]
        glyphs[row][pair] = glyphs[row][pair[::-1]]
    return Table(rows, truth)


def fit(network: VerdictNetwork, examples: Sequence[Table], steps: int, seed: int) -> Progress:
    rng = np.random.default_rng(seed)

    def next_losses() -> dict[str, torch.Tensor]:
        chosen = rng.integers(len(examples), size=_BATCH)
        batch = [_with_rare_mistakes(examples[row], rng) for row in chosen]
        rows = np.concatenate([table.rows for table in batch])
        rows[:, verdicts.TABLE] = np.arange(_BATCH).repeat([len(t.rows) for t in batch])[:, None]
        truth = np.concatenate([table.truth for table in batch])
        labels, weights, real, turns = (
            torch.from_numpy(truth[name].copy()) for name in ("label", "weight", "real", "turn")
        )
        alone, chances, by_turn, seems_real, _ = network.both_readings(torch.from_numpy(rows))

        def surprise(chance: torch.Tensor, counted: torch.Tensor | int) -> torch.Tensor:
            return -((chance + 1e-6).log() * counted * weights).sum() / weights.sum()

        each = torch.arange(len(rows))
        right = chances[each, labels]
        return {
            "label": surprise(right, real),
            "alone": 0.3 * surprise(alone[each, labels], real),
            "turn": 0.1
            * surprise(by_turn[each, turns, labels] / (right + 1e-6), turns != _UNKNOWN),
            "real": surprise(torch.where(real, seems_real, 1 - seems_real), 1),
        }

    hidden = torch.nn.ModuleList(
        layers
        for stage in (network.alone, network.in_company)
        for layers in (stage.alone, stage.together)
    )
    return optimise(network, hidden, next_losses, steps, 0.6)
