"""A colour for every id."""

import colorsys
from functools import lru_cache

Colour = tuple[int, int, int]
"""Blue, green, red."""

# Steps of the golden ratio keep the hues of nearby ids far apart.
_HUE_STEP = 0.6180339887


@lru_cache(maxsize=4096)
def colour_of(track_id: int) -> Colour:
    red, green, blue = colorsys.hls_to_rgb(track_id * _HUE_STEP % 1, (0.6, 0.72)[track_id // 5 % 2], 0.95)
    return round(255 * blue), round(255 * green), round(255 * red)


def ink_on(colour: Colour) -> Colour:
    """Black or white, whichever reads better."""
    blue, green, red = colour
    return (16, 16, 16) if 0.114 * blue + 0.587 * green + 0.299 * red > 128 else (255, 255, 255)
