"""A bank statement against the books' account."""

from datetime import date

from sqlalchemy import select

from executors.contracts import Notice
from executors.contracts.reconcile import Compared, Part
from executors.problems import Problem
from executors.problems.reconcile import ReconcileProblem
from executors.reconcile.books import covering
from executors.reconcile.documents import Subject, compare_documents
from executors.reconcile.names import whose
from executors.sources.files.printed import Party, Statement
from executors.store.reader import Reader
from executors.store.records import Kind
from executors.values import roubles

_ACCOUNTS = ("51", "52", "55")


def describe(statement: Statement) -> Part:
    (first, last), sums, papers = statement.days, statement.sums, statement.papers
    receipts = sum(each.amount for each in papers if each.amount > 0)
    listed = {True: (sums.debit, receipts), False: (sums.credit, receipts - sum(each.amount for each in papers))}
    short = [
        Notice(
            code=ReconcileProblem.DOCUMENTS_SHORT,
            params={"is_receipt": is_receipt, "printed": roubles(printed), "counted": roubles(counted)},
        )
        for is_receipt, (printed, counted) in listed.items()
        if printed != counted
    ]
    strays = sum(not first <= each.day <= last for each in papers)
    return Part(
        kind=Compared.BANK_STATEMENT,
        first_day=first,
        last_day=last,
        account=statement.number,
        totals=dict(zip(("opening", "in", "out", "closing"), map(roubles, sums), strict=True)),
        documents=len(papers),
        warnings=short + [Notice(code=ReconcileProblem.OUTSIDE_PERIOD, params={"count": strays})] * bool(strays),
        is_short=bool(short),
    )


def compare(statement: Statement, part: Part, reader: Reader, given: str | None, today: date) -> None:
    accounts = [each for each in reader.catalog(Kind.BANK_ACCOUNT) if each.number == statement.number]
    ids, posting = [each.id for each in accounts], reader.postings.c
    owners = {each.organization for each in accounts}.intersection(reader.organizations)
    if ids and not owners:  # a catalog that came from files may not say whose an account is
        used = posting.dt_bank_account.in_(ids) | posting.kt_bank_account.in_(ids)
        owners = {id_ for (id_,) in reader.rows(select(posting.organization).where(used).distinct())}
    if not owners:
        raise Problem(ReconcileProblem.UNKNOWN_BANK_ACCOUNT, number=statement.number)
    if any(each.currency for each in accounts):
        raise Problem(ReconcileProblem.IN_CURRENCY)
    organization = whose(reader, given, [Party(reader.organizations[id_]) for id_ in owners])
    books = covering(reader, organization.id, reader.chart.codes(*_ACCOUNTS), statement.days, today)
    subject = Subject({"bank_account": ids}, is_short=part.is_short)
    part.comparison = compare_documents(books, subject, statement.sums, statement.papers)
    part.warnings += books.warnings
