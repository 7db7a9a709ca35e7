"""The layout network's batches and losses."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from vision.cards import layout, quads
from vision.cards.finder import SPOTTING_WIDTH, CardFinder, Proposal
from vision.cards.layout import SIZE, STRIDE
from vision.cards.quads import Pyramid
from vision.settle import Image
from vision.training.card_networks import LayoutNetwork
from vision.training.examples import Card, Example, depths, quarter_turns, recoloured
from vision.training.optimiser import Progress, optimise
from vision.training.restore import restore

Sample = tuple[Image, Image, Image, Image]  # the view, its seed, and the two outputs' targets

_BATCH = 32
_SHUFFLED = 2000
_CELLS = np.indices((SIZE[1] // STRIDE, SIZE[0] // STRIDE), np.float32)[::-1] + 0.5
_WRONG_SIZE = 1.55
_WRONG_SCALES = (0.25, 0.25, 0.75, 0.75, 1)
_DECOYS, _MOST_DECOYS = 2, 12  # from each scene


def _shaken(card: Card, seed: Image, rng: np.random.Generator) -> Proposal:
    """About what the finder would propose, or the network itself before a second look."""
    corners = quads.portrait(card.corners)
    (width, height), doubt = quads.sides(corners), rng.uniform(0.2, 1) * (2 - card.showing)
    x, y = np.array(quads.centre(corners)) + rng.normal(0, 0.06 * doubt * width, 2)
    zoom = np.exp(rng.normal(0, 0.09 * doubt))
    angle = quads.angle(corners) + rng.normal(0, 0.1 * doubt)
    angle += np.pi / 2 * (rng.random() < (0.4 if height < 1.15 * width else 0.01))
    return Proposal(quads.rectangle((x, y), (width * zoom, height * zoom), angle), seed)


def _proposals(example: Example, owners: Image, rng: np.random.Generator) -> Iterator[Proposal]:
    depth = depths(owners)
    for owner, card in enumerate(example.cards, 1):
        own = depth * (owners == owner)
        if own.max() > 1.5 and rng.random() < (0.55 if card.matters else 0.1):
            deep = np.argwhere(own > 0.55 * own.max())
            yield _shaken(card, deep[rng.integers(len(deep))][::-1] * 2.0, rng)
    for thing in example.things:
        if rng.random() < 0.2:
            seed = thing.mean(axis=0) + rng.normal(0, 4, 2)
            yield _shaken(Card(False, thing, 1, 0, ()), seed, rng)


def _sample(
    example: Example, pyramid: Pyramid, owners: Image, proposal: Proposal, rng: np.random.Generator
) -> Sample:
    view = quads.turned(layout.view_of(proposal.corners), 2 * int(rng.integers(2)))
    view = view[[1, 0, 3, 2]] if rng.random() < 0.3 else view
    picture = recoloured(pyramid.cut(view, SIZE, plain_beyond=True), rng)
    seed = quads.flattened(proposal.seed, view, SIZE)[0]
    # After the outputs come each cell's weights: for whether an index is there, and for the rest.
    cells = np.zeros((7, *_CELLS.shape[1:]), np.float32)
    whole = np.zeros(11, np.float32)
    x, y = np.clip(proposal.seed / 2, 0, np.array(owners.shape[::-1]) - 1).astype(int)
    card = example.cards[owners[y, x] - 1] if owners[y, x] else None
    if card is None:
        return picture, seed, cells, whole
    ratio = np.sqrt(np.prod(quads.sides(card.corners)) / np.prod(quads.sides(proposal.corners)))
    if not 1 / _WRONG_SIZE < ratio < _WRONG_SIZE:
        return picture, seed, cells, whole
    corners = quads.portrait(quads.flattened(card.corners, view, SIZE))
    corners = quads.aligned(corners, quads.box_corners(16, 19, 80, 109))
    kind = layout.FACE if card.face_up else layout.BACK
    whole[:] = kind, card.showing, card.buried, *corners.ravel()
    cells[5] = 1
    for text in card.texts:
        if text.role == "other" or text.showing < 0.3:
            continue
        ink = quads.flattened(text.corners, view, SIZE)
        size = text.size * SIZE[0] / quads.sides(view)[0]
        offsets = (ink.mean(axis=0)[:, None, None] + 0.5) / STRIDE - _CELLS
        distances = (offsets**2).sum(axis=0)
        nearness = np.exp((distances.min() - distances) / (2 * (0.5 + size / 45) ** 2))
        # A decorated letter is worth reading only where the card has no plain one.
        lone_initial = text.role == "initial" and all(t.role != "index" for t in card.texts)
        if distances.min() > 1 or not (text.is_place or (lone_initial and text.showing > 0.6)):
            cells[5] *= 1 - nearness * (text.role == "index")
            continue
        near = nearness > np.maximum(cells[0], 0.02)
        cells[0, near], cells[6, near] = nearness[near], nearness[near] ** 2 / (nearness**2).sum()
        cells[1:3, near], cells[3, near] = offsets[:, near], np.log(size / layout.USUAL_INDEX)
        cells[4, near] = quarter_turns(ink)
    return picture, seed, cells, whole


def _decoys(example: Example, pyramid: Pyramid, finder: CardFinder, scale: float) -> list[Proposal]:
    """What the finder sees at the wrong scale: parts of cards, groups of them, and the table."""
    return [p for p in finder.propose(pyramid, scale) if _miss(example, p) > 0.45]


def _spotted(example: Example, pyramid: Pyramid, finder: CardFinder) -> list[Proposal]:
    """What the finder makes of the corner indices, where cards overlap."""
    if not any(card.buried > 0.2 and card.corner_indices for card in example.cards):
        return []
    scale = min(1.25, SPOTTING_WIDTH / example.cards[0].width)
    return finder.spot(pyramid, quads.box_corners(0, 0, *pyramid.size), scale)


def _miss(example: Example, proposal: Proposal) -> float:
    return min((quads.gap(proposal.corners, card.corners) for card in example.cards), default=1)


def _samples(
    examples: Sequence[Example], finder: CardFinder, rng: np.random.Generator
) -> Iterator[Sample]:
    @cache
    def offered(row: int) -> list[tuple[Proposal, float]]:
        """The finder's proposals, each with the chance of using it. Its mistakes teach most."""
        example = examples[row]
        pyramid = example.pyramid()
        found, spotted = finder.propose(pyramid, 0.5), _spotted(example, pyramid, finder)
        decoys = _decoys(example, pyramid, finder, rng.choice(_WRONG_SCALES))[:_MOST_DECOYS]
        total = max(1, sum(decoy.score for decoy in decoys) / _DECOYS)
        return [
            *((p, (0.25, 0.5)[_miss(example, p) > 0.2]) for p in found),
            *((p, (0.3, 0.6)[_miss(example, p) > 0.15]) for p in spotted),
            *((p, 0.6 * p.score / total) for p in decoys),
        ]

    while True:
        example = examples[row := int(rng.integers(len(examples)))]
        pyramid, owners = example.pyramid(), example.owners()
        proposals = list(_proposals(example, owners, rng))
        proposals += [proposal for proposal, chance in offered(row) if rng.random() < chance]
        for proposal in proposals:
            sample = _sample(example, pyramid, owners, proposal, rng)
            kind, showing, _ = sample[3][:3]
            if kind == layout.NOTHING or rng.random() < _worth(showing, sample[2][0].max() > 0.9):
                yield sample


def _worth(showing: float, lettered: bool) -> float:
    """The overlapped cards of a fan matter most, and scraps of cards with no letter least."""
    if showing > 0.8:
        return 0.85
    return 1 if lettered else 0.25


def _losses(
    maps: torch.Tensor, wholes: torch.Tensor, cells: torch.Tensor, whole: torch.Tensor
) -> dict[str, torch.Tensor]:
    is_card, weights = (whole[:, 0] != layout.NOTHING).float(), cells[:, 6]
    cards, places = is_card.sum().clamp(1), weights.sum().clamp(1)
    found = functional.binary_cross_entropy_with_logits(maps[:, 0], cells[:, 0], reduction="none")
    found = found * cells[:, 5] * ((maps[:, 0].sigmoid() - cells[:, 0]).abs() + 0.02)
    errors = (maps[:, 1:4] - cells[:, 1:4]).abs() * torch.tensor([0.5, 0.5, 2])[:, None, None]
    turns = functional.cross_entropy(maps[:, 4:], cells[:, 4].long(), reduction="none")
    shares = functional.binary_cross_entropy_with_logits(
        wholes[:, 3:5], whole[:, 1:3], reduction="none"
    )
    corners = ((wholes[:, 5:] - whole[:, 3:]).abs() / 2).log1p().mean(1)
    return {
        "kind": 2 * functional.cross_entropy(wholes[:, :3], whole[:, 0].long()),
        "shares": (shares.sum(1) * is_card).sum() / cards,
        "corners": 3 * (corners * is_card).sum() / cards,
        "found": 0.7 * found.sum() / cards,
        "placed": (errors.sum(1) * weights).sum() / places,
        "turn": 1.2 * (turns * weights).sum() / places,
    }


def fit(
    network: LayoutNetwork,
    examples: Sequence[Example],
    finder: CardFinder,
    steps: int,
    seed: int,
    start: Path | None,
) -> Progress:
    rng = np.random.default_rng(seed)
    stream = _samples(examples, finder, rng)
    pool = [next(stream) for _ in range(min(_SHUFFLED, _BATCH * steps))]
    if start:
        pictures, seeds, _, _ = (np.stack(part) for part in zip(*pool[::4], strict=True))
        restore(network, start, torch.from_numpy(layout.network_input(pictures, seeds)))

    def next_losses() -> dict[str, torch.Tensor]:
        batch = []
        for row in rng.integers(len(pool), size=_BATCH):
            batch.append(pool[row])
            pool[row] = next(stream)
        pictures, seeds, cells, whole = (np.stack(part) for part in zip(*batch, strict=True))
        planes = torch.from_numpy(layout.network_input(pictures, seeds))
        maps, wholes = network(planes.contiguous(memory_format=torch.channels_last))
        return _losses(maps, wholes, torch.from_numpy(cells), torch.from_numpy(whole))

    return optimise(network, network.hidden, next_losses, steps, 0.6 if start else 1)
