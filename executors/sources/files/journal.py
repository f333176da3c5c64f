"""The rows of a «Журнал проводок», typed and checked, with their subconto still unlabelled."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cache, cached_property, lru_cache, partial
from hashlib import sha256
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.chart import standard_account
from executors.sources.files import cells
from executors.sources.files.header import (
    ACTIVE,
    AMOUNT,
    DATE,
    DOCUMENT,
    NUMBER,
    ORGANIZATION,
    SIDES,
    TEXT,
    Header,
    journal_header,
)
from executors.sources.files.kinds import FileKind, Found, caption
from executors.sources.files.sheets import Row
from executors.sources.files.title import read_title
from executors.sources.files.xlsx import restore_cells
from executors.sources.progress import Progress, Stage
from executors.store.coverage import Days

T = TypeVar("T")
_ACCOUNTS = tuple(side[0] for side in SIDES)
_TOTAL = re.compile("итого|всего")
_ENOUGH_TO_SEE_A_FILTER = 50


class Leg(NamedTuple):
    account: str
    quantity: int
    slots: tuple[str, ...]


class Entry(NamedTuple):
    at: datetime
    line: int
    document: str
    debit: Leg | None
    credit: Leg | None
    amount: int
    text: str

    @property
    def accounts(self) -> tuple[str, str]:
        return self.debit.account if self.debit else "", self.credit.account if self.credit else ""


class Card(NamedTuple):
    account: str
    opening: int  # debit less credit
    closing: int


@dataclass(frozen=True)
class Journal:
    """The postings of a journal, or of a report that lists them."""

    name: str
    entries: list[Entry]
    organization: str | None  # a base with several organisations prints the column
    kind: FileKind = FileKind.JOURNAL
    days: Days | None = None  # as the title says
    card: Card | None = None

    @cached_property
    def names_documents(self) -> bool:
        """A sale whose revenue has a document and whose VAT has none would be misread, so it is all rows or none."""
        return all(entry.document for entry in self.entries if entry.amount)

    @cached_property
    def digest(self) -> str:
        """The same for the same postings, however the file was saved."""
        digest = sha256(repr((self.days, self.card)).encode())
        for at, line, document, debit, credit, amount, text in self.entries:  # no cell is read with a tab in it
            digest.update(
                f"{at}\t{line}\t{document}\t{_spelled(debit)}\t{_spelled(credit)}\t{amount}\t{text}\n".encode()
            )
        return digest.hexdigest()

    @cached_property
    def account_on_every_row(self) -> str | None:
        """The sign of a list filtered by account, which prints no title to say so."""
        pairs = {entry.accounts for entry in self.entries}
        common = set.intersection(*({code.partition(".")[0] for code in pair} for pair in pairs)) - {"000", ""}
        return min(common) if common and len(self.entries) >= _ENOUGH_TO_SEE_A_FILTER else None


def _spelled(leg: Leg | None) -> str:
    return "\t".join((leg.account, str(leg.quantity), *leg.slots)) if leg else ""


def read_list(name: str, found: Found, progress: Progress) -> Journal:
    table = _Table(journal_header(found))
    entries = []
    for done, (number, row) in enumerate(table.rows, 1):
        entries.append(table.entry(number, row))
        if done % 1000 == 0 or done == len(table.rows):
            progress(Stage.READING_FILE, done, len(table.rows))
    table.check_totals(sum(entry.amount for entry in entries))
    if not any(entry.amount for entry in entries):
        raise Problem(FileProblem.NO_POSTINGS)
    if read_title(found).is_filtered:  # a part of the postings would pass for all of them
        raise Problem(FileProblem.FILTERED)
    organizations = sorted({cells.text(cell) for cell in table.column(ORGANIZATION)} - {""})
    if len(organizations) > 1:
        raise Problem(FileProblem.SEVERAL_ORGANIZATIONS, names=organizations)
    return Journal(name, entries, organizations[0] if organizations else None)


@lru_cache(maxsize=1000)
def _line_number(written: str) -> int:
    line = re.fullmatch(r"(\d{1,9})(?:[.,]0+)?", written.replace(" ", ""))
    return int(line[1]) if line else 0


@lru_cache(maxsize=100)
def _is_active(written: str) -> bool:
    return caption(written) not in ("нет", "ложь", "false")


def _slots(text: Callable[[Any], str], written: tuple[Any, ...]) -> tuple[str, ...]:
    return tuple(["" if value == "<...>" else value for value in map(text, written)])


class _Table:
    def __init__(self, header: Header) -> None:
        self._columns = header.columns
        self._totals: list[tuple[int, Row]] = []
        self._text = cache(cells.text)
        codes, quantities = ([self._columns[side[index]] for side in SIDES] for index in (0, 1))
        restore_cells(header.sheet, codes, [self._columns[AMOUNT], *quantities])
        self.rows = list(self._postings(header))

        mark = cells.decimal_mark(self.column(AMOUNT))
        self._amount = partial(cells.scaled, places=2, mark=mark)
        own_mark = cells.decimal_mark((cell for side in SIDES for cell in self.column(side[1])), padded=True)
        self._quantity = cache(partial(cells.scaled, places=3, mark=own_mark or mark))
        self._moment = cache(partial(cells.moment, month_first=cells.month_comes_first(self.column(DATE))))
        self._pairs: dict[tuple[Any, ...], list[str]] = {}
        self._accounts = itemgetter(*codes)
        self._subconto = [itemgetter(*(self._columns[name] for name in side[2:])) for side in SIDES]
        self._slots = cache(partial(_slots, self._text))

    def column(self, name: str) -> list[Any]:
        return [row[self._columns[name]] for _, row in self.rows] if name in self._columns else []

    def entry(self, number: int, row: Row) -> Entry:
        at = self._read(self._moment, number, row, DATE)
        written = self._accounts(row)
        if (codes := self._pairs.get(written)) is None:
            codes = self._pairs[written] = self._codes(number, row)
        debit, credit = self._leg(number, row, 0, codes[0]), self._leg(number, row, 1, codes[1])
        amount = self._read(self._amount, number, row, AMOUNT)
        if not (debit and credit) and (not any(codes) or (amount and not standard_account(max(codes)).off_balance)):
            raise Problem(FileProblem.MISSING_ACCOUNT, row=number)
        line = _line_number(self._cell_text(row, NUMBER))
        return Entry(at, line, self._cell_text(row, DOCUMENT), debit, credit, amount, self._cell_text(row, TEXT))

    def check_totals(self, counted: int) -> None:
        for number, row in self._totals[-1:]:
            if (printed := self._read(self._amount, number, row, AMOUNT)) not in (0, counted):
                roubles = {"printed": Decimal(printed).scaleb(-2), "counted": Decimal(counted).scaleb(-2)}
                raise Problem(FileProblem.WRONG_TOTAL, row=number, **roubles)

    def _postings(self, header: Header) -> Iterator[tuple[int, Row]]:
        """Leaves out blank rows, notes, repeated headers, totals and inactive postings."""
        captions, body = header.sheet.rows[header.index], header.sheet.rows[header.index + 1 :]
        width, vital = len(captions), [self._columns[name] for name in (DATE, AMOUNT, *_ACCOUNTS)]
        # Some programs leave out the blank cells that end a row. Elsewhere a short row is a cut one.
        ragged = sum(max(vital) < len(row) < width for row in body) > 1
        for number, row in enumerate(body, header.index + 2):
            is_cut = len(row) <= (max(vital) if ragged else width - 1)
            is_last = row is body[-1]
            row.extend([""] * (width - len(row)))
            day, amount, *accounts = [str(row[column]).strip() for column in vital]
            if not any(accounts) and not day[:1].isdigit():
                if any(_TOTAL.match(caption(cell)) for cell in row):
                    self._totals.append((number, row))
                elif amount or (is_cut and str(row[0]).isdigit()):
                    raise Problem(FileProblem.BROKEN_ROW, row=number)
            elif any(row[width:]) or (is_cut and (is_last or not ragged)):
                raise Problem(FileProblem.BROKEN_ROW, row=number)
            elif row != captions and _is_active(self._cell_text(row, ACTIVE)):
                yield number, row

    def _codes(self, number: int, row: Row) -> list[str]:
        written = [self._cell_text(row, name) for name in _ACCOUNTS]
        if all(re.fullmatch(r"4[.,]0\d", code) for code in written):  # 04.01 or 004.01: both sides have lost zeros
            raise Problem(FileProblem.BAD_ACCOUNT, row=number, column=_ACCOUNTS[0], value=written[0])
        parse = partial(cells.account_code, one_sided=not all(written))
        return [self._read(parse, number, row, name) for name in _ACCOUNTS]

    def _leg(self, number: int, row: Row, side: int, code: str) -> Leg | None:
        if not code:
            return None
        return Leg(
            code, self._read(self._quantity, number, row, SIDES[side][1]), self._slots(self._subconto[side](row))
        )

    def _cell_text(self, row: Row, name: str) -> str:
        return self._text(row[self._columns[name]]) if name in self._columns else ""

    def _read(self, parse: Callable[[Any], T], number: int, row: Row, name: str) -> T:
        cell = row[self._columns[name]]
        try:
            return parse(cell)
        except cells.BadCell as error:
            raise Problem(error.code, row=number, column=name, value=cells.text(cell)[:60]) from error
