"""Answering a question about checks: one ranked list of what they find, its groups, or its changes."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from executors.checks import views
from executors.checks.books import Books
from executors.checks.citing import evidence, mentioned
from executors.checks.dismissed import sifted, without
from executors.checks.facets import Facets
from executors.checks.ranking import ordered, stops_the_close
from executors.checks.registry import checks_with
from executors.checks.rule import Trait
from executors.checks.selection import checks_to_run, overlap
from executors.checks.survey import Survey, outcomes_of, parted, survey
from executors.contracts import Notice, Options, Raw
from executors.contracts.findings import Finding
from executors.contracts.reviews import (
    BusinessRisk,
    Change,
    Comparison,
    Fate,
    FindingChanges,
    FindingGroups,
    Findings,
    Group,
    Reviewed,
    Tally,
)
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.reports.paging import page_size
from executors.store.reader import Reader
from executors.values import names
from normalizer.contracts import Check, Dimension, Filter, Instant, Period, Query, What
from normalizer.contracts.catalogue import CHECK_DIMENSIONS
from normalizer.contracts.checks import Review

_CHAINS_OFFERED = 3
_PARTIES_NAMED = 3
_ACCOUNTS_NAMED = 10  # beyond that the line on what was checked says it better


def run_checks(query: Query, reader: Reader, options: Options) -> Raw:
    if any(each.per not in (Dimension.DOCUMENT, *CHECK_DIMENSIONS) for each in query.thresholds):
        raise Problem(CheckProblem.NO_CHECK_APPLIES, offers=[query.but(thresholds=())])
    looked_at = checks_to_run(query)
    accounts = sorted({code for codes in looked_at.values() for code in codes})
    notices = _unchecked(query, accounts, bool(looked_at))
    now = survey(query, looked_at, reader, options)
    then = survey(query.but(when=query.versus), looked_at, reader, options) if query.versus else None
    # A check that ran on one date only would show all that it found as cured, or as new.
    reasons = {check: reason or (then.reasons[check] if then else None) for check, reason in now.reasons.items()}
    found, found_then = ([each for each in one.found if not reasons[each.check]] if one else [] for one in (now, then))
    facets = Facets(reader, found + found_then)
    if then and then.books.day > now.books.day:
        found_then, hidden = sifted(found_then, options.dismissed)
        found = without(found, hidden)
    else:
        found, hidden = sifted(found, options.dismissed)
        found_then = without(found_then, hidden)
    dismissed = [each for part in parted(query, hidden, facets) for each in part]
    findings, risks = parted(query, found, facets)
    base = parted(query, found_then, facets)[0]

    changes = views.changes(findings, base, then.books.day <= now.books.day, query.order) if then else []
    comparison = _comparison(query, then, base, changes) if then else None
    rows: Sequence[Finding | Group | Change]
    kind: type[Reviewed]
    own: dict[str, Any]
    if query.group_by:
        rows = groups = views.groups(findings, base if then else None, query.group_by[0], query.order, facets)
        kind, own = FindingGroups, {"comparison": comparison, "most_checks": views.most_checks(groups)}
    elif then:
        rows, kind, own = changes, FindingChanges, {"comparison": comparison}
    else:
        rows, blockers = _listed(query, findings, now.books)
        kind, own = Findings, {"blockers": blockers}

    end = query.offset + page_size(query, options)
    page = rows[query.offset : end]
    shown = [each.finding if isinstance(each, Change) else each for each in page if not isinstance(each, Group)]
    totalled = _business_risks(risks)
    grouped = [row.id for each in rows if isinstance(each, Group) for row in each.refers_to()]
    summary = kind(
        **_totals(query, findings) | own,
        outcomes=outcomes_of(reasons, findings + risks + dismissed),
        dismissed=Tally.of(dismissed),
        saw_events=any(not reasons[check] for check in checks_with(Trait.OF_EVENTS).intersection(reasons)),
        risks=totalled,
        rows=len(rows),
        off_page=sum(each.at_stake for each in (*rows[: query.offset], *rows[end:])),
        names=names(reader, [*mentioned(shown), *grouped, *(id_ for each in totalled for id_ in each.named)]),
    )
    known = [code for code in accounts if reader.chart.codes(code)]
    scope = {"when": _counted(query.when, now.books), "accounts": known if len(known) <= _ACCOUNTS_NAMED else []}
    return Raw(
        summary=summary,
        items=list(page),
        scope=now.books.scope.model_copy(update=scope),
        nothing_found=not rows and not risks,
        notices=notices + now.notices + (then.notices if then else []),
        evidence=evidence(shown)[: options.page_rows],
        offers=_offers(query, page, totalled, now.books) + ([query.but(offset=end)] if end < len(rows) else []),
    )


def _unchecked(query: Query, accounts: list[str], any_applies: bool) -> list[Notice]:
    asked = query.chosen_codes(Dimension.ACCOUNT)
    unchecked = [code for code in asked if not any(overlap(each, code) for each in accounts)]
    if not any_applies:
        if unchecked and checks_to_run(query.but(filters=_except_on(query, Dimension.ACCOUNT))):
            raise Problem(CheckProblem.ACCOUNTS_NOT_CHECKED, accounts=unchecked, offers=_broadly(query))
        raise Problem(CheckProblem.NO_CHECK_APPLIES, offers=_broadly(query))
    params = {"accounts": unchecked}
    return [Notice(code=CheckProblem.ACCOUNTS_NOT_CHECKED, params=params, leaves_out=True)] if unchecked else []


def _except_on(query: Query, dimension: Dimension) -> tuple[Filter, ...]:
    return tuple(each for each in query.filters if each.dimension is not dimension)


def _broadly(query: Query) -> list[Query]:
    broad = query.but(checks=(), review=Review.BROAD)
    return [broad] if checks_to_run(broad) else []


def _listed(query: Query, findings: list[Finding], books: Books) -> tuple[list[Finding], Tally | None]:
    if query.review is not Review.CLOSING:
        return ordered(findings, query.order), None
    led = sorted(findings, key=lambda each: not stops_the_close(each, books.day))
    return ordered(led, query.order), Tally.of([each for each in led if stops_the_close(each, books.day)])


def _totals(query: Query, findings: list[Finding]) -> dict[str, Any]:
    roles = {each.role for each in findings}
    start = query.when.start if isinstance(query.when, Period) else None
    return {
        "count": len(findings),
        "total": Tally.of(findings).amount,
        "severities": Counter(each.severity for each in findings),
        "subjects": Counter(dimension for dimension, _ in {(each.dimension, each.subject) for each in findings}),
        "role": roles.pop() if len(roles) == 1 else None,
        "earlier": sum(1 for each in findings if start and each.since and each.since < start),
    }


def _business_risks(findings: list[Finding]) -> list[BusinessRisk]:
    risks = []
    for check in Check:
        if own := [each for each in findings if each.check is check]:
            parties = list(dict.fromkeys(each.subject for each in own))
            named = [id_ for id_ in parties if isinstance(id_, int)] if len(parties) <= _PARTIES_NAMED else []
            risks.append(BusinessRisk(check=check, amount=Tally.of(own).amount, parties=len(parties), named=named))
    return risks


def _comparison(query: Query, then: Survey, base: list[Finding], changes: list[Change]) -> Comparison:
    return Comparison(
        when=_counted(query.versus, then.books),
        base=Tally.of(base),
        appeared=Tally.of([each.finding for each in changes if each.fate is Fate.APPEARED]),
        cured=Tally.of([each.finding for each in changes if each.fate is Fate.CURED]),
    )


def _counted(when: Period | Instant | None, books: Books) -> Period | Instant:
    if isinstance(when, Period) and when.start and when.start <= books.day:
        return Period(start=when.start, end=books.day)
    return books.scope.when or Instant(day=books.day)


def _offers(
    query: Query, page: Sequence[Finding | Group | Change], risks: list[BusinessRisk], books: Books
) -> list[Query]:
    """The chains of the first counterparties, and the lists of what was only totalled."""
    rows = [row for each in page for row in each.refers_to() if row.dimension is Dimension.COUNTERPARTY]
    organizations = query.filters_on(Dimension.ORGANIZATION)
    day = books.scope.when if isinstance(books.scope.when, Instant) else Instant(day=books.day)
    chains = [
        Query(what=What.CHAIN, when=day, filters=(*organizations, Filter(dimension=row.dimension, ids=(row.id,))))
        for row in list(dict.fromkeys(rows))[:_CHAINS_OFFERED]
    ]
    whole = query.but(review=None, versus=None, group_by=(), order=None, limit=None, offset=0)
    return chains + [whole.but(checks=(each.check,)) for each in risks]
