"""One picture of a board, flattened and measured."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion import hexgrid
from vision.board.grid import PITCH, Array, Grid, positions, project, view_points
from vision.board.survey import GREY, Survey

_CROP_REACH = round(0.42 * PITCH)
_RING_RADII = np.linspace(0.33, 0.49, 17)  # our dark tiles' ring is at 0.41 pitches


@dataclass(frozen=True, eq=False)
class BoardView:
    image: Array
    grid: Grid
    empty: Survey | None  # of the calibration picture; None for our own board

    @cached_property
    def flat(self) -> Array:
        return self.grid.flatten(self.image)

    @cached_property
    def survey(self) -> Survey:
        return Survey.of(self.flat, self.grid.radius)

    @property
    def cells(self) -> tuple[hexgrid.Cell, ...]:
        return hexgrid.cells(self.grid.radius)

    def crop(self, index: int, reach: int = _CROP_REACH) -> Array:
        x, y = view_points(positions(self.grid.radius)[index], len(self.flat))
        return self.flat[y - reach : y + reach + 1, x - reach : x + reach + 1]

    def rings(self, indices: Array) -> Array:
        """How strongly each tile shows our ring, as a share of its letter's contrast."""
        normals = np.array([hexgrid.position(step) for step in hexgrid.DIRECTIONS])[:, None, None]
        along = normals[..., ::-1] * (-1, 1) * np.linspace(-0.14, 0.14, 5)[:, None]
        offsets = (normals * _RING_RADII[:, None, None] + along).reshape(-1, 2)
        points = (positions(self.grid.radius)[indices, None] + offsets).reshape(-1, 2)
        # The ring is too fine for the flat view, so it is sampled from the picture itself.
        pixels = project(self.grid.homography, points).astype(np.float32)
        seen = cv2.remap(self.image, pixels.reshape(len(indices), -1, 2), None, cv2.INTER_LINEAR)  # type: ignore[call-overload]
        levels = np.log(seen @ GREY + 8).reshape(len(indices), 6, len(_RING_RADII), -1).mean(axis=3)
        ink = self.survey.ink[indices]
        strokes = levels * (np.sign(ink) / np.maximum(np.abs(ink), 0.1))[:, None, None]
        ridges = strokes[..., 3:-3] - np.maximum(strokes[..., :-6], strokes[..., 6:])
        # A tile's own edge is a ridge too, but its opposite sides are farther apart.
        opposite = np.minimum(ridges[:, :3], ridges[:, 3:, ::-1])
        return np.asarray(np.median(opposite.max(axis=2), axis=1).clip(0))
