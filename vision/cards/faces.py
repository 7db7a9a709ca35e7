"""What is printed where on a card: its main glyph, its paper and its smaller marks."""

import copy
import math
from functools import cached_property

import cv2
import numpy as np

from vision.cards import quads
from vision.cards.glyphs import (
    Box,
    edge_pieces,
    find_surround,
    holds_glyph,
    is_blob,
    main_glyph,
    print_edges,
)
from vision.cards.ink import inked_glyph
from vision.cards.quads import Pyramid, Quad
from vision.settle import Image, largest_channel

WIDTH = 88  # of the rectified face that is studied

_WIDEST_BORDER = 16
_CROP = 64
_SHARE = 0.52
_LOG = np.log(np.arange(256, dtype=np.float32) + 40)
_RAMP = np.linspace(1.4, -1.4, 22, dtype=np.float32)[:, None]


class Face:
    """A card-shaped thing in a picture, face up or not."""

    def __init__(self, pyramid: Pyramid, corners: Quad, outline: float) -> None:
        self.pyramid = pyramid
        self.corners = corners
        self._across, self._down = quads.sides(corners)
        self.width, self.height = sorted((self._across, self._down))  # whichever way it is turned
        self.centre = quads.centre(corners)
        self.aspect = self.height / self.width
        at_edge = int(((corners < 3) | (corners > np.subtract(pyramid.size, 4))).any(1).sum())
        self.cut_off = at_edge > 0
        self._seen = outline
        # How much of its edge was seen, from 0 to 1. The frame's own edge is no evidence.
        self.outline = outline * (1, 0.8, 0.7, 0.3, 0.3)[at_edge]
        self.small = self.picture(WIDTH)

    @cached_property
    def edges(self) -> Image:
        return print_edges(self.small, Box(0, 0, WIDTH, len(self.small)).middle)

    @cached_property
    def pieces(self) -> dict[Box, Image]:
        return edge_pieces(self.edges)

    @cached_property
    def surround(self) -> Box | None:
        """A disc, ring or panel behind the glyph."""
        return find_surround(self.pieces, self.edges)

    @cached_property
    def glyph(self) -> Box | None:
        return main_glyph(self.pieces, self.surround, self.edges.shape)

    @classmethod
    def inside_border(cls, pyramid: Pyramid, corners: Quad, outline: float) -> "Face":
        """The face within any printed border, so that a deck's cards are all cut alike.

        The border can be seen on every table, which a card's own edge cannot.
        """
        face = cls(pyramid, corners, outline)
        insets = [_border_inset(np.rot90(face.small, turn)) for turn in range(4)]
        if sum(inset > 0 for inset in insets) < 3:
            return face
        top, right, bottom, left = insets
        return cls(pyramid, face.place(left, top, WIDTH - right, len(face.small) - bottom), outline)

    def picture(self, width: int = 320) -> Image:
        """The face, rectified. It may be upside down."""
        return self.pyramid.cut(self.corners, (width, round(width * self._down / self._across)))

    def turned(self, quarters: int) -> "Face":
        return Face(self.pyramid, quads.turned(self.corners, quarters), self._seen)

    def parts(self, count: int) -> list["Face"]:
        """Two or three cards side by side have the outline of one large card on its side."""
        step = len(self.small) / count
        parts = (self.place(0, n * step, WIDTH, (n + 1) * step) for n in range(count))
        return [Face(self.pyramid, quads.portrait(part), 0.8 * self._seen) for part in parts]

    def place(self, left: float, top: float, right: float, bottom: float) -> Quad:
        """Where a box on the studied face lies in the picture."""
        frame = quads.box_corners(0, 0, WIDTH, self.small.shape[0])
        warp = cv2.getPerspectiveTransform(frame, self.corners)
        box = quads.box_corners(left, top, right, bottom)
        return cv2.perspectiveTransform(box[None], warp).reshape(4, 2)

    def crop(self, box: Box) -> Image:
        """A square for the classifier, about twice as tall as the box."""
        (x, y), half = box.centre, crop_side(box) / 2
        return self.pyramid.cut(self.place(x - half, y - half, x + half, y + half), (_CROP, _CROP))

    @property
    def landscape(self) -> bool:
        return self._across > self._down

    @property
    def capital(self) -> float:
        """The glyph's height in the picture's pixels."""
        return (self.glyph.height if self.glyph else WIDTH / 2) * self._across / WIDTH

    @cached_property
    def glyph_centre(self) -> tuple[float, float]:
        """In the picture."""
        box = self.glyph
        return (
            quads.centre(self.place(box.left, box.top, box.right, box.bottom))
            if box
            else self.centre
        )

    @cached_property
    def clearance(self) -> float:
        """The share of a ring around the glyph that is bare ground, as it is around print."""
        if not self.glyph:
            return 0
        ground = np.sort(self._ring, axis=0)[len(self._ring) // 2]
        return float((np.abs(self._ring - ground).max(1) < 0.25 * self.contrast).mean())

    @cached_property
    def _ring(self) -> Image:
        box, (height, width) = self.glyph, self.small.shape[:2]
        assert box
        left, top = max(box.left - 2, 0), max(box.top - 2, 0)
        right, bottom = min(box.right + 1, width - 1), min(box.bottom + 1, height - 1)
        part = self.small[top : bottom + 1, left : right + 1].astype(np.int16)
        return np.vstack([part[0], part[-1], part[:, 0], part[:, -1]])

    @cached_property
    def is_bare(self) -> bool:
        """Whether there is nothing at all, however faint, in the middle."""
        middle = (self.surround or self.glyph or Box(0, 0, WIDTH, len(self.small))).middle
        smooth = cv2.blur(self.small[middle.area], (3, 3))
        steps = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        return int(steps.max()) < 14

    @cached_property
    def has_strokes(self) -> bool:
        """Whether the glyph has a letter's build: not a plain blob, and not a mesh."""
        glyph = self.glyph
        if not glyph or cv2.countNonZero(self.edges[glyph.area]) > 13 * glyph.size:
            return False
        if glyph.height > 2.6 * glyph.width or glyph.width > 2.6 * glyph.height:
            return True
        return glyph not in self.pieces or not is_blob(self.pieces[glyph], self.edges)

    @cached_property
    def is_target(self) -> bool:
        """Whether the glyph is the middle of several rings, as on many a card's back."""
        glyph = self.glyph
        sizes = {
            box.size // 6
            for box in self.pieces
            if glyph
            and box.size > glyph.size + 4
            and abs(box.width - box.height) < 0.12 * box.size
            and math.dist(box.centre, glyph.centre) < 2.5
        }
        return len(sizes) >= 3

    @cached_property
    def asymmetry(self) -> float:
        """How much of the glyph's ink has none opposite it: near 0 for an O or an I."""
        box = self.glyph
        assert box
        around = self.place(box.left - 1, box.top - 1, box.right + 1.5, box.bottom + 1.5)
        picture = self.pyramid.cut(
            around, (round(1.5 * box.width) + 4, round(1.5 * box.height) + 4)
        )
        ink = largest_channel(cv2.absdiff(picture, np.append(self.ground, 0)))
        mask = cv2.threshold(ink, 0, 255, cv2.THRESH_OTSU)[1]
        left, top, width, height = cv2.boundingRect(mask)
        mask = mask[top : top + height, left : left + width]
        return int((mask > mask[::-1, ::-1]).sum()) / max(cv2.countNonZero(mask), 1)

    def inner(self) -> "Face | None":
        """The same face, taking its glyph for a panel with a fainter glyph on it."""
        panel = self.surround or self.glyph
        if not panel or min(panel.width, panel.height) < 0.36 * WIDTH:
            return None
        edges = print_edges(self.small, panel.middle)
        pieces = edge_pieces(edges)
        if not holds_glyph(panel, pieces, edges):
            return None
        face = self.with_glyph(main_glyph(pieces, panel, edges.shape), panel)
        face.edges, face.pieces = edges, pieces
        return face if face.glyph != self.glyph else None

    def inked(self) -> "Face | None":
        """The same face with its glyph taken from the ink, where that differs from the edges'."""
        box, first = inked_glyph(self.small), self.glyph
        if not box or (first and first.is_word and box.height < 1.2 * first.height):
            return None
        box = Box(box.left - 1, box.top - 1, box.right, box.bottom)  # as an edge would lie
        if first and box.is_like(first):
            return None
        around = [b for b in (self.surround, first) if b and box.within(b)]
        panels = [b for b in around if b.height > 1.25 * box.height]
        return self.with_glyph(box, panels[0] if panels else None)

    def with_glyph(self, glyph: Box | None, surround: Box | None) -> "Face":
        face = copy.copy(self)
        for name, member in vars(Face).items():
            if isinstance(member, cached_property) and name not in ("edges", "pieces"):
                vars(face).pop(name, None)
        face.glyph, face.surround = glyph, surround
        return face

    @cached_property
    def unevenness(self) -> float:
        """How much the ground differs from its mirror image. It is low on any real face."""
        logs = cv2.LUT(cv2.resize(self.small, (22, 30), interpolation=cv2.INTER_AREA), _LOG)
        change = logs - logs[:, ::-1]
        # A slope across the card is the light's doing.
        slope = np.median(change[:, 2:5], axis=(0, 1)).mean().clip(-0.15, 0.15)
        change = largest_channel(np.abs(change - slope * _RAMP))
        free = np.ones(change.shape, bool)
        if self.glyph:
            rows = 30 / self.small.shape[0]
            reach = math.ceil(max(WIDTH / 2 - self.glyph.left, self.glyph.right - WIDTH / 2) / 4)
            top, bottom = int(self.glyph.top * rows), math.ceil(self.glyph.bottom * rows)
            free[top:bottom, max(0, 11 - reach) : 11 + reach] = False
        values = np.sort(change[2:-2, 2:-2][free[2:-2, 2:-2]])
        return float(values[int(0.72 * len(values))]) if len(values) else 0.0

    @cached_property
    def lopsidedness(self) -> Image:
        """A coarse map of the print, less the same map turned round. The glyph is only a block."""
        marks = self.edges.copy()
        cv2.rectangle(marks, (0, 0), (WIDTH - 1, len(marks) - 1), (0,), 7)
        if self.glyph:
            marks[self.glyph.area] = 0
            x, y = (round(value) for value in self.glyph.centre)
            marks[max(0, y - 12) : y + 12, max(0, x - 8) : x + 8] = 40
        coarse = cv2.resize(marks.astype(np.float32) / 255, (14, 20), interpolation=cv2.INTER_AREA)
        smooth = cv2.GaussianBlur(coarse, (0, 0), 1.1)
        return np.asarray(smooth - smooth[::-1, ::-1])

    def bare_crop(self) -> Image:
        """The glyph's crop, with all around it painted out."""
        box = self.glyph
        assert box
        crop = self.crop(box)
        scale = _CROP / crop_side(box)
        across, down = ((side / 2 + 0.8) * scale for side in (box.width, box.height))
        offsets = np.abs(np.arange(_CROP, dtype=np.float32) - (_CROP - 1) / 2)
        keep = np.outer(np.clip(down + 1 - offsets, 0, 1), np.clip(across + 1 - offsets, 0, 1))
        # The median passes over thin print, but follows a shadow.
        ground = cv2.medianBlur(cv2.resize(crop, (16, 16)), 7)
        ground[keep[2::4, 2::4] > 0] = np.median(ground[keep[2::4, 2::4] == 0], axis=0)
        return cv2.blendLinear(crop, cv2.resize(ground, (_CROP, _CROP)), keep, 1 - keep)

    @cached_property
    def busyness(self) -> float:
        """The share of the face, away from its rim and glyph, that has print on it."""
        free = np.full(self.edges.shape, 255, np.uint8)
        if middle := self.surround or self.glyph:
            free[middle.area] = 0
        near_print = cv2.min(cv2.dilate(self.edges & free, np.ones((7, 7), np.uint8)), free)
        inner = np.s_[9:-9, 9:-9]
        return cv2.countNonZero(near_print[inner]) / max(cv2.countNonZero(free[inner]), 600)

    @cached_property
    def ground(self) -> Image:
        """The colour just around the glyph."""
        if not (self.glyph and self.surround):
            return self.paper
        return np.asarray(np.median(self._ring, axis=0))

    @cached_property
    def contrast(self) -> float:
        """The range of colour in the glyph."""
        glyph = self.small[self.glyph.area] if self.glyph else self.small
        return max(high - low for low, high, _, _ in map(cv2.minMaxLoc, cv2.split(glyph)))

    @cached_property
    def ink(self) -> Image:
        """The colour of the glyph."""
        pixels = (self.small[self.glyph.area] if self.glyph else self.small).reshape(-1, 3)
        order = np.argsort(np.abs(pixels - self.ground).sum(1))
        return np.asarray(pixels[order[-1 - len(order) // 8 :]].mean(0))

    @cached_property
    def paper(self) -> Image:
        """The colour of most of the face."""
        free = np.ones(self.edges.shape, bool)
        if middle := self.surround or self.glyph:
            free[middle.area] = False
        inner = np.s_[8:-8:3, 8:-8:3]
        pixels = self.small[inner][free[inner]]
        return np.median(pixels if len(pixels) > 20 else self.small.reshape(-1, 3), axis=0)


def crop_side(box: Box) -> float:
    return max(box.height, box.width * 0.72) / _SHARE


def colour_gap(first: Image, second: Image) -> float:
    """How unlike two papers are. Up to 1 can be put down to the light."""
    pairs = zip(first.tolist(), second.tolist(), strict=True)
    ratios = [math.log((one + 25) / (other + 25)) for one, other in pairs]
    return max((max(ratios) - min(ratios)) / 0.16, abs(sum(ratios)) / 3 / 0.55)


def is_veiled(colour: Image, paper: Image) -> bool:
    """Whether a colour could be this paper under a sheen, which mixes in white."""
    left = (260 - colour) / (260 - paper)
    return bool(np.ptp(left) < 0.1 and 0.3 < left.mean() < 1)


def _border_inset(face: Image) -> int:
    """How far below the top the last straight line of a border lies, or 0 if there is none."""
    strip = face[1:_WIDEST_BORDER, 14:-14:4].astype(np.int16)
    steps = np.sort(strip[2:] - strip[:-2], axis=1)
    fifth = steps.shape[1] // 5
    along = np.maximum(steps[:, fifth], -steps[:, -1 - fifth]).max(1)  # what most of the row has
    rows = np.flatnonzero(along > max(14, 0.4 * along.max()))
    return int(rows[-1]) + 2 if rows.size and 2 <= rows[-1] < len(along) - 1 else 0
