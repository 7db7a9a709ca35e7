"""Invented decks in the styles that shops sell, and our own, with a record of their lettering."""

from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from companion.config.profile_files import default_deck
from companion.core.readings import WILD
from hardware.kit.pixels import card_pixels
from hardware.sim.card_canvas import (
    WIDTH,
    Canvas,
    Lettering,
    Printed,
    Rgb,
    Role,
    ink_for,
    luma,
    mix,
    pick,
    random_colour,
)
from hardware.sim.card_designs import Design
from hardware.sim.photo import Image, Point
from hardware.sim.shop import patterns
from hardware.sim.shop.artwork import Artwork
from hardware.sim.shop.specimens import SHEETS
from hardware.sim.shop.words import NUMBERS, PAIRS, WILD_WORDS, random_word

# "corners": small indices round a picture or a decorated letter. "suited": playing cards.
# "flash": a letter, a picture and its name. "large": one big letter. "shapes": no letter at all.
# "tiles": thick squares, as from a bag.
SHOP_STYLES = ("corners", "suited", "flash", "large", "shapes", "tiles")
STYLES = (*SHOP_STYLES, "plain", "kit")


@dataclass(frozen=True)
class Deck:
    """`face` takes a capital, WILD, a number, several letters, or a name for a picture."""

    face: Callable[[str], Printed]
    back: Callable[[], Image]
    names: tuple[str, ...]  # the faces to draw from
    thickness: float = 0  # in widths


def random_deck(style: str, artwork: Artwork, rng: np.random.Generator) -> Deck:
    alphabet = (*ascii_uppercase, WILD)
    if style == "kit":
        return Deck(_kit_face, lambda: card_pixels(default_deck(), None, 4), alphabet)
    if sheet := SHEETS.get(style):
        return Deck(lambda _: sheet(artwork, rng), lambda: sheet(artwork, rng).pixels, alphabet)
    if style == "plain":
        design = Design.random(rng, artwork.fonts)
        return Deck(
            lambda name: design.printed(name, int(rng.integers(11))), design.reverse, alphabet
        )
    shop = ShopDesign(style, artwork, rng)
    names = {
        "suited": (*"AJQK" * 3, *NUMBERS, *(pick(rng, ascii_uppercase) for _ in range(6))),
        "shapes": tuple(f"shape {number}" for number in range(20)),
        "flash": tuple(ascii_uppercase),
        "tiles": tuple(ascii_uppercase),
    }.get(style, (*alphabet, pick(rng, PAIRS), pick(rng, PAIRS), pick(rng, (WILD, *NUMBERS))))
    return Deck(shop.face, shop.back, names, rng.uniform(0.1, 0.3) * (style == "tiles"))


def _kit_face(letter: str) -> Printed:
    deck = default_deck()
    aspect = deck.card_height_mm / deck.card_width_mm
    places = [(0.5, aspect / 2, 0.245), (0.151, 0.151, 0.044), (0.849, aspect - 0.151, 0.044)]
    lettering = [
        Lettering(letter, "index", (x - reach, y - reach, x + reach, y + reach), x > 0.8)
        for x, y, reach in places
    ]
    return Printed(card_pixels(deck, letter, 4), tuple(lettering))


class ShopDesign:
    """One deck in one of the `SHOP_STYLES`. Lengths are shares of a card's width."""

    def __init__(self, style: str, artwork: Artwork, rng: np.random.Generator) -> None:
        self._style, self._artwork = style, artwork
        self._seed = int(rng.integers(2**31))
        self._font = pick(rng, artwork.fonts)
        self._aspect = pick(rng, (1.4, 1.4, 1.4, 1.56, 1.53, 1.5, 1.3, 1.7)) * rng.normal(1, 0.015)
        if style in ("large", "flash"):
            self._aspect = pick(rng, (self._aspect,) * 7 + (1, rng.uniform(1, 1.3), 1 / 1.4))
        pale, pastel = ((0, 0.1), (0.9, 1)), ((0.1, 0.45), (0.8, 1))
        tones = (pale,) * 6 + (pastel, pastel, ((0.55, 1), (0.55, 0.95)), ((0, 0.8), (0.08, 0.4)))
        tone = pale if style in ("suited", "shapes") else pick(rng, tones)
        self._papers = [random_colour(rng, *tone) for _ in range(pick(rng, (1, 1, 1, 1, 4)))]
        self._rounding = pick(rng, (0.0, 0.04, 0.05, 0.06, 0.08, 0.1))
        if style == "tiles":
            self._aspect, self._rounding = pick(rng, (1, 1, 1.1)), rng.uniform(0.04, 0.16)
            cream = mix((240, 232, 212), (215, 175, 120), rng.random() ** 2)
            self._papers = [pick(rng, (cream, cream, self._papers[0]))]
        lower = {"flash": 0.7, "large": 0.4, "corners": 0.2}.get(style, 0)
        self._case = pick(rng, ("a", "a", "Aa")) if rng.random() < lower else "A"
        self._wild = pick(rng, (WILD, WILD, "star", pick(rng, WILD_WORDS)))

    def face(self, name: str) -> Printed:
        # The deck's choices come from `deck`, the same for every card; the card's own from `card`.
        deck = np.random.default_rng(self._seed)
        card = np.random.default_rng([self._seed, *name.encode()])
        paper = pick(card, self._papers)
        canvas = Canvas(self._aspect, self._rounding, paper, self._font)
        ink = ink_for(paper, card if deck.random() < 0.3 else np.random.default_rng(self._seed))
        draw = {
            "corners": self._corners,
            "suited": self._suited,
            "flash": self._flash,
            "large": self._large,
            "shapes": self._shapes,
            "tiles": self._tile,
        }[self._style]
        draw(canvas, name, paper, ink, deck, card)
        return canvas.printed()

    def back(self) -> Image:
        rng, tall = np.random.default_rng([self._seed, 0]), self._aspect
        colour = random_colour(rng, (0.4, 1), (0.15, 0.9))
        trim = pick(rng, (self._papers[0], ink_for(colour, rng)))
        canvas = Canvas(tall, self._rounding, pick(rng, (colour, self._papers[0])), self._font)
        margin, size = pick(rng, (0, rng.uniform(0.03, 0.08))), (WIDTH, round(WIDTH * tall))
        box, kind = (margin, margin, 1 - margin, tall - margin), rng.random()
        if kind < 0.65:
            colours = pick(rng, ([colour, trim], [colour, mix(colour, trim, 0.3)]))
            colours = colours if kind < 0.45 else patterns.palette(rng)
            canvas.picture(patterns.repeating(size, colours, rng), box)
        elif kind < 0.8:
            canvas.picture(patterns.scenery(self._artwork, size, rng), box)
        else:
            canvas.box(box, colour)
        if rng.random() < 0.3:
            canvas.frame(margin + rng.uniform(0, 0.05), rng.uniform(0.005, 0.02), trim)
        if rng.random() < 0.3:
            canvas.disc((0.5, tall / 2), rng.uniform(0.15, 0.4), colour, trim)
        if rng.random() < 0.25:
            self._illustrate(canvas, (0.25, tall / 2 - 0.3, 0.75, tall / 2 + 0.3), rng)
        if rng.random() < 0.45:
            title, rise = random_word(rng) + "et", pick(rng, (0, rng.uniform(0.15, 0.35) * tall))
            font = pick(rng, (*self._artwork.ornate_fonts, self._font))
            for side in (-1, 1) if rise else (-1,):
                at = (0.5, tall / 2 + side * rise)
                canvas.text(title, at, 0.2, trim, side > 0, font=font, outline=(0.08, colour))
        return canvas.printed().pixels

    def _write(
        self,
        canvas: Canvas,
        name: str,
        at: Point,
        capital: float,
        ink: Rgb,
        inverted: bool = False,
        widest: float = 0.8,
        case: str | None = None,
        outline: tuple[float, Rgb] | None = None,
    ) -> None:
        """A card's name as an index."""
        if name == WILD and self._wild == "star":
            canvas.star(at, capital * 0.6, ink, 5)
            canvas.note(WILD, "index", at, capital * 0.55, inverted)
            return
        if name == WILD:
            name = self._wild if widest > 0.5 else WILD
        elif name.isalpha():
            pair = name + name.lower() if len(name) == 1 else name
            name = {"A": name, "a": name.lower(), "Aa": pair}[case or self._case]
        canvas.text(name, at, capital, ink, inverted, widest, "index", outline=outline)

    def _border(self, canvas: Canvas, paper: Rgb, deck: np.random.Generator) -> float:
        """Returns its width."""
        kind = pick(deck, ("none", "none", "none", "line", "band", "pattern", "pattern", "wash"))
        inset, thickness = pick(deck, (0, deck.uniform(0.02, 0.05))), deck.uniform(0.03, 0.08)
        colours, tall, inner = patterns.palette(deck), self._aspect, inset + thickness
        size, box = (WIDTH, round(WIDTH * tall)), (inset, inset, 1 - inset, tall - inset)
        pattern = patterns.repeating(size, colours, deck)
        if kind == "line":
            canvas.frame(inset + 0.02, thickness / 4, colours[0])
        elif kind == "band":
            canvas.frame(inset, thickness, colours[0])
        elif kind == "pattern":
            canvas.picture(pattern, box)
            canvas.box((inner, inner, 1 - inner, tall - inner), paper)
        elif kind == "wash":
            canvas.picture((0.2 * pattern + 0.8 * np.array(paper)).astype(np.uint8), box)
        return {"none": 0, "wash": 0, "line": inset + 0.03}.get(kind, inner)

    def _illustrate(self, canvas: Canvas, box: tuple[float, ...], rng: np.random.Generator) -> None:
        picture = patterns.illustration(self._artwork, rng)
        left, top, right, bottom = box
        scale = min((right - left) / picture.shape[1], (bottom - top) / picture.shape[0]) / 2
        x, y = (left + right) / 2, (top + bottom) / 2
        across, down = picture.shape[1] * scale, picture.shape[0] * scale
        canvas.picture(picture, (x - across, y - down, x + across, y + down))

    def _initial(
        self,
        canvas: Canvas,
        name: str,
        capital: float,
        deck: np.random.Generator,
        card: np.random.Generator,
        role: Role = "initial",
    ) -> None:
        """A decorated letter in the middle."""
        font = pick(deck, self._artwork.ornate_fonts or [self._font])
        colours = patterns.palette(card)
        fill = patterns.repeating((120, 120), colours, card) if deck.random() < 0.6 else colours[0]
        outline = (deck.uniform(0.01, 0.05), pick(deck, ((20, 20, 20), colours[1])))
        middle = (0.5, self._aspect / 2)
        canvas.text(name, middle, capital, fill, False, 0.66, role, font, outline)

    def _corners(
        self,
        canvas: Canvas,
        name: str,
        paper: Rgb,
        ink: Rgb,
        deck: np.random.Generator,
        card: np.random.Generator,
    ) -> None:
        tall, border = self._aspect, self._border(canvas, paper, deck)
        capital = float(np.exp(deck.uniform(np.log(0.085), np.log(0.24))))
        border *= deck.random() < 0.6  # or else the index breaks into it
        x = border + deck.uniform(0.025, 0.06) + capital * (0.8 if self._case == "Aa" else 0.5)
        y = border + deck.uniform(0.035, 0.08) + capital / 2
        side, end = deck.uniform(0.06, 0.25), deck.uniform(0.06, 0.36)
        panel, reach = (side, end, 1 - side, tall - end), deck.uniform(0.25, 0.42)
        ground = pick(deck, ("none", "none", "none", "frame", "pattern", "scenery"))
        middle = pick(deck, ("picture", "picture", "initial", "initial", "letter", "none"))
        if ground == "frame":
            canvas.frame(side, 0.02, pick(card, patterns.palette(card)))
        elif ground == "pattern":
            canvas.picture(patterns.repeating((220, 300), patterns.palette(card), card), panel)
            if middle == "letter" or deck.random() < 0.5:
                canvas.box((side + 0.07, end + 0.07, 0.93 - side, tall - end - 0.07), paper)
        elif ground == "scenery" and middle != "letter":
            canvas.picture(patterns.scenery(self._artwork, (220, 300), card), panel)
        if middle == "picture":
            box = (0.5 - reach, tall / 2 - 1.1 * reach, 0.5 + reach, tall / 2 + 1.1 * reach)
            self._illustrate(canvas, box, card)
        elif middle == "initial" and name != WILD:
            self._initial(canvas, name, 1.6 * reach, np.random.default_rng(self._seed), card)
        elif middle == "letter":
            self._write(canvas, name, (0.5, tall / 2), 1.3 * reach, ink, widest=0.6)
        value = pick(deck, ("none", "below", "below", "below", "opposite", "sign"))
        small, points = capital * deck.uniform(0.4, 0.75), str(card.integers(1, 16))
        tab, underline = pick(deck, ("box", "box", "box", "disc")), deck.random() < 0.12
        corners = pick(deck, ("one", "two", "two", "two", "two", "four", "top", "upright"))
        places = {
            "one": [(x, 0)],
            "two": [(x, 0), (1 - x, 1)],
            "upright": [(x, 0), (1 - x, 1)],
            "top": [(x, 0), (1 - x, 0)],
            "four": [(x, 0), (1 - x, 0), (x, 1), (1 - x, 1)],
        }[corners]
        for across, low in places:
            inverted = bool(low) and corners != "upright"
            down, under = (tall - y, -1) if low else (y, 1)
            drop = capital * (0.92 if tab == "disc" else 0.72) + small * 0.6
            below = (across, down + under * drop)
            foot = below[1] + under * small * 0.7
            if value not in ("below", "sign"):
                foot = down + under * capital * 0.75
            rows = sorted((down - under * capital * 0.75, foot))
            half = max(x - border, capital * 0.7)
            canvas.box((across - half, rows[0], across + half, rows[1]), paper)
            if tab == "disc":
                canvas.disc((across, down), capital * 0.82, ink)
            widest = capital * 1.3 if tab == "disc" else 2 * x - 0.03
            colour = paper if tab == "disc" else ink
            self._write(canvas, name, (across, down), capital, colour, inverted, min(widest, 0.45))
            if underline and inverted == bool(low):
                bar = down + under * capital * 0.62
                canvas.box((across - capital / 3, bar, across + capital / 3, bar + 0.005), ink)
            if value == "below":
                canvas.text(points, below, small, ink, inverted)
            elif value == "sign":
                left, top = below[0] - small / 2, below[1] - small / 2
                box = (left, top, left + small, top + small)
                canvas.picture(patterns.sign(pick(card, patterns.SIGNS[:4]), ink), box, inverted)
            elif value == "opposite" and corners in ("one", "two", "upright"):
                x_value, room = 1 - across, min(half, 1.3 * small)
                canvas.box((x_value - room, down - small, x_value + room, down + small), paper)
                canvas.text(points, (x_value, down), small * 1.2, ink, inverted)

    def _suited(
        self,
        canvas: Canvas,
        name: str,
        paper: Rgb,
        ink: Rgb,
        deck: np.random.Generator,
        card: np.random.Generator,
    ) -> None:
        tall, suit = self._aspect, pick(card, patterns.SIGNS[:4])
        ink = (205, 30, 45) if suit in ("heart", "diamond") else (22, 22, 28)
        sign, capital = patterns.sign(suit, ink), deck.uniform(0.11, 0.19)
        x, y = deck.uniform(0.07, 0.11), deck.uniform(0.04, 0.08) + capital / 2
        side, end, pip = x * 1.8, deck.uniform(0.1, 0.2), deck.uniform(0.08, 0.12)
        spots: list[Point] = []
        if name.isdigit():
            rows = np.linspace(0.26, tall - 0.26, min(4, max(2, int(name) // 2)))
            spots = [(across, down) for across in (0.29, 0.71) for down in rows] * (int(name) > 3)
            spots += [(0.5, tall * (0.5 + share)) for share in pick(card, ((0,), (-0.2, 0.2)))]
        elif name == "A":
            spots, pip = [(0.5, tall / 2)], pick(card, (pip, pip, card.uniform(0.15, 0.3)))
        else:
            panel = (side, end, 1 - side, tall - end)
            canvas.picture(patterns.figure(paper, card), panel)
            canvas.box(panel, None, pick(deck, ((40, 70, 160), (30, 30, 30))))
            spots = [(side + pip + 0.02, end + 0.15), (0.98 - side - pip, tall - end - 0.15)]
        for across, down in spots:
            box = (across - pip, down - 1.15 * pip, across + pip, down + 1.15 * pip)
            canvas.picture(sign, box, down > tall / 2 + 0.01)
        places = [(x, False), (1 - x, True), (1 - x, False), (x, True)]
        narrow = deck.uniform(0.1, 2 * x - 0.03)
        for across, low in places[: pick(deck, (2, 2, 2, 2, 4))]:
            down = tall - y if low else y
            canvas.text(name, (across, down), capital, ink, low, role="index", squeezed=narrow)
            down += (capital / 2 + 0.085) * (-1 if low else 1)
            canvas.picture(sign, (across - 0.05, down - 0.06, across + 0.05, down + 0.06), low)

    def _flash(
        self,
        canvas: Canvas,
        name: str,
        paper: Rgb,
        ink: Rgb,
        deck: np.random.Generator,
        card: np.random.Generator,
    ) -> None:
        tall, border = self._aspect, self._border(canvas, paper, deck)
        capital = deck.uniform(0.11, 0.28) * tall
        top, foot = border + 0.06 + capital / 2, tall - border - 0.11
        place = pick(deck, ("top", "top", "left", "both", "bottom"))
        caption = pick(deck, (0, deck.uniform(0.05, 0.1), deck.uniform(0.05, 0.1)))
        start, stop = top + capital * 0.75, foot - caption
        if place == "bottom":
            start, stop = border + 0.05, max(border + 0.15, tall - start - 2 * caption)
            top, foot = tall - top - 0.2 * capital, stop + caption
        box = (border + 0.08, start, 0.92 - border, max(stop, start + 0.1))
        if deck.random() < 0.2:
            canvas.picture(patterns.scenery(self._artwork, (220, 220), card), box)
        else:
            self._illustrate(canvas, box, card)
        left = border + 0.06 + capital * (0.9 if self._case == "Aa" else 0.5)
        if place == "both":
            left = border + 0.06 + capital / 2
            self._write(canvas, name, (left, top), capital, ink, widest=0.36, case="A")
            self._write(canvas, name, (1 - left, top), capital, ink, widest=0.36, case="a")
        else:
            at = (left, top) if place == "left" else (0.5, top)
            self._write(canvas, name, at, capital, ink, widest=2 * (at[0] - border) - 0.04)
        if caption:
            canvas.text(random_word(card, name), (0.5, foot), caption, ink, widest=0.7)

    def _large(
        self,
        canvas: Canvas,
        name: str,
        paper: Rgb,
        ink: Rgb,
        deck: np.random.Generator,
        card: np.random.Generator,
    ) -> None:
        tall, border = self._aspect, self._border(canvas, paper, deck)
        capital = deck.uniform(0.25, 0.7) * min(1, tall - 0.1) * (1 - border)
        x, y = deck.normal(0.5, 0.015), tall / 2 - pick(deck, (0, deck.uniform(-0.03, 0.1)))
        kind = pick(deck, ("bare",) * 4 + ("outlined", "panel", "panel", "initial"))
        if kind == "panel":  # such as a photograph of a wooden tile
            reach, paper = min(0.42, tall / 2 - 0.04), random_colour(deck, (0.1, 0.6), (0.3, 0.95))
            grain = patterns.scenery(self._artwork, (120, 120), card) * 0.15
            box = (0.5 - reach, y - reach, 0.5 + reach, y + reach)
            canvas.picture((grain + 0.85 * np.array(paper)).astype(np.uint8), box)
            capital, ink = reach * deck.uniform(0.8, 1.3), ink_for(paper, deck)
        if kind == "initial" and name.isalpha():
            self._initial(canvas, name, capital, deck, card)
        else:
            outline = (deck.uniform(0.02, 0.06), ink) if kind == "outlined" else None
            fill = random_colour(card, (0.4, 1), (0.6, 1)) if outline else ink
            self._write(canvas, name, (x, y), capital, fill, False, 0.8 - border, outline=outline)
        if deck.random() < 0.25:
            bar = y + capital * (0.62 if self._case == "A" else 0.85)
            canvas.box((x - capital * 0.4, bar, x + capital * 0.4, bar + capital / 16), ink)
        if deck.random() < 0.4:
            at = (min(0.86, x + capital * 0.65), min(tall - 0.1, y + capital * 0.6))
            canvas.text(str(card.integers(1, 11)), at, capital / 4, ink)

    def _tile(
        self,
        canvas: Canvas,
        name: str,
        paper: Rgb,
        ink: Rgb,
        deck: np.random.Generator,
        card: np.random.Generator,
    ) -> None:
        canvas.frame(0, deck.uniform(0.01, 0.04), mix(paper, (90, 70, 50), deck.uniform(0, 0.2)))
        ink = pick(deck, (ink, (25, 25, 28))) if luma(paper) > 130 else ink
        x, y = card.normal((0.5, self._aspect / 2), 0.012)
        capital, valued = deck.uniform(0.42, 0.66), deck.random() < 0.4
        sheen = mix(ink, paper, card.uniform(0, 0.6) * (card.random() < 0.25))  # in the engraving
        self._write(canvas, name, (x - 0.04 * valued, y), capital, sheen, outline=(0.015, ink))
        if valued:
            canvas.text(str(card.integers(1, 11)), (0.85, self._aspect - 0.16), 0.15, ink)

    def _shapes(
        self,
        canvas: Canvas,
        name: str,
        paper: Rgb,
        ink: Rgb,
        deck: np.random.Generator,
        card: np.random.Generator,
    ) -> None:
        tall = self._aspect
        if deck.random() < 0.4:
            self._border(canvas, paper, deck)
            self._illustrate(canvas, (0.14, 0.2, 0.86, tall - 0.2), card)
            return
        colour, count = random_colour(card, (0.5, 1), (0.4, 0.9)), int(card.integers(1, 4))
        sign = patterns.sign(pick(card, patterns.SIGNS), colour, hollow=card.random() < 0.55)
        across, down = deck.uniform(0.2, 0.38), deck.uniform(0.13, 0.19)
        for row in np.arange(count) - (count - 1) / 2:
            y = tall / 2 + row * down * 2.3
            canvas.picture(sign, (0.5 - across, y - down, 0.5 + across, y + down))
