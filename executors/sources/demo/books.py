"""The books while they are being written: documents, postings, running balances, and what is due to happen.

Whatever takes more than a day (an order, a loan, a payroll) is a story: a generator that yields the day on which it
goes on. A story never learns where the books will stop, which is why their past cannot change.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import Any

from executors.sources.demo.days import OPENING_DAY, main_vat
from executors.sources.demo.dice import Dice
from executors.sources.demo.names import ACCOUNTANT, MANAGER, Firm
from executors.sources.demo.sums import gross
from executors.store.records import Document, DocumentKind, Line, Posting, Record, Side

Story = Iterator[date]

COST_ACCOUNTS = ("20.01", "26", "44.01")
_TITLES = {
    DocumentKind.SALE: "Реализация (акт, накладная, УПД)",
    DocumentKind.RETAIL_SALE: "Отчет о розничных продажах",
    DocumentKind.SALE_RETURN: "Возврат товаров от покупателя",
    DocumentKind.PURCHASE: "Поступление (акт, накладная, УПД)",
    DocumentKind.BANK_IN: "Поступление на расчетный счет",
    DocumentKind.BANK_OUT: "Списание с расчетного счета",
    DocumentKind.CASH_IN: "Поступление наличных",
    DocumentKind.CASH_OUT: "Выдача наличных",
    DocumentKind.INVOICE: "Счет покупателю",
    DocumentKind.VAT_INVOICE_OUT: "Счет-фактура выданный",
    DocumentKind.VAT_INVOICE_IN: "Счет-фактура полученный",
    DocumentKind.EXPENSE_REPORT: "Авансовый отчет",
    DocumentKind.PAYROLL: "Начисление зарплаты",
    DocumentKind.MANUAL: "Операция",
    DocumentKind.CLOSING: "Регламентная операция",
    DocumentKind.OPENING: "Ввод остатков",
}
_NEVER_POSTED = (DocumentKind.MANUAL, DocumentKind.CLOSING)
_BY_MANAGER = (DocumentKind.INVOICE, DocumentKind.SALE, DocumentKind.SALE_RETURN, DocumentKind.RETAIL_SALE)
_MORNING, _NIGHT, _LAST_SECOND = 9 * 3600, 22 * 3600, 24 * 3600 - 1


class Ledger:
    """One firm's running balances, debit less credit, kept only as finely as its stories need."""

    def __init__(self) -> None:
        self.accounts: Counter[str] = Counter()
        self.quantities: Counter[str] = Counter()
        self.banks: Counter[str] = Counter()
        self.costs: Counter[Side] = Counter()
        self.untaxed_receipts = 0

    def add(self, side: Side, amount: int, quantity: int) -> None:
        self.accounts[side.account] += amount
        self.quantities[side.account] += quantity
        if side.bank_account:
            self.banks[side.bank_account] += amount
        elif side.account in COST_ACCOUNTS:
            self.costs[side] += amount

    def absorb(self, other: "Ledger") -> None:
        self.accounts.update(other.accounts)
        self.quantities.update(other.quantities)
        self.banks.update(other.banks)
        self.costs.update(other.costs)
        self.untaxed_receipts += other.untaxed_receipts


class Books:
    def __init__(self, seed: int, scale: float) -> None:
        self.seed = seed
        self.scale = scale
        self.day = OPENING_DAY
        self.written: list[Record] = []
        self.ledgers: defaultdict[str, Ledger] = defaultdict(Ledger)
        self.tax_serials = count(1)
        self._agenda: defaultdict[date, list[Story]] = defaultdict(list)

    def run(self, story: Story) -> None:
        """Lets a story go on until it asks for a later day."""
        for day in story:
            if day > self.day:
                self._agenda[day].append(story)
                return

    def next_day(self) -> None:
        self.day += timedelta(1)
        for story in self._agenda.pop(self.day, ()):
            self.run(story)

    def take_written(self) -> list[Record]:
        written, self.written = self.written, []
        return written


class Desk:
    """Where one firm's documents are entered. Its numbers, clock and dice are its own and shift no other desk's."""

    def __init__(self, books: Books, firm: Firm, name: str, prefix: str | None = None, first_number: int = 1) -> None:
        self.books = books
        self.firm = firm
        self.name = name
        self.ledger = books.ledgers[firm.key]
        self.dice = Dice(books.seed, name)
        self._clock = Dice(books.seed, f"{name}/clock")
        self._prefix = prefix or firm.prefix
        self._first_number = first_number
        self._numbers: Counter[tuple[str, int]] = Counter()
        self._entered = 0
        self._day, self._second = books.day, _MORNING
        self._open: Document | None = None
        self._line = 0

    @property
    def day(self) -> date:
        return self.books.day

    @property
    def vat(self) -> int | None:
        """Today's main rate, or None for a firm that charges no VAT."""
        return main_vat(self.day) if self.firm.pays_vat else None

    def enter(self, kind: DocumentKind, title: str = "", lines: tuple[Line, ...] = (), **fields: Any) -> Document:
        """Starts a document, with `Document`'s fields. The postings that follow are its own."""
        title = title or _TITLES[kind]
        number = self._first_number + self._numbers[title, self.day.year]
        self._numbers[title, self.day.year] += 1
        self._entered += 1
        if lines:
            fields.update(amount=gross(lines), vat=sum(line.vat for line in lines))
        fields.setdefault("posted", kind not in _NEVER_POSTED)
        second = _LAST_SECOND if kind is DocumentKind.CLOSING else self._tick()
        self._open, self._line = (
            Document(
                f"{self.name}/{self._entered}",
                kind,
                title,
                f"{self._prefix}-{number:06}",
                datetime.combine(self.day, time(second // 3600, second // 60 % 60, second % 60)),
                self.firm.key,
                author=MANAGER if kind in _BY_MANAGER else ACCOUNTANT,
                lines=lines,
                **fields,
            ),
            0,
        )
        self.books.written.append(self._open)
        return self._open

    def post(self, debit: Side, credit: Side, amount: int, text: str) -> None:
        assert self._open is not None, "a posting needs a document"
        if amount or credit.quantity:  # goods that are not in stock leave at no cost
            self._line += 1
            at, key = self._open.at, self._open.key
            self.books.written.append(Posting(self.firm.key, at, key, self._line, debit, credit, amount, text))
            self.ledger.add(debit, amount, debit.quantity)
            self.ledger.add(credit, -amount, -credit.quantity)

    def _tick(self) -> int:
        """Time only runs forward, so what was checked before a posting (stock, money) holds at its very second."""
        if self._day != self.day:
            self._day, self._second = self.day, _MORNING
        pause = self._clock.between(1, int(3000 / max(self.books.scale, 1)) + 1)
        self._second = min(self._second + pause, _NIGHT)
        return self._second
