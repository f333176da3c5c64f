"""A follow-up is the same constraints laid over the last query. A conversation remembers nothing more."""

from collections.abc import Sequence
from dataclasses import replace

from normalizer.context import Context
from normalizer.contracts import (
    Chain,
    Dimension,
    Doubt,
    Query,
    Reason,
    Row,
    State,
    Understanding,
    What,
)
from normalizer.dialogue.changing import CONTINUING, all_changed, changed_query, reading_of
from normalizer.dialogue.dates import counted_from, of_that_period
from normalizer.dialogue.inheriting import SHARED, inheriting
from normalizer.dialogue.kindred import in_family, mirrored, part_of, turns_round
from normalizer.dialogue.measures import chosen_measure
from normalizer.moments import moment_of
from normalizer.request import Request
from normalizer.resolve import Resolved, resolve
from normalizer.terms import Mode

D = Dimension
_QUESTION_WORDS = ("how_much", "which", "who", "whom", "what", "where_to")
_UNPAID_TWINS = {
    Chain.UNPAID_SALES: (Chain.UNPAID_PURCHASES, {"buy", "supply"}),
    Chain.UNPAID_PURCHASES: (Chain.UNPAID_SALES, {"sale", "sale_document"}),
}
_PAID_OUT = ("tax", "vat", "wages", "ndfl", "contributions", "interest", "dividends", "loan")


def remember(state: State, understanding: Understanding, rows: Sequence[Row]) -> State:
    fragments = understanding.fragments
    queries = tuple(
        each.query.counted for each in fragments if each.query and each.query.counted.what is not What.ABOUT
    )
    asking = next((each.doubt for each in fragments if each.doubt and each.doubt.options), None)
    if queries:
        return State(queries=queries, rows=tuple(rows), pending=asking)
    # «А за октябрь?» after a question that was not understood must not revive the one before it.
    is_small_talk = all(each.query for each in fragments)
    return (state if is_small_talk else State()).but(pending=asking)


def resolve_after(request: Request, previous: Sequence[Query], context: Context) -> Resolved:
    """Reads the first question of a message in the light of the previous answer."""
    if chosen := chosen_measure(request, context):
        return chosen
    if not previous:
        return resolve(request, context)
    resolved = _resolve_after(request, previous, context)
    if other := of_that_period(request, previous[-1], context):
        options = (*_resolve_after(other, previous, context).queries, *resolved.queries)
        return Resolved(Doubt(reason=Reason.AMBIGUOUS_MEASURE, options=options)) if options else resolved
    is_turned = any(term.tokens[-1].is_any("наоборот", "сторона") for term in request.terms if term.kind == "but")
    if is_turned and not request.has_subject and resolved.queries in ((), tuple(previous)):
        return mirrored(previous[-1], request, context)
    return resolved


def _resolve_after(request: Request, previous: Sequence[Query], context: Context) -> Resolved:
    last = previous[-1]
    request = counted_from(request, last, context)
    is_continued = bool(request.terms) and (request.terms[0].kind in CONTINUING or request.says("of_them", "then"))
    is_continued |= any(token.is_any("=нет", "ой") for term in request.terms[:1] for token in term.absorbed)
    is_continued |= _leans_on(request, last, context)
    if request.says("then") and not request.times and last.when and request.has("mismatch"):
        request = replace(request, times=[moment_of(last.when)])
    if part := part_of(request, last, context):
        return part
    fresh = (
        resolve(request, context, inheriting(last, SHARED, with_shape=True))
        if is_continued
        else resolve(request, context)
    )
    opens_document = any(term.value.matches[0].dimension is D.DOCUMENT for term in request.names) or request.number
    is_new_question = request.says(*_QUESTION_WORDS) and bool(
        request.accounts or request.has("till", "acct", "deposit", "warehouse", "bank")
    )
    if same := _of_the_same_subject(request, previous, is_continued, context):
        return same
    stands_alone = request.has_subject or opens_document or is_new_question
    if stands_alone and fresh.is_understood and (isinstance(fresh.outcome, list) or not is_continued):
        return fresh
    if not request.has_subject and turns_round(request):
        return in_family(request, last, context)
    if not request.has_subject and (changed := all_changed(request, previous, context)).is_understood:
        return changed
    if is_continued and (kindred := in_family(request, last, context)).is_understood:
        return kindred
    if (
        request.has_subject
        and not fresh.is_understood
        and (same := changed_query(request, last, context)).is_understood
    ):
        return same  # «а сколько штук продали», said after that revenue
    return (
        fresh
        if request.has_subject or (fresh.is_understood and (request.has("pretax") or not is_continued))
        else changed_query(request, last, context)
    )


def _leans_on(request: Request, last: Query, context: Context) -> bool:
    """«Откуда этот долг?», «сколько он заплатил?», «что брали?»: with no «а», yet no question by itself."""
    subjects = [term for term in request.concepts.values() if term.group == "subject"]
    if request.times or not subjects:
        return False
    is_pointed = any(token.is_any("этот") for term in subjects for token in term.absorbed[-1:])
    is_theirs = any(term.tokens[0].is_any("=он", "=она", "=они") for term in request.names)
    is_bare = all(term.is_verb for term in request.concepts.values()) and not request.names and not request.agents
    return (
        is_pointed
        or is_theirs
        or (is_bare and [each.measures for each in resolve(request, context).queries] == [last.measures])
    )


def _of_the_same_subject(
    request: Request, previous: Sequence[Query], is_continued: bool, context: Context
) -> Resolved | None:
    """Words that would make a question of their own, but here only amend the last one."""
    last, concepts = previous[-1], request.concepts.keys()
    twin, its_words = _UNPAID_TWINS.get(last.chain, (None, set()))
    if last.lookup and request.number and not concepts:
        return changed_query(request, last, context)
    if is_continued and twin and concepts and concepts <= its_words:  # «…не оплачены? — А закупки?»
        return changed_query(replace(request, concepts={}), last.but(chain=twin), context)
    is_of_another = is_continued and concepts == {"overview"} and request.names  # «а с Бубликом как дела?»
    is_by_age = last.what is What.CHECK and concepts == {"stale"} and request.says("most")  # «самые старые»
    if is_of_another or is_by_age:
        amended = changed_query(replace(request, concepts={}), last, context)
    elif _only_regroups(request):
        amended = all_changed(request, previous, context)
    elif _is_bare_verb(request) and reading_of(last).family in _PAID_OUT:
        amended = in_family(request, last, context)
    else:
        return None
    return amended if amended.is_understood else None


def _only_regroups(request: Request) -> bool:
    """«Расшифруй по кредиторам», «по каким документам он висит?»."""
    nouns = [term for term in request.concepts.values() if term.kind != "hang"]
    are_rows = all(term.preposition == "по" and term.mode is Mode.GROUPED for term in nouns)
    return request.has_subject and bool(nouns) and are_rows and not request.accounts


def _is_bare_verb(request: Request) -> bool:
    """«А уплатили сколько?» is said of the tax or the wages just asked about."""
    are_verbs = all(term.tokens[0].word.likely("VERB", "PRTS") for term in request.concepts.values())
    is_of_paying = bool(request.concepts) and request.concepts.keys() <= {"pay", "paid", "accrue", "repay", "withhold"}
    return is_of_paying and are_verbs and not request.names and not request.says("who", "whom", "all", "to_us")
