"""Where a face has no letter, tells a wild from a back or from something that is not a card."""

from collections.abc import Sequence
from enum import Enum, auto
from statistics import median

import cv2
import numpy as np

from vision.cards.faces import WIDTH, Face, colour_gap
from vision.cards.finds import BUSY, SQUARE, UNEVEN, size_gap
from vision.cards.glyphs import Box
from vision.letters import CARD_TURNS, LETTERS, LetterReader
from vision.settle import Image

_WORDS = ("WILD", "JOKER", "BLANK", "FREE", "ANY")
_ZOOM = 3


class Wild(Enum):
    NO = auto()
    PERHAPS = auto()
    SURELY = auto()


def judge_wild(face: Face, deck: Sequence[Face], letters: LetterReader) -> Wild:
    """`deck` holds letter cards from the same table, and may be empty."""
    if (whole := face.inked()) and is_star(whole):  # a thin star's edges part at its middle
        face = whole
    usual = median(other.busyness for other in deck) if deck else 0.3
    most = min(usual + 0.3, max(BUSY, usual + 0.12))
    if face.busyness > most and not (face.busyness < BUSY and is_star(face)):
        return Wild.NO
    if size_gap(face, deck) > 1.15 if deck else not SQUARE < face.aspect < 1.9:
        return Wild.NO
    if face.outline < 0.75 and (face.cut_off or face.unevenness > UNEVEN):
        return Wild.NO
    same_paper = bool(deck) and min(colour_gap(face.paper, other.paper) for other in deck) < 1
    if face.glyph is None:
        if not same_paper or face.outline < 0.65 or face.busyness > usual + 0.1:
            return Wild.NO
        # In a deck of many colours, a plain back may match one of them.
        usual_paper = median(colour_gap(face.paper, other.paper) for other in deck) < 1.5
        blank = face.outline >= 0.85 and face.is_bare and not _burnt_out(face, deck)
        framed = 2 * sum(bool(other.surround) for other in deck) > len(deck)
        as_others = usual_paper and _is_evenly_lit(face) and (face.surround or not framed)
        return Wild.SURELY if blank and as_others else Wild.PERHAPS
    # A score pad's writing is off to one side, and its rules are thin.
    central = abs(face.glyph.centre[0] / WIDTH - 0.5) < 0.13
    central = central and face.glyph.height > max(6, face.glyph.width / 7)
    if face.glyph.is_word:
        if _spells_wild(face, face.glyph, letters):
            return Wild.SURELY
        return Wild.PERHAPS if same_paper and central else Wild.NO
    if is_star(face):
        return Wild.SURELY if same_paper else Wild.PERHAPS
    return Wild.PERHAPS if same_paper and central and face.outline > 0.65 else Wild.NO


def _is_evenly_lit(face: Face) -> bool:
    """A sheen can give a dark back the colour of the faces, but not all over."""
    inner = face.small[(face.surround or Box(0, 0, WIDTH, len(face.small))).middle.area]
    levels = cv2.resize(inner, (3, 3), interpolation=cv2.INTER_AREA).mean(2) + 20
    return bool(levels.max() < 1.2 * levels.min())


def _burnt_out(face: Face, deck: Sequence[Face]) -> bool:
    """Glare can wipe a letter out, and leave what looks like a blank."""
    height, width = face.small.shape[:2]
    middle = face.small[height // 3 : -(height // 3), width // 3 : -(width // 3)].mean()
    return bool(
        middle > 1.12 * face.paper.mean() + 4
        or middle > 250 > min(o.paper.mean() for o in deck) + 8
    )


def _ink(face: Face, box: Box) -> Image:
    """A mask of the print in and just around a box, enlarged."""
    around = face.place(box.left - 2, box.top - 2, box.right + 2, box.bottom + 2)
    picture = face.pyramid.cut(around, ((box.width + 4) * _ZOOM, (box.height + 4) * _ZOOM))
    ground = np.median(np.vstack([picture[0], picture[-1], picture[:, 0], picture[:, -1]]), axis=0)
    distance = cv2.cvtColor(cv2.absdiff(picture, np.append(ground, 0)), cv2.COLOR_BGR2GRAY)
    return cv2.threshold(distance, 0, 255, cv2.THRESH_OTSU)[1]


def is_star(face: Face) -> bool:
    """Whether the glyph has five or more like points, evenly spaced. No letter has."""
    if not face.glyph or not 0.75 < face.glyph.width / face.glyph.height < 1.3:
        return False
    contours = cv2.findContours(_ink(face, face.glyph), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    shape = max(contours, key=cv2.contourArea, default=None)
    if shape is None or (moments := cv2.moments(shape))["m00"] < 100:
        return False
    x, y = (shape[:, 0] - (moments["m10"] / moments["m00"], moments["m01"] / moments["m00"])).T
    reach = np.zeros(72)
    np.maximum.at(reach, (np.arctan2(y, x) * 36 / np.pi + 72).astype(int) % 72, np.hypot(x, y))
    met = np.flatnonzero(reach)  # near the middle there are too few pixels for every direction
    reach = np.interp(np.arange(72), met, reach[met], period=72)
    power = np.abs(np.fft.rfft(reach / reach.mean()) / 36) ** 2
    tips = 5 + int(power[5:13].argmax())
    return bool(power[tips] > 0.01 and power[tips::tips].sum() > 0.7 * power[1:].sum())


def _spells_wild(face: Face, word: Box, letters: LetterReader) -> bool:
    ink = _ink(face, word)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    tall = [i for i in range(1, len(stats)) if stats[i, 3] > 0.5 * word.height * _ZOOM]
    if not 2 <= len(tall) <= 5 or word.width < 0.3 * WIDTH:
        return False
    crops = []
    for index in sorted(tall, key=lambda i: stats[i, 0]):
        left, top, width, height, _ = stats[index]
        side = 2 * max(height, width * 3 // 4)
        alone = np.where(labels[top : top + height, left : left + width] == index, 40, 215)
        pads = [((side - n) // 2, (side - n + 1) // 2) for n in (height, width)]
        crops.append(np.pad(alone.astype(np.uint8), pads, constant_values=215))
    chances = np.array([reading.chances for reading in letters.read(crops, CARD_TURNS)])
    twins = [LETTERS.index("M"), LETTERS.index("W")]
    chances[:, twins] = chances[:, twins].sum(1, keepdims=True)
    for spelling in _WORDS:
        columns = [LETTERS.index(letter) for letter in spelling]
        for order in (chances, chances[::-1]):
            if len(order) == len(spelling):
                agreeing = int((order[np.arange(len(order)), columns] > 0.3).sum())
            else:  # some letters have run together
                agreeing = int((order[:, columns].max(0) > 0.5).sum())
            if agreeing >= max(3, len(spelling) - 2):
                return True
    return False
