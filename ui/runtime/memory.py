"""Keeps memory from piling up over an evening, and its collection from delaying a buzzer."""

import ctypes
import gc
from contextlib import suppress

_M_MMAP_THRESHOLD, _M_TRIM_THRESHOLD, _M_ARENA_MAX = -3, -1, -8
_PR_SET_THP_DISABLE = 41


def share_one_heap() -> None:
    """Has glibc use one heap, or each thread keeps its peak. Call it before threads start."""
    with suppress(AttributeError, OSError, TypeError):
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)
        # Whole frames then go straight back when they are freed, and leave no holes.
        libc.mallopt(_M_MMAP_THRESHOLD, 2_000_000)
        libc.mallopt(_M_TRIM_THRESHOLD, 8_000_000)
        # NumPy asks for huge pages, with which the kernel fills in the holes that were given back.
        libc.prctl(_PR_SET_THP_DISABLE, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def release_memory() -> None:
    """Returns freed memory to the system. It takes a tenth of a second, so is for between games."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()  # or a collection in mid-race would stop every thread to walk the whole word list
    with suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)
