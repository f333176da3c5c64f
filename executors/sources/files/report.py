"""The rows of an «Отчёт по проводкам» or a «Карточка счёта», checked against what the report itself prints."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import cache, partial
from itertools import takewhile
from typing import Any, TypeVar

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.chart import standard_account, with_parents
from executors.sources.files import cells
from executors.sources.files.captions import document_caption
from executors.sources.files.journal import Card, Entry, Journal, Leg
from executors.sources.files.kinds import FileKind, Found, caption
from executors.sources.files.sheets import Row
from executors.sources.files.title import read_title
from executors.sources.files.xlsx import restore_cells
from executors.sources.progress import Progress, Stage
from executors.store.accounts import within

T = TypeVar("T")
DATE, DOCUMENT, FIGURE, BALANCE = "Период", "Документ", "Показатель", "Текущее сальдо"
SIDES, ANALYTICS = ("Дебет", "Кредит"), ("Аналитика Дт", "Аналитика Кт")
_NAMES = {caption(name): name for name in (DATE, DOCUMENT, FIGURE, BALANCE, *SIDES, *ANALYTICS)}
_NAMES |= {"дата": DATE, "показатели": FIGURE}
_OPENING, _TOTALS = "сальдонаначало", ("оборотызапериод", "итого")
_SIGNS = {"д": 1, "дт": 1, "к": -1, "кт": -1}
_DOCUMENT = re.compile(r"(.+? от \d\d\.\d\d\.\d{4} \d\d?:\d\d:\d\d)(.*)|([^\r\n]*)(.*)", re.DOTALL)
_DIVISION = re.compile(r"(?i)(основное|головное|обособленное) подразделение.*")
_SLOTS = 3


def read_report(name: str, found: Found, progress: Progress) -> Journal:
    title = read_title(found)
    if title.is_filtered:
        raise Problem(FileProblem.FILTERED)
    table = _Table(found)
    entries: list[Entry] = []
    turnovers = [0, 0]
    own_accounts: set[str] = set()
    other_accounts: set[str] = set()
    running = opening = table.balance(*table.opening) if table.opening else 0
    for done, (number, row) in enumerate(table.rows, 1):
        sums = table.sums(number, row)
        entry = table.entry(number, row, sums, entries[-1] if entries else None)
        entries.append(entry)
        for side, (code, amount) in enumerate(zip(entry.accounts, sums, strict=True)):
            turnovers[side] += amount
            if entry.amount:
                (own_accounts if amount else other_accounts).add(code)
        if table.is_card:
            running += sums[0] - sums[1]
            _must_agree(FileProblem.WRONG_BALANCE, number, table.balance(number, row), running)
        if done % 1000 == 0 or done == len(table.rows):
            progress(Stage.READING_FILE, done, len(table.rows))
    if not any(entry.amount for entry in entries):
        raise Problem(FileProblem.NO_POSTINGS)
    _check_totals(table, entries, turnovers, running)
    days = title.days
    if days and not all(days[0] <= entry.at.date() <= days[1] for entry in entries):
        days = None  # the title is another report's
    card = Card(_account(title.account, own_accounts, other_accounts), opening, running) if table.is_card else None
    return Journal(name, entries, title.organization, found.kind, days, card)


def _check_totals(table: "_Table", entries: Sequence[Entry], turnovers: Sequence[int], closing: int) -> None:
    if table.totals is None:
        raise Problem(FileProblem.NO_TOTALS, row=table.rows[-1][0])
    number = table.totals[0]
    for side, printed in enumerate(table.sums(*table.totals)):
        legs = ((entry.accounts[side], entry.amount) for entry in entries if not table.is_card)
        apart = sum(amount for code, amount in legs if code and standard_account(code).off_balance)
        if printed != turnovers[side] - apart:  # a total may leave off-balance accounts out
            _must_agree(FileProblem.WRONG_TOTAL, number, printed, turnovers[side])
    if table.is_card:
        _must_agree(FileProblem.WRONG_BALANCE, number, table.balance(*table.totals), closing)


def _must_agree(code: FileProblem, row: int, printed: int, counted: int) -> None:
    if printed != counted:
        raise Problem(code, row=row, printed=Decimal(printed).scaleb(-2), counted=Decimal(counted).scaleb(-2))


def _account(titled: str | None, own: set[str], others: set[str]) -> str:
    """A card prints sums only beside its own account. The title is believed where the rows bear it out."""
    fitting = [
        account
        for account in with_parents(min(own))
        if all(within(code, account) for code in own) and not any(within(code, account) for code in others)
    ]
    if titled not in fitting and len(fitting) != 1:
        raise Problem(FileProblem.CARD_OF_NO_ACCOUNT)
    return titled if titled in fitting else fitting[0]


def _columns(captions: Row, is_card: bool) -> dict[str, list[int]]:
    """Each caption's column, then the uncaptioned ones that it was merged over."""
    written = [caption(cell) for cell in captions]
    blank = {at for at, each in enumerate(written) if not each or each.startswith("unnamed:")}
    blank |= {at for at in range(1, len(written)) if written[at] == written[at - 1]}
    places: dict[str, int] = {}
    for at, each in enumerate(written):
        if at not in blank and each in _NAMES and places.setdefault(_NAMES[each], at) != at:
            raise Problem(FileProblem.DOUBLED_COLUMN, column=_NAMES[each])
    groups = (*SIDES, BALANCE) if is_card else SIDES
    if missing := [name for name in (DATE, DOCUMENT, *ANALYTICS, *groups) if name not in places]:
        raise Problem(FileProblem.MISSING_COLUMNS, columns=missing)
    for step in (1, -1):
        beside = {name: range(at + step, at + step * len(written), step) for name, at in places.items()}
        columns = {name: [at, *takewhile(blank.__contains__, beside[name])] for name, at in places.items()}
        if all(len(columns[name]) > 1 for name in groups):
            return columns
    raise Problem(FileProblem.SUMS_ASTRAY)


class _Table:
    def __init__(self, found: Found) -> None:
        self.is_card = found.kind is FileKind.CARD
        rows = found.sheet.rows
        width = max(map(len, rows))
        for row in rows:
            row.extend([""] * (width - len(row)))
        self._columns = _columns(rows[found.index], self.is_card)
        accounts = [self._columns[side][0] for side in SIDES]
        sums = [column for side in SIDES for column in self._columns[side][1:]]
        restore_cells(found.sheet, accounts, sums)
        self.opening: tuple[int, Row] | None = None
        self.totals: tuple[int, Row] | None = None
        self.rows = list(self._postings(rows, found.index))

        mark = cells.decimal_mark(row[column] for _, row in self.rows for column in sums)
        self._amount = partial(cells.scaled, places=2, mark=mark)
        month_first = cells.month_comes_first(self._cell(row, DATE) for _, row in self.rows)
        self._moment = cache(partial(cells.moment, month_first=month_first))
        self._code = {alone: cache(partial(cells.account_code, one_sided=alone)) for alone in (False, True)}
        self._slots = _slots({self._cell(row, name) for _, row in self.rows for name in ANALYTICS})

    def sums(self, number: int, row: Row) -> list[int]:
        return [self._sum(number, side, [row[column] for column in self._columns[side][1:]]) for side in SIDES]

    def balance(self, number: int, row: Row) -> int:
        """A letter for the side, and a number."""
        group = [row[column] for column in self._columns[BALANCE]]
        signs = [_SIGNS[caption(cell)] for cell in group if caption(cell) in _SIGNS]
        amount = self._sum(number, BALANCE, [cell for cell in group if caption(cell) not in _SIGNS])
        return amount * (signs[0] if signs else 1)

    def entry(self, number: int, row: Row, sums: Sequence[int], previous: Entry | None) -> Entry:
        at = _read(self._moment, self._cell(row, DATE), number, DATE)
        one_sided = not all(cells.text(self._cell(row, side)) for side in SIDES)
        codes = [_read(self._code[one_sided], self._cell(row, side), number, side) for side in SIDES]
        amount = sums[0] or sums[1]
        if not any(codes) or (one_sided and amount and not standard_account(max(codes)).off_balance):
            raise Problem(FileProblem.MISSING_ACCOUNT, row=number)
        if sums[0] != sums[1] and (all(sums) or not (self.is_card or one_sided)):
            raise Problem(FileProblem.SIDES_DIFFER, row=number)
        debit, credit = (
            Leg(code, 0, self._slots[self._cell(row, name)]) if code else None
            for code, name in zip(codes, ANALYTICS, strict=True)
        )
        parts = _DOCUMENT.fullmatch(str(self._cell(row, DOCUMENT)).replace("\xa0", " ").strip())
        assert parts is not None
        document, text = cells.text(parts[1] or parts[3]), cells.text(parts[2] or parts[4] or "")
        if (named := document_caption(document)) and named.at.date() == at.date():
            at = named.at  # the report prints a posting's day alone
        line = previous.line + 1 if previous and previous.document == document else 1
        return Entry(at, line, document, debit, credit, amount, text)

    def _postings(self, rows: Sequence[Row], header: int) -> Iterator[tuple[int, Row]]:
        """Leaves out blank rows, notes, repeated headers, subtotals, and rows of quantities or tax accounting."""
        for number, row in enumerate(rows[header + 1 :], header + 2):
            label = caption(self._cell(row, DATE))
            figure = caption(self._cell(row, FIGURE)) if FIGURE in self._columns else ""
            if figure not in ("", "бу", "сумма"):
                continue
            if label[:1].isdigit():
                if self.totals is None:
                    yield number, row
                elif any(cells.text(self._cell(row, side)) for side in SIDES):
                    raise Problem(FileProblem.BROKEN_ROW, row=number)
            elif label.startswith(_OPENING):
                self.opening = self.opening or (number, row)
            elif label.startswith(_TOTALS):
                self.totals = self.totals or (number, row)
            elif any(re.match(r"\d", cells.text(self._cell(row, side))) for side in SIDES):
                raise Problem(FileProblem.BAD_DATE, row=number, column=DATE, value=cells.text(self._cell(row, DATE)))

    def _cell(self, row: Row, name: str) -> Any:
        return row[self._columns[name][0]]

    def _sum(self, number: int, name: str, group: Sequence[Any]) -> int:
        filled = {amount for cell in group if (amount := _read(self._amount, cell, number, name))}
        if len(filled) > 1:
            raise Problem(FileProblem.BROKEN_ROW, row=number)
        return sum(filled)


def _read(parse: Callable[[Any], T], cell: Any, row: int, column: str) -> T:
    try:
        return parse(cell)
    except cells.BadCell as error:
        raise Problem(error.code, row=row, column=column, value=cells.text(cell)[:60]) from error


def _slots(analytics: set[Any]) -> dict[Any, tuple[str, ...]]:
    """A cell has one subconto a line. Where the books are kept by division, that is one more line, the first."""
    lines = {
        cell: [each for line in re.split(r"[\r\n]|_x000D_", str(cell)) if (each := cells.text(line))]
        for cell in analytics
    }
    if all(len(own) <= 1 for own in lines.values()) and any(own and document_caption(own[0]) for own in lines.values()):
        raise Problem(FileProblem.LINES_JOINED)
    settled = [own for own in lines.values() if len(own) >= _SLOTS and document_caption(own[-1])]
    divisions = {own[0] for own in settled if len(own) > _SLOTS}
    slots = {}
    for cell, own in lines.items():
        values = own[1:] if own and (own[0] in divisions or _DIVISION.fullmatch(own[0])) else own
        slots[cell] = (*("" if value == "<...>" else value for value in values), "", "", "")[:_SLOTS]
    return slots
