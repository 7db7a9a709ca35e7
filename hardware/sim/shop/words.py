"""What invented cards say, other than single letters."""

from string import ascii_lowercase

import numpy as np

from hardware.sim.card_canvas import pick

WILD_WORDS = ("WILD", "Wild", "JOKER", "BLANK", "FREE", "ANY")
PAIRS = ("TH", "QU", "Qu", "IN", "ER", "CL", "CH", "SH", "ST", "ED", "Th", "ING", "OO", "EA")
NUMBERS = ("2", "3", "4", "5", "6", "7", "8", "9", "9", "10", "10")


def random_word(rng: np.random.Generator, first: str = "") -> str:
    rest = "".join(pick(rng, ascii_lowercase + "aeio" * 3) for _ in range(rng.integers(2, 8)))
    return pick(rng, (str.lower, str.title, str.upper))(first + rest)
