"""One reply from all of a message's fragments and their results."""

from collections.abc import Sequence
from dataclasses import replace

from composer import explore, formats, labels, prose
from composer.contracts import Prose, Reply, ReplyType
from composer.explore.following import more_questions
from composer.parts import Part, answered, cited_words, doubted, label_of
from composer.wording import assumptions
from composer.wording.downloads import NOTHING_ASKED_YET, file_line
from composer.wording.problems import problem_text
from executors.contracts import DocumentRef, RetrievalResult
from executors.problems import Problem
from executors.problems.store import PAST_A_LIMIT
from normalizer.contracts import Understanding

_UNANSWERED = {
    ReplyType.ERROR: "не удалось посчитать",
    ReplyType.CLARIFICATION: "нужно уточнение",
    ReplyType.OUT_OF_SCOPE: "ответить не могу",
}
"""In the order in which they decide the type of a reply that answers nothing."""


def compose(understanding: Understanding, results: Sequence[RetrievalResult]) -> Reply:
    by_fragment = {result.fragment_id: result for result in results}
    parts = [
        answered(fragment, fragment.query.counted, by_fragment[fragment.fragment_id], understanding)
        if fragment.query
        else doubted(fragment, understanding)
        for fragment in understanding.fragments
    ]
    _go_on_from(parts, by_fragment)
    evidence = [document for result in results for document in result.evidence]
    corrections = assumptions.corrected(understanding.corrections)
    body = _single(parts[0], corrections) if len(parts) == 1 else _several(parts, corrections, understanding)
    reply = reply_of(formats.lines(_understood(understanding), body), parts, understanding, evidence)
    if reply.blocks:
        reply.prose = _prose(parts, corrections, understanding)
    if understanding.file_format and reply.reply_type not in _UNANSWERED:
        has_cells = any(block.figure or block.table for block in reply.blocks)
        reply.download = understanding.file_format if has_cells else None
        reply.text = formats.lines(reply.text, file_line(reply.download))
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
        return Prose(lead=formats.lines(_understood(understanding), _several(bare, corrections, understanding)))
    [part] = parts
    lead, above, below = prose.around_blocks(part.worded)
    remarks = " ".join([*assumptions.assumed(part.fragment), *corrections])
    return Prose(
        lead=formats.lines(_understood(understanding), lead),
        notes=formats.lines(*part.notices, remarks),
        above=formats.lines(*above),
        below=formats.lines(*below),
    )


def failure(error: Exception | None = None) -> Reply:
    if isinstance(error, Problem) and error.code in PAST_A_LIMIT:
        return Reply(reply_type=ReplyType.ERROR, text=problem_text(error.code, error.params))
    return Reply(
        reply_type=ReplyType.ERROR,
        text="Не удалось подготовить ответ: произошёл сбой. Данные учёта не затронуты. Повторите вопрос или задайте "
        "его иначе; если сбой повторится, сообщите администратору — подробности записаны в журнал Saldo.",
    )


def reply_of(text: str, parts: list[Part], understanding: Understanding, evidence: Sequence[DocumentRef] = ()) -> Reply:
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
    asked = [label_of(each.query, understanding) for each in understanding.fragments if each.query]
    return formats.sentence(f"вопрос понят так: {'; '.join(asked)}") if asked and understanding.set_aside else ""


def _single(part: Part, corrections: list[str]) -> str:
    remarks = " ".join([*assumptions.assumed(part.fragment), *corrections])
    return formats.lines(part.worded.lead, *part.worded.details, *part.notices, remarks, part.scope)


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
        cited = "" if part.names_its_subject else f"{cited_words(part.fragment, understanding)}. "
        paragraphs.append(
            formats.lines(
                f"{place}. {cited}{part.worded.lead}",
                *part.worded.details,
                *(notice for notice in part.notices if notice not in shared_notices),
                " ".join(remark for remark in own if remark not in shared_remarks),
                scope if part.scope and not shared_scope else "",
            )
        )
    paragraphs.append(formats.lines(*shared_notices, " ".join([*shared_remarks, *corrections]), *shared_scope))
    return "\n\n".join(filter(None, paragraphs))


def _conclusion(parts: list[Part], understanding: Understanding) -> str:
    gists, open_parts = [], []
    dates = {part.when for part in parts if part.when}
    for place, part in enumerate(parts, 1):
        query = part.fragment.query
        if part.type in _UNANSWERED or query is None:
            open_parts.append(f"{cited_words(part.fragment, understanding)} — {_UNANSWERED[part.type]}")
        else:
            outcome = "ничего не найдено" if part.type is ReplyType.EMPTY else f"в пункте {place}"
            gist = formats.uncapitalized(part.worded.gist) or f"{label_of(query, understanding)} — {outcome}"
            # Dates that all the parts share would only make the conclusion longer.
            gist = gist.replace(f" {part.when} — ", " — ") if len(dates) == 1 and part.when else gist
            gists.append(f"{gist} (данные неполные)" if part.type is ReplyType.PARTIAL else gist)
    return formats.lines(
        formats.sentence(f"коротко: {'; '.join(gists)}") if gists else "",
        f"Без ответа: {'; '.join(open_parts)}." if open_parts else "",
    )


def _shared(lists: list[list[str]]) -> list[str]:
    return [line for line in lists[0] if all(line in other for other in lists)] if lists else []
