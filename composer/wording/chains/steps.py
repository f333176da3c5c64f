"""The steps of a deal, and the breaks in them, in words."""

from collections.abc import Sequence

from composer import formats
from composer.contracts import ChainStep, Repeated
from composer.formats import money
from composer.wording.chains.trails import move_name, postings, with_sum
from composer.wording.checks.phrases import STEPS, Names, cited, contract_name
from composer.wording.findings.advice import advice, checked, why
from executors.contracts.chains import DealStep, Link, Move, State
from executors.contracts.findings import Ending, Finding, Outcome, Role
from executors.contracts.reviews import Step

_STATES = {
    State.CONFIRMED: "есть",
    State.MISSING: "пока нет",
    State.BROKEN: "здесь разрыв",
    State.NOT_NEEDED: "не требуется",
    State.UNKNOWN: "по загруженным данным не видно",
}
_NOTES = {
    (Step.CONTRACT, State.MISSING): "не указан",
    (Step.INVOICE, State.NOT_NEEDED): "не указан, он необязателен",
    (Step.OFFSET, State.NOT_NEEDED): "не было",
    (Step.VAT_INVOICE, State.MISSING): "не найден",
}
_DOCUMENTS_IN_STEP = 8
_FINDINGS_IN_TEXT = 3


def step_name(step: Step, role: Role | None) -> str:
    return move_name(Move.DELIVERY, role) if step is Step.DELIVERY else STEPS[step]


def chain_steps(steps: Sequence[DealStep], role: Role | None, names: Names) -> list[ChainStep]:
    worded = []
    is_early = any(each.stage is Step.DELIVERY and not each.links for each in steps)
    for step in steps:
        documents = [
            *(contract_name(id_, names) for id_ in step.contracts if id_),
            *map(with_sum, step.documents),
            *(_link(link, step.stage, role) for link in step.links),
        ]
        if (more := len(documents) - _DOCUMENTS_IN_STEP) > 1:
            documents[_DOCUMENTS_IN_STEP:] = [f"и ещё {more}"]
        note = _NOTES.get((step.stage, step.state), _STATES[step.state])
        is_begun = any(map(_is_deduction, step.links)) if step.stage is Step.DEDUCTION else bool(documents)
        if step.state is State.MISSING and is_begun and step.stage is not Step.CONTRACT:
            note = "пока не полностью"
        if step.state is State.NOT_NEEDED and is_early and step.stage in (Step.VAT_INVOICE, Step.DEDUCTION):
            note = "пока не требуется"
        name = formats.capitalized(step_name(step.stage, role))
        worded.append(ChainStep(name=name, state=step.state, note=note, documents=documents))
    return worded


def step_line(step: ChainStep) -> str:
    listed = f" — {'; '.join(step.documents)}" if step.documents else ""
    return Repeated(f"— {step.name}: {step.note}{listed}.")


def breaks(findings: Sequence[Finding], steps: Sequence[DealStep], role: Role | None, names: Names) -> list[str]:
    lines = []
    for finding in findings[:_FINDINGS_IN_TEXT]:
        step = next((each.stage for each in steps if finding.check in each.checks), None)
        opening = f"Цепочка рвётся на шаге «{step_name(step, role)}»." if step else "Есть и другой разрыв."
        reason, fix = formats.sentence(why(finding, names)), advice(finding, names)
        lines += [formats.spaced(opening, reason, _since(finding, reason, fix)), fix]
    if (more := len(findings) - _FINDINGS_IN_TEXT) > 0:
        remarks = formats.counted(more, "замечание", "замечания", "замечаний")
        lines.append(f"Есть ещё {remarks}: попросите проверить этого контрагента.")
    return lines


def _since(finding: Finding, reason: str, fix: str) -> str:
    """From which day and document the break stands, unless the check's own words have said so."""
    day = finding.since and formats.day(finding.since)
    culprit = finding.culprit and cited(finding.culprit)
    parts = [
        day and f"с {day}" not in reason and f"это длится с {day}",
        culprit and culprit not in reason + fix and f"документ — {culprit}",
    ]
    told = ", ".join(part for part in parts if part)
    return told and formats.sentence(told)


def what_was_checked(outcomes: Sequence[Outcome], has_findings: bool) -> list[str]:
    unable = [each for each in outcomes if each.ending is Ending.NOT_RUN]
    if not (ran := len(outcomes) - len(unable)):
        return checked(unable)
    verdict = "других разрывов" if has_findings else "разрывов в цепочке"
    verdict = formats.capitalized(f"по тому, что удалось проверить, {verdict}" if unable else verdict)
    return [f"{verdict} не найдено (выполнено проверок: {ran}; просрочка в их число не входит).", *checked(unable)]


def _is_deduction(link: Link) -> bool:
    return any(debit == "68.02" for debit, _ in link.postings)


def _link(link: Link, step: Step, role: Role | None) -> str:
    what = move_name(link.move, role)
    if step is Step.DEDUCTION:
        what = "вычет" if _is_deduction(link) else "начислен НДС"
    proof = [postings(link)]
    if link.against and link.against != link.document:
        proof.append(f"{'аванс' if step is Step.OFFSET else 'второй документ'} — {formats.document(link.against)}")
    if link.is_named:
        proof.append("документ указан в платеже")
    source = formats.document(link.document) if link.document else f"проводка от {formats.day(link.day)}"
    named = "," if what == step_name(step, role) else f": {what}"
    return f"{source}{named} {money(abs(link.change))} ({'; '.join(proof)})"
