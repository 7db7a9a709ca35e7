"""Sheets of unrelated indices or numbers, which are far cheaper to render than one to a card."""

from pathlib import Path
from string import ascii_letters, ascii_uppercase

import numpy as np

from companion.core.readings import WILD
from hardware.sim.card_canvas import (
    WIDTH,
    Canvas,
    Printed,
    Rgb,
    Role,
    font_with_capital,
    ink_for,
    mix,
    pick,
    random_colour,
)
from hardware.sim.photo import Image, Point
from hardware.sim.shop import patterns
from hardware.sim.shop.artwork import Artwork
from hardware.sim.shop.words import NUMBERS, PAIRS, WILD_WORDS

_LIKE_LETTERS = "2455667889&"
_UNITS = ("PTS", "pts", "PT", "pt", "Points", "POINTS", "points", "P", "p")


def _paper(rng: np.random.Generator) -> Rgb:
    return random_colour(rng, *pick(rng, (((0, 0.15), (0.85, 1)), ((0, 1), (0.1, 1)))))


def _indices(artwork: Artwork, rng: np.random.Generator) -> Printed:
    paper = _paper(rng)
    canvas = Canvas(1.4, 0, paper, artwork.fonts[0])
    for y in np.arange(0.1, 1.35, 0.2):
        ink, kind = ink_for(paper, rng), rng.random()
        if artwork.ornate_fonts and kind < 0.17:
            _display_row(canvas, y, ink, pick(rng, artwork.ornate_fonts), "initial", rng)
        elif kind < 0.25:  # an outline or a pattern does not make a typeface ornate
            _display_row(canvas, y, ink, pick(rng, artwork.fonts), "index", rng)
        else:
            _index_row(canvas, y, ink, paper, pick(rng, artwork.fonts), rng)
    return canvas.printed()


def _index_row(
    canvas: Canvas, y: float, ink: Rgb, paper: Rgb, font: Path, rng: np.random.Generator
) -> None:
    capital, rim = rng.uniform(0.07, 0.115), rng.uniform(0.03, 0.07)
    outline = pick(rng, (None,) * 8 + ((rim, ink_for(paper, rng)), (0.7 * rim, ink)))
    squeezed = pick(rng, (1, 1, 1, capital * rng.uniform(0.6, 0.9)))
    for x in np.arange(0.1, 0.95, 0.2):
        if rng.random() < 0.05:
            reach = capital * rng.uniform(0.45, 0.6)
            symbol = patterns.sign(pick(rng, patterns.SIGNS[1:5]), ink, hollow=rng.random() < 0.4)
            canvas.picture(symbol, (x - reach, y - reach, x + reach, y + reach))
            canvas.note("symbol", "other", (x, y), reach)
            continue
        letter, near = pick(rng, ascii_uppercase + "IJOQMW"), capital * rng.uniform(0.62, 0.95)
        others = (pick(rng, PAIRS), pick(rng, NUMBERS), pick(rng, (WILD, *WILD_WORDS)))
        two = letter + pick(rng, ascii_uppercase.replace(letter, ""))
        texts = (letter,) * 8 + (letter.lower(),) * 7 + (letter + letter.lower(),) * 2 + others
        two = pick(rng, (two, two.title(), two.lower()))
        figures = pick(rng, _LIKE_LETTERS), pick(rng, _LIKE_LETTERS)
        rarer = pick(rng, (WILD, "1", "0", str(rng.integers(10))))
        text = pick(rng, (*texts, two, *figures, rarer))
        extra = rng.integers(8)
        if extra == 0:
            canvas.box((x - near * 0.6, y + near, x + near * 0.6, y + near + 0.005), ink)
        elif extra == 1:
            side = x + pick(rng, (-near, near)) * len(text[:2]) ** 0.7
            canvas.box((side, y - 0.09, side + 0.004, y + 0.1), ink_for(paper, rng))
        elif extra == 2:
            box = (x - capital / 3, y + near, x + capital / 3, y + near + capital / 2)
            canvas.picture(patterns.sign(pick(rng, patterns.SIGNS), ink), box)
        elif extra == 3:
            canvas.text(str(rng.integers(1, 11)), (x, y + capital * 0.92), capital * 0.4, ink)
        narrow = squeezed * (1 if len(text) == 1 else 1.3 if text == "10" else 9)
        canvas.text(text, (x, y), capital, ink, False, 0.18, "index", font, outline, narrow)


def _display_row(
    canvas: Canvas, y: float, ink: Rgb, font: Path, role: Role, rng: np.random.Generator
) -> None:
    outlined = role == "index" or rng.random() < 0.4
    outline = (rng.uniform(0.01, 0.05), ink) if outlined else None
    for x in np.arange(0.1, 0.95, 0.2):
        colours = patterns.palette(rng)
        fills: list[Rgb | Image] = [colours[0], patterns.repeating((60, 60), colours, rng)]
        fill = pick(rng, fills) if outline else ink
        letter, capital = pick(rng, ascii_uppercase), rng.uniform(0.09, 0.12)
        canvas.text(letter, (x, y), capital, fill, False, 0.17, role, font, outline)


def _values(artwork: Artwork, rng: np.random.Generator) -> Printed:
    paper = _paper(rng)
    canvas = Canvas(1.4, 0, paper, artwork.fonts[0])
    if rng.random() < 0.2:
        wash, depth = patterns.repeating((WIDTH, 420), patterns.palette(rng), rng), rng.random() / 4
        tinted = depth * wash + (1 - depth) * np.array(paper)
        canvas.picture(tinted.astype(np.uint8), (0, 0, 1, 1.4))
    for y in np.arange(0.1, 1.35, 0.2):
        font, capital = pick(rng, artwork.fonts), rng.uniform(0.045, 0.085)
        ink = mix(ink_for(paper, rng), paper, pick(rng, (0, 0, rng.uniform(0, 0.4))))
        for x in np.arange(0.125, 0.95, 0.25):
            _value(canvas, (x, y), capital, ink, paper, font, rng)
    return canvas.printed()


def _value(
    canvas: Canvas,
    at: Point,
    capital: float,
    ink: Rgb,
    paper: Rgb,
    font: Path,
    rng: np.random.Generator,
) -> None:
    """A number, among whatever a designer might put round it."""
    (x, y), sized = at, font_with_capital(font, round(capital * WIDTH))
    text = str(pick(rng, (*rng.integers(16, size=10), rng.integers(16, 31), rng.integers(31, 100))))
    reach = sized.getlength(text) / WIDTH / 2
    gap, side = capital * rng.uniform(0.08, 0.6), pick(rng, (-1, 1))
    edge, rim = x + side * (reach + gap), max(reach, capital / 2) + gap + 0.1 * capital
    extra = pick(rng, ("", "", "letter", "letter", "unit", "badge", "pattern", "pattern", "bar"))
    if extra == "letter":
        large = capital * rng.uniform(1, 1.7)
        above = (x + rng.normal(0, 0.01), y + side * (capital / 2 + gap + large / 2))
        beside = (x - reach - gap - large / 2, y - large / 2)
        canvas.text(
            pick(rng, ascii_letters), pick(rng, (above, above, beside)), large, ink, font=font
        )
    elif extra == "unit":
        word = pick(rng, _UNITS)[:3]
        after = x + reach + gap + sized.getlength(word) / WIDTH / 2
        canvas.text(word, (after, y), capital, ink, font=font)
    elif extra == "badge":
        solid = rng.random() < 0.6
        if rng.random() < 0.7:
            canvas.disc(at, 1.2 * rim, ink if solid else None, ink)
        else:
            canvas.box((x - rim, y - rim, x + rim, y + rim), ink if solid else None, ink)
        ink = paper if solid else ink
    elif extra == "pattern":
        near = edge - side * rng.uniform(0, 0.12) * capital
        left, right = sorted((near, near + side * rng.uniform(0.005, 0.05)))
        strip = patterns.repeating((16, 56), patterns.palette(rng), rng)
        canvas.picture(strip, (left, y - 0.09, right, y + 0.09))
    elif extra == "bar":
        bar = y + side * (capital / 2 + gap)
        canvas.box((x - rim, bar, x + rim, bar + 0.005), ink)
    outline = pick(rng, (None,) * 11 + ((0.06, ink_for(paper, rng)),))
    canvas.text(text, at, capital, ink, font=font, outline=outline)


SHEETS = {"specimen": _indices, "values": _values}
