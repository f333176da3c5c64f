"""Lists of findings."""

from collections.abc import Callable

from composer.contracts import Asked, Worded
from composer.wording.findings.review import word_findings
from composer.wording.findings.views import word_changes, word_groups
from executors.contracts import RetrievalResult, Summary
from executors.contracts.reviews import FindingChanges, FindingGroups, Findings

WORDERS: dict[type[Summary], Callable[[Asked, RetrievalResult], Worded]] = {
    Findings: word_findings,
    FindingGroups: word_groups,
    FindingChanges: word_changes,
}
