"""The training loop."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from vision.letter_net import (
    ANGLE_STEP,
    ANGLES,
    CLASSES,
    LETTERS,
    SIDE,
    USUAL_HEIGHT,
    network_input,
)

# `letter` indexes LETTERS, and is one past its end for "none".
EXAMPLE = np.dtype(
    [
        ("picture", np.uint8, (SIDE, SIDE, 3)),
        ("letter", np.int16),
        ("angle", np.float32),
        ("hidden", np.float32),
        ("centre", np.float32, 2),
        ("height", np.float32),
    ]
)
BATCH = 256

_PEAK_RATE = 3e-3
_MUON_RATE = 0.01
_COVERED_FROM = 0.04  # of the letter's ink
_REPORT_EVERY = 200


def _varied(batch: NDArray[np.void], rng: np.random.Generator) -> torch.Tensor:
    """The network's input for the batch after a random quarter-turn, which updates its labels."""
    planes = network_input(batch["picture"])
    turns = int(rng.integers(4))
    batch["angle"] += 90 * turns
    for _ in range(turns):
        batch["centre"] = batch["centre"][:, ::-1] * (-1, 1)
    turned = torch.rot90(torch.from_numpy(planes).bfloat16(), -turns, (2, 3))
    return turned.contiguous(memory_format=torch.channels_last)


def _class_targets(batch: NDArray[np.void]) -> torch.Tensor:
    """An angle within three degrees of the next class is shared with it."""
    position = batch["angle"] / ANGLE_STEP
    lower = np.floor(position).astype(int)
    upper_share = ((position - lower - 0.5) * ANGLE_STEP / 6 + 0.5).clip(0, 1)
    targets = np.zeros((len(batch), CLASSES), np.float32)
    for angle, share in ((lower, 1 - upper_share), (lower + 1, upper_share)):
        column = np.minimum(batch["letter"] * ANGLES + angle % ANGLES, CLASSES - 1)
        targets[np.arange(len(batch)), column] += share
    return torch.from_numpy(targets)


def _loss(outputs: torch.Tensor, batch: NDArray[np.void]) -> torch.Tensor:
    lettered = torch.from_numpy(batch["letter"] < len(LETTERS))
    covered = torch.from_numpy((batch["hidden"] / _COVERED_FROM / 2).clip(0, 1))
    place = np.column_stack([batch["centre"] * 4, np.log(batch["height"] / USUAL_HEIGHT)])
    misplaced = functional.smooth_l1_loss(
        outputs[:, CLASSES + 1 :], torch.from_numpy(place), reduction="none", beta=0.1
    )
    return (
        functional.cross_entropy(outputs[:, :CLASSES], _class_targets(batch))
        + 0.5 * functional.binary_cross_entropy_with_logits(outputs[:, CLASSES], covered)
        + 0.5 * (misplaced.sum(1) * lettered).mean()
    )


def _orthogonalised(update: torch.Tensor) -> torch.Tensor:
    """Evens out a wide matrix's singular values by Newton-Schulz steps, as Muon does."""
    matrix = update.bfloat16()
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


def fit(
    network: nn.Sequential, examples: NDArray[np.void], steps: int, seed: int, rate: float = 1
) -> Iterator[tuple[int, float]]:
    """Trains in place, yielding the step and the recent mean loss now and then.

    `rate` scales the learning rates. Hidden layers use Muon, which needs far fewer steps than
    Adam. PyTorch's own takes no convolutions.
    """
    rng = np.random.default_rng(seed)
    network.to(memory_format=torch.channels_last).train()
    hidden = [weight for weight in network[:-1].parameters() if weight.ndim > 1]
    momenta = [torch.zeros_like(weight) for weight in hidden]
    rest = [weight for weight in network.parameters() if all(weight is not w for w in hidden)]
    adam = torch.optim.AdamW(rest, _PEAK_RATE, weight_decay=0.01, fused=True)
    recent = 0.0
    for step in range(1, steps + 1):
        pace = rate * min(step / 50, 1, (1 - step / steps) / 0.7 + 0.005)
        adam.param_groups[0]["lr"] = _PEAK_RATE * pace
        batch = examples[rng.integers(len(examples), size=BATCH)]
        with torch.autocast("cpu", torch.bfloat16):
            outputs = network(_varied(batch, rng))
        loss = _loss(outputs.float(), batch)
        network.zero_grad()
        loss.backward()
        adam.step()
        with torch.no_grad():
            for weight, momentum in zip(hidden, momenta, strict=True):
                momentum.lerp_(weight.grad, 0.1)
                update = _orthogonalised(weight.grad.lerp(momentum, 0.9).flatten(1))
                weight.mul_(1 - _MUON_RATE * pace * 0.02)
                weight.sub_(update.view(weight.shape), alpha=_MUON_RATE * pace)
        recent += loss.item() / _REPORT_EVERY
        if step % _REPORT_EVERY == 0:
            yield step, recent
            recent = 0.0
