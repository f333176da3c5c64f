"""One reply from all of a message's fragments and their results."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from composer import explore, formats, labels, periods, prose
from composer.contracts import Asked, Prose, Reply, ReplyType, Worded
from composer.explore.following import more_questions
from composer.scope import scope_line
from composer.wording import assumptions, bridges, chains, figures, findings, reports, verify
from composer.wording.change_log import word_change_log
from composer.wording.documents.card import word_document
from composer.wording.documents.entry import word_entry
from composer.wording.documents.postings import word_postings
from composer.wording.doubts import word_doubt
from composer.wording.files import NOTHING_ASKED_YET, file_line
from composer.wording.own_words import proposal
from composer.wording.problems import problem_text
from composer.wording.problems.figures import QUESTIONS as FIGURE_QUESTIONS
from executors.contracts import DocumentRef, RetrievalResult, Route, Status, Step, Summary
from executors.contracts.changes import ChangeLog
from executors.contracts.documents import DocumentCard, EntryCard, FoundPostings
from executors.problems import Problem
from executors.problems.access import AccessProblem
from executors.problems.answers import QUESTIONS
from executors.problems.bridges import QUESTIONS as BRIDGE_QUESTIONS
from executors.problems.documents import QUESTIONS as DOCUMENT_QUESTIONS
from executors.problems.store import PAST_A_LIMIT
from normalizer.contracts import Fragment, Query, Readiness, Understanding
from normalizer.contracts.fragment import PROPOSED

WORDERS: dict[type[Summary], Callable[[Asked, RetrievalResult], Worded]] = {
    **figures.WORDERS,
    **bridges.WORDERS,
    **reports.WORDERS,
    **findings.WORDERS,
    **chains.WORDERS,
    ChangeLog: word_change_log,
    DocumentCard: word_document,
    EntryCard: word_entry,
    FoundPostings: word_postings,
}
WAYS = {
    Route.STORE_CANONICAL: "Ответ будет взят из загруженных данных учёта.",
    Route.BATCH_REFRESH_THEN_STORE: "Будет построен сводный расчёт по загруженным данным учёта.",
    Route.STORE_FEATURE_RISK: "Загруженные данные учёта будут проверены по правилам поиска ошибок.",
    Route.HYBRID_STORE_PLUS_LIVE: "Будут прослежены связи между документами, оплатами и проводками.",
    Route.LIVE_MCP_DRILLDOWN: "Документ будет прочитан в 1С, а без подключения — в загруженных данных.",
}
_TYPES = {
    Status.OK: ReplyType.FACTUAL,
    Status.EMPTY: ReplyType.EMPTY,
    Status.PARTIAL: ReplyType.PARTIAL,
    Status.ERROR: ReplyType.ERROR,
}
_UNANSWERED = {
    ReplyType.ERROR: "не удалось посчитать",
    ReplyType.CLARIFICATION: "нужно уточнение",
    ReplyType.OUT_OF_SCOPE: "ответить не могу",
}
"""In the order in which they decide the type of a reply that answers nothing."""


@dataclass
class Part:
    fragment: Fragment
    type: ReplyType
    worded: Worded
    options: list[Query]
    notices: list[str] = field(default_factory=list)
    scope: str = ""
    when: str = ""
    names_its_subject: bool = False  # a doubt or a problem does not say what was asked
    asked: Asked | None = None  # as it was counted


def compose(understanding: Understanding, results: Sequence[RetrievalResult]) -> Reply:
    by_fragment = {result.fragment_id: result for result in results}
    parts = [
        answered(fragment, fragment.query.counted, by_fragment[fragment.fragment_id], understanding)
        if fragment.query
        else _doubted(fragment, understanding)
        for fragment in understanding.fragments
    ]
    _go_on_from(parts, by_fragment)
    evidence = [document for result in results for document in result.evidence]
    corrections = assumptions.corrected(understanding.corrections)
    body = _single(parts[0], corrections) if len(parts) == 1 else _several(parts, corrections, understanding)
    reply = _reply(_lines(_understood(understanding), body), parts, understanding, evidence)
    if reply.blocks:
        reply.prose = _prose(parts, corrections, understanding)
    if understanding.file_format and reply.reply_type not in _UNANSWERED:
        has_cells = any(block.figure or block.table for block in reply.blocks)
        reply.download = understanding.file_format if has_cells else None
        reply.text = _lines(reply.text, file_line(reply.download))
    elif understanding.file_format and not any(each.query or each.bindings for each in understanding.fragments):
        reply.text = NOTHING_ASKED_YET
    return reply


def _go_on_from(parts: list[Part], results: dict[str, RetrievalResult]) -> None:
    counted = [(part, part.asked, results[part.fragment.fragment_id]) for part in parts if part.asked]
    for part, asked, result in counted:
        explore.enrich(part.worded.blocks, asked, result)
    if counted:
        queries = [part.fragment.query.counted for part, _, _ in counted if part.fragment.query]
        last, _, result = counted[-1]
        last.options += more_questions(queries, [each for part in parts for each in part.options], result)


def _prose(parts: list[Part], corrections: list[str], understanding: Understanding) -> Prose:
    if len(parts) > 1:
        bare = [
            replace(each, worded=replace(each.worded, details=prose.unrepeated(each.worded.details))) for each in parts
        ]
        return Prose(lead=_lines(_understood(understanding), _several(bare, corrections, understanding)))
    [part] = parts
    lead, above, below = prose.around_blocks(part.worded)
    remarks = " ".join([*assumptions.assumed(part.fragment), *corrections])
    return Prose(
        lead=_lines(_understood(understanding), lead),
        notes=_lines(*part.notices, remarks),
        above=_lines(*above),
        below=_lines(*below),
    )


def decomposition(understanding: Understanding, steps: Sequence[Step]) -> Reply:
    """How each fragment was understood and would be looked up. It has read no figures."""
    routes = {step.fragment_id: step.route for step in steps}
    parts = []
    for fragment in understanding.fragments:
        route = routes.get(fragment.fragment_id)
        if fragment.query and route:
            lead = formats.sentence(f"понято так: {_label(fragment.query, understanding)}")
            worded = Worded(lead, [" ".join(assumptions.assumed(fragment)), WAYS[route]])
            parts.append(Part(fragment, ReplyType.FACTUAL, worded, [fragment.query, *fragment.alternatives]))
        else:
            parts.append(_doubted(fragment, understanding))
    count = formats.counted(len(parts), "часть", "части", "частей")
    paragraphs = [f"Разбор без расчёта: в сообщении {count}."]
    for place, part in enumerate(parts, 1):
        paragraphs.append(
            _lines(f"{place}. {_cited(part.fragment, understanding)}", part.worded.lead, *part.worded.details)
        )
    background = formats.listed(map(formats.quoted, understanding.set_aside))
    paragraphs.append(
        _lines(
            background and f"Принято как пояснение: {background}.", *assumptions.corrected(understanding.corrections)
        )
    )
    return _reply("\n\n".join(filter(None, paragraphs)), parts, understanding)


def failure(error: Exception | None = None) -> Reply:
    if isinstance(error, Problem) and error.code in PAST_A_LIMIT:
        return Reply(reply_type=ReplyType.ERROR, text=problem_text(error.code, error.params))
    return Reply(
        reply_type=ReplyType.ERROR,
        text="Не удалось подготовить ответ: произошёл сбой. Данные учёта не затронуты. Повторите вопрос или задайте "
        "его иначе; если сбой повторится, сообщите администратору — подробности записаны в журнал Saldo.",
    )


def _doubted(fragment: Fragment, understanding: Understanding) -> Part:
    assert fragment.doubt is not None
    declined = fragment.execution_readiness is Readiness.OUT_OF_SCOPE
    if fragment.doubt.detail == PROPOSED:
        guess = fragment.doubt.options[0]
        return Part(fragment, ReplyType.CLARIFICATION, proposal(_label(guess, understanding)), [guess])
    return Part(
        fragment,
        ReplyType.OUT_OF_SCOPE if declined else ReplyType.CLARIFICATION,
        word_doubt(fragment.doubt),
        list(fragment.doubt.options),
    )


def answered(fragment: Fragment, query: Query, result: RetrievalResult, understanding: Understanding) -> Part:
    options = [each for each in (*result.offers, *fragment.alternatives) if each != query]
    if result.errors:
        lead = " ".join(problem_text(error.code, error.params) for error in result.errors)
        if result.errors[0].code == AccessProblem.PAYROLL_BARRED:  # the data is there, so this is no empty answer
            return Part(fragment, ReplyType.OUT_OF_SCOPE, Worded(lead), [])
        asks_back = any(
            error.code in QUESTIONS | FIGURE_QUESTIONS | BRIDGE_QUESTIONS | DOCUMENT_QUESTIONS
            for error in result.errors
        )
        worded = Worded(lead, gist=f"{_label(query, understanding)} — нет данных")
        return Part(fragment, ReplyType.CLARIFICATION if asks_back else _TYPES[result.status], worded, options)
    asked = Asked(query, {**(result.scope.organizations if result.scope else {}), **understanding.names})
    worded = WORDERS[type(result.summary)](asked, result)
    counted = result.scope
    if worded.counted and counted:
        asked, counted = worded.counted, counted.model_copy(update={"when": worded.counted.query.when})
    if fragment.query and fragment.query.subject:
        worded.details = [*worded.details, *verify.steps(asked.about(query), counted)]
    worded.names = {**asked.names, **worded.names}
    scope = scope_line(asked, counted) if counted else ""
    for place, block in enumerate(worded.blocks):
        block.fragment_id, block.scope, block.query, block.place = fragment.fragment_id, scope, query, place
        if table := block.table:
            table.selected_rows = _selected(table.total_rows, len(table.rows), query)
            table.offset = 0 if query.limit or len(table.rows) == table.total_rows else query.offset
        block.evidence = block.evidence or result.evidence
    notices = dict.fromkeys(problem_text(notice.code, notice.params) for notice in result.notices)
    when = periods.phrase(counted.when if counted else None)
    line = formats.sentence(scope_line(asked, counted, said=worded.lead)) if counted else ""
    return Part(fragment, _TYPES[result.status], worded, options, list(notices), line, when, True, asked)


def _selected(total: int, shown: int, query: Query) -> int:
    return max(shown, min(query.limit, total - query.offset)) if query.limit else total


def _reply(text: str, parts: list[Part], understanding: Understanding, evidence: Sequence[DocumentRef] = ()) -> Reply:
    documents = {document.id: document for document in evidence}
    names = {id_: name for part in parts for id_, name in part.worded.names.items()} | understanding.names
    return Reply(
        reply_type=_reply_type({part.type for part in parts}),
        text=text,
        blocks=[block for part in parts for block in part.worded.blocks],
        choices=labels.choices((option for part in parts for option in part.options), names, documents),
        examples=list(dict.fromkeys(example for part in parts for example in part.worded.examples)),
    )


def _reply_type(types: set[ReplyType]) -> ReplyType:
    if types <= {ReplyType.FACTUAL, ReplyType.EMPTY}:
        return ReplyType.FACTUAL if ReplyType.FACTUAL in types else ReplyType.EMPTY
    if types - set(_UNANSWERED):
        return ReplyType.PARTIAL
    return next(each for each in _UNANSWERED if each in types)


def _understood(understanding: Understanding) -> str:
    """A long message was partly set aside, so the asker must be able to see what was taken for the question."""
    asked = [_label(each.query, understanding) for each in understanding.fragments if each.query]
    return formats.sentence(f"вопрос понят так: {'; '.join(asked)}") if asked and understanding.set_aside else ""


def _single(part: Part, corrections: list[str]) -> str:
    remarks = " ".join([*assumptions.assumed(part.fragment), *corrections])
    return _lines(part.worded.lead, *part.worded.details, *part.notices, remarks, part.scope)


def _several(parts: list[Part], corrections: list[str], understanding: Understanding) -> str:
    """What holds for every part that has a query is said once, at the end."""
    remarks = [assumptions.assumed(part.fragment) for part in parts]
    ready = [(part, own) for part, own in zip(parts, remarks, strict=True) if part.fragment.query]
    shared_remarks = _shared([own for _, own in ready])
    shared_notices = _shared([part.notices for part, _ in ready])
    scopes = [part.scope for part in parts]
    shared_scope = _shared([[scope] for scope in scopes if scope])
    paragraphs = [_conclusion(parts, understanding)]
    for place, (part, own) in enumerate(zip(parts, remarks, strict=True), 1):
        first = scopes.index(part.scope) + 1
        scope = part.scope if first == place else f"Условия те же, что в пункте {first}."
        cited = "" if part.names_its_subject else f"{_cited(part.fragment, understanding)}. "
        paragraphs.append(
            _lines(
                f"{place}. {cited}{part.worded.lead}",
                *part.worded.details,
                *(notice for notice in part.notices if notice not in shared_notices),
                " ".join(remark for remark in own if remark not in shared_remarks),
                scope if part.scope and not shared_scope else "",
            )
        )
    paragraphs.append(_lines(*shared_notices, " ".join([*shared_remarks, *corrections]), *shared_scope))
    return "\n\n".join(filter(None, paragraphs))


def _conclusion(parts: list[Part], understanding: Understanding) -> str:
    gists, open_parts = [], []
    dates = {part.when for part in parts if part.when}
    for place, part in enumerate(parts, 1):
        query = part.fragment.query
        if part.type in _UNANSWERED or query is None:
            open_parts.append(f"{_cited(part.fragment, understanding)} — {_UNANSWERED[part.type]}")
        else:
            outcome = "ничего не найдено" if part.type is ReplyType.EMPTY else f"в пункте {place}"
            gist = formats.uncapitalized(part.worded.gist) or f"{_label(query, understanding)} — {outcome}"
            # Dates that all the parts share would only make the conclusion longer.
            gist = gist.replace(f" {part.when} — ", " — ") if len(dates) == 1 and part.when else gist
            gists.append(f"{gist} (данные неполные)" if part.type is ReplyType.PARTIAL else gist)
    return _lines(
        formats.sentence(f"коротко: {'; '.join(gists)}") if gists else "",
        f"Без ответа: {'; '.join(open_parts)}." if open_parts else "",
    )


def _shared(lists: list[list[str]]) -> list[str]:
    return [line for line in lists[0] if all(line in other for other in lists)] if lists else []


def _cited(fragment: Fragment, understanding: Understanding) -> str:
    """The asker's own words. A clicked button has none."""
    words = " ".join(fragment.text.split()).strip(" .,;?!")
    return f"«{words or (labels.label(fragment.query, understanding.names) if fragment.query else '…')}»"


def _label(query: Query, understanding: Understanding) -> str:
    return formats.uncapitalized(labels.label(query, understanding.names))


def _lines(*lines: str) -> str:
    return "\n".join(line for line in lines if line)
