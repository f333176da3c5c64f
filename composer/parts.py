"""One fragment's part of a reply: its result or its doubt in words."""

from collections.abc import Callable
from dataclasses import dataclass, field

from composer import formats, labels, periods
from composer.contracts import Asked, ReplyType, Worded
from composer.scope import scope_line
from composer.wording import bridges, chains, figures, findings, reports, verify
from composer.wording.change_log import word_change_log
from composer.wording.documents.card import word_document
from composer.wording.documents.entry import word_entry
from composer.wording.documents.postings import word_postings
from composer.wording.doubts import word_doubt
from composer.wording.own_words import proposal
from composer.wording.problems import problem_text
from executors.contracts import RetrievalResult, Status, Summary
from executors.contracts.changes import ChangeLog
from executors.contracts.documents import DocumentCard, EntryCard, FoundPostings
from executors.problems.access import AccessProblem
from executors.problems.answers import AnswerProblem
from executors.problems.bridges import BridgeProblem
from executors.problems.documents import DocumentProblem
from executors.problems.figures import FigureProblem
from normalizer.contracts import Fragment, Query, Readiness, Understanding
from normalizer.contracts.fragment import PROPOSED

_QUESTIONS = {
    *(AnswerProblem.OLD_BOOKS, AnswerProblem.FUTURE_DATE, AnswerProblem.NO_ACCOUNT, AnswerProblem.UNKNOWN_ID),
    *(FigureProblem.MIXED_UNITS, FigureProblem.TOO_MANY_PERIODS, FigureProblem.BALANCE_HAS_NO_DATE),
    *(DocumentProblem.SEVERAL, DocumentProblem.NO_NUMBER),
    *BridgeProblem,
}
"""These problems are put to the user as a question, since another reading may well have an answer."""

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

_TYPES = {
    Status.OK: ReplyType.FACTUAL,
    Status.EMPTY: ReplyType.EMPTY,
    Status.PARTIAL: ReplyType.PARTIAL,
    Status.ERROR: ReplyType.ERROR,
}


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


def doubted(fragment: Fragment, understanding: Understanding) -> Part:
    assert fragment.doubt is not None
    declined = fragment.execution_readiness is Readiness.OUT_OF_SCOPE
    if fragment.doubt.detail == PROPOSED:
        guess = fragment.doubt.options[0]
        return Part(fragment, ReplyType.CLARIFICATION, proposal(label_of(guess, understanding)), [guess])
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
        asks_back = any(error.code in _QUESTIONS for error in result.errors)
        worded = Worded(lead, gist=f"{label_of(query, understanding)} — нет данных")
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


def cited_words(fragment: Fragment, understanding: Understanding) -> str:
    """The asker's own words. A clicked button has none."""
    words = " ".join(fragment.text.split()).strip(" .,;?!")
    return f"«{words or (labels.label(fragment.query, understanding.names) if fragment.query else '…')}»"


def label_of(query: Query, understanding: Understanding) -> str:
    return formats.uncapitalized(labels.label(query, understanding.names))
