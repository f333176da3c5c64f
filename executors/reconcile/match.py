"""Pairing a file's documents with the books'. Surer rules go first, and each takes only what the earlier ones left."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import combinations

from executors.contracts.reconcile import Cause
from executors.reconcile.names import has_inn, is_same
from executors.sources.files.printed import Party

NEAR_DAYS = 5
FAR_DAYS = 45
_MOST_PARTS = 10
_VAT_RATES = (22, 20, 10, 7, 5)


@dataclass(frozen=True, eq=False)
class Item:
    day: date
    amount: int
    numbers: frozenset[str] = frozenset()
    party: Party = field(default_factory=Party)
    text: str = ""
    number: str = ""
    row: int | None = None
    document: int | None = None


Pair = tuple[Item, Item]
Rule = Callable[[Item, Item], bool]


def numbers(*spelled: str | None) -> frozenset[str]:
    """A printed form drops the prefix and the zeros: 0000-000194 is 194."""
    bare = (re.sub(r"^.{0,4}-?0{2,}(?=\d+$)|^0+(?=\d)", "", each.casefold().strip()) for each in spelled if each)
    digits = (found[1] if (found := re.fullmatch(r"\w{2,4}-0*(\d+)", each)) else each for each in bare)
    return frozenset(digits) - {"", "0", "б/н"}


def apart(one: Item, other: Item) -> int:
    return abs((one.day - other.day).days)


def is_other_party(one: Item, other: Item) -> bool:
    return has_inn(one.party) and has_inn(other.party) and one.party.inn != other.party.inn


def amount_cause(theirs: int, ours: int) -> Cause:
    small, large = sorted((abs(theirs), abs(ours)))
    if theirs == -ours:
        return Cause.WRONG_SIDE
    if large - small < 100:
        return Cause.ROUNDING
    if large in (small * 10, small * 100, small * 1000):
        return Cause.SLIPPED_COMMA
    if sorted(str(small)) == sorted(str(large)):
        return Cause.SWAPPED_DIGITS
    if any(abs(small * (100 + rate) - large * 100) <= 100 for rate in _VAT_RATES):
        return Cause.VAT
    return Cause.OTHER_AMOUNT


class Matching:
    """`pairs` hold the file's item first. What is left is in `theirs` and `ours`."""

    def __init__(self, theirs: Iterable[Item], ours: Iterable[Item], outside: Iterable[Item]) -> None:
        """`outside` are the books' items of the days around the period."""
        self.theirs, self.ours = dict.fromkeys(theirs), dict.fromkeys(ours)
        self.pairs: list[Pair] = []
        self.outside_pairs: list[Pair] = []
        for rule in (_same_number_and_party, _same_number, _same_party_unnumbered):
            self._take(_day_and_amount, rule)
        self._take(_amount, lambda one, other: _same_number_and_party(one, other) and apart(one, other) <= FAR_DAYS)
        self._take(_day_and_amount, _same_party)
        self._take(_day_and_amount, lambda one, other: not is_other_party(one, other))
        self._merge(self.theirs, self.ours)
        self._merge(self.ours, self.theirs)
        self._merge_days()
        # Each side may number documents its own way, and then different numbers prove nothing.
        self._numbers_tell = any(one.numbers & other.numbers for one, other in self.pairs)
        self._take(_amount, self._is_shifted)
        self._take(_day_and_amount, lambda one, other: not self._is_other_number(one, other))
        self.outside_pairs = _paired(self.theirs, dict.fromkeys(outside), _amount, self._is_shifted)
        self._take(lambda item: (item.day, abs(item.amount)), self._is_reversed)
        self._take(_direction, _is_same_document)
        self._take(lambda item: (item.day, _direction(item)), self._is_misstated, only_choice=True)

    def twin_of(self, item: Item, in_file: bool) -> Item | None:
        """The matched item of the same side that this one repeats."""
        for pair in self.pairs:
            own = pair[0 if in_file else 1]
            if own.amount == item.amount and apart(own, item) <= (FAR_DAYS if own.numbers & item.numbers else 3):
                repeats = not (in_file and own.numbers and item.numbers) or bool(own.numbers & item.numbers)
                if repeats and (own.party == item.party or _same_party(own, item)):
                    return own
        return None

    def _take(self, key: Callable[[Item], Hashable], rule: Rule, only_choice: bool = False) -> None:
        self.pairs += _paired(self.theirs, self.ours, key, rule, only_choice)

    def _is_other_number(self, one: Item, other: Item) -> bool:
        return self._numbers_tell and bool(one.numbers and other.numbers) and not one.numbers & other.numbers

    def _is_reversed(self, one: Item, other: Item) -> bool:
        return one.amount != other.amount and (_same_number(one, other) or self._is_unopposed(one, other))

    def _is_unopposed(self, one: Item, other: Item) -> bool:
        return _same_party(one, other) and not self._is_other_number(one, other)

    def _is_shifted(self, one: Item, other: Item) -> bool:
        if _same_number(one, other):
            return apart(one, other) <= FAR_DAYS
        is_nameless = not (one.party.name and other.party.name) and not self._is_other_number(one, other)
        # A round sum may well be paid again, but one with odd roubles or kopecks is the same document.
        is_telling = _same_party(one, other) and one.amount % 10_000 != 0
        return apart(one, other) <= NEAR_DAYS and (self._is_unopposed(one, other) or is_nameless or is_telling)

    def _is_misstated(self, one: Item, other: Item) -> bool:
        if self.twin_of(one, in_file=True) or self.twin_of(other, in_file=False):
            return False
        is_slip = amount_cause(one.amount, other.amount) in (Cause.SWAPPED_DIGITS, Cause.VAT)
        return self._is_unopposed(one, other) or (is_slip and not is_other_party(one, other))

    def _merge(self, wholes: dict[Item, None], parts: dict[Item, None]) -> None:
        """One payment may be several postings, and one ведомость several payments."""
        by_day = _grouped(parts, lambda item: (item.day, _direction(item)))
        for whole in list(wholes):
            same_day = [each for each in by_day[whole.day, _direction(whole)] if each in parts]
            groups = [*_grouped(same_day, lambda item: item.party).values(), *([same_day] * (not whole.party.name))]
            choices = (
                chosen
                for group in groups
                if not (whole.party.name and is_other_party(whole, group[0]))
                for chosen in _subsets(group)
            )
            if found := next((each for each in choices if sum(part.amount for part in each) == whole.amount), None):
                del wholes[whole]
                for part in found:
                    del parts[part]

    def _merge_days(self) -> None:
        """Postings that name no document may be cut into documents in any way, so a day's equal sum is enough."""
        unnamed = _grouped((item for item in self.ours if item.document is None), lambda item: item.day)
        for day, listed in _grouped(self.theirs, lambda item: item.day).items():
            if unnamed[day] and sum(map(_amount, listed)) == sum(map(_amount, unnamed[day])):
                for items, side in ((listed, self.theirs), (unnamed[day], self.ours)):
                    for item in items:
                        del side[item]


def _subsets(items: Sequence[Item]) -> Iterable[Sequence[Item]]:
    if len(items) > _MOST_PARTS:
        return [items]
    return (chosen for size in range(len(items), 1, -1) for chosen in combinations(items, size))


def _grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> dict[Hashable, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def _paired(
    theirs: dict[Item, None],
    ours: dict[Item, None],
    key: Callable[[Item], Hashable],
    rule: Rule,
    only_choice: bool = False,
) -> list[Pair]:
    """Takes the pairs out of both sides, the nearest in time first."""
    groups, pairs = _grouped(ours, key), []
    for item in list(theirs):
        fitting = [each for each in groups[key(item)] if each in ours and rule(item, each)]
        if fitting and not (only_choice and len(fitting) > 1):
            nearest = fitting[min(range(len(fitting)), key=[apart(item, each) for each in fitting].__getitem__)]
            pairs.append((item, nearest))
            del theirs[item], ours[nearest]
    return pairs


def _amount(item: Item) -> int:
    return item.amount


def _direction(item: Item) -> bool:
    return item.amount > 0


def _day_and_amount(item: Item) -> tuple[date, int]:
    return item.day, item.amount


def _same_party(one: Item, other: Item) -> bool:
    return is_same(one.party, other.party)


def _same_number(one: Item, other: Item) -> bool:
    return bool(one.numbers & other.numbers) and not is_other_party(one, other)


def _same_number_and_party(one: Item, other: Item) -> bool:
    return bool(one.numbers & other.numbers) and _same_party(one, other)


def _same_party_unnumbered(one: Item, other: Item) -> bool:
    return _same_party(one, other) and not (one.numbers and other.numbers)


def _is_same_document(one: Item, other: Item) -> bool:
    return _same_number(one, other) and apart(one, other) <= (NEAR_DAYS if _same_party(one, other) else 0)
