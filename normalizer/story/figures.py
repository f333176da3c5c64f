"""A request for figures, with the names and dates that it takes from the story."""

from collections.abc import Sequence

from normalizer.context import Context
from normalizer.contracts import Dimension, Doubt, Query, Reason, Unit, What
from normalizer.contracts.support import dimensions_of, is_balance
from normalizer.dialogue.referents import as_name, has_own_antecedent, with_things
from normalizer.message import read_questions
from normalizer.question import Question
from normalizer.resolve import Resolved
from normalizer.spans.names import PARTIES
from normalizer.story.background import (
    assets_in,
    dates_in,
    days_in,
    goods_in,
    names_in,
    periods_in,
    restricts,
    without_barred,
)
from normalizer.story.dividing import Sentence, is_long
from normalizer.terms import NAME, TIME, UNKNOWN, Mode, Term
from normalizer.tokens import Pause


def read_figures(request: Sentence, background: Sequence[Sentence], context: Context) -> list[Question]:
    background, barred = without_barred(background)
    terms = _with_pointed(request, background, barred, context)
    if terms is None:
        return _asked_back(request, Reason.NO_CONTEXT)
    questions = read_questions(terms, context)
    queries = [query for question in questions for query in question.queries]
    restrictions = [term for sentence in background for term in sentence if restricts(term, sentence, request)]
    restrictions += barred if len(questions) > 1 else []
    # Which of several questions a restriction belongs to is not known.
    if queries and (unclear := restrictions if len(questions) > 1 else list(filter(_is_unclear, restrictions))):
        return _asked_back(request, Reason.UNKNOWN_WORDS, *queries, words=(unclear[0].text,))
    if len(questions) > 1 or not queries:
        return questions
    if redated := _redated(terms, queries[0], background, context):
        return _asked_back(request, Reason.NO_CONTEXT, *read_questions(redated, context)[0].queries, queries[0])
    return _with_conditions(terms, questions, restrictions, background, context)


def _asked_back(request: Sentence, reason: Reason, *options: Query, words: tuple[str, ...] = ()) -> list[Question]:
    return [Question(request, Resolved(Doubt(reason=reason, words=words, options=options)))]


def _is_unclear(restriction: Term) -> bool:
    return restriction.kind in ("exclude_around", "pronoun", UNKNOWN) or restriction.group == "not_in_books"


def _with_pointed(
    request: Sentence, background: Sequence[Sentence], barred: Sentence, context: Context
) -> Sentence | None:
    """The request with «они» and «тогда» replaced by what they point to, or None if that is not sure."""
    terms = request
    if barred:
        terms = [term for term in terms if term.kind != "pronoun" or term.mode is not Mode.EXCLUDED] + barred
    parties = [term.value.matches[0] for term in names_in(background) if term.value.matches[0].dimension in PARTIES[1:]]
    has_party = any(term.kind == NAME and term.value.matches[0].dimension in PARTIES[1:] for term in terms)
    # «Сколько их штук» is said of goods, whoever wants them.
    goods = [term.value.matches[0] for term in goods_in(background) if any(each.kind == "in_units" for each in terms)]
    if len(meant := goods or parties or assets_in(background)) == 1 and not has_party:
        terms = [as_name(term, meant[0]) if _is_unbound(terms, index) else term for index, term in enumerate(terms)]
    periods = periods_in(background, context) or dates_in(background, context)
    if any(term.text.lower() == "за этот день" for term in terms):
        return None
    if len(periods) != 1:
        return None if any(term.kind == "then" for term in terms) and not context.state.queries else terms
    points = [term.kind == "then" or _may_point_to(term, periods[0], "тот") for term in terms]
    return [periods[0].but(pause=term.pause) if own else term for term, own in zip(terms, points, strict=True)]


def _redated(terms: Sentence, query: Query, background: Sequence[Sentence], context: Context) -> Sentence | None:
    """The request with the story's date, where that is as likely as the one it would get."""
    for period in periods_in(background, context):
        if any(_may_point_to(term, period) for term in terms):
            return [period if term.kind == TIME else term for term in terms]
    if (days := days_in(background)) and is_balance(query) and not any(term.kind == TIME for term in terms):
        return [*terms, days[0].but(pause=Pause.NONE)]
    return None


def _with_conditions(
    terms: Sentence, questions: list[Question], restrictions: Sentence, background: Sequence[Sentence], context: Context
) -> list[Question]:
    """Adds the story's restrictions and period. A name that it only mentions is offered as a choice."""
    query = questions[0].queries[0]
    supported = dimensions_of(query)
    added = [term for term in restrictions if term.kind != NAME or term.value.matches[0].dimension in supported]
    # Units are counted of one item, which a story about it need not name again; nor is a short one about other goods.
    is_short = not is_long([*terms, *(term for sentence in background for term in sentence)])
    goods = goods_in(background) if (query.unit is Unit.QUANTITY or is_short) and not goods_in([terms]) else []
    mentioned = [
        term
        for term in (*names_in(background), *goods)
        if term not in added
        and (dimension := term.value.matches[0].dimension) in supported
        and not query.filters_on(dimension)
        and dimension not in query.group_by
    ]
    is_pointed = any(token.is_any("там") for term in terms for token in term.every_token)
    is_pointed |= any(token.is_any("этот") for term in terms if term.kind != TIME for token in term.absorbed)
    is_pointed |= any(term.kind == "pronoun" and term.preposition in ("у", "от") for term in terms)
    if len(mentioned) == 1 and (is_pointed or mentioned == goods):
        added.append(mentioned.pop())
    if not any(term.kind == TIME for term in terms) and not is_balance(query) and query.what is What.MEASURE:
        if len(periods := periods_in(background, context)) > 1:
            return _asked_back(terms, Reason.NO_CONTEXT, query)
        added += periods
    fuller = read_questions([*terms, *(term.but(pause=Pause.NONE) for term in added)], context) if added else questions
    is_general = any(term.kind in ("at_us", "all", "our", "customer", "supplier") for term in terms)
    is_named_later = any(term.tokens[0].start > terms[0].tokens[0].start for term in names_in(background))
    if is_short and (
        is_named_later or (not (mentioned or is_general) and _may_be_of_a_stranger(fuller[0], background))
    ):
        return _asked_back(terms, Reason.NO_CONTEXT, *fuller[0].queries)
    if not mentioned or is_general or not fuller[0].queries:
        return fuller
    narrowed = [*terms, *(term.but(pause=Pause.NONE, preposition="по") for term in (*added, mentioned[0]))]
    return _asked_back(
        terms, Reason.AMBIGUOUS_MEASURE, *read_questions(narrowed, context)[0].queries, *fuller[0].queries
    )


def _may_be_of_a_stranger(question: Question, background: Sequence[Sentence]) -> bool:
    """«Ромашка звонила. Сколько долг?», where the books know no «Ромашка», is not about everybody."""
    told = [term for sentence in background for term in sentence]
    has_noun = any(term.kind == UNKNOWN and term.tokens[0].word.likely("NOUN", "UNKN", "LATN") for term in told)
    is_bare = any(
        Dimension.COUNTERPARTY in dimensions_of(query) and not query.filters and not query.group_by
        for query in question.queries
    )
    is_dated = any(term.kind == TIME and term.value.edge != "end" for term in question.terms)
    return (has_noun and is_bare and not is_dated) or any(term.group == "not_in_books" for term in told)


def _may_point_to(term: Term, period: Term, word: str = "этот") -> bool:
    """After a story about November, «за этот месяц» may be November as well as the current one."""
    is_pointing = term.kind == TIME and len(term.tokens) == 3 and term.tokens[1].is_any(word)
    is_alike = is_pointing and term.value.unit == period.value.unit and term.value.first != period.value.first
    return is_alike and (word == "тот" or (term.value.unit != "year" and term.tokens[0].form == "за"))


def _is_unbound(terms: Sentence, index: int) -> bool:
    is_pronoun = with_things([terms[index]], terms[:index])[0].kind == "pronoun"
    return is_pronoun and not has_own_antecedent(terms, index)
