"""Letters as outlines. Sizes are the height of a capital, in millimetres."""

import threading
import unicodedata
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Any, Literal

import numpy as np
from fontTools.pens.recordingPen import RecordingPen
from fontTools.ttLib import TTFont

from hardware.kit.drawing import Contour, Point, place, rectangle

_FONT = "data/fonts/RobotoSlab-Bold.otf"
_Q_TAIL_STRETCH = (0.1, 0.075)  # in capital heights; a short tail blurs into an O
_FONT_LOCK = threading.RLock()  # fontTools unpacks tables lazily, and is not thread-safe


def text(
    words: str,
    size: float,
    at: Point = (0, 0),
    align: Literal["left", "centre", "right"] = "centre",
    spacing: float = 0,
    fit: float | None = None,
) -> list[Contour]:
    """One line, with the middle of its capitals at `at`, made smaller if it is wider than `fit`."""
    steps = 10 if size > 8 else 4
    contours: list[Contour] = []
    x = 0.0
    for character in unicodedata.normalize("NFC", words):
        outline, advance = _glyph(character, steps)
        contours += [place(contour, (x, 0.5)) for contour in outline]
        x += advance + spacing
    left, right = _span(contours)
    if fit is not None:
        size = min(size, fit / (right - left))
    anchor = {"left": left, "centre": (left + right) / 2, "right": right}[align]
    return [place(place(contour, (-anchor, 0)) * size, at) for contour in contours]


def underlined(letter: str, size: float, at: Point = (0, 0)) -> list[Contour]:
    """A letter over a bar, which tells N from Z and M from W whichever way up it lies."""
    contours = text(letter, size)
    left, width = -0.4, 0.8
    if letter == "Q":
        # Centre the bowl, and stop the bar short of the tail.
        shift = _span(text("O", size))[0] - _span(contours)[0]
        contours = [place(contour, (shift, 0)) for contour in contours]
        width = 0.46
    bar = rectangle(left, 0.65, width, 0.065) * size
    return [place(contour, at) for contour in (*contours, bar)]


def can_draw(words: str) -> bool:
    return all(ord(character) in _names() for character in unicodedata.normalize("NFC", words))


def _span(contours: list[Contour]) -> tuple[float, float]:
    xs = np.vstack(contours)[:, 0]
    return float(xs.min()), float(xs.max())


@cache
def _font() -> Any:
    return TTFont(BytesIO(files("companion").joinpath(_FONT).read_bytes()))


@cache
def _names() -> dict[int, str]:
    with _FONT_LOCK:
        return dict(_font().getBestCmap())


@cache
def _glyph(character: str, steps: int) -> tuple[list[Contour], float]:
    """Contours and advance, in capital heights from the baseline, with `steps` edges a curve."""
    pen = RecordingPen()
    with _FONT_LOCK:
        glyph = _font().getGlyphSet()[_names()[ord(character)]]
        glyph.draw(pen)
        unit = 1 / _font()["OS/2"].sCapHeight
    t = np.linspace(0, 1, steps + 1)[1:, None]
    bezier = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    paths: list[list[Point]] = []
    for verb, points in pen.value:
        if verb == "moveTo":
            paths.append([points[0]])
        elif verb == "curveTo":
            paths[-1].extend(bezier @ np.array([paths[-1][-1], *points]))
        else:
            paths[-1].extend(points)
    contours = [np.array(path, dtype=np.float64) * (unit, -unit) for path in paths]
    if character == "Q":
        for contour in contours:
            tip = (contour[:, 1] > 0.03) & (contour[:, 0] > 0.65)
            contour[tip] += _Q_TAIL_STRETCH
    return contours, glyph.width * unit
