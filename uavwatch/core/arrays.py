"""Names for the array shapes that pass between stages."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Image: TypeAlias = Array
"""(height, width, 3) uint8 in BGR order, or (height, width) for grey."""
Mask: TypeAlias = Array
"""(height, width) uint8: 255 for foreground, 0 for background."""
Boxes: TypeAlias = Array
"""(n, 4) float: left, top, right, bottom in pixels."""
Points: TypeAlias = Array
"""(n, 2) float: x, y in pixels."""
Transform: TypeAlias = Array
"""(3, 3) float64 affine map of pixel positions; its last row is 0, 0, 1."""
