"""Copying the ledger window by window, each checked against 1C's own totals.

The windows cover all time with no gap: a month each where there is work, and one for each quiet stretch before,
between and after. So a posting dated 0209 or 2062 is copied too, without walking the months up to it.

A window in the mirror is read again if one of its documents has changed or its totals by subconto have. What neither
shows is found by reading, in each sync, the one window that has gone longest unread.
"""

from bisect import bisect_left
from calendar import monthrange
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from hashlib import sha256
from itertools import pairwise

from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.sources.mirror import Mirror, checksum
from executors.sources.onec.base import ALL_TIME, LEDGER, OVERLOADED, Base, Followable, Row, Window, patiently
from executors.sources.onec.chart import REFERRING_FIELDS, BaseChart
from executors.sources.onec.following import TOUCHED
from executors.sources.onec.start import Activity
from executors.sources.onec.values import kopecks, reference, type_of
from executors.sources.progress import Progress, Stage
from executors.store.records import Posting, Record

Totals = Counter[tuple[str, str, bool]]
"""Kopecks by organisation, account code and whether it is the debit."""

_SECOND = timedelta(seconds=1)
_MAX_HALVINGS = 7  # a month comes down to six hours, and a dead server costs eight requests
_COMFORTABLE_ROWS = 20_000
_MAX_PIECES = 32
_CATCH_UP_ROUNDS = 3
_TRUSTED_FOR = timedelta(days=1)
_PART = "postings "


def _month_number(day: date) -> int:
    return day.year * 12 + day.month - 1


_FIRST_MONTH, _LAST_MONTH = map(_month_number, ALL_TIME)


def _months(first: int, last: int) -> Window:
    year, month = last // 12, last % 12 + 1
    return Window(
        datetime(first // 12, first % 12 + 1, 1), datetime(year, month, monthrange(year, month)[1], 23, 59, 59)
    )


def _name(window: Window) -> str:
    return f"{_PART}{window.start} {window.end}"


def _split(window: Window, pieces: int) -> list[Window]:
    seconds = (window.end - window.start) // _SECOND + 1
    starts = [window.start + seconds * piece // pieces * _SECOND for piece in range(pieces + 1)]
    return [Window(start, following - _SECOND) for start, following in pairwise(starts)]


@dataclass
class Part:
    """What one window held."""

    window: Window
    read_at: datetime
    fingerprint: str  # of 1C's totals just before the reading
    checksum: int = 0  # of the postings, in any order
    recorders: dict[str, str | None] = field(default_factory=dict)  # the type of each document that made them
    postings: int = 0
    without_document: int = 0  # made by documents of unpublished types
    totals: Totals = field(default_factory=Counter)
    types: set[str | None] = field(default_factory=set)
    activity: Activity = field(default_factory=Activity)

    def add(self, row: Row, posting: Posting) -> None:
        self.postings += 1
        self.checksum += checksum(posting)
        if posting.document:
            self.recorders[posting.document] = type_of(row, "Recorder")
        self.without_document += type_of(row, "Recorder") is None
        self.types.update(type_of(row, name) for name in REFERRING_FIELDS)
        self.activity.add(posting)
        for side, is_debit in ((posting.debit, True), (posting.credit, False)):
            if side:
                self.totals[posting.organization, side.account, is_debit] += posting.amount


def read_totals(base: Base, chart: BaseChart, window: Window) -> Totals:
    def read() -> Totals:
        totals: Totals = Counter()
        for row in base.turnovers(window):
            if account := reference(row, "Account"):
                key = (row["Организация_Key"], chart.accounts[account].code)
                totals[*key, True] += kopecks(row["СуммаTurnoverDr"])
                totals[*key, False] += kopecks(row["СуммаTurnoverCr"])
        return Counter({key: amount for key, amount in totals.items() if amount})

    return patiently(LEDGER, read)


class LedgerCopy:
    def __init__(
        self,
        base: Base,
        chart: BaseChart,
        organizations: Mapping[str, str],
        mirror: Mirror,
        now: datetime,
        progress: Progress,
    ) -> None:
        self._base = base
        self._chart = chart
        self._organizations = organizations
        self._mirror = mirror
        self._now = now
        self._by_subconto = True
        self._kept: dict[Window, Part] = {}
        self._progress = progress
        self._pieces = 1
        self.parts: dict[Window, Part] = {}

    def read(self) -> None:
        self._kept, today = self._untouched(), self._now.date()
        month: int | None = self._latest(_month_number(today) + 1, _LAST_MONTH) or _month_number(today)
        unread = _LAST_MONTH
        while month is not None:
            if month < unread:
                self._update(_months(month + 1, unread))
            busy = self._update(_months(month, month)).postings > 0
            if (unread := month - 1) < _FIRST_MONTH:
                break
            month = unread if busy else self._latest(_FIRST_MONTH, unread)
        else:
            self._update(_months(_FIRST_MONTH, unread))
        oldest = min(self.parts.values(), key=lambda part: part.read_at)
        if abs(self._now - oldest.read_at) >= _TRUSTED_FOR:
            self._copy(oldest.window, oldest.fingerprint)
        self._catch_up()
        with self._mirror.step():
            for window in self._kept.keys() - self.parts.keys():
                self._mirror.forget(_name(window))

    def postings(self, since: date) -> Iterator[Record]:
        for window in sorted(self.parts):
            if window.end.date() >= since:
                held = self._mirror.read(_name(window))
                yield from (each for each in held if isinstance(each, Posting) and each.at.date() >= since)

    def _untouched(self) -> dict[Window, Part]:
        """Forgets the windows in which a changed document is dated, or was, or has postings."""
        marks = self._mirror.note(TOUCHED) or set()
        months = {_month_number(mark) for mark in marks if isinstance(mark, datetime)}
        kept = {}
        with self._mirror.step():
            for part in self._mirror.notes(_PART):
                first, last = map(_month_number, part.window)
                if any(first <= month <= last for month in months) or not marks.isdisjoint(part.recorders):
                    self._mirror.forget(_name(part.window))
                else:
                    kept[part.window] = part
            self._mirror.forget(TOUCHED)
        return kept

    def _update(self, window: Window) -> Part:
        fingerprint, kept = self._fingerprint(window), self._kept.get(window)
        if kept and kept.fingerprint == fingerprint:
            self.parts[window] = kept
        else:
            self._copy(window, fingerprint)
        self._progress(Stage.POSTINGS, sum(part.postings for part in self.parts.values()), None)
        return self.parts[window]

    def _fingerprint(self, window: Window) -> str:
        """Where 1C will not total by subconto, its plain totals must do."""
        if not isinstance(self._base, Followable):
            return ""
        try:
            rows = self._base.subconto_turnovers(window) if self._by_subconto else self._base.turnovers(window)
        except Problem as problem:
            if not self._by_subconto or problem.code not in (*OVERLOADED, OnecProblem.REFUSED):
                raise
            self._by_subconto = False
            return self._fingerprint(window)
        return sha256("".join(sorted(repr(sorted(row.items())) for row in rows)).encode()).hexdigest()

    def _latest(self, first: int, last: int) -> int | None:
        """The last of these months that has turnovers."""
        if not self._totals(_months(first, last)):
            return None
        later = range(first + 1, last + 1)
        return first + bisect_left(later, True, key=lambda month: not self._totals(_months(month, last)))

    def _catch_up(self) -> None:
        """A month may change after it was read, or a document move between two. The totals of all time show it."""
        for rounds_left in reversed(range(_CATCH_UP_ROUNDS)):
            read: Totals = Counter()
            for part in self.parts.values():
                read.update(part.totals)
            if (problem := self._difference(ALL_TIME, read)) is None:
                return
            if not rounds_left:
                raise problem
            for window in sorted(self.parts):
                if self._difference(window, self.parts[window].totals):
                    self._copy(window, self._fingerprint(window))

    def _copy(self, window: Window, fingerprint: str) -> None:
        def attempt() -> Part:
            part = Part(window, self._now, fingerprint)
            with self._mirror.step():
                self._mirror.write(_name(window), self._postings(window, part))
                if problem := self._difference(window, part.totals):
                    raise problem
                self._mirror.write_note(_name(window), part)
            return part

        self.parts[window] = patiently(LEDGER, attempt)

    def _postings(self, window: Window, part: Part) -> Iterator[Posting]:
        seen: set[tuple[str, str]] = set()
        for piece in _split(window, self._pieces):
            for row in self._rows(piece, _MAX_HALVINGS):
                if (key := (row["Recorder"], row["LineNumber"])) in seen:
                    raise Problem(OnecProblem.UNSTABLE, name=LEDGER)
                seen.add(key)
                if row["Active"]:
                    posting = self._chart.posting(row)
                    part.add(row, posting)
                    yield posting

    def _rows(self, window: Window, halvings: int) -> Iterator[Row]:
        """Only a period is asked for: servers disagree on paging, ordering and filtering postings."""
        try:
            rows = self._base.postings(window)
        except Problem as problem:
            if problem.code not in OVERLOADED or not halvings:
                raise
            for half in _split(window, 2):
                yield from self._rows(half, halvings - 1)
            return
        if len(rows) > _COMFORTABLE_ROWS:  # an answer is held in memory whole, so later ones are asked smaller
            self._pieces = min(self._pieces * 2, _MAX_PIECES)
        yield from rows

    def _totals(self, window: Window) -> Totals:
        return read_totals(self._base, self._chart, window)

    def _difference(self, window: Window, read: Totals) -> Problem | None:
        expected = self._totals(window)
        for key in sorted({*read, *expected}):
            if read[key] != expected[key]:
                organization, account, is_debit = key
                one_month = _month_number(window.start) == _month_number(window.end)
                return Problem(
                    OnecProblem.TOTALS_DIFFER,
                    month=window.start.date() if one_month else None,
                    account=account,
                    organization=self._organizations.get(organization, organization),
                    debit=is_debit,
                    read=Decimal(read[key]).scaleb(-2),
                    expected=Decimal(expected[key]).scaleb(-2),
                )
        return None
