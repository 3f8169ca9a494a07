"""Masks packed 64 pixels to a word, on which morphology is several times faster than on bytes."""

from typing import NamedTuple

import numpy as np

from uavwatch.core.arrays import Array, Mask
from uavwatch.core.kernels import at, kernel

WORD = 64
ONE, ALL = np.uint64(1), np.uint64(2**WORD - 1)
_PIXELS_OF_BYTE = (np.unpackbits(np.arange(256, dtype=np.uint8), bitorder="little") * 255).view(np.uint64)


class Bits(NamedTuple):
    """The leftmost pixel is a word's lowest bit. Each row ends in at least one spare bit, which is 0."""

    words: Array
    width: int

    @classmethod
    def pack(cls, mask: Array) -> "Bits":
        """Whatever is not 0 is foreground."""
        height, width = mask.shape
        packed = np.zeros((height, (width // WORD + 1) * 8), np.uint8)
        packed[:, : (width + 7) // 8] = np.packbits(mask, axis=1, bitorder="little")
        return cls(packed.view(np.uint64), width)

    def unpack(self) -> Mask:
        pixels = _unpack(self.words.view(np.uint8), (self.width + 7) // 8)
        return np.ascontiguousarray(pixels.view(np.uint8)[:, : self.width])

    def __and__(self, other: "Bits") -> "Bits":
        return Bits(self.words & other.words, self.width)

    def __or__(self, other: "Bits") -> "Bits":
        return Bits(self.words | other.words, self.width)

    def __invert__(self) -> "Bits":
        return Bits(_invert(self.words, self.width), self.width)

    def dilate(self, size: int) -> "Bits":
        """By a square of odd size, as are the operations below."""
        return Bits(_dilate(self.words, self.width, size // 2), self.width)

    def erode(self, size: int) -> "Bits":
        return Bits(_erode(self.words, self.width, size // 2), self.width)

    def open(self, size: int) -> "Bits":
        return self.erode(size).dilate(size)

    def close(self, size: int) -> "Bits":
        return self.dilate(size).erode(size)

    def despeckle(self) -> "Bits":
        """The median of each 3x3 square, with background beyond the sides."""
        return Bits(_trim(_majority(self.words), self.width), self.width)


@kernel
def _unpack(packed: Array, row_bytes: int) -> Array:
    pixels = np.empty((len(packed), row_bytes), np.uint64)
    for y in range(len(packed)):
        for n in range(row_bytes):
            pixels[y, n] = _PIXELS_OF_BYTE[packed[y, n]]
    return pixels


@kernel
def _trim(words: Array, width: int) -> Array:
    """Clear the spare bits, in place."""
    for y in range(len(words)):
        words[y, width // WORD] &= (ONE << at(width % WORD)) - ONE
    return words


@kernel
def _sideways(flat: Array) -> tuple[Array, Array]:
    """The pixels to the left and to the right of each. The spare bit keeps the rows apart."""
    left, right = np.empty_like(flat), np.empty_like(flat)
    left[0], right[-1] = flat[0] << ONE, flat[-1] >> ONE
    for i in range(len(flat) - 1):
        this, following = flat[i], flat[at(i + 1)]
        left[at(i + 1)] = following << ONE | this >> at(WORD - 1)
        right[i] = this >> ONE | following << at(WORD - 1)
    return left, right


@kernel
def _dilate(words: Array, width: int, radius: int) -> Array:
    grown, row = words.copy(), words.shape[1]
    flat = grown.ravel()
    for _ in range(radius):
        wide, right = _sideways(flat)
        for i in range(len(flat)):
            wide[i] |= flat[i] | right[i]
            flat[i] = wide[i]
        for i in range(len(flat) - row):
            flat[i] |= wide[at(i + row)]
        for i in range(len(flat) - row):
            flat[at(i + row)] |= wide[i]
        _trim(grown, width)
    return grown


@kernel
def _invert(words: Array, width: int) -> Array:
    return _trim((~words.ravel()).reshape(words.shape), width)


@kernel
def _erode(words: Array, width: int, radius: int) -> Array:
    return _invert(_dilate(_invert(words, width), width, radius), width)


@kernel
def _add(a: np.uint64, b: np.uint64, c: np.uint64) -> tuple[np.uint64, np.uint64]:
    """The low and high bits of 64 sums at once."""
    return a ^ b ^ c, a & b | c & (a ^ b)


@kernel
def _majority(words: Array) -> Array:
    flat, row = words.ravel(), words.shape[1]
    ones, twos = _sideways(flat)
    for i in range(len(flat)):
        ones[i], twos[i] = _add(ones[i], flat[i], twos[i])
    result = np.empty_like(flat)
    for i in range(len(flat)):
        above, below = at(i - row if i >= row else i), at(i + row if i + row < len(flat) else i)
        one, two = _add(ones[above], ones[i], ones[below])
        other_two, four = _add(twos[above], twos[i], twos[below])
        result[i] = four & (one | two | other_two) | one & two & other_two
    return result.reshape(words.shape)
