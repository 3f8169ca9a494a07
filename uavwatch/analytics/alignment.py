"""Lines up two views of the same ground by the pattern of their objects.

GPS and compass errors shift and turn all that one view saw alike, often by more than the gap between two
neighbours. Places here are complex numbers: metres east + 1j * metres north.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree

from uavwatch.core.arrays import Array

_TURNS = np.exp(1j * np.radians([0, -2, 2, -4, 4, -6, 6, -9, 9]))
_GUESSES = 10
_ROUNDS = 4
# Square metres of spread that a pattern needs before it counts for as much as the compass.
_STIFFNESS = 30.0
_EDGE = 1.0
_ENOUGH_ANCHORS = 3
# In the score, an object that both views saw is worth 1, and one that the other should have seen costs 1.
_FULL_REACH_COST = 3.0


@dataclass(frozen=True)
class Pattern:
    places: Array
    outline: Array
    """The corners of the ground in view, anticlockwise."""

    def covers(self, places: Array) -> Array:
        """Which places lie well inside the view."""
        edges = np.roll(self.outline, -1) - self.outline
        inward = ((places[:, None] - self.outline) * edges.conj()).imag
        return (inward > _EDGE * np.abs(edges)).all(axis=1)

    @cached_property
    def tree(self) -> KDTree:
        return KDTree(as_points(self.places))


@dataclass(frozen=True, slots=True)
class Move:
    turn: complex = 1
    shift: complex = 0

    def forward(self, places: Array) -> Array:
        return self.turn * places + self.shift

    def back(self, places: Array) -> Array:
        return (places - self.shift) / self.turn


def as_points(places: Array) -> Array:
    return np.column_stack([places.real, places.imag])


def align(new: Pattern, old: Pattern, anchors: Array, close: float, reach: float) -> Move:
    """The likeliest move from `new` to `old`.

    `anchors` are (n, 2) indices of places known to be one object. Lined up, an object's two places are within
    `close` metres; before that, within `reach`.
    """
    guesses = [_fit(new.places[anchors[:, 0]], old.places[anchors[:, 1]])] if len(anchors) else []
    if len(anchors) < _ENOUGH_ANCHORS:
        guesses += _voted(new, old, close, reach)
    moves = [Move(), *(_refined(guess, new, old, close) for guess in guesses)]
    return max(moves, key=lambda move: _score(move, new, old, close, reach))


def _voted(new: Pattern, old: Pattern, close: float, reach: float) -> list[Move]:
    """The moves that bring the most pairs together, and of equals the smallest."""
    pairs = new.tree.sparse_distance_matrix(old.tree, reach, output_type="ndarray")
    if not len(pairs):
        return []
    sources, targets = new.places[pairs["i"]], old.places[pairs["j"]]
    middle, ranked = sources.mean(), []
    for turn in _TURNS if len(pairs) > 2 else _TURNS[:1]:
        offsets = targets - middle - turn * (sources - middle)
        _, first, votes = np.unique(np.round(offsets / (1.5 * close)), return_index=True, return_counts=True)
        merits = votes - np.abs(offsets[first]) / reach - 5 * abs(turn - 1)
        for best in np.argsort(-merits)[:_GUESSES]:
            ranked.append((merits[best], Move(turn, offsets[first[best]] + middle * (1 - turn))))
    return [move for _, move in sorted(ranked, key=lambda each: -each[0])[:_GUESSES]]


def _refined(move: Move, new: Pattern, old: Pattern, close: float) -> Move:
    for _ in range(_ROUNDS):
        sources, targets, _gaps = _pairs(move, new, old, 1.5 * close)
        if not len(sources):
            break
        move, before = _fit(new.places[sources], old.places[targets]), move
        if move == before:
            break
    return move


def _pairs(move: Move, new: Pattern, old: Pattern, limit: float) -> tuple[Array, Array, Array]:
    """Places that are each other's nearest, and their gaps."""
    gaps, targets = old.tree.query(as_points(move.forward(new.places)))
    sources = np.flatnonzero(gaps < limit)
    sources = sources[new.tree.query(as_points(move.back(old.places[targets[sources]])))[1] == sources]
    return sources, targets[sources], gaps[sources]


def _fit(sources: Array, targets: Array) -> Move:
    """Least squares, with the turn and scale held back where few places bear on them."""
    spread, drift = sources - sources.mean(), targets - sources
    turn = 1 + np.vdot(spread, drift - drift.mean()) / (np.vdot(spread, spread).real + _STIFFNESS)
    return Move(complex(turn), complex(targets.mean() - turn * sources.mean()))


def _score(move: Move, new: Pattern, old: Pattern, close: float, reach: float) -> float:
    sources, targets, gaps = _pairs(move, new, old, close)
    moved = move.forward(new.places)
    missed = np.delete(old.covers(moved), sources).sum() + np.delete(new.covers(move.back(old.places)), targets).sum()
    distance = np.abs(moved - new.places)[sources].mean() if len(sources) else abs(move.shift)
    return float((1 - 2 * (gaps / close) ** 2).sum() - missed - _FULL_REACH_COST * (distance / reach) ** 2)
