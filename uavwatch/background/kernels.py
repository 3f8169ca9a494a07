"""How this package's per-pixel loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile at the first call, keep the result on disk, and run without the GIL.

    NumPy's error model drops the test for division by zero, which would stop loops from being vectorised.
    """
    return numba.njit(function, cache=True, nogil=True, fastmath=True, error_model="numpy")
