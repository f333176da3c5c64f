"""«Как это проверить в 1С», «ты уверен?»: the same question again, with the way to check its answer."""

from collections.abc import Sequence
from dataclasses import replace

from normalizer.assembly import Answerable
from normalizer.context import Context
from normalizer.contracts import Doubt, Query, Reason, Topic, What
from normalizer.question import Question
from normalizer.resolve import Resolved
from normalizer.terms import Term

_VERIFY = "verify"
_DOUBTING = ("точно", "уверенный", "правда")
"""They mean this only as a whole message."""
_IDLE = ("and", "but", "we", "to_us", "at_us", "pronoun", "asking", "show", "which", "how_much", "most", "all", "then")


def of_last_answer(terms: Sequence[Term], bound: Sequence[Term], context: Context) -> list[Question]:
    """Empty unless the message asks that and nothing else."""
    is_one_word = len(terms) == 1 and terms[0].tokens[0].is_any(*_DOUBTING)
    if not (is_one_word or (_asks(terms) and all(term.kind in _IDLE for term in bound))):
        return []
    answers = [Answerable(_verifying(query)) for query in context.state.queries]
    return [Question(terms, Resolved(answers or Doubt(reason=Reason.NOTHING_TO_VERIFY)))]


def with_verifying(questions: list[Question], terms: Sequence[Term]) -> list[Question]:
    """«Выручка за май, и как её проверить в 1С»."""
    return list(map(_verified, questions)) if _asks(terms) else questions


def _asks(terms: Sequence[Term]) -> bool:
    return any(term.kind == _VERIFY for term in terms)


def _verified(question: Question) -> Question:
    outcome = question.resolved.outcome
    if isinstance(outcome, Doubt):
        return question
    answers = [replace(each, query=_verifying(each.query)) for each in outcome]
    return replace(question, resolved=replace(question.resolved, outcome=answers))


def _verifying(query: Query) -> Query:
    return query if query.what is What.ABOUT else Query(what=What.ABOUT, topic=Topic.VERIFY, subject=query)
