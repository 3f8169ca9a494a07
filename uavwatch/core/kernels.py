"""How per-pixel and per-point loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

f32 = np.float32
"""Wrapped around constants, which would otherwise widen a loop to 64 bits and halve its speed."""
at: Any = np.uint64
"""Wrapped around a computed index. A signed one is tested for being negative, which stops vectorising."""


def kernel(function: Function) -> Function:
    """Compile at the first call, keep the result on disk, and run without the GIL.

    NumPy's error model drops the test for division by zero, which would stop loops from being vectorised.
    """
    return numba.njit(function, cache=True, nogil=True, fastmath=True, error_model="numpy")
