"""What cards lie on and among: real and drawn surfaces, newspapers, books and other things."""

import cv2
import numpy as np

from hardware.sim.card_canvas import Canvas, Rgb, ink_for, pick, random_colour
from hardware.sim.card_clutter import CLUTTER, clutter
from hardware.sim.photo import Image, Size
from hardware.sim.photo_surfaces import SURFACES, surface
from hardware.sim.shop import patterns
from hardware.sim.shop.artwork import Artwork
from hardware.sim.shop.words import random_word

_CARD_MM = 63


def table(artwork: Artwork, size: Size, paper: Rgb, rng: np.random.Generator) -> Image:
    """A surface, or two that meet. `paper` is the cards' colour, which a table may share."""
    image = _surface(artwork, size, paper, rng)
    if rng.random() < 0.2:
        part = np.zeros(size[::-1], np.uint8)
        corners = (rng.uniform(-0.6, 1.6, (4, 2)) * size).astype(np.int32)
        cv2.fillConvexPoly(part, cv2.convexHull(corners), (255,))
        cv2.copyTo(_surface(artwork, size, paper, rng), part, image)
    return image


def _surface(artwork: Artwork, size: Size, paper: Rgb, rng: np.random.Generator) -> Image:
    kind = pick(rng, ("drawn",) * 7 + ("real",) * 6 + ("scenery",) * 2 + ("matching",) * 2)
    kind = pick(rng, (kind,) * 6 + (pick(rng, ("print", "print", "pattern", "pile")),))
    if kind == "matching":
        blue, green, red = np.array(paper[::-1]) * rng.uniform(0.86, 0.99)
        return surface("plain", size, rng, (blue, green, red))
    if kind == "real" and artwork.tables:
        picture = patterns.part_of(pick(rng, artwork.tables), size, rng)
        gains = rng.uniform(0.7, 1.4) * rng.normal(1, 0.07, 3)
        return cv2.transform(picture, np.diag(gains))
    if kind == "scenery":
        return patterns.scenery(artwork, size, rng)[..., :: pick(rng, (1, -1))].copy()
    if kind == "print":
        return patterns.part_of(_page(artwork, 1, rng)[..., :3].copy(), size, rng)
    if kind == "pattern":
        cloth = patterns.repeating((300, 300), patterns.palette(rng), rng)
        return patterns.part_of(cloth, size, rng)
    if kind == "pile":
        tufts = rng.normal(1, rng.uniform(0.05, 0.3), (int(rng.integers(40, 200)),) * 2 + (1,))
        carpet = (tufts * rng.uniform(50, 200) * rng.normal(1, 0.12, 3)).clip(0, 255)
        return cv2.resize(carpet.astype(np.uint8), size, interpolation=cv2.INTER_CUBIC)
    # Drawn smaller and enlarged, a cloth's squares come in sizes up to a card's.
    zoom = pick(rng, (1, 1, 2, 3))
    kind = pick(rng, ("wood", "wood", "felt", *SURFACES))
    drawn = surface(kind, (max(size) * 3 // 2 // zoom,) * 2, rng)
    return cv2.resize(drawn, None, fx=zoom, fy=zoom)[: size[1], : size[0]].copy()


def _page(artwork: Artwork, aspect: float, rng: np.random.Generator) -> Image:
    """A newspaper's page or a book's cover, as BGRA."""
    paper = pick(rng, ((235, 232, 225), (245, 245, 245), random_colour(rng, (0, 1), (0.1, 1))))
    canvas = Canvas(aspect, 0, paper, pick(rng, artwork.fonts))
    down, ink = rng.uniform(0.02, 0.1), pick(rng, ((30, 30, 30), ink_for(paper, rng)))
    for _ in range(7):
        height = pick(rng, (0.02, 0.03, 0.05, rng.uniform(0.06, 0.2)))
        if rng.random() < 0.2:
            left, height = rng.uniform(0, 0.5), rng.uniform(0.2, 0.6)
            box = (left, down, rng.uniform(left + 0.3, 1), down + height)
            canvas.picture(patterns.scenery(artwork, (150, 150), rng), box)
        else:
            words = " ".join(random_word(rng) for _ in range(1 + int(0.14 / height)))
            canvas.text(words, (0.5, down + height / 2), height, ink, widest=0.95)
        down += height * rng.uniform(1.4, 2.2)
    return canvas.printed().pixels


def thing(artwork: Artwork, rng: np.random.Generator) -> tuple[Image, float]:
    """Something that is not a card, as BGRA, and its width in card widths."""
    kind = pick(rng, ("clutter",) * 4 + ("object",) * 3 + ("page", "page", "cloth", "tray"))
    if kind == "clutter":
        sprite, millimetres = clutter(pick(rng, CLUTTER), rng)
        return sprite, millimetres / _CARD_MM
    if kind == "object":
        sprite = cv2.cvtColor(patterns.illustration(artwork, rng), cv2.COLOR_RGBA2BGRA)
        return sprite, rng.uniform(0.5, 2.5) * sprite.shape[1] / max(sprite.shape[:2])
    if kind == "page":
        return _page(artwork, rng.uniform(0.9, 1.6), rng), rng.uniform(1.5, 3.5)
    size = (200, int(200 * rng.uniform(1, 2.2 if kind == "cloth" else 1.6)))
    sprite = _surface(artwork, size, random_colour(rng, (0, 0.3), (0.2, 1)), rng)
    width = rng.uniform(0.6, 2.5) if kind == "cloth" else rng.uniform(2.5, 5)
    return cv2.cvtColor(sprite, cv2.COLOR_BGR2BGRA), width
