"""Parts while they are still kopecks and ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from executors.contracts import Notice
from executors.contracts.bridges import Beside, Line, Part
from executors.contracts.figures import Amount, Key
from executors.figures.compile import sums
from executors.figures.frame import Frame
from executors.figures.terms import Terms
from executors.store.reader import Reader
from executors.values import names, roubles
from normalizer.contracts import NAMED, Dimension


@dataclass(frozen=True)
class Piece:
    line: Line
    sign: int  # of its effect on the figure
    sums: tuple[int, ...]  # its own, then the base's if there is one
    dimension: Dimension | None = None
    value: Any = None

    @property
    def effect(self) -> int:
        return self.sign * (self.sums[0] - sum(self.sums[1:]))


@dataclass
class Split:
    """A figure taken apart. `parts` are the first page, in order."""

    parts: list[Part] = field(default_factory=list)
    rest: list[int] = field(default_factory=list)  # the effects of the others
    lines: list[Part] = field(default_factory=list)
    dimension: Dimension | None = None
    beside: list[Beside] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


def counted(line: Line, sign: int, terms: Terms, frames: Sequence[Frame], by: Dimension | None = None) -> list[Piece]:
    """One line over each frame: whole, or a piece for each value of `by`, largest first."""
    sides = [sums(frame, terms, [by] if by else []) for frame in frames]
    pieces = [
        Piece(line, sign, tuple(side[key].amount if key in side else 0 for side in sides), by, *key)
        for key in sorted({key for side in sides for key in side}, key=str)
    ]
    return largest_first(piece for piece in pieces if any(piece.sums))


def joined(line: Line, sign: int, pieces: Sequence[Piece], **key: Any) -> Piece:
    """Several pieces as one with the same effect."""
    sides = zip(*([piece.sign * sign * each for each in piece.sums] for piece in pieces), strict=True)
    return Piece(line, sign, tuple(map(sum, sides)), **key)


def whole_lines(pieces: Iterable[Piece]) -> list[Piece]:
    by_line: dict[Line, list[Piece]] = {}
    for piece in pieces:
        by_line.setdefault(piece.line, []).append(piece)
    return [joined(line, own[0].sign, own) for line, own in by_line.items()]


def largest_first(pieces: Iterable[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: -abs(piece.effect))


def split_into(pieces: Sequence[Piece], frame: Frame, lines: Sequence[Piece] = ()) -> Split:
    page = frame.options.page_rows
    rest = [piece.effect for piece in pieces[page:]]
    return Split(parts_of(pieces[:page], frame.reader), rest, parts_of(lines, frame.reader))


def parts_of(pieces: Sequence[Piece], reader: Reader) -> list[Part]:
    named = names(reader, (piece.value for piece in pieces if piece.dimension in NAMED))

    def keys(piece: Piece) -> list[Key]:
        if piece.dimension is None:
            return []
        if piece.dimension in NAMED:
            return [Key(dimension=piece.dimension, id=piece.value, name=named.get(piece.value))]
        return [Key(dimension=piece.dimension, code=piece.value)]

    return [
        Part(line=piece.line, keys=keys(piece), amounts=[amount_of(piece.sums)], effect=roubles(piece.effect))
        for piece in pieces
    ]


def amount_of(kopecks: Sequence[int]) -> Amount:
    value, *base = map(roubles, kopecks)
    return Amount(value=value, base=base[0], difference=value - base[0]) if base else Amount(value=value)
