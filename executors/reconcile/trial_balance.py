"""An ОСВ against the books, by account and by each level of its analytics."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from sqlalchemy import func, select

from executors.contracts import Notice
from executors.contracts.reconcile import Cause, Compared, Comparison, Difference, Mismatch, Part
from executors.problems import Problem
from executors.problems.access import AccessProblem
from executors.problems.reconcile import ReconcileProblem
from executors.reconcile.analytics import Ledger, Place
from executors.reconcile.books import Books, covering
from executors.reconcile.documents import opening_of
from executors.reconcile.names import whose
from executors.sources.chart import standard_account
from executors.sources.files.printed import Party, Sums, TrialBalance, total
from executors.store.access import PAY_ACCOUNTS
from executors.store.accounts import within
from executors.store.reader import Reader
from executors.values import document_refs, roubles
from normalizer.contracts import NAMED, Dimension, Filter, Period, Query, What

_TOTALS = [f"{group}_{side}" for group in ("opening", "turnover", "closing") for side in ("debit", "credit")]
_MOST_SOUGHT = 100
_NOTHING = Sums()


def describe(printed: TrialBalance) -> Part:
    return Part(
        kind=Compared.ACCOUNT_TRIAL_BALANCE if printed.account else Compared.TRIAL_BALANCE,
        first_day=printed.days[0],
        last_day=printed.days[1],
        account=printed.account,
        totals=dict(zip(_TOTALS, map(roubles, printed.totals), strict=True)),
        warnings=[Notice(code=ReconcileProblem.MONEY_ONLY)] * printed.has_other_figures,
    )


def compare(printed: TrialBalance, part: Part, reader: Reader, given: str | None, today: date) -> None:
    if printed.organization:
        organization = whose(reader, given, [Party(printed.organization)])
    else:
        organization = whose(reader, given, [Party(cell) for cell in printed.above], must_be_named=False)
    if printed.account and within(printed.account, *PAY_ACCOUNTS) and not reader.access.payroll:
        raise Problem(AccessProblem.PAYROLL_BARRED)
    if printed.account:
        codes = reader.chart.codes(printed.account)
    elif any(standard_account(line.account).off_balance for line in printed.lines):
        codes = list(reader.chart.accounts)
    else:
        codes = reader.chart.on_balance()
    books = covering(reader, organization.id, codes, printed.days, today)
    ledger = Ledger(printed, books)
    places = ledger.places
    beside = {each.account for each in places.values() if standard_account(each.account).off_balance}
    beside = set() if printed.account else beside
    counted = [place for place in places.values() if place.account not in beside]
    part.comparison = Comparison(
        organization=organization.name,
        in_file=books.figures(total(place.theirs for place in counted)),
        in_books=books.figures(total(place.ours for place in counted)),
        compared=printed.rows,
        differences=list(_differences(books, [each for each in places.values() if each.theirs != each.ours], beside)),
        data_to=books.data_to,
    )
    part.warnings += books.warnings
    if ledger.skipped:
        part.warnings.append(Notice(code=ReconcileProblem.LEVELS_SKIPPED, params={"levels": list(ledger.skipped)}))


def _differences(books: Books, places: list[Place], beside: set[str]) -> Iterator[Difference]:
    by_gap: dict[Sums, list[Place]] = defaultdict(list)
    for place in places:
        by_gap[place.gap].append(place)
    for count, place in enumerate(places):
        top = place.account.partition(".")[0]
        mirrors = [each for each in by_gap.get(_NOTHING.plus(place.gap, -1), ()) if within(each.account, top)]
        mirror = mirrors[0] if len(mirrors) == 1 == len(by_gap[place.gap]) else None
        what = Mismatch.AMOUNT
        if _NOTHING in (place.theirs, place.ours):
            what = Mismatch.NOT_IN_BOOKS if place.ours == _NOTHING else Mismatch.NOT_IN_FILE
        is_whole = mirror and what is not Mismatch.AMOUNT and _NOTHING in (mirror.theirs, mirror.ours)
        ours, document = place, None
        if mirror and is_whole and mirror.account == place.account:
            if what is Mismatch.NOT_IN_FILE:
                continue  # it is told with the file's row
            what, cause, ours = Mismatch.NAME, Cause.RENAMED, mirror
        elif mirror:
            cause = Cause.MOVED
        else:
            cause, document = _cause(books, place, may_search=count < _MOST_SOUGHT)
        gap = place.theirs.plus(ours.ours, -1)
        refs = document_refs(books.reader, [document])
        yield Difference(
            what=what,
            cause=cause,
            gap=roubles(gap.closing if books.has_balances else gap.debit - gap.credit),
            in_file=books.figures(place.theirs),
            in_books=books.figures(ours.ours),
            account=place.account,
            is_beside_totals=place.account in beside,
            labels=list(place.labels),
            other_label=", ".join((mirror.account, *mirror.labels)) if mirror else None,
            row=place.row,
            document=refs.get(document or 0),
            opens=opening_of(document, books) if document else _card(books, ours),
        )


def _cause(books: Books, place: Place, may_search: bool) -> tuple[Cause, int | None]:
    gap = place.gap
    if not (gap.debit or gap.credit):
        return (Cause.EARLIER_PERIOD if gap.opening else Cause.CHANGED), None
    if may_search:
        side = books.sides(books.days, (), place.only).c
        own = select(side.document).where(side.account.in_(books.reader.chart.codes(place.account)))
        same = (func.sum(side.debit) == -gap.debit, func.sum(side.credit) == -gap.credit)
        found = books.reader.rows(own.where(side.document.is_not(None)).group_by(side.document).having(*same).limit(2))
        if len(found) == 1 and place.ours != _NOTHING:
            return Cause.ONE_DOCUMENT, found[0].document
    if gap.debit == gap.credit:
        return Cause.EQUAL_TURNOVERS, None
    return (Cause.NOT_LOADED if books.data_to < books.days[1] else Cause.CHANGED), None


def _card(books: Books, place: Place) -> Query | None:
    if not books.reader.chart.codes(place.account) or (place.labels and place.ours == _NOTHING):
        return None
    owner = next((card.organization for card in books.reader.cards if card.id == books.organization), None)
    only = {"organization": [owner or books.organization], **place.only}
    filters = [Filter(dimension=Dimension(kind), ids=tuple(ids)) for kind, ids in only.items() if kind in NAMED]
    account = Filter(dimension=Dimension.ACCOUNT, codes=(place.account,))
    when = Period(start=books.days[0], end=books.days[1])
    return Query(what=What.ACCOUNT_CARD, when=when, filters=(account, *filters))
