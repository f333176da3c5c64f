"""Checks of the till and of bank accounts."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from itertools import accumulate
from typing import Any

from sqlalchemy import Row, func, select

from executors.checks.books import Books
from executors.checks.citing import cite
from executors.checks.holdings import SETTLEMENT_ACCOUNTS, purpose_of
from executors.checks.reversals import undone
from executors.checks.rule import CONTRACTS, EITHER_ROLE, Trait, rule
from executors.contracts.findings import Cited, Finding, Severity
from executors.contracts.reviews import Step
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.store.daily import Spell, daily_balances, spells
from executors.store.records import PartyForm
from executors.store.workdays import add_working_days
from executors.values import document_refs, roubles
from normalizer.contracts import Check, Dimension

TILL = ("50.01", "50.02", "50.04")
BANK = ("51",)
UNDER_CONTRACTS = ("58", "60", "62", "66", "67", "76")
_LEGAL_LIMIT = 100_000_00
_PAYOUT_DAYS = 5  # working days for which cash for wages may stay in the till


@rule(Check.NEGATIVE_TILL, TILL, traits=[Trait.OF_EVENTS, Trait.STOPS_THE_CLOSE])
def negative_till(books: Books) -> Iterator[Finding]:
    """The till ends a day below zero.

    Exceptions: A dip within a day.
    Severity: high
    Fix: Find the cash receipt that is missing or misdated.
    """
    return _negative(books, Check.NEGATIVE_TILL, TILL, ())


@rule(Check.NEGATIVE_BANK, BANK, about=[Dimension.BANK_ACCOUNT], traits=[Trait.OF_EVENTS])
def negative_bank(books: Books) -> Iterator[Finding]:
    """A bank account ends a day below zero.

    Exceptions: A dip within a day.
    Severity: high
    Fix: Load the statement again; an overdraft belongs on 66.
    """
    return _negative(books, Check.NEGATIVE_BANK, BANK, ("bank_account",))


def _negative(books: Books, check: Check, accounts: tuple[str, ...], subconto: tuple[str, ...]) -> Iterator[Finding]:
    """Below zero at a day's end. Not flagged: a dip within the day, or one made by a payment since reversed."""
    daily = daily_balances(books.reader, books.reader.chart.codes(*accounts), books.day, subconto, books.own)
    dips = spells(books.reader, daily, lambda day: -day.amount, books.first_day)
    paid = _movements(books, dips, "kt_", subconto)
    reversed_ids = undone(books, {each.document.id for own in paid.values() for each in own if each.document})
    for dip, documents in paid.items():
        void = [each for each in documents if each.document and each.document.id in reversed_ids]
        if sum(each.amount or 0 for each in void) < roubles(dip.excess):
            yield _spell_finding(check, Severity.HIGH, dip, [each for each in documents if each not in void], {})


@rule(Check.TILL_OVER_LIMIT, TILL[:1], traits=[Trait.OF_EVENTS])
def till_over_limit(books: Books) -> Iterator[Finding]:
    """The till ends a day above the company's limit. With no limit set it does not run.

    Exceptions: Days on which wages are paid in cash.
    Severity: low
    Fix: Bank the excess.
    Settings: till_limit_roubles
    """
    if (limit := books.limits.till_limit_roubles) is None:
        raise Problem(CheckProblem.NO_TILL_LIMIT)
    reader, turnover = books.reader, books.reader.turnovers.c
    codes = reader.chart.codes(TILL[0])
    daily = daily_balances(reader, codes, books.day, narrow=books.own)
    wages = turnover.dt_account.in_(reader.chart.codes("70")), turnover.kt_account.in_(codes)
    paydays = reader.rows(select(turnover.organization, turnover.day).where(*wages))

    def is_payout(spell: Spell) -> bool:
        end = add_working_days(spell.since, _PAYOUT_DAYS)
        return (spell.until or books.day) < end and any(
            row.organization == spell.key[0] and spell.since <= row.day <= end for row in paydays
        )

    over = spells(reader, daily, lambda day: day.amount - limit * 100, books.first_day)
    for spell, documents in _movements(books, [each for each in over if not is_payout(each)], "dt_", ()).items():
        yield _spell_finding(Check.TILL_OVER_LIMIT, Severity.LOW, spell, documents, {"limit": roubles(limit * 100)})


def _movements(books: Books, found: list[Spell], prefix: str, subconto: Collection[str]) -> dict[Spell, list[Cited]]:
    """What was posted to one side on each spell's first and worst days, largest first."""
    if not found:
        return {}
    posting, amount = books.reader.postings.c, func.sum(books.reader.postings.c.amount).label("amount")
    key = [posting.organization, *(posting[prefix + name] for name in ("account", *subconto))]
    each_document = (*key, posting.day, posting.second, posting.document)
    rows = books.reader.rows(
        select(*each_document, amount)
        .where(key[1].in_({each.key[1] for each in found}))
        .where(posting.day.in_({day for each in found for day in (each.since, each.worst_day)}))
        .group_by(*each_document)
        .having(amount > 0)
        .order_by(amount.desc(), *each_document)
    )
    refs = document_refs(books.reader, (row.document for row in rows))
    moved: dict[tuple[tuple[Any, ...], date], list[Cited]] = defaultdict(list)
    for row in rows:
        own: tuple[Any, ...] = row[: len(key)]
        moved[own, row.day].append(cite(refs.get(row.document), own[1], row.day, row.amount))
    return {
        each: [one for day in sorted({each.since, each.worst_day}) for one in moved[each.key, day]] for each in found
    }


def _spell_finding(check: Check, severity: Severity, spell: Spell, cited: list[Cited], more: dict[str, Any]) -> Finding:
    """The spells of one account are one cause: a single missing receipt makes all the later dips."""
    organization, account, *bank_account = spell.key
    return Finding(
        check=check,
        severity=severity,
        organization=organization,
        dimension=Dimension.BANK_ACCOUNT if bank_account else Dimension.ACCOUNT,
        subject=bank_account[0] if bank_account else account,
        accounts=[account],
        amount=roubles(spell.excess),
        since=spell.since,
        until=spell.until,
        documents=cited,
        culprit=next(iter(cited), None),
        params={"worst_day": spell.worst_day, **more},
        cause=(check, *spell.key),
    )


@rule(
    Check.CASH_OVER_LEGAL_LIMIT,
    (*TILL, *SETTLEMENT_ACCOUNTS),
    about=CONTRACTS,
    roles=EITHER_ROLE,
    step=Step.PAYMENT,
    traits=[Trait.OF_EVENTS],
)
def cash_over_legal_limit(books: Books) -> Iterator[Finding]:
    """Cash under one contract comes to more than 100 000 ₽.

    Exceptions: Private persons, wages and подотчёт; exactly 100 000 ₽.
    Severity: high; low if the legal form is unknown
    Fix: It cannot be undone; settle the rest by bank.
    """
    # A journal does not say who is a private person, so a name with no legal form is only worth a look.
    for own, other in (("kt_", "dt_"), ("dt_", "kt_")):
        contracts = _cash_by_contract(books, own, other)
        forms = books.reader.entities_by_id(party for _, party, _ in contracts)
        reversed_ids = undone(books, {row.document for rows in contracts.values() for row in rows if row.document})
        for (organization, party, contract), every in contracts.items():
            rows = [row for row in every if row.document not in reversed_ids]
            totals = list(accumulate(int(row.amount) for row in rows))
            beyond = [row for row, total in zip(rows, totals, strict=True) if total > _LEGAL_LIMIT and row.amount > 0]
            if forms[party].form == PartyForm.INDIVIDUAL or not beyond or totals[-1] <= _LEGAL_LIMIT:
                continue
            if not (recent := [row for row in beyond if row.day >= books.first_day]):
                continue
            refs = document_refs(books.reader, (row.document for row in rows))
            documents = [cite(refs.get(row.document), row.account, row.day, row.amount, contract) for row in rows]
            yield Finding(
                check=Check.CASH_OVER_LEGAL_LIMIT,
                severity=Severity.HIGH if forms[party].form else Severity.LOW,
                organization=organization,
                dimension=Dimension.COUNTERPARTY,
                subject=party,
                role=purpose_of(rows[0].account).role,
                contracts=[contract],
                accounts=[TILL[0], *sorted({row.account for row in rows})],
                amount=roubles(totals[-1]),
                since=recent[0].day,
                documents=documents,
                culprit=documents[rows.index(recent[0])],
                params={
                    "is_received": own == "kt_",
                    "limit": roubles(_LEGAL_LIMIT),
                    "knows_form": bool(forms[party].form),
                },
                cause=("cash", organization, party, contract),
            )


def _cash_by_contract(books: Books, own: str, other: str) -> dict[tuple[int, int, int | None], list[Row[Any]]]:
    """Cash payments of one direction, in order, under the contracts where they come to more than the limit."""
    posting, chart = books.reader.postings.c, books.reader.chart
    key = [posting.organization, *(posting[own + name].label(name) for name in ("counterparty", "contract"))]
    each_payment = (*key, posting.day, posting.second, posting.document)
    amount = func.sum(posting.amount)
    payments = (
        select(*each_payment, amount.label("amount"), func.min(posting[own + "account"]).label("account"))
        .add_columns(func.sum(amount).over(partition_by=key).label("total"))
        .where(posting[other + "account"].in_(chart.codes(*TILL)), posting.day <= books.day)
        .where(posting[own + "account"].in_(chart.codes(*UNDER_CONTRACTS)), posting[own + "counterparty"].is_not(None))
        .where(*books.narrow_side(own))
        .group_by(*each_payment)
        .subquery()
    )
    contracts = defaultdict(list)
    for row in books.reader.rows(select(payments).where(payments.c.total > _LEGAL_LIMIT).order_by(*payments.c)):
        contracts[row.organization, row.counterparty, row.contract].append(row)
    return contracts
