"""How per-pixel and per-point loops are compiled."""

import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np

from uavwatch.core.caches import writable_cache

Function = TypeVar("Function", bound=Callable[..., Any])

f32 = np.float32
"""Wrapped around constants, which would otherwise widen a loop to 64 bits and halve its speed."""
at: Any = np.uint64
"""Wrapped around a computed index. A signed one is tested for being negative, which stops vectorising."""

_choosing_folder = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile at the first call, keep the result on disk, and run without the GIL.

    NumPy's error model drops the test for division by zero, which would stop loops from being vectorised.
    """
    # Numba takes the folder only from its settings, which the rest of the caller's program shares.
    with _choosing_folder:
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_kernel_folder())
        try:
            return numba.njit(function, cache=True, nogil=True, fastmath=True, error_model="numpy")
        finally:
            numba.config.CACHE_DIR = theirs


@cache
def _kernel_folder() -> Path:
    """One for each install, since Numba would not notice that an upgrade changed what a kernel calls."""
    return writable_cache("kernels") / str(int(Path(__file__).stat().st_mtime))
