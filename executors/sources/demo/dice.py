"""Chance that falls the same way on every platform and in every version of Python."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

T = TypeVar("T")


class Dice:
    """Everything comes from `random()`, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: int, stream: str) -> None:
        self._random = Random(f"{seed}:{stream}").random

    def between(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def chance(self, percent: int) -> bool:
        return self._random() * 100 < percent

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def about(self, expected: float) -> int:
        """One of the two nearest whole numbers, so that the mean is `expected`."""
        return int(expected + self._random())

    def digits(self, count: int) -> str:
        return f"{self.between(0, 10**count - 1):0{count}}"


class Urn(Generic[T]):
    """Draws in proportion to weight, at a cost that hardly depends on the number of choices."""

    def __init__(self, choices: Sequence[T], weights: Iterable[int]) -> None:
        self._choices = choices
        self._bounds = list(accumulate(weights))

    def draw(self, dice: Dice) -> T:
        return self._choices[bisect_right(self._bounds, dice.between(0, self._bounds[-1] - 1))]
