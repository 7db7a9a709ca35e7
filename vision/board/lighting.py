"""The light across a board, measured on its bare parts and carried over to the rest."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from vision.board.grid import Array, positions
from vision.board.measures import GREY, CellMeasures, surround

_GRAIN = 0.03  # how much two readings of one bare place differ
_ODD = 3.5  # standard deviations, beyond which something is lying on a place


@dataclass(frozen=True, eq=False)
class Lighting:
    """The estimated light on each cell, and its uncertainty."""

    bare: Array  # the colour that each cell would have with nothing on it
    doubt: Array  # the standard deviation of that
    level: Array  # the brightness of the light on each cell, plus a constant
    covariance: Array  # of the errors in `level`
    probed: Array  # the cells that it was measured on


def covariance_of_light(points: Array) -> Array:
    """Models light as a Gaussian process: a lamp's gentle fall-off, and shadows with edges."""
    apart = np.linalg.norm(points[:, None] - points, axis=2)
    return np.asarray(0.2**2 * np.exp(-((apart / 7) ** 2)) + 0.1**2 * np.exp(-apart / 4))


def measure_light(
    now: CellMeasures, empty: CellMeasures | None, radius: int, unlettered: Array
) -> Lighting:
    """Estimates the light from bare places. Without `empty`, the board is of one colour."""
    count = len(now.face)
    seen = np.concatenate([now.face, now.surround])
    before = np.concatenate([empty.face, empty.surround]) if empty else np.zeros_like(seen)
    change = seen - before
    usable = np.concatenate([unlettered, np.ones(len(now.surround), bool)])
    # A lamp's colour is much the same everywhere, so a place of another colour is not bare.
    tints = change - (change @ GREY)[:, None]
    tint = np.median(tints[usable], axis=0)
    off_colour = np.linalg.norm(tints - tint, axis=1)
    usable &= off_colour <= max(0.06, 2.5 * np.median(off_colour[usable]))
    level = change @ GREY
    mean = np.median(level[usable])
    prior = _prior(radius)
    for _ in range(2):
        probes = np.flatnonzero(usable)
        precision = np.linalg.inv(prior[np.ix_(probes, probes)] + _GRAIN**2 * np.eye(len(probes)))
        surprise = np.abs(precision @ (level[probes] - mean)) / np.sqrt(precision.diagonal())
        odd = surprise > max(_ODD, 0.6 * surprise.max())
        if not odd.any() or odd.all():
            break
        usable[probes[odd]] = False
    towards = prior[:count, probes]
    field = mean + towards @ precision @ (level[probes] - mean)
    covariance = prior[:count, :count] - towards @ precision @ towards.T
    return Lighting(
        bare=before[:count] + field[:, None] + tint,
        doubt=np.sqrt(covariance.diagonal() + _GRAIN**2),
        level=field + (_light_on_empty(empty, radius) if empty else 0),
        covariance=covariance,
        probed=np.isin(np.arange(count), probes),
    )


@cache
def _prior(radius: int) -> Array:
    return covariance_of_light(np.concatenate([positions(radius), surround(radius)]))


@lru_cache(maxsize=1)
def _light_on_empty(empty: CellMeasures, radius: int) -> Array:
    """The empty board's brightness, less any pattern of coloured cells."""
    grey = empty.face @ GREY
    points = positions(radius)
    # The cells of a patterned board repeat their colour two steps away, if not sooner.
    near = np.linalg.norm(points[:, None] - points, axis=2) < 1.8
    tints = empty.face - grey[:, None]
    unlike = np.linalg.norm(tints - np.median(tints, axis=0), axis=1)
    if np.percentile(unlike, 90) < 0.04:
        near = np.linalg.norm(points[:, None] - points, axis=2) < 1.1
        return np.array([np.median(grey[row]) for row in near])
    return np.asarray(near @ grey / near.sum(axis=1))
