"""A query's filters and thresholds, applied to checks and their findings."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from executors.checks.facets import ROLE_ACCOUNTS, Facets, Value
from executors.checks.registry import RULES
from executors.contracts.findings import Finding, Role
from executors.contracts.reviews import SEVERAL
from executors.figures.facts import COMPARE
from executors.store.accounts import SETTLEMENTS, within
from normalizer.contracts import Check, Dimension, Quantity, Query
from normalizer.contracts.checks import CHECKS, REVIEWS, Review

D = Dimension


def allows(query: Query, dimension: Dimension, *values: int | str | None) -> bool:
    """Whether a thing that has these values passes every filter on the dimension."""
    return all(
        any(value in (*each.ids, *each.codes) for value in values) != each.exclude
        for each in query.filters_on(dimension)
    )


def checks_to_run(query: Query) -> dict[Check, list[str]]:
    """The checks that can say something under the query's filters, each with the accounts that it then looks at."""
    asked = {*query.all_checks(), *_other_tails(query)}
    roles = [role for role in Role if allows(query, D.PARTY_ROLE, role)]
    others = [code for role in Role if role not in roles for code in ROLE_ACCOUNTS[role]]
    chosen = {each.dimension for each in query.filters if not each.exclude}
    selected = {}
    for check in Check:
        rule = RULES[check]
        accounts = [code for code in _narrowed(query, rule.accounts) if not within(code, *others)]
        if (
            check in asked
            and allows(query, D.AREA, CHECKS[check].area)
            and not any(map(rule.is_blind_to, chosen))
            and (set(rule.roles).intersection(roles) or not (rule.roles or D.PARTY_ROLE in chosen))
            and (accounts or not (D.ACCOUNT in chosen or (rule.accounts and query.filters_on(D.ACCOUNT))))
        ):
            selected[check] = accounts
    return selected


def overlap(code: str, other: str) -> bool:
    return within(code, other) or within(other, code)


def keeps(query: Query, finding: Finding, facets: Facets, day: date) -> bool:
    """Whether one finding, before merging, passes the filters, the dates and the limits on age."""
    since = finding.since
    ages = [each for each in query.thresholds if each.of is Quantity.AGE]
    plain = {each.dimension for each in query.filters} - {D.ACCOUNT}
    return (
        all(_passes(query, finding, dimension, facets.values(finding, dimension)) for dimension in plain)
        and bool(_narrowed(query, finding.accounts) if finding.accounts else not query.chosen_codes(D.ACCOUNT))
        and all(since and COMPARE[each.op]((day - since).days, each.value) for each in ages)
        and (not query.origin or bool(since and (query.origin.start or since) <= since <= query.origin.end))
    )


def large_enough(query: Query, findings: list[Finding], facets: Facets) -> list[Finding]:
    """Merged findings that pass the limits on money: each by itself, or all of one counterparty, say, together."""
    kept = findings
    for limit in (each for each in query.thresholds if each.of is Quantity.FIGURE):
        keys = {each.cause: each.cause if limit.per is D.DOCUMENT else facets.key(each, limit.per) for each in findings}
        sums: dict[object, Decimal] = defaultdict(Decimal)
        for each in findings:
            sums[keys[each.cause]] += each.at_stake
        passing = {
            key for key, total in sums.items() if key not in (None, SEVERAL) and COMPARE[limit.op](total, limit.value)
        }
        kept = [each for each in kept if keys[each.cause] in passing]
    return kept


def _passes(query: Query, finding: Finding, dimension: Dimension, values: list[Value]) -> bool:
    """Leaving out one of an item's several customers does not hide what concerns the rest."""
    if dimension is finding.dimension:
        return allows(query, dimension, *values)
    return any(allows(query, dimension, value) for value in values)


def _narrowed(query: Query, accounts: Sequence[str]) -> Sequence[str]:
    """What the filters leave of these accounts: of 41, asked about 41.01, only that."""
    for each in query.filters_on(D.ACCOUNT):
        if each.exclude:
            accounts = [code for code in accounts if not within(code, *each.codes)]
        else:
            accounts = [max(code, own, key=len) for code in accounts for own in each.codes if overlap(code, own)]
    return accounts


def _other_tails(query: Query) -> list[Check]:
    """«Хвосты» on an account other than of settlements, such as 71 or 19, are its stale balances."""
    named = [code for code in query.chosen_codes(D.ACCOUNT) if not within(code, *SETTLEMENTS) or code[-1].isalpha()]
    stale = REVIEWS[Review.STALE] if query.review is Review.TAILS else ()
    return [check for check in stale if any(overlap(code, own) for code in named for own in RULES[check].accounts)]
