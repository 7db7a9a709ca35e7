"""Labelled pictures of cards, in the form that training keeps them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.cards import quads
from vision.cards.quads import Pyramid, Quad
from vision.settle import Image


@dataclass(frozen=True, eq=False)
class Text:
    """A labelled run of print on a card."""

    name: str  # one of `indices.NAMES`
    role: str  # "index", "initial" (the card's letter, decorated) or "other"
    corners: Quad  # of its ink, clockwise from its own top left
    showing: float
    number: int | None = None  # if that is all that it says

    @property
    def size(self) -> float:
        width, height = quads.sides(self.corners)
        return max(height, 0.75 * width)

    @property
    def is_place(self) -> bool:
        return self.role == "index" and self.showing > 0.6


@dataclass(frozen=True, eq=False)
class Card:
    """A labelled card."""

    face_up: bool
    corners: Quad
    showing: float
    buried: float
    texts: tuple[Text, ...]

    @property
    def width(self) -> float:
        return min(quads.sides(self.corners))

    @property
    def corner_indices(self) -> list[Text]:
        """Those that show whole."""
        small = [text for text in self.texts if text.size < 0.3 * self.width]
        return [text for text in small if text.role == "index" and text.showing > 0.85]

    @property
    def matters(self) -> bool:
        """Whether it must be found. The edge of a card low in a stack need not be."""
        return self.showing > 0.3 or bool(self.corner_indices)


@dataclass(frozen=True, eq=False)
class Example:
    """One labelled picture, compressed."""

    jpeg: Image
    owners_png: Image
    cards: tuple[Card, ...]
    things: tuple[Quad, ...]  # that are not cards

    @classmethod
    def of(
        cls, image: Image, owners: Image, cards: tuple[Card, ...], things: tuple[Quad, ...]
    ) -> "Example":
        jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 96])[1]
        return cls(jpeg, cv2.imencode(".png", owners[::2, ::2])[1], cards, things)

    def mirrored(self) -> "Example":
        image = self.pyramid().level(0)

        def flipped(corners: Quad) -> Quad:
            return np.asarray(corners * (-1, 1) + (image.shape[1] - 1, 0), np.float32)

        def flipped_card(card: Card) -> Card:
            texts = tuple(replace(text, corners=flipped(text.corners)) for text in card.texts)
            return replace(card, corners=flipped(card.corners)[::-1].copy(), texts=texts)

        owners = self.owners().repeat(2, axis=0).repeat(2, axis=1)
        cards, things = tuple(map(flipped_card, self.cards)), tuple(map(flipped, self.things))
        return Example.of(cv2.flip(image, 1), cv2.flip(owners, 1), cards, things)

    def pyramid(self) -> Pyramid:
        return Pyramid(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR))

    def owners(self) -> Image:
        """At half size: 1 + the index of the card that shows at each pixel, or 0."""
        return cv2.imdecode(self.owners_png, cv2.IMREAD_GRAYSCALE)


def depths(owners: Image) -> Image:
    """How far each pixel is from the edge of whatever shows there."""
    framed = cv2.copyMakeBorder(owners, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(0,))
    edges = cv2.morphologyEx(framed, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    distances = cv2.distanceTransform((edges == 0).astype(np.uint8), cv2.DIST_L2, 3)
    return np.asarray(distances[1:-1, 1:-1] + 0.5)


def recoloured(picture: Image, rng: np.random.Generator) -> Image:
    """The picture through another camera: other gains, saturation and, now and then, hues."""
    grey = rng.uniform(-0.3, 0.5)
    mixing = (np.eye(3) * (1 - grey) + grey / 3) * rng.normal(1, 0.05, (3, 1))
    mixing = mixing[rng.permutation(3)] if rng.random() < 0.3 else mixing
    return cv2.transform(picture, mixing * rng.uniform(0.75, 1.2))


def quarter_turns(corners: Quad) -> int:
    """How far clockwise something with these corners is turned, mirrored or not."""
    x, y = corners[0] + corners[1] - corners[2] - corners[3]
    return round(float(np.arctan2(x, -y)) / (np.pi / 2)) % 4
