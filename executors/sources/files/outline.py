"""Which rows of an ОСВ lie under which. A csv keeps no indents, so the sums tell: a parent repeats its children's."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from executors.sources.files.printed import Sums

Tree = list[tuple[int, "Tree"]]
"""Rows by their index, each with the rows under it."""

_NOTHING = Sums()


class Outline:
    def __init__(self, rows: Sequence[Sums]) -> None:
        self._rows = rows
        self._before = list(accumulate(rows, Sums.plus, initial=_NOTHING))
        self._places: dict[Sums, list[int]] = {}
        for place, sums in enumerate(self._before):
            self._places.setdefault(sums, []).append(place)
        self._known: dict[tuple[int, int, int], Tree | None] = {}

    def tree(self, whole: Sums, depth: int) -> Tree | None:
        """All the rows as `depth` levels, each of which adds up to `whole`."""
        return self._siblings(0, len(self._rows), depth) if self._before[-1] == _NOTHING.plus(whole, depth) else None

    def first_astray(self, depth: int) -> int | None:
        """The first row that the rows after it do not add up to."""
        place = 0
        while place < len(self._rows):
            end = next((end for end, _ in self._subtrees(place, len(self._rows), depth)), None)
            if end is None:
                return place
            place = end
        return None

    def _siblings(self, start: int, stop: int, depth: int) -> Tree | None:
        if depth == 1:
            return [(place, []) for place in range(start, stop)]
        if (start, stop, depth) not in self._known:
            self._known[start, stop, depth] = self._search(start, stop, depth)
        return self._known[start, stop, depth]

    def _search(self, start: int, stop: int, depth: int) -> Tree | None:
        """Children that cancel out let a parent end in several places, so a dead end takes a step back."""
        tree: Tree = []
        dead_ends: set[int] = set()
        path = [(start, self._subtrees(start, stop, depth))]
        while path and path[-1][0] != stop:
            place, ways = path[-1]
            if way := next((each for each in ways if each[0] not in dead_ends), None):
                tree.append((place, way[1]))
                path.append((way[0], self._subtrees(way[0], stop, depth)))
            else:
                dead_ends.add(path.pop()[0])
                del tree[-1:]
        return tree if path else None

    def _subtrees(self, place: int, stop: int, depth: int) -> Iterator[tuple[int, Tree]]:
        for end in self._places.get(self._before[place + 1].plus(self._rows[place], depth - 1), ()):
            if end > stop:
                return
            if end > place and (children := self._siblings(place + 1, end, max(depth - 1, 1))) is not None:
                yield end, children
