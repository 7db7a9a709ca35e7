"""Compares what was read with what lay on the table."""

import math
from collections import Counter

from vision.cards import quads


def mark_scene(truth, read):
    """Counts outcomes. A reading belongs to the card whose middle it lies on."""
    marks, left = Counter(cards=len(truth)), list(read)
    for letter, corners in truth:
        middle, reach = quads.centre(corners), 0.45 * quads.sides(corners)[0]
        card = next((c for c in left if math.dist(c.found.centre, middle) < reach), None)
        if card is None:
            marks["missed"] += 1
            continue
        left.remove(card)
        marks["sure"] += card.sure
        marks["wrong"] += card.letter != letter
        marks["sure but wrong"] += card.sure and card.letter != letter
    marks["invented"] = len(left)
    marks["sure but wrong"] += sum(card.sure for card in left)
    return marks
