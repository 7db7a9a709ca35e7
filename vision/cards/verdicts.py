"""Weighs all of a card's indices together, in the light of what the deck's other cards show.

A glyph alone can be ambiguous: a mirrored P is a q, an l is an I, and an N on its side is a Z. But
the cards on one table share a camera, a letter case and a design. So each card's indices are scored
under every combination of those, and all the cards vote on which one holds.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.core.readings import WILD
from vision.cards import quads
from vision.cards.faces import Face
from vision.cards.indices import LABELS, OTHER, SEVERAL, Index
from vision.settle import Image

_LETTERS = 26
_OTHER, _SEVERAL, _M, _N, _W, _Z = map(LABELS.index, (OTHER, SEVERAL, *"MNWZ"))
_SURE, _SURE_OF_TURN = 0.96, 0.998
# The network's chances are divided by how often each kind came up in training.
_MIRRORED_IN_TRAINING, _LOWER_IN_TRAINING = 0.3, 0.3
_MIRRORED, _LOWER_CASE = 0.03, 0.1
_OTHER_CASE = 0.01  # on a card of a deck that is mostly in one case
_MISREAD = 5e-5  # the least chance of any label, however clear an index seems
# The chance that a place holds no index: at the least, and in a corner where values usually go.
_STRAY, _ODD_CORNER = 0.02, 0.5
# How readily such a mark is read as a letter: as any, and as one that looks like a figure.
_MISPLACED, _FIGURE = 0.015, 0.5
_FIGURES = [LABELS.index(letter) for letter in "IO"]
_SPLAYED = 0.06  # that an M looks just like a W upside down
_TWIN = 0.03  # that a sideways N looks just like a Z
_TURN_DOUBT = 0.01
_CENTRAL = 0.2  # in widths from the card's middle
_ALIKE = 0.25  # 0 if a card's indices are misread independently, and 1 if always together
# In a design, letters lie along the cards, across them, or anyhow. These are the turns' shares.
# A lone letter is at the card's head, or at its foot.
_LIES = np.array([(0.99, 0.01) * 2, (0.01, 0.99) * 2, (0.5, 0.5) * 2]).repeat(2, axis=0)
_AT_FOOT = np.array([False, True] * 3)
_FOOT, _OTHER_END = 0.15, 0.01  # the share of decks, and of a deck's cards
_PAIR_AT_FOOT = 0.15  # how seldom one of several indices stands upright at the foot
_OFF_CENTRE = 0.12  # as a share of the card's side
_WRONG_CORNER = 0.15  # how seldom an index is at the top right and not the left


@dataclass(frozen=True, eq=False)
class Verdict:
    """What one card says."""

    chances: Image  # of each of the LABELS
    index: Index | None  # the one that shows the label best
    turn: int  # of that index, in clockwise quarters
    one_way_up: bool  # whether the card would look different upside down
    strangeness: float  # how ornate and unclear its letter is: near 0 in a plain typeface
    vote: Image  # the log likelihood of each combination: mirrored, lower case, and design

    @property
    def label(self) -> str:
        return LABELS[int(self.chances.argmax())]

    def chance_of(self, label: str) -> float:
        return float(self.chances[LABELS.index(label)])

    @property
    def is_letter(self) -> bool:
        """Whether one letter or a wild is likelier than any other label."""
        return self.label not in (SEVERAL, OTHER)

    @property
    def sure(self) -> bool:
        return self.is_letter and bool(self.chances.max() > _SURE)

    @property
    def guesses(self) -> tuple[str, ...]:
        """The best three. A symbol that is no letter is likeliest to be meant as a wild."""
        chances = self.chances[: _LETTERS + 1].copy()
        chances[LABELS.index(WILD)] += self.chances[_OTHER]
        return tuple(LABELS[label] for label in np.argsort(-chances, kind="stable")[:3])


def judge(cards: Sequence[tuple[Face, Sequence[Index]]], earlier: Sequence[Image]) -> list[Verdict]:
    """A verdict for each card. `earlier` has the votes of this deck's cards read before."""
    if not cards:
        return []
    tables = [_table(face, indices) for face, indices in cards]
    scores = [_pooled(face, table, own) for table, (face, own) in zip(tables, cards, strict=True)]
    # No one card can overrule all the rest.
    votes = [np.log(s.sum(-1) / s.sum(-1).max() + _MISREAD) for s in scores]
    deck = np.log(_prior([face for face, _ in cards])) + sum(votes) + sum(earlier)
    verdicts = []
    for (face, indices), table, score, vote in zip(cards, tables, scores, votes, strict=True):
        rest = np.exp(deck - vote - (deck - vote).max())
        chances = np.einsum("mcl,mclx->x", rest, score)
        label = int(chances.argmax())
        turns = np.einsum("mcl,imclt->it", rest, table[..., label, :])
        strange = _strangeness(face, [i for i in indices if (i.name == OTHER) == (label == _OTHER)])
        verdicts.append(Verdict(chances / chances.sum(), *_clearest(indices, turns), strange, vote))
    return verdicts


def _strangeness(face: Face, indices: Sequence[Index]) -> float:
    """Plain corners make a card plain, however ornate its middle."""
    if not indices:
        return 1
    corners = [index for index in indices if index.is_plain and not _is_central(face, index)]
    weighed = corners or indices
    ornate = np.average([i.ornate for i in weighed], weights=[i.place.chance**2 for i in weighed])
    return float(ornate + 1 - max(index.clarity for index in indices))


_NOTHING = np.zeros((2, 2, len(_LIES), len(LABELS), 4))
_NOTHING[..., _OTHER, :] = 0.25


def _table(face: Face, indices: Sequence[Index]) -> Image:
    lone = sum(index.is_plain and index.name != OTHER for index in indices) < 2
    return np.stack([_evidence(face, index, lone) for index in indices] or [_NOTHING])


def _evidence(face: Face, index: Index, lone: bool) -> Image:
    """By mirroring, letter case, design, label and turn: how well the index fits."""
    fits = index.chances.transpose(1, 0, 2) / np.array(
        [1 - _MIRRORED_IN_TRAINING, _MIRRORED_IN_TRAINING]
    ).reshape(2, 1, 1)
    upper, lower = fits[:, : len(LABELS)].copy(), fits[:, : len(LABELS)].copy()
    lower[:, :_LETTERS] = fits[:, len(LABELS) :] / _LOWER_IN_TRAINING
    fits = np.stack([upper + _OTHER_CASE * lower, lower + _OTHER_CASE * upper], axis=1)
    fits[:, :, _M] += _SPLAYED * np.roll(fits[:, :, _W], 2, axis=-1)
    # Where an index sits, and what is printed round it, say which way up it is.
    turns = index.place.turns + _TURN_DOUBT
    if _is_central(face, index):
        turns = turns / (turns + np.roll(turns, 2))
        fits[:, :, [_N, _Z]] += _TWIN * np.roll(fits[:, :, [_Z, _N]], 1, axis=-1)
    fits += _MISREAD / 4 * fits.sum(axis=(2, 3)).max()
    across, down = _offsets(face, index)
    designs = _LIES * turns
    if lone:  # `turns` already allows for how seldom a letter is at the foot
        at_foot = down > 0
        ends = np.where(_AT_FOOT[:, None] == at_foot, 1, _OTHER_END)
        designs *= np.where(abs(down) > _OFF_CENTRE, ends / np.where(at_foot, _FOOT, 1 - _FOOT), 1)
    else:
        designs *= np.where(down > _OFF_CENTRE, _PAIR_AT_FOOT, 1)
    wrong_corner = (np.array([across, -across]) > 2 * _OFF_CENTRE) & (down < -_OFF_CENTRE)
    fits *= np.where(wrong_corner, _WRONG_CORNER, 1)[:, None, None]
    return np.asarray(fits[:, :, None] * designs[:, None])


def _offsets(face: Face, index: Index) -> Image:
    """How far across and down from the card's middle it is, if it is at each quarter turn."""
    x, y = (quads.flattened(index.place.centre, face.corners, (100, 100))[0] - 49.5) / 100
    return np.array([(x, y, -x, -y), (y, -x, -y, x)])


def _is_central(face: Face, index: Index) -> bool:
    return bool(np.linalg.norm(index.place.centre - face.centre) < _CENTRAL * face.width)


def _pooled(face: Face, table: Image, indices: Sequence[Index]) -> Image:
    """By mirroring, letter case, design and label: how well all of a card's indices fit."""
    fits = table.sum(-1)
    fits /= fits.sum(-1).max(axis=(1, 2, 3), keepdims=True)[..., None]
    if not indices:
        return np.asarray(fits[0] + _MISREAD)
    # What is left of a covered E may be a perfect F.
    weights = np.array(
        [(1 - 0.7 * index.covered**1.5) * (1 - 0.2 * index.ornate) for index in indices]
    )
    fits = fits ** weights.reshape(-1, 1, 1, 1, 1)
    strays = np.array([_stray(face, index) for index in indices]).reshape(-1, 2, 1, 1, 1)
    # Any of them may be stray, but not all.
    together = (fits + strays).prod(axis=0) - strays.prod(axis=0)
    count = sum(index.clearness * min(1, 2 * index.place.chance) for index in indices)
    return np.asarray(together ** (1 / max(1, count) ** _ALIKE))


def _stray(face: Face, index: Index) -> Image:
    """Unmirrored and mirrored: how well it fits being a value or a picture, and not the letter."""
    turn = int((index.chances.sum(axis=(0, 1)) * (index.place.turns + _TURN_DOUBT)).argmax())
    across, down = _offsets(face, index)[:, turn]
    odd_corner = ((np.array([across, -across]) > 0) | (down > 0.15)) & (abs(across) > 0.15)
    doubt = np.maximum(_STRAY + (1 - index.place.chance) ** 2, _ODD_CORNER * odd_corner)
    figure = index.labels[_FIGURES].sum()
    caption = index.labels[_SEVERAL] * (1 - index.place.chance) ** 4
    return np.asarray(doubt * (index.labels[_OTHER] + _FIGURE * figure + _MISPLACED) + caption)


def _prior(faces: Sequence[Face]) -> Image:
    if np.median([face.aspect for face in faces]) < quads.SQUARE:
        lies = (0.35, 0.15, 0.5)
    else:  # cards that lie lengthwise in the picture may be meant to
        across = 0.01 + 0.09 * np.mean([quads.lies_sideways(face.corners) for face in faces])
        lies = (1 - across, float(across), 0.002)
    designs = np.outer(lies, (1 - _FOOT, _FOOT)).ravel()
    mirrored, lower = (1 - _MIRRORED, _MIRRORED), (1 - _LOWER_CASE, _LOWER_CASE)
    return np.asarray(np.einsum("m,c,l->mcl", mirrored, lower, designs))


def _clearest(indices: Sequence[Index], turns: Image) -> tuple[Index | None, int, bool]:
    """The largest index that shows the label, its turn, and whether that turn is the card's."""
    if not indices:
        return None, 0, False
    fits = turns.sum(axis=1) + 1e-12
    merits = (fits / fits.max()) ** 0.3 * [i.place.size * (1.1 - i.covered) for i in indices]
    best = int(merits.argmax())
    turn = int(turns[best].argmax())
    alone = np.count_nonzero(merits > 0.6 * merits[best]) == 1
    return indices[best], turn, bool(alone and turns[best, turn] > _SURE_OF_TURN * fits[best])
