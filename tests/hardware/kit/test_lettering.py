import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from hardware.kit import lettering


def outline(letter):
    return np.vstack(lettering.text(letter, 10))


def test_threads_that_all_draw_their_first_letter_at_once_get_the_right_outlines():
    letters, interval = "ABCDEFGH", sys.getswitchinterval()
    alone = [outline(letter) for letter in letters]
    sys.setswitchinterval(1e-5)
    try:
        for _ in range(10):
            lettering._font.cache_clear()
            lettering._names.cache_clear()
            lettering._glyph.cache_clear()
            lettering._font()
            with ThreadPoolExecutor(len(letters)) as threads:
                assert all(map(np.array_equal, threads.map(outline, letters), alone))
    finally:
        sys.setswitchinterval(interval)
