"""Manual entries that an auditor would vouch to paper."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import Row, func, select

from executors.checks.books import Books
from executors.checks.findings import account_finding, rows_of
from executors.checks.months import months_of, shifted
from executors.checks.rule import Trait, rule
from executors.contracts.findings import Cited, Finding, Severity
from executors.scope import require
from executors.store.accounts import within
from executors.store.records import Detail, DocumentKind
from executors.values import document_refs, roubles
from normalizer.contracts import Check, Dimension

_ROUND = 1_000_000  # ten thousand roubles
_ROUND_BY_NATURE = ("58", "66", "67", "73.01", "75", "80", "84")
_QUARTER_END_DAYS = 2
_FEWEST_SIGNS = 2


@rule(Check.SUSPICIOUS_MANUAL_ENTRY, (), about=[Dimension.COUNTERPARTY], traits=[Trait.OF_EVENTS])
def suspicious_manual_entry(books: Books) -> Iterator[Finding]:
    """A manual entry has two of these signs: quarter's end, mirrored soon, round and large, rare pair, rare author, no
    text.

    Exceptions: Month-close documents and stornos. Rent, loans and dividends may be round.
    Severity: low
    Fix: Compare it with the paper.
    Settings: manual_material_roubles, manual_mirror_days, manual_author_percent, habit_months
    """
    require(books.reader, books.scope, Detail.DOCUMENTS)
    if not (entries := _manual_entries(books)):
        return
    rare_pairs, rare_authors = _rare_pairs(books), _rare_authors(books, entries)
    days_of_row = defaultdict(list)
    for row in (row for rows in entries.values() for row in rows):
        days_of_row[row.organization, row.dt_account, row.kt_account, row.amount].append(row.day)
    soon = timedelta(days=books.limits.manual_mirror_days)

    for id_, rows in entries.items():
        main = max(rows, key=lambda row: row.amount)
        if main.day < books.first_day or any(row.amount < 0 for row in rows):
            continue
        mirrored = days_of_row[main.organization, main.kt_account, main.dt_account, main.amount]
        signs = {
            "period_end": (shifted(main.day, -main.day.month % 3) - main.day).days < _QUARTER_END_DAYS,
            "mirrored": any(main.day < day <= main.day + soon for day in mirrored),
            "round": _is_round(books, main),
            "rare_pair": (main.organization, main.dt_account, main.kt_account) in rare_pairs,
            "rare_author": main.author in rare_authors,
            "no_text": not any((text or "").strip() for row in rows for text in (row.text, row.purpose, row.comment)),
        }
        if sum(signs.values()) >= _FEWEST_SIGNS:
            yield _finding(books, id_, rows, main, [sign for sign, shows in signs.items() if shows])


def _manual_entries(books: Books) -> dict[int, list[Row[Any]]]:
    posting, document = books.reader.document_postings.c, books.reader.documents.c
    key = [posting[name] for name in ("document", "organization", "day", "dt_account", "kt_account")]
    key += [posting.dt_counterparty, posting.kt_counterparty, document.author, document.purpose, document.comment]
    real = set(books.reader.chart.on_balance()) - {"000"}
    sums = (
        select(*key, func.sum(posting.amount).label("amount"), func.max(posting.text).label("text"))
        .join_from(books.reader.documents, books.reader.document_postings, posting.document == document.id)
        .where(document.kind == DocumentKind.MANUAL, document.day <= books.day)
        .where(document.organization.in_(books.scope.organizations))
        .group_by(*key)
        .order_by(posting.day, posting.document)
    )
    entries = defaultdict(list)
    for row in books.reader.rows(sums):
        if row.amount and row.dt_account in real and row.kt_account in real:
            entries[row.document].append(row)
    return entries


def _is_round(books: Books, row: Row[Any]) -> bool:
    by_nature = any(within(code, *_ROUND_BY_NATURE) for code in (row.dt_account, row.kt_account))
    is_rent = "аренд" in f"{row.text} {row.purpose}".lower()
    is_material = roubles(row.amount) >= books.limits.manual_material_roubles
    return is_material and not row.amount % _ROUND and not by_nature and not is_rent


def _rare_pairs(books: Books) -> set[tuple[int, str, str]]:
    """Pairs met in one month only, in books long enough to tell. Loans and dividends are rare by nature."""
    return {
        (months.organization, *pair)
        for months in months_of(books)
        if len({flow.month for flow in months.flows}) >= books.limits.habit_months
        for pair, count in Counter((flow.debit, flow.credit) for flow in months.flows).items()
        if count == 1 and not any(within(code, *_ROUND_BY_NATURE) for code in pair)
    }


def _rare_authors(books: Books, entries: dict[int, list[Row[Any]]]) -> set[str]:
    made = Counter(rows[0].author for rows in entries.values() if rows[0].author)
    return {name for name, count in made.items() if count * 100 <= made.total() * books.limits.manual_author_percent}


def _finding(books: Books, id_: int, rows: Sequence[Row[Any]], main: Row[Any], signs: list[str]) -> Finding:
    total = sum(int(row.amount) for row in rows)
    ref = document_refs(books.reader, [id_])[id_]
    parties = [party for row in rows for party in (row.dt_counterparty, row.kt_counterparty)]
    return account_finding(
        Check.SUSPICIOUS_MANUAL_ENTRY,
        Severity.LOW,
        main.organization,
        sorted({code for row in rows for code in (row.dt_account, row.kt_account)}),
        total,
        main.day,
        {"signs": signs, "pair": [main.dt_account, main.kt_account]},
        dimension=Dimension.DOCUMENT,
        subject=id_,
        entities=rows_of(Dimension.COUNTERPARTY, parties),
        documents=[Cited(document=ref, day=main.day, amount=roubles(total), account=main.dt_account)],
    )
