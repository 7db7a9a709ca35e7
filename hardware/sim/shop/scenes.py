"""Whole photographs of shop decks, with the truth about every card and every letter on it."""

from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from hardware.sim import photo
from hardware.sim.card_canvas import Printed, Role, pick
from hardware.sim.photo import Glare, Image, Light, Size
from hardware.sim.photo_hands import Hand
from hardware.sim.photo_surfaces import surface
from hardware.sim.shop import tables
from hardware.sim.shop.artwork import Artwork
from hardware.sim.shop.decks import Deck, random_deck
from hardware.sim.shop.layouts import FANNED, lay_out

_CARD_MM = 63
_GRAIN = 32  # grey levels
_GRID = np.stack(np.meshgrid(*[np.linspace(0.04, 0.96, 12)] * 2), axis=-1).reshape(-1, 2)
_UNIT = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


@dataclass(frozen=True, eq=False)
class PrintedText:
    """A run of print on a card, as it lies in the picture."""

    text: str
    role: Role
    corners: Image  # of its ink, clockwise from its own top left
    showing: float  # the share of it that can be seen


@dataclass(frozen=True, eq=False)
class LaidCard:
    """The truth about one card in a scene."""

    name: str | None  # as `Deck.face` takes it; None for a back
    corners: Image  # clockwise from its top left
    showing: float
    buried: float  # the share of it that lies under other cards
    texts: tuple[PrintedText, ...]


@dataclass(frozen=True, eq=False)
class ShopScene:
    """A picture, and the truth about it."""

    image: Image
    cards: tuple[LaidCard, ...]
    owners: Image  # for each pixel, 1 + the index of the card that shows there, or 0
    things: tuple[Image, ...]  # the corners of everything else


@dataclass(frozen=True)
class Setting:
    """What a scene is to show."""

    style: str
    layout: str
    count: int
    width: float  # of a card, in pixels
    size: Size
    # A tidy scene keeps every card in view, with no hand, thing or burnt-out glare on it.
    tidy: bool = False
    bare: bool = False  # with the cards cleared away, and one more thing left lying


def shop_scene(
    setting: Setting, artwork: Artwork, rng: np.random.Generator, deck: Deck | None = None
) -> ShopScene:
    """With no `deck`, one is invented in the setting's style."""
    deck = deck or random_deck(setting.style, artwork, rng)
    first, face, back = pick(rng, deck.names), cache(deck.face), cache(deck.back)
    sample = face(first).pixels
    aspect = sample.shape[0] / sample.shape[1]
    flat = lay_out(setting.layout, setting.count, aspect, rng)
    view = _view(flat, setting, rng)
    blue, green, red = np.median(sample[::9, ::9, :3].reshape(-1, 3), axis=0).astype(int).tolist()
    table = tables.table(artwork, setting.size, (red, green, blue), rng)
    if deck.thickness and rng.random() < 0.4:  # pale tiles on a pale table
        table = surface("plain", setting.size, rng)
    stage = _Stage(table, view, rng)
    for _ in range(pick(rng, (0, 0, 1, 1, 2, 3)) + setting.bare):
        stage.put_thing(*tables.thing(artwork, rng))
    flat = [] if setting.bare else flat
    laid: list[tuple[str | None, Printed, Image]] = []
    faces_only = deck.thickness or (setting.layout in FANNED and setting.tidy)
    backs = 0 if faces_only else pick(rng, (0, 0, 0.15, 0.4))
    for corners in flat if deck.thickness else ():
        stage.put_sides(sample, photo.project(corners, view), deck.thickness)
    for corners in flat:
        name = None if rng.random() < backs else pick(rng, deck.names) if laid else first
        printed = Printed(back()) if name is None else face(name)
        corners = photo.project(np.roll(corners, 2 * (rng.random() < 0.35), axis=0), view)
        laid.append((name, printed, corners))
        stage.put_card(printed.pixels, corners, len(laid))
    if not setting.tidy:
        stage.cover(artwork, [corners for _, _, corners in laid])
    places = [corners for _, _, corners in laid]
    cards = [
        _truth(name, printed, places, index, stage.owners)
        for index, (name, printed, _) in enumerate(laid)
    ]
    image = _photograph(stage.image, setting.width, rng)
    return ShopScene(image, tuple(cards), stage.owners, tuple(stage.things))


def _view(flat: list[Image], setting: Setting, rng: np.random.Generator) -> Image:
    """The homography from the table, in card widths, to a camera that may be slanted."""

    def turn(radians: float) -> Image:
        cos, sin = np.cos(radians), np.sin(radians)
        return np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)])

    size, points = np.array(setting.size), np.concatenate(flat)
    slant = np.radians(pick(rng, (4, 10, 25, 42)) * rng.uniform(0.3, 1))
    distance = max(rng.uniform(5, 14), 2.5 * np.abs(points).max(), 1.3 * size.max() / setting.width)
    tilt = np.array([(1, 0, 0), (0, np.cos(slant), 0), (0, -np.sin(slant) / distance, 1)])
    square = rng.normal(0, 0.07) + np.pi / 2 * pick(rng, (0, 0, 0, 1))
    towards = pick(rng, (0, rng.uniform(0, 2 * np.pi)))
    lying = pick(rng, (square, square, rng.uniform(0, 2 * np.pi)))
    view = turn(towards) @ tilt @ turn(lying - towards)
    seen = photo.project(points, view)
    low, high, width = seen.min(axis=0), seen.max(axis=0), setting.width
    if setting.tidy:
        width = min(width, float((0.96 * size / (high - low)).min()))
    slack = np.abs(0.98 * size - (high - low) * width) / 2 + 0.2 * width * (not setting.tidy)
    x, y = size / 2 - (low + high) / 2 * width + rng.uniform(-1, 1, 2) * slack
    return np.asarray(np.array([(width, 0, x), (0, width, y), (0, 0, 1)]) @ view)


class _Stage:
    """A picture being put together, and what shows at each of its pixels."""

    def __init__(self, image: Image, view: Image, rng: np.random.Generator) -> None:
        self.image, self._rng = image, rng
        self.owners = np.zeros(image.shape[:2], np.uint8)
        self.things: list[Image] = []
        self._width = float(np.linalg.norm(np.diff(photo.project(_UNIT[:2], view), axis=0)))
        self._shade, self._lift = rng.uniform(0.08, 0.5), self._width * rng.uniform(0.004, 0.022)
        self._lean = rng.normal(0, 0.3, 2).astype(np.float32)
        self._rim = pick(rng, (1, rng.uniform(0.7, 1)))

    def put_sides(self, pixels: Image, corners: Image, thickness: float) -> None:
        """What shows of a thick piece below its face, and its shadow."""
        block = cv2.resize(pixels, (40, 40))
        block[..., :3] = block[6, 20, :3] * (1 - 0.6 * self._shade)
        high = thickness * self._width
        photo.paste(self.image, block, corners + self._lean * high, self._shade, high / 2)

    def put_card(self, pixels: Image, corners: Image, owner: int) -> None:
        while pixels.shape[1] > 1.4 * self._width:  # whole halvings are quick
            even = pixels[: pixels.shape[0] // 2 * 2, : pixels.shape[1] // 2 * 2]
            pixels = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        # A card is never quite flat, so no two catch the light alike.
        tones = self._rng.normal(235, 5, (2, 2)) + self._rng.normal(8, 4)
        light = cv2.resize(tones.clip(0, 255).astype(np.uint8), pixels.shape[1::-1])
        light[0] = light[-1] = light[:, 0] = light[:, -1] = int(243 * self._rim)
        opaque = np.full_like(light, 255)
        shaded = cv2.multiply(pixels, cv2.merge([light, light, light, opaque]), scale=1 / 255)
        photo.paste(self.image, shaded, corners, self._shade, self._lift)
        cv2.fillConvexPoly(self.owners, np.round(corners * 8).astype(np.int32), (owner,), shift=3)

    def put_thing(self, sprite: Image, width: float, near: Image | None = None) -> None:
        across, rng = width * self._width, self._rng
        size = (across, across * sprite.shape[0] / sprite.shape[1])
        x, y = rng.random(2) * self.image.shape[1::-1]
        if near is not None:
            heading = rng.uniform(0, 2 * np.pi)
            reach = across / 2 + self._width * rng.uniform(0.05, 0.7)
            x, y = near + reach * np.array([np.cos(heading), np.sin(heading)])
        corners = photo.corners_at((x, y), size, pick(rng, (0, rng.uniform(0, 360))))
        photo.paste(self.image, sprite, corners, self._shade, self._lift * rng.uniform(0.5, 3))
        self.things.append(corners)
        if near is not None:
            frame = _UNIT * sprite.shape[1::-1]
            warp = cv2.getPerspectiveTransform(frame.astype(np.float32), corners)
            self.owners[
                cv2.warpPerspective(sprite[..., 3], warp, self.owners.shape[::-1]) > 127
            ] = 0

    def cover(self, artwork: Artwork, cards: list[Image]) -> None:
        """Now and then puts a thing, a hand or a burnt-out highlight over one of the cards."""
        rng, kind = self._rng, self._rng.random()
        corners = pick(rng, cards) if cards else _UNIT
        middle = corners.mean(axis=0)
        spot = middle + (pick(rng, list(corners)) - middle) * pick(rng, (0, 0.2, 0.75))
        x, y = spot + rng.normal(0, 0.12 * self._width, 2)
        if kind < 0.14:
            sprite, across = tables.thing(artwork, rng)
            self.put_thing(sprite, min(across, 1.7), near=middle)
        elif kind < 0.22:
            before = self.image.copy()
            Hand.random(self._width / _CARD_MM, rng).draw(self.image, (x, y), rng.uniform(0, 360))
            ratios = (self.image + 8.0) / (before + 8.0)  # a shadow dims every colour alike
            self.owners[(np.ptp(ratios, axis=2) > 0.1) | (np.abs(ratios[..., 1] - 0.9) > 0.2)] = 0
        elif kind < 0.29:
            height, width = self.image.shape[:2]
            radius, strength = self._width * rng.uniform(0.06, 0.25), rng.uniform(1, 2.5)
            glare = Glare(x / width, y / height, radius / width, strength)
            self.image = Light(glare=(glare,)).apply(self.image)
            burnt = radius * np.sqrt(np.log(strength / 0.85))
            cv2.circle(self.owners, (round(x), round(y)), round(burnt), (0,), -1)


def _truth(
    name: str | None, printed: Printed, places: list[Image], index: int, owners: Image
) -> LaidCard:
    def within(corners: Image) -> Image:
        return photo.project(_GRID, cv2.getPerspectiveTransform(_UNIT, corners))

    def showing(corners: Image) -> float:
        points = within(corners).round().astype(int)
        x, y = points[((points >= 0) & (points < owners.shape[::-1])).all(axis=1)].T
        return np.count_nonzero(owners[y, x] == index + 1) / len(_GRID)

    corners, aspect = places[index], printed.pixels.shape[0] / printed.pixels.shape[1]
    warp = cv2.getPerspectiveTransform(_UNIT * np.array((1, aspect), np.float32), corners)
    texts = []
    for lettering in printed.lettering:
        left, top, right, bottom = lettering.box
        box = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        ink = photo.project(np.roll(box, 2 * lettering.inverted, axis=0), warp)
        texts.append(PrintedText(lettering.text, lettering.role, ink, showing(ink)))
    under, points = np.zeros(len(_GRID), bool), within(corners)
    for above in places[index + 1 :]:
        on_it = photo.project(points, cv2.getPerspectiveTransform(above, _UNIT))
        under |= ((on_it > 0) & (on_it < 1)).all(axis=1)
    return LaidCard(name, corners, showing(corners), float(under.mean()), tuple(texts))


def _photograph(image: Image, width: float, rng: np.random.Generator) -> Image:
    size = (image.shape[1], image.shape[0])
    light = Light.random(rng)
    exposure = pick(
        rng,
        (light.brightness, light.brightness + 0.15) * 3
        + (rng.uniform(0.2, 0.5), rng.uniform(1, 1.35)),
    )
    shadow = pick(rng, (light.shadow, light.shadow, rng.uniform(0.3, 0.7)))
    image = replace(light, brightness=exposure, shadow=shadow).apply(image)
    if rng.random() < 0.2:
        x, y = rng.uniform(0.1, 0.9, 2)
        sheen = Glare(x, y, rng.uniform(0.05, 0.35), rng.uniform(0.15, 0.6))
        image = Light(glare=(sheen,)).apply(image)
    image = photo.blur(image, rng.uniform(0.35, 0.7 + min(width, 250) / 170))
    if rng.random() < 0.1:  # a shaken camera
        image = cv2.blur(image, pick(rng, ((2 + int(width / 90), 1), (1, 2 + int(width / 90)))))
    noise = rng.uniform(0.5, 7) * min(1, 0.3 + exposure) / _GRAIN
    grain = np.roll(_grain(size), rng.integers(size[::-1]), (0, 1))
    image = cv2.addWeighted(image, 1, grain, noise, -128 * noise)
    if rng.random() < 0.35:  # phones and webcams sharpen
        amount = rng.uniform(0.3, 1.2)
        image = cv2.addWeighted(image, 1 + amount, photo.blur(image, 1.5), -amount, 0)
    return photo.jpeg(image, int(rng.integers(55, 96)))


@cache
def _grain(size: Size) -> Image:
    grey = np.full((size[1], size[0], 3), 128, np.uint8)
    return photo.Noise(size, _GRAIN, np.random.default_rng(0)).add(grey)
