"""The verdict network: Bayes' rule over a table's cards, with likelihoods that are learned.

Its layers are told which kind of thing an index seems to be, but never which letter. They learn how
far to believe the index network, and a table of confusions learns which letters that mixes up.
"""

from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.cards import verdicts
from vision.cards.indices import LABELS, NAMES, OTHER
from vision.cards.verdicts import FACTS, POSE, VOTE

_J, _M, _N, _W, _Z = map(LABELS.index, "JMNWZ")
_WIDTH = 48
_LETTERS = 26
# A deck's letters are capitals or small, and its M is plain or splayed like a W upside down.
_TYPES = ((False, False), (True, False), (False, True), (True, True))
# Capitals, the wild, several letters, no letter, and small letters.
_KINDS = functional.one_hot(torch.tensor([0] * _LETTERS + [1, 2, 3] + [4] * _LETTERS)).float()
# For each type, the name under which it prints each label.
_PRINTED = [[NAMES.index(x.lower() if small else x) for x in LABELS] for small, _ in _TYPES]
_PRINTED_KINDS = _KINDS[torch.tensor(_PRINTED).flatten()].T
_FIGURES = torch.tensor([float(name in "IOlo") for name in NAMES])[:, None]
_IS_OTHER = torch.tensor([float(label == OTHER) for label in LABELS])
_MIRROR = torch.tensor([[1.0] * POSE, [-1] + [1] * (POSE - 1)])[:, None]  # what it does to a pose
_SEEN = FACTS + POSE + 2 * _KINDS.shape[1] + 4
# A vote has the log likelihood of each mirroring and type, and then what is summed to describe
# the deck: where its indices are printed, how ornate they are, and how unclear.
_CASES = 2 * len(_TYPES)
_SPOTS = VOTE - _CASES - 2
_OVERRULED = 1e-4  # the least likelihood that one card can give anything
_HASTE = 4  # logs that have far to go are stored smaller, to learn sooner


def _first_confusion() -> Tensor:
    """By turns between them, name seen, type and label: the log chance that one is the other."""
    chances = torch.full((4, len(NAMES), len(_TYPES), len(LABELS)), 3e-5)
    for kind, (_, splayed) in enumerate(_TYPES):
        for label, name in enumerate(_PRINTED[kind]):
            chances[0, [label, _PRINTED[1][label]], kind, label] = 0.02
            chances[0, name, kind, label] = 1
        chances[1::2, _N, kind, _Z] = chances[1::2, _Z, kind, _N] = 0.05 * chances[0, _N, kind, _N]
        chances[0, NAMES.index("i"), kind, _J] = 0.05 * chances[0, NAMES.index("j"), kind, _J]
        if splayed:
            chances[2, _W, kind, _M] = chances[0, _M, kind, _M]
            chances[0, _M, kind, _M] *= 0.05
    return chances.log()


def _layers(*widths: int) -> nn.Sequential:
    pairs = pairwise(widths)
    return nn.Sequential(*(part for pair in pairs for part in (nn.Linear(*pair), nn.ReLU())))


class _Likelihoods(nn.Module):
    """How well each index fits each label, and how well it fits being a value or a picture."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.alone = _layers(features, _WIDTH, _WIDTH)
        self.together = _layers(2 * _WIDTH, _WIDTH)
        self.by_pose, self.by_index = nn.Linear(_WIDTH, 10), nn.Linear(_WIDTH, 3)
        for head in (self.by_pose, self.by_index):
            nn.init.zeros_(head.weight)
        self.by_pose.bias.data = torch.tensor([0.0] * 5 + [-6, -6, -4, -1, -6])

    def forward(
        self, features: Tensor, glyphs: Tensor, kinds: Tensor, on_card: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The card's log likelihoods, this index's share at each turn, and a spare output.

        The axes are index, mirroring, turn, type and label.
        """
        mass = kinds.sum(3, keepdim=True)
        hidden = self.alone(features)
        card = on_card @ (hidden * mass).sum((1, 2)) / 2
        hidden = self.together(torch.cat([hidden, card[:, None, None].expand_as(hidden)], 3))
        weights, strays = self.by_pose(hidden).clamp(max=12).exp().split(5, 3)
        power, blank, spare = self.by_index((hidden * mass).sum((1, 2))).unbind(1)
        fits = (glyphs * (weights @ _PRINTED_KINDS)).reshape(-1, 2, 4, len(_TYPES), len(LABELS))
        total = fits.sum(2) + (strays * kinds).sum((2, 3))[..., None, None] + 1e-9
        own = (2 * power.sigmoid())[:, None, None, None] * total.log()
        own = own + 3 * blank[:, None, None, None] * _IS_OTHER
        return (on_card @ own.flatten(1)).view_as(own), fits / total[:, :, None], spare


class VerdictNetwork(nn.Module):
    """Reads each card alone for its vote, and then again with the votes of the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.alone, self.in_company = _Likelihoods(_SEEN), _Likelihoods(_SEEN + _SPOTS + 5)
        self.spots = nn.Sequential(_layers(5, _WIDTH), nn.Linear(_WIDTH, _SPOTS))
        priors = torch.tensor([0, -3.0])[:, None] + torch.tensor([0, -2, -2.5, -4.5])
        self.prior = nn.Parameter(priors.flatten())
        self.confusion = nn.Parameter(_first_confusion() / _HASTE)

    def forward(self, rows: Tensor) -> tuple[Tensor, ...]:
        """For each index: its card's chances, its own by turn and label, the chance that its card
        is real, and its card's vote.
        """
        return self.both_readings(rows)[1:]

    def both_readings(self, rows: Tensor) -> tuple[Tensor, ...]:
        """As `forward`, after the chances of each card read alone."""
        table, card, facts = (rows[:, c] for c in (verdicts.TABLE, verdicts.CARD, verdicts.KNOWN))
        on_table = (table == table.T).float()
        on_card = on_table * (card == card.T).float()
        mean, others = on_card / on_card.sum(0), (on_table - on_card) / on_card.sum(0)
        glyphs = rows[:, verdicts.CHANCES].reshape(-1, len(NAMES), 2, 4).permute(0, 2, 3, 1)
        kinds = glyphs @ _KINDS
        poses = rows[:, verdicts.POSES].reshape(-1, 1, 4, POSE) * _MIRROR
        names = glyphs.sum((1, 2))
        known = torch.cat([facts, names @ _FIGURES, names.amax(1, keepdim=True)], 1)
        lie = _MIRROR[..., :1].expand_as(poses[..., :1]), poses[..., :1].abs()
        known = known[:, None, None].expand(-1, 2, 4, -1)
        features = torch.cat([poses, known, *lie, kinds, (kinds + 1e-4).log() / 4], 3)
        glyphs = (glyphs.flatten(2) @ self._confused()).reshape(-1, 2, 4, _PRINTED_KINDS.shape[1])

        scores, shares, say = self.alone(features, glyphs, kinds, on_card)
        first = self._posterior(scores, self.prior)
        fits = scores.logsumexp(3).flatten(1)
        cases = ((fits - fits.amax(1, keepdim=True)).exp() + _OVERRULED).log()
        cases = 2 * (mean @ say).sigmoid()[:, None] * cases
        lying = (shares * first[:, :, None]).sum((3, 4))[..., None]
        size, ornate = (
            rows[:, column, None, None, None].expand_as(lying)
            for column in (verdicts.SIZE, verdicts.ORNATE)
        )
        shape = torch.cat([3 * poses[..., :3], poses[..., 3:4], size], 3)
        spots = self.spots(shape).softmax(3)
        style = torch.cat([spots, ornate, 1 - known[..., -1:]], 3)
        votes = torch.cat([cases, on_card @ (lying * style).sum((1, 2))], 1)

        cases, deck = (others @ votes + rows[:, verdicts.EARLIER]).split([_CASES, VOTE - _CASES], 1)
        count = deck[:, :_SPOTS].sum(1, keepdim=True)
        deck = torch.cat([deck, count], 1) / (count + 0.7)
        deck = deck[:, None, None].expand(-1, 2, 4, -1)
        match = (spots * deck[..., :_SPOTS]).sum(3, keepdim=True)
        features = torch.cat([features, deck, 3 * match, (match + 0.01).log() / 2], 3)
        scores, shares, real = self.in_company(features, glyphs, kinds, on_card)
        last = self._posterior(scores, self.prior + cases)
        turns, real = (shares * last[:, :, None]).sum((1, 3)), (3 * mean @ real).sigmoid()
        return first.sum((1, 2)), last.sum((1, 2)), turns, real, votes

    def _confused(self) -> Tensor:
        """From the turn and name seen, to the true turn, type and label."""
        steps = (torch.arange(4)[:, None] - torch.arange(4)) % 4
        return (_HASTE * self.confusion).exp()[steps].transpose(1, 2).reshape(4 * len(NAMES), -1)

    @staticmethod
    def _posterior(scores: Tensor, prior: Tensor) -> Tensor:
        return (scores + prior.reshape(-1, 2, len(_TYPES), 1)).flatten(1).softmax(1).view_as(scores)


def export(network: VerdictNetwork, path: Path) -> None:
    torch.onnx.export(
        network.eval(),
        (torch.zeros(3, verdicts.EARLIER.stop),),
        str(path),
        input_names=["rows"],
        dynamic_axes={"rows": {0: "indices"}},
        opset_version=13,
        dynamo=False,
    )
