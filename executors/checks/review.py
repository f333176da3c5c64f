"""Running checks, and making one ranked list of what they find."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from decimal import Decimal

from executors.checks.books import Books, open_books
from executors.checks.registry import RULES
from executors.checks.reversals import undone
from executors.checks.selection import allows_accounts, keeps
from executors.contracts import DocumentRef, Notice, Options, Raw
from executors.contracts.findings import Ending, Finding, Findings, Outcome, Severity
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.store.accounts import within
from executors.store.reader import Reader
from executors.values import names
from normalizer.contracts import Check, Dimension, Filter, Query, What

_CHAINS_OFFERED = 3


def run_checks(query: Query, reader: Reader, options: Options) -> Raw:
    books, notices = open_books(query, reader, options)
    looked_at = {
        check: [code for code in rule.accounts if allows_accounts(query, code)]
        for check, rule in RULES.items()
        if check in query.checks
    }
    accounts = sorted({code for own in looked_at.values() for code in own})
    asked = query.chosen_codes(Dimension.ACCOUNT)
    if unchecked := [code for code in asked if not any(within(each, code) for each in accounts)]:
        if not accounts:
            raise Problem(CheckProblem.ACCOUNTS_NOT_CHECKED, accounts=unchecked)
        notices.append(Notice(code=CheckProblem.ACCOUNTS_NOT_CHECKED, params={"accounts": unchecked}, leaves_out=True))
    if not accounts:
        raise Problem(CheckProblem.NO_CHECK_APPLIES)

    findings, outcomes = examine(books, [check for check, own in looked_at.items() if own], query)
    end = query.offset + min(query.limit or options.page_rows, options.page_rows)
    page = findings[query.offset : end]
    roles = {each.role for each in findings}
    summary = Findings(
        outcomes=outcomes,
        count=len(findings),
        total=_money(findings),
        off_page=_money(findings[: query.offset] + findings[end:]),
        subjects=Counter(dimension for dimension, _ in {(each.dimension, each.subject) for each in findings}),
        role=roles.pop() if len(roles) == 1 else None,
        first=findings[0] if findings else None,
        names=names(reader, mentioned(findings[:1] + page)),
    )
    return Raw(
        summary=summary,
        items=list(page),
        scope=books.scope.model_copy(update={"accounts": [code for code in accounts if reader.chart.codes(code)]}),
        nothing_found=not findings,
        notices=notices,
        evidence=_evidence(page)[: options.page_rows],
        offers=_chains(query.but(when=books.scope.when), page)
        + ([query.but(offset=end)] if end < len(findings) else []),
    )


def examine(books: Books, checks: Iterable[Check], query: Query) -> tuple[list[Finding], list[Outcome]]:
    """The findings that pass the query's filters, merged and ranked, and how each check ended.

    A finding that rests only on fully reversed documents is dropped. One that also involves a live document stays.
    """
    found: list[Finding] = []
    reasons: dict[Check, Notice | None] = dict.fromkeys(checks)
    for check in reasons:
        if check not in RULES:
            reasons[check] = Notice(code=CheckProblem.NO_CHECK_APPLIES)
            continue
        try:
            found += [each for each in RULES[check].find(books) if keeps(query, each)]
        except Problem as problem:
            reasons[check] = Notice(code=problem.code, params=problem.params)
    cited = [{ref.id for ref in _evidence([each])} for each in found]
    reversed_ids = undone(books, {id_ for ids in cited for id_ in ids})
    found = [each for each, ids in zip(found, cited, strict=True) if not ids or ids - reversed_ids]
    counts = Counter(each.check for each in found)
    outcomes = [
        Outcome(
            check=check,
            ending=Ending.NOT_RUN if reason else Ending.FOUND if counts[check] else Ending.CLEAN,
            count=counts[check],
            reason=reason,
        )
        for check, reason in reasons.items()
    ]
    return _merged(found), outcomes


def mentioned(findings: Iterable[Finding]) -> list[int | None]:
    """The catalog entries that these findings refer to."""
    whole = [each for finding in findings for each in finding.with_related()]
    rows = [row for each in whole for row in each.refers_to() if row.dimension is not Dimension.DOCUMENT]
    return [*(row.id for row in rows), *(id_ for each in whole for id_ in each.contracts)]


def _merged(findings: list[Finding]) -> list[Finding]:
    def rank(finding: Finding) -> tuple[int, Decimal]:
        return list(Severity).index(finding.severity), -finding.at_stake

    causes = defaultdict(list)
    for each in sorted(findings, key=rank):
        causes[each.cause].append(each)
    return sorted((first.model_copy(update={"related": rest}) for first, *rest in causes.values()), key=rank)


def _money(findings: list[Finding]) -> Decimal:
    return sum((each.at_stake for each in findings), Decimal("0.00"))


def _evidence(findings: list[Finding]) -> list[DocumentRef]:
    cited = [*(each.culprit for each in findings), *(one for each in findings for one in each.documents)]
    return list({one.document.id: one.document for one in cited if one and one.document}.values())


def _chains(query: Query, findings: list[Finding]) -> list[Query]:
    rows = [row for each in findings for row in each.refers_to() if row.dimension is Dimension.COUNTERPARTY]
    organizations = query.filters_on(Dimension.ORGANIZATION)
    return [
        Query(
            what=What.CHAIN, when=query.when, filters=(*organizations, Filter(dimension=row.dimension, ids=(row.id,)))
        )
        for row in list(dict.fromkeys(rows))[:_CHAINS_OFFERED]
    ]
