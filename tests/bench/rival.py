"""Three questions put to beanquery, on the same books held in memory in a process of its own.

The mapping: a document is a transaction, and each of its 1C postings is two legs, the debit positive and the credit
negative, in roubles. Account 62.01 is `Assets:62-01`; the root tells beanquery nothing here, so all share it. A leg's
counterparty and contract (whose key names the organisation) are its metadata, and month-close documents are tagged
`closing`, which keeps the year-end reformation out of revenue. Quantities and other subconto are left out.

Entries are built directly, so no parsing or checking of a ledger is timed, and the collector is off. The queries test
the account first and by equality, which is faster than the usual regular expression over a subaccount per customer.
"""

import gc
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from decimal import Decimal
from functools import cache
from random import Random
from typing import NamedTuple

from executors.store.records import Document, DocumentKind, Entity, Kind, Posting
from tests.bench.books import FRESH
from tests.bench.questions import draw_day, since, written

CASH, DEBTORS, REVENUE = "cash on a date", "the ten largest debtors", "revenue by month"

# A debt is a debit balance under one contract: an overpayment under another does not lessen it.
_QUERIES = {
    CASH: """
        SELECT sum(number) WHERE account IN ('Assets:51', 'Assets:50-01', 'Assets:55-03', 'Assets:57-01')
        AND date <= {last}""",
    DEBTORS: """
        SELECT party, sum(debt) AS total FROM (
            SELECT str(meta['party']) AS party, str(meta['contract']) AS contract, sum(number) AS debt
            WHERE account = 'Assets:62-01' AND date <= {last} GROUP BY party, contract HAVING sum(number) > 0
        ) GROUP BY party ORDER BY total DESC LIMIT 10""",
    REVENUE: """
        SELECT year, month, sum(-number) WHERE account IN ('Assets:90-01-1', 'Assets:90-03')
        AND date >= {first} AND date <= {last} AND 'closing' NOT IN tags GROUP BY year, month ORDER BY year, month""",
}


class Duel(NamedTuple):
    name: str
    last: date

    @property
    def first(self):
        return self.last - timedelta(364)

    @property
    def question(self):
        return {
            CASH: f"сколько было денег на {written(self.last)}",
            DEBTORS: f"десять крупнейших должников на {written(self.last)}",
            REVENUE: f"выручка по месяцам {since(self.first, self.last)}",
        }[self.name]

    def figures_in_reply(self, response):
        block = response["blocks"][0]
        if self.name == CASH:
            return [Decimal(block["figure"]["value"])]
        rows = block["table"]["rows"]
        return [(row[0], Decimal(row[1])) for row in rows] if self.name == DEBTORS else [Decimal(r[1]) for r in rows]

    def figures_in_rows(self, rows):
        return [tuple(row) if self.name == DEBTORS else row[-1] for row in rows]


def draw_duels(today, rounds):
    """«На 1 июля» means the start of that day, so no date is a month's first."""
    dice = Random(2)
    days = [draw_day(dice, today) for _ in range(rounds)]
    return [Duel(name, day - timedelta(day.day == 1)) for day in days for name in _QUERIES]


@contextmanager
def beanquery_on(size):
    """Yields a function from a duel to beanquery's seconds and figures."""
    with ProcessPoolExecutor(1, FRESH) as process:
        process.submit(_prepare, size).result()
        yield lambda duel: process.submit(_answer, size, duel).result()


def _prepare(size):
    gc.disable()
    _ledger(size)


@cache
def _ledger(size):
    import beanquery
    from beancount.parser.options import OPTIONS_DEFAULTS

    return beanquery.connect("beancount:", entries=_entries(size), errors=[], options=OPTIONS_DEFAULTS)


def _answer(size, duel):
    ledger, started = _ledger(size), time.perf_counter()
    rows = ledger.execute(_QUERIES[duel.name].format(first=duel.first, last=duel.last)).fetchall()
    return time.perf_counter() - started, duel.figures_in_rows(rows)


def _entries(size):
    from beancount.core import data

    @cache
    def account(code):
        return f"Assets:{code.replace('.', '-')}"

    @cache
    def metadata(party, contract):
        return {"party": names.get(party), "contract": contract}

    names, transactions = {}, {}
    for record in size.batch().records:
        if isinstance(record, Posting):
            roubles = Decimal(record.amount).scaleb(-2)
            for side, number in ((record.debit, roubles), (record.credit, -roubles)):
                units, meta = data.Amount(number, "RUB"), metadata(side.counterparty, side.contract)
                leg = data.Posting(account(side.account), units, None, None, None, meta)
                transactions[record.document].postings.append(leg)
        elif isinstance(record, Document):
            tags = frozenset({"closing"}) if record.kind is DocumentKind.CLOSING else data.EMPTY_SET
            day, payee = record.at.date(), names.get(record.counterparty)
            transactions[record.key] = data.Transaction({}, day, "*", payee, record.title, tags, data.EMPTY_SET, [])
        elif isinstance(record, Entity) and record.kind is Kind.COUNTERPARTY:
            names[record.key] = record.name
    return [each for each in transactions.values() if each.postings]
