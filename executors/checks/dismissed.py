"""Findings that someone has called no mistake. The catalogs' and documents' ids outlive syncs, and so do the marks."""

import json
from collections.abc import Collection, Iterable
from hashlib import sha256

from executors.checks.registry import RULES
from executors.checks.rule import Trait
from executors.contracts.findings import Finding


def mark(finding: Finding) -> str:
    """Names one finding, before merging, with its sum: once that changes, it is news again."""
    return sha256(f"{_identity(finding)} {finding.amount:.2f}".encode()).hexdigest()[:32]


def sifted(found: Iterable[Finding], marks: Collection[str]) -> tuple[list[Finding], list[Finding]]:
    """Those to show, and the dismissed."""
    shown: list[Finding] = []
    hidden: list[Finding] = []
    for each in found:
        (hidden if marks and mark(each) in marks else shown).append(each)
    return shown, hidden


def without(earlier: list[Finding], hidden: list[Finding]) -> list[Finding]:
    """Whatever its sum was then, what is hidden now must not pass for cured."""
    known = set(map(_identity, hidden))
    return [each for each in earlier if not known or _identity(each) not in known]


def _identity(finding: Finding) -> str:
    """A balance stays the same one as its documents come and go; an event is told by its day and document too."""
    culprit = finding.culprit and finding.culprit.document
    is_event = Trait.OF_EVENTS in RULES[finding.check].traits
    event = [str(finding.since), culprit.id if culprit else None] if is_event else []
    entities = [f"{row.dimension} {row.id}" for row in finding.entities]
    where = [sorted(map(str, each)) for each in (finding.accounts, finding.contracts, entities)]
    return json.dumps([finding.check, finding.organization, finding.dimension, finding.subject, *where, *event])
