"""Says which tiles are light and which are dark."""

from dataclasses import dataclass

import numpy as np

from vision.board.colours import sort_tiles
from vision.board.grid import Array, positions
from vision.board.lighting import Lighting
from vision.board.survey import GREY
from vision.board.view import BoardView

_RINGED, _UNRINGED = 0.2, 0.08


@dataclass(frozen=True, eq=False)
class Sets:
    dark: Array
    odds: Array  # the log odds that each is right
    guessed: bool  # every tile looks alike, and nothing shows which set that is


def name_sets(view: BoardView, light: Lighting, indices: Array, known: Array) -> Sets:
    """`known` is 0 for a tile that is settled as light, 1 for dark, and -1 for the others."""
    face, ink = view.survey.face[indices], view.survey.ink[indices]
    grey = face @ GREY
    rings = view.rings(indices) if view.empty is None else np.zeros(len(indices))
    points = positions(view.grid.radius)[indices]
    smooth = np.exp(-np.square(points[:, None] - points).sum(axis=2) / 3**2)
    own = np.eye(len(indices))
    # Noise and compression weigh more in a dim picture.
    murk = own * np.square(1.5 / np.exp(grey))
    shade = light.covariance[np.ix_(indices, indices)] + 0.06**2 * smooth + 0.05**2 * own
    tint = 0.025**2 * smooth + 0.02**2 * own + murk
    features, covariances = zip(
        (grey - light.level[indices], shade + murk),
        (face[:, 2] - face[:, 1], tint),
        (face[:, 0] - face[:, 1], tint),
        (np.tanh(ink / 0.5), 0.17**2 * own),
        (np.minimum(rings, 2 * _RINGED), 0.05**2 * own),
        strict=True,
    )
    sorting = sort_tiles(np.array(features), np.array(covariances), known)
    if (known >= 0).any():
        return Sets(sorting.second, sorting.odds, False)
    if sorting.step is not None:
        # The ring names the dark set when both were cut from one sheet.
        darkness = -sorting.step[0] + 0.5 * sorting.step[4]
        return Sets(sorting.second == (darkness > 0), sorting.odds, False)
    dark, certain = _name_one_set(view, *(float(np.median(v)) for v in (grey, ink, rings)))
    return Sets(np.full(len(indices), dark), sorting.odds, not certain)


def _name_one_set(view: BoardView, grey: float, ink: float, ring: float) -> tuple[bool, bool]:
    """Whether the only set in view is the dark one, and whether that is certain."""
    white = max(float(np.percentile(view.image[::16, ::16].max(axis=2), 98)), 150)
    shade = (np.exp(grey) - 8) / white
    if ring > _RINGED or shade < 0.2 or (ink > 0 and shade < 0.45):
        return True, True
    if ink < 0 and shade > (0.5 if view.empty is None and ring < _UNRINGED else 0.8):
        return False, True
    return bool(ink > 0 or shade < 0.5), False
