"""A whole review for a terminal, and for another program."""

from collections.abc import Iterator
from typing import Any, cast

from composer.contracts import Reply
from composer.formats import cell
from composer.wording.checks import title
from composer.wording.checks.phrases import Names
from composer.wording.findings import rows
from composer.wording.findings.advice import advice, why
from composer.wording.findings.review import TOLD_IN_FULL
from composer.wording.problems import problem_text
from executors.contracts import RetrievalResult
from executors.contracts.findings import Finding
from executors.contracts.reviews import Findings
from normalizer.contracts.checks import NUMBER


def report_lines(reply: Reply, result: RetrievalResult) -> Iterator[str]:
    """The reply, then in full the findings that it left to its table, which is too wide for a terminal."""
    assert isinstance(result.summary, Findings)
    yield reply.text.replace("остальное — в таблице", "остальное — ниже")
    if rest := cast(list[Finding], result.items[TOLD_IN_FULL:]):
        yield "\nОстальные замечания подробно:"
    for place, each in enumerate(rest, TOLD_IN_FULL + 1):
        yield f"\n{place}) {rows.in_full(each, result.summary.names)}"


def report_data(reply: Reply, result: RetrievalResult) -> dict[str, Any]:
    summary, scope = result.summary, result.scope
    assert isinstance(summary, Findings) and scope and scope.when
    return {
        "text": reply.text,
        "when": scope.when.model_dump(mode="json"),
        "total": cell(summary.total),
        "findings": [
            {"organization": scope.organizations[each.organization], **_finding(each, summary.names)}
            for each in cast(list[Finding], result.items)
        ],
        "business_risks": [
            {"check": each.check, "amount": cell(each.amount), "counterparties": each.parties} for each in summary.risks
        ],
        "checks": [
            {
                "check": each.check,
                "number": NUMBER[each.check],
                "title": title(each.check),
                "ending": each.ending,
                "count": each.count,
                "reason": each.reason and problem_text(each.reason.code, each.reason.params),
            }
            for each in summary.outcomes
        ],
    }


def _finding(finding: Finding, names: Names) -> dict[str, Any]:
    return {
        "checks": list(dict.fromkeys(each.check for each in finding.with_related())),
        "severity": finding.severity,
        "subject": rows.who(finding, names),
        "amount": cell(finding.at_stake),
        "since": cell(finding.since),
        "why": why(finding, names),
        "documents": rows.documents(finding),
        "fix": advice(finding, names),
    }
