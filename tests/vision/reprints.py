"""Letter decks laid out like published ones, printed over the real cards in real photographs.

The middles are illuminated initials that other people drew. Training has met none of them.
"""

from pathlib import Path
from string import ascii_uppercase

import cv2
import numpy as np

from hardware.sim import photo
from hardware.sim.card_canvas import WIDTH, Canvas, pick, random_colour
from hardware.sim.shop import patterns
from hardware.sim.shop.decks import Deck
from tests.vision.card_marking import Laid
from vision.cards import quads

FOLDER = Path("/usr/share/texlive/texmf-dist/fonts/type1/public/initials")
INITIALS = {
    "development": "Acorn ArtNouvc Carrickc EileenBl GotIn Kinigcap Kramer Nouveaud Rothdn Zallman",
    "report": "AnnSton ArtNouv Eichenla Elzevier GoudyIn Konanur MorrisIn Romantik RoyalIn Sanremo",
}
PAIRS = ("TH", "QU", "IN", "ER", "CL")
_ASPECT, _BLACK = 1.5, (20, 20, 22)


def missing_initials():
    return [] if FOLDER.exists() else ["texlive-fonts-extra"]


def illuminated_deck(name, fonts, rng):
    """A plain index and a value in two corners, round an initial in a patterned frame."""
    font, initials = pick(rng, fonts), FOLDER / f"{pick(rng, INITIALS[name].split())}.pfb"
    capital, margin, seed = rng.uniform(0.11, 0.2), rng.uniform(0.05, 0.09), rng.integers(2**31)
    small, rim = capital * rng.uniform(0.45, 0.7), rng.uniform(0, 0.09)
    side, end = pick(rng, (0.08, margin + capital)) + 0.03, margin + capital + small + 0.09
    end = end if side < 0.2 else rng.uniform(0.12, end)

    def face(letter):
        card = np.random.default_rng([seed, *letter.encode()])
        canvas = Canvas(_ASPECT, 0, (255, 255, 255), font)
        frame = patterns.repeating((220, 300), patterns.palette(card), card)
        canvas.picture(frame, (side, end, 1 - side, _ASPECT - end))
        inner = (side + rim, end + rim, 1 - side - rim, _ASPECT - end - rim)
        canvas.box(inner, random_colour(card, (0, 0.4), (0.85, 1)))
        room = min(inner[2] - inner[0], inner[3] - inner[1]) - 0.04
        ink = random_colour(card, (0.6, 1), (0.2, 0.8))
        canvas.text(letter, (0.5, _ASPECT / 2), room, ink, False, room, "initial", initials)
        x, y, points = margin + capital * 0.45, margin + capital / 2, str(card.integers(2, 16))
        for inverted, way in ((False, 1), (True, -1)):
            across, down = (1 - x, _ASPECT - y) if inverted else (x, y)
            canvas.text(letter, (across, down), capital, _BLACK, inverted, 2 * x - 0.04, "index")
            below = down + way * (capital * 0.75 + small / 2)
            canvas.text(points, (across, below), small, _BLACK, inverted)
        return canvas.printed()

    back = np.full((round(WIDTH * _ASPECT), WIDTH, 4), (110, 40, 30, 255), np.uint8)
    return Deck(face, lambda: back, (*ascii_uppercase, *PAIRS))


def reprinted(image, laid, deck, rng):
    """The photograph with each card's print replaced, and its truth. Edges and light are real."""
    image, truth = image.copy(), []
    for card in laid:
        name, corners = pick(rng, deck.names), quads.portrait(card.corners)
        corners = quads.turned(corners, 2 * rng.integers(2))
        width = quads.sides(corners)[0]
        inside = quads.rectify(image, quads.grown(corners, -0.04 * width), (40, 60))
        paper = cv2.morphologyEx(inside, cv2.MORPH_CLOSE, np.ones((19, 33), np.uint8))
        face = deck.face(name).pixels.copy()
        light = cv2.resize(cv2.blur(paper, (9, 9)), face.shape[1::-1])
        inked = photo.blur(face[..., :3], 0.6 * WIDTH / width)
        face[..., :3] = light * (0.1 + 0.9 * inked / 255)
        face[..., 3] = cv2.blur(np.pad(face[12:-12, 12:-12, 3], 12), (9, 9))
        photo.paste(image, face, corners, 0)
        truth.append(Laid(name if len(name) == 1 else None, corners))
    return photo.jpeg(image, 85), truth
