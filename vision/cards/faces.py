"""One card's side as it lies in a picture."""

from functools import cached_property

import cv2
import numpy as np

from vision.cards import quads
from vision.cards.quads import Pyramid, Quad
from vision.settle import Image

WIDTH = 88  # of the small picture, which is what taught looks are matched with

_KEPT = 0.25  # the margin round a face that is cut out, in widths
_FAINTEST_PRINT = 0.1  # as a share of the paper's brightness
_MOST_TINT, _MOST_SHADE = 0.16, 0.55  # that light makes between like papers, as log ratios


class Face:
    """A card in a picture, face up or not."""

    def __init__(self, pyramid: Pyramid, corners: Quad) -> None:
        self.pyramid = pyramid
        self.corners = corners
        self._across, self._down = quads.sides(corners)
        self.width, self.height = sorted((self._across, self._down))  # whichever way it is turned
        self.centre = quads.centre(corners)
        self.aspect = self.height / self.width

    def picture(self, width: int = 320, margin: float = 0) -> Image:
        """The face, rectified, with a margin of so many widths round it. That may be negative."""
        rim = margin * self.width
        size = width, round(width * (self._down + 2 * rim) / (self._across + 2 * rim))
        return self.pyramid.cut(quads.grown(self.corners, rim), size)

    @cached_property
    def small(self) -> Image:
        return self.picture(WIDTH)

    def turned(self, quarters: int) -> "Face":
        return Face(self.pyramid, quads.turned(self.corners, quarters))

    def cut_out(self) -> "Face":
        """The same face, which can be kept without keeping the whole picture in memory."""
        return Face(
            self.pyramid.around(quads.grown(self.corners, _KEPT * self.width)), self.corners
        )

    @cached_property
    def paper(self) -> Image:
        """The colour of most of the face."""
        return np.asarray(np.median(self.small[8:-8:3, 8:-8:3].reshape(-1, 3), axis=0))

    @cached_property
    def is_blank(self) -> bool:
        """Whether nothing is printed on it, except perhaps a border."""
        smooth = cv2.blur(self.small[16:-16, 16:-16], (3, 3))
        steps = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        return bool(steps.max() < _FAINTEST_PRINT * (self.paper.max() + 60))

    def has_paper_of(self, other: "Face") -> bool:
        ratios = np.log((self.paper + 25) / (other.paper + 25))
        return bool(np.ptp(ratios) < _MOST_TINT and abs(ratios.mean()) < _MOST_SHADE)
