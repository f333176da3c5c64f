"""Entries made wrongly or not at all: the opening account, unposted documents, wrong pairs."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, or_, select

from executors.checks.books import Books
from executors.checks.citing import Postings, postings_where
from executors.checks.findings import account_finding, repeated_finding, rows_of
from executors.checks.months import months_of, up_to
from executors.checks.reversals import undone
from executors.checks.rule import CONTRACTS, EITHER_ROLE, Trait, rule
from executors.contracts.findings import Cited, Finding, Severity
from executors.scope import require
from executors.store.accounts import COSTS, within
from executors.store.lookups import postings_with
from executors.store.records import Detail, DocumentKind
from executors.values import document_refs, roubles
from normalizer.contracts import Check, Dimension

UNPOSTED_ACCOUNTS: dict[str, tuple[str, ...]] = {
    DocumentKind.SALE: ("62.01", "90.01"),
    DocumentKind.RETAIL_SALE: ("90.01",),
    DocumentKind.AGENT_REPORT: ("62.01", "90.01"),
    DocumentKind.SALE_RETURN: ("62.01", "90.01"),
    DocumentKind.SALE_CORRECTION: ("62.01", "90.01"),
    DocumentKind.PURCHASE: ("60.01",),
    DocumentKind.PURCHASE_RETURN: ("60.01",),
    DocumentKind.PURCHASE_CORRECTION: ("60.01",),
    DocumentKind.BANK_IN: ("51",),
    DocumentKind.BANK_OUT: ("51",),
    DocumentKind.CASH_IN: ("50",),
    DocumentKind.CASH_OUT: ("50",),
}

_BANK = ("51", "52", "55")
_MONEY = ("50.01", "50.02", *_BANK)
WRONG_PAIRS = {
    "revenue_past_settlements": (_BANK, ("90.01",)),
    "purchase_past_settlements": ((*COSTS, "01", "07", "08", "10", "41"), _MONEY),
    "asset_past_investment": (("01.01", "03.01", "04"), ("60", "71")),
    "expense_past_costs": (("90.07", "90.08"), ("60", "70", "71", *_MONEY)),
    "mirrored_revenue": (("90.01",), ("62", *_MONEY)),
    "mirrored_cost": (("41", "43"), ("90.02",)),
}
"""Debits and credits that no document of 1C makes. A list of permitted pairs would flag every rare but lawful one."""
VAT_ACCOUNTS = ("19", "68.02", "90.01", "90.03")
PAIR_ACCOUNTS = tuple(sorted({*VAT_ACCOUNTS, *(code for pair in WRONG_PAIRS.values() for own in pair for code in own)}))
_NO_VAT_RECORD = ("000", "68", "69", "84", "90.09", "99", *_MONEY)


@rule(Check.OPENING_ACCOUNT, ("000",))
def opening_account(books: Books) -> Iterator[Finding]:
    """Account 000 holds a balance, or is used after the books start.

    Exceptions: Opening entries that net to zero.
    Severity: high; low with no balance
    Fix: Finish the opening balances, or post to the real account.
    """
    # Use that nets to zero misstates no balance.
    posting = books.reader.postings.c
    for months in months_of(books):
        start = books.start_of(months.organization)
        changes = months.changes("000")
        balance, later = up_to(changes), Postings(0, 0, None, [])
        if any(month >= start for month in changes):
            # One side is enough: that of the balance, or either where the same money went in and out.
            own = (posting.kt_account if balance < 0 else posting.dt_account) == "000"
            days = posting.day >= (start if balance else max(start, books.first_day))
            later = postings_where(books, months.organization, "000", own, days, _not_by(books, DocumentKind.OPENING))
        if balance or later.cited:
            params = {"fault": "balance" if balance else "transit", "is_debit": balance > 0, "start": start}
            yield account_finding(
                Check.OPENING_ACCOUNT,
                Severity.HIGH if balance else Severity.LOW,
                months.organization,
                ["000"],
                abs(balance),
                later.first_day or min(start, books.day),
                params,
                documents=later.cited,
            )


@rule(
    Check.UNPOSTED_DOCUMENT,
    ("50", "51", "60.01", "62.01", "90.01"),
    about=CONTRACTS,
    roles=EITHER_ROLE,
    traits=[Trait.OF_EVENTS, Trait.UNTIL_CORRECTED, Trait.STOPS_THE_CLOSE],
)
def unposted_document(books: Books) -> Iterator[Finding]:
    """A sale, receipt, bank or cash document is not posted.

    Exceptions: One marked for deletion; kinds that post nothing or are never shown as posted.
    Severity: medium
    Fix: Post it or mark it for deletion.
    """
    require(books.reader, books.scope, Detail.HEADERS)
    document = books.reader.documents.c
    rows = books.reader.rows(
        select(document.id, document.kind, document.organization, document.counterparty, document.contract)
        .add_columns(document.amount, document.day)
        .where(document.kind.in_(UNPOSTED_ACCOUNTS), ~document.posted, ~document.deleted)
        .where(document.day.between(books.first_day, books.day), *books.narrow(lambda name: document[name]))
        .order_by(document.day, document.id)
    )
    refs = document_refs(books.reader, (row.id for row in rows))
    for row in rows:
        accounts = UNPOSTED_ACCOUNTS[row.kind]
        amount = None if row.amount is None else roubles(row.amount)
        yield account_finding(
            Check.UNPOSTED_DOCUMENT,
            Severity.MEDIUM,
            row.organization,
            accounts,
            abs(row.amount or 0),
            row.day,
            {"counterparty": row.counterparty},
            dimension=Dimension.DOCUMENT,
            subject=row.id,
            entities=rows_of(Dimension.COUNTERPARTY, [row.counterparty]),
            contracts=[row.contract] if row.contract else [],
            documents=[Cited(document=refs[row.id], day=row.day, amount=amount, account=accounts[0])],
        )


@rule(Check.FORBIDDEN_PAIR, PAIR_ACCOUNTS, traits=[Trait.OF_EVENTS])
def forbidden_pair(books: Books) -> Iterator[Finding]:
    """A pair of accounts is one that no document of 1C makes, or a manual entry moves VAT.

    Exceptions: A storno; retail takings; bank fees and interest.
    Severity: medium; low for manual VAT
    Fix: Replace it with the proper document.
    """
    posting = books.reader.postings.c
    for months in months_of(books):
        pairs = sorted({flow[1:3] for flow in months.flows if flow.month >= books.first_day})
        has_vat = any(within(code, "68.02") for pair in pairs for code in pair)
        moving_vat = []
        for debit, credit in pairs:
            fault = next(
                (name for name, own in WRONG_PAIRS.items() if within(debit, *own[0]) and within(credit, *own[1])), None
            )
            if fault:
                pair = (posting.dt_account == debit, posting.kt_account == credit, posting.day >= books.first_day)
                found = postings_where(books, months.organization, debit, *pair)
                if found.total > 0 and found.cited:
                    yield repeated_finding(
                        Check.FORBIDDEN_PAIR, Severity.MEDIUM, months.organization, [debit, credit], found, fault
                    )
            elif has_vat and _moves_vat(debit, credit):
                moving_vat.append((debit, credit))
        if moving_vat:
            yield from _manual_vat(books, months.organization, moving_vat)


def _moves_vat(debit: str, credit: str) -> bool:
    return any(
        within(own, *VAT_ACCOUNTS) and not within(other, *_NO_VAT_RECORD)
        for own, other in ((debit, credit), (credit, debit))
    )


def _manual_vat(books: Books, organization: int, pairs: list[tuple[str, str]]) -> Iterator[Finding]:
    """The VAT registers are not copied, so their rows may well be there: hence the lowest severity."""
    posting, document = books.reader.postings.c, books.reader.documents.c
    manual = select(document.id).where(document.kind == DocumentKind.MANUAL, document.organization == organization)
    manual = manual.where(document.day.between(books.first_day, books.day))
    pair = posting.dt_account + "/" + posting.kt_account
    by_hand = postings_with(books.reader, "document", manual)
    own = (by_hand, pair.in_(["/".join(each) for each in pairs]), posting.amount > 0)
    rows = books.reader.rows(select(posting.document, posting.dt_account, posting.kt_account).distinct().where(*own))
    gone = undone(books, {row.document for row in rows})
    codes = {code for row in rows if row.document not in gone for code in (row.dt_account, row.kt_account)}
    if accounts := sorted(code for code in codes if within(code, *VAT_ACCOUNTS)):
        found = postings_where(books, organization, accounts[0], *own, posting.document.not_in(gone))
        yield repeated_finding(Check.FORBIDDEN_PAIR, Severity.LOW, organization, accounts, found, "manual_vat")


def _not_by(books: Books, kind: DocumentKind) -> ColumnElement[bool]:
    made_by, document = books.reader.postings.c.document, books.reader.documents.c
    return or_(made_by.is_(None), made_by.not_in(select(document.id).where(document.kind == kind)))
