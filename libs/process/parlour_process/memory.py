"""Giving memory back to the operating system."""

import ctypes
import gc
import sys

# Only glibc has it, and glibc otherwise keeps every free page that lies below one in use.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def release() -> None:
    """Takes time in proportion to the live objects."""
    gc.collect()
    if _trim:
        _trim(ctypes.c_size_t(0))
