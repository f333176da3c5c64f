"""A follow-up is the same constraints laid over the last query. A conversation remembers nothing more."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from normalizer.context import Context
from normalizer.contracts import (
    MEASURES,
    Chain,
    Dimension,
    Doubt,
    Measure,
    Period,
    Query,
    Reason,
    Row,
    State,
    Understanding,
    Unit,
    What,
    misfit,
)
from normalizer.contracts.support import dimensions_of, is_balance
from normalizer.dialogue.referents import REFERRED
from normalizer.dialogue.undoing import UNDOING, without_undone
from normalizer.direction import THEY, WE
from normalizer.lexicon import lexicon
from normalizer.lexicon.readings import Reading
from normalizer.moments import Moment, moment_of
from normalizer.request import Request
from normalizer.resolve import Inherit, Resolved, resolve
from normalizer.senses import gather
from normalizer.terms import NAME, TIME, Mode, Term

D = Dimension
SHARED = frozenset(Dimension) - {D.ACCOUNT, D.CORR_ACCOUNT, D.DOCUMENT, D.DOCUMENT_KIND, D.DOCUMENT_STATE, D.AREA}
"""What a new subject may take from the last one. Accounts and kinds of document are a part of the subject itself."""
_CONTINUING = ("but", "and", "again", "then")
_QUESTION_WORDS = ("how_much", "which", "who", "whom", "what", "where_to")
_EMPTY_WORDS = frozenset({*_CONTINUING, "how_much", "which", "asking", "we", "at_us", "show"})
_OVERDUE_OF = {
    Measure.RECEIVABLES: Measure.OVERDUE_RECEIVABLES,
    Measure.PAYABLES: Measure.OVERDUE_PAYABLES,
    Measure.SETTLEMENTS: Measure.OVERDUE_RECEIVABLES,
}
_UNPAID_OF = {Measure.REVENUE: Chain.UNPAID_SALES, Measure.PURCHASES: Chain.UNPAID_PURCHASES}
_PAIRS = {
    Measure.RECEIVABLES: Measure.PAYABLES,
    Measure.OVERDUE_RECEIVABLES: Measure.OVERDUE_PAYABLES,
    Measure.ADVANCES_RECEIVED: Measure.ADVANCES_ISSUED,
    Measure.ACCOUNTABLE_DEBT: Measure.ACCOUNTABLE_OVERSPEND,
    Measure.LOANS: Measure.LOANS_GIVEN,
    Measure.RECEIPTS: Measure.PAYMENTS,
    Measure.CUSTOMER_REFUNDS: Measure.SUPPLIER_REFUNDS,
}
_MIRRORS = _PAIRS | {theirs: ours for ours, theirs in _PAIRS.items()}
_SIDE_NOUNS = frozenset({"firm", "party", "person"})
_UNPAID_TWINS = {
    Chain.UNPAID_SALES: (Chain.UNPAID_PURCHASES, {"buy", "supply"}),
    Chain.UNPAID_PURCHASES: (Chain.UNPAID_SALES, {"sale", "sale_document"}),
}
_PAID_OUT = ("tax", "vat", "wages", "ndfl", "contributions", "interest", "dividends", "loan")
_PAGE = 50
_NOTHING_ASKED = Resolved(Doubt(reason=Reason.NO_SUBJECT))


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


def inheriting(
    previous: Query, dimensions: Collection[Dimension], with_shape: bool, with_dates: bool = True
) -> Inherit:
    """Gives a new subject the previous question's dates, and its filters on these dimensions, where they apply."""

    def inherit(query: Query) -> tuple[Query, tuple[str, ...]]:
        if query.what in (What.ABOUT, What.OBJECT):
            return query, ()
        supported = dimensions_of(query)
        wanted = [each for each in previous.filters if each.dimension in dimensions and not each.among]
        if any(each.dimension not in supported for each in wanted):
            wanted = [each for each in wanted if each.dimension is D.ORGANIZATION]
        kept = [each for each in wanted if not query.filters_on(each.dimension)]
        query = query.but(filters=(*query.filters, *kept))
        parts = [each.dimension.value for each in kept]
        # The search for a last document ran over all time, which is no period to carry on.
        is_search = any(
            each.what is What.DOCUMENT or each.chain is Chain.DEAL for each in (previous, query)
        ) or previous.order in ("latest", "earliest")
        if with_shape and previous.unit is not Unit.MONEY and kept and _has_quantity(query):
            query = query.but(unit=previous.unit)
        was_balance = is_balance(previous) and (query.what is What.CHECK or not _is_review_of_a_period(previous))
        if is_balance(query) == was_balance and with_dates and not is_search:
            query, parts = query.but(when=previous.when), [*parts, "when"]
            if with_shape and query.what is previous.what is What.MEASURE and supported.issuperset(previous.group_by):
                query = query.but(
                    **{part: getattr(previous, part) for part in ("group_by", "order", "limit", "versus")}
                )
        return query, tuple(dict.fromkeys(parts))

    return inherit


def _has_quantity(query: Query) -> bool:
    return query.what is What.MEASURE and all(MEASURES[measure].has_quantity for measure in query.measures)


def _is_review_of_a_period(query: Query) -> bool:
    return query.what is What.CHECK and isinstance(query.when, Period)


def resolve_after(request: Request, previous: Sequence[Query], context: Context) -> Resolved:
    """Reads the first question of a message in the light of the previous answer."""
    if chosen := _chosen_measure(request, context):
        return chosen
    if not previous:
        return resolve(request, context)
    resolved = _resolve_after(request, previous, context)
    if other := _of_that_period(request, previous[-1], context):
        options = (*_resolve_after(other, previous, context).queries, *resolved.queries)
        return Resolved(Doubt(reason=Reason.AMBIGUOUS_MEASURE, options=options)) if options else resolved
    is_turned = any(term.tokens[-1].is_any("наоборот", "сторона") for term in request.terms if term.kind == "but")
    if is_turned and not request.has_subject and resolved.queries in ((), tuple(previous)):
        return mirrored(previous[-1], request, context)
    return resolved


def _resolve_after(request: Request, previous: Sequence[Query], context: Context) -> Resolved:
    last = previous[-1]
    request = counted_from(request, last, context)
    is_continued = bool(request.terms) and (request.terms[0].kind in _CONTINUING or request.says("of_them", "then"))
    is_continued |= any(token.is_any("=нет", "ой") for term in request.terms[:1] for token in term.absorbed)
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
    asks_the_same = is_continued and request.concepts.keys() == {"overview"} and bool(request.names)
    if asks_the_same and (same := changed_query(replace(request, concepts={}), last, context)).is_understood:
        return same  # «а с Бубликом как дела?»
    if _only_regroups(request) and (same := _all_changed(request, previous, context)).is_understood:
        return same
    if last.lookup and request.number and not request.concepts:
        return changed_query(request, last, context)
    if (
        is_continued
        and (twin := _UNPAID_TWINS.get(last.chain))
        and request.concepts
        and request.concepts.keys() <= twin[1]
    ):
        return changed_query(replace(request, concepts={}), last.but(chain=twin[0]), context)
    if (
        _is_bare_verb(request)
        and _reading_of(last).family in _PAID_OUT
        and (kindred := in_family(request, last, context)).is_understood
    ):
        return kindred
    stands_alone = request.has_subject or opens_document or is_new_question
    if stands_alone and fresh.is_understood and (isinstance(fresh.outcome, list) or not is_continued):
        return fresh
    if not request.has_subject and turns_round(request):
        return in_family(request, last, context)
    if not request.has_subject and (changed := _all_changed(request, previous, context)).is_understood:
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
        if request.has_subject or (fresh.is_understood and not is_continued)
        else changed_query(request, last, context)
    )


def _of_that_period(request: Request, last: Query, context: Context) -> Request | None:
    """After a question about June, «а сколько заплатили за этот месяц?» may be about June too."""
    if not (request.has_subject and isinstance(last.when, Period) and last.when.end < context.today):
        return None
    asked, said = moment_of(last.when), [term for term in request.terms if term.kind == TIME]
    is_pointing = [[token.form for token in term.tokens[:2]] for term in said] == [["за", "этот"]]
    is_alike = is_pointing and said[0].value.unit == asked.unit != "year" and request.terms[0].kind in _CONTINUING
    return replace(request, times=[asked]) if is_alike else None


def _only_regroups(request: Request) -> bool:
    """«Расшифруй по кредиторам», «по каким документам он висит?»."""
    nouns = [term for term in request.concepts.values() if term.kind != "hang"]
    are_rows = all(term.preposition == "по" and term.mode is Mode.GROUPED for term in nouns)
    return request.has_subject and bool(nouns) and are_rows and not request.accounts


def _is_bare_verb(request: Request) -> bool:
    """«А уплатили сколько?» is said of the tax or the wages just asked about."""
    are_verbs = all(term.tokens[0].word.likely("VERB", "PRTS") for term in request.concepts.values())
    return bool(request.concepts) and are_verbs and not request.names and not request.says("who", "whom", "all")


def counted_from(request: Request, last: Query, context: Context) -> Request:
    """«Предыдущий месяц» is the one before the month just asked about, where «прошлый» counts from today."""
    if isinstance(last.when, Period) and last.when.end < context.today:
        request = _with_that_period(request, moment_of(last.when))
    is_relative = any(token.is_any("предыдущий", "следующий") for term in request.terms for token in term.tokens)
    if not (is_relative and isinstance(last.when, Period) and len(request.times) == 1 and request.times[0].back):
        return request
    base, moment = moment_of(last.when), request.times[0]
    if base.unit != moment.unit or moment.is_base or request.says("compare"):
        return request
    return replace(request, times=[base.moved(moment.unit, -moment.back)])


def _with_that_period(request: Request, asked: Moment) -> Request:
    """«На конец того месяца» and «на конец этого квартала», after a question about a past one."""
    pointing = [
        term.value.last
        for term in request.terms
        if term.kind == TIME and term.value.edge and any(token.is_any("тот", "этот") for token in term.tokens)
    ]
    times = [
        replace(asked, edge=each.edge) if each.last in pointing and each.unit == asked.unit else each
        for each in request.times
    ]
    return replace(request, times=times) if pointing else request


def turns_round(request: Request) -> bool:
    """«А мы ему?» says who acts, which only the previous subject's own word can make sense of."""
    is_their_turn = request.says("at_us") and any(
        term.tokens[0].is_any("=он", "=она", "=они") for term in request.terms
    )
    return (is_their_turn or request.says("we", "to_us")) and any(
        term.kind in (NAME, "customer", "supplier", "whom", "who") for term in request.terms
    )


def _chosen_measure(request: Request, context: Context) -> Resolved | None:
    """«Расходы», typed after «расходы или платежи?», keeps the conditions of the question that was asked."""
    pending = context.state.pending
    is_asked = pending is not None and pending.reason is Reason.AMBIGUOUS_MEASURE
    if not (pending and is_asked and request.concepts) or request.times or request.names or len(request.concepts) > 2:
        return None
    named = {query.measures for query in resolve(request, context).queries}
    fitting = [option for option in pending.options if option.measures and option.measures in named]
    if not fitting:  # «начислено», said of a tax
        fitting = [option for option in pending.options if _is_told_by(request, option)]
    if len(fitting) != 1:
        return None
    reading = _reading_of(fitting[0])
    reading = replace(reading, allow=reading.allow.union(request.concepts))
    chosen = resolve(request, context, _keeping(fitting[0]), only=reading)
    return chosen if chosen.is_understood else None


def _is_told_by(request: Request, option: Query) -> bool:
    readings = (
        each for each in lexicon().readings if not each.is_choice and each.templates[0].measures == option.measures
    )
    return bool(option.measures) and any(
        request.concepts.keys() <= recipe for each in readings for recipe in each.recipes
    )


def _all_changed(request: Request, previous: Sequence[Query], context: Context) -> Resolved:
    """«А за октябрь?» after several questions asks them all again, if it fits them all."""
    changed = [changed_query(request, query, context) for query in previous]
    if all(isinstance(each.outcome, list) for each in changed):
        return Resolved([answer for each in changed if isinstance(each.outcome, list) for answer in each.outcome])
    return changed[-1]


def _reading_of(query: Query) -> Reading:
    def is_alike(reading: Reading) -> bool:
        template = reading.templates[0]
        is_single = len(reading.templates) == 1 and not reading.is_choice
        return is_single and (template.what, template.measures, template.chain) == (
            query.what,
            query.measures,
            query.chain,
        )

    alike = sorted(filter(is_alike, lexicon().readings), key=lambda each: bool(each.templates[0].filters))
    reading = alike[0] if alike else Reading(())
    return replace(reading, templates=(query,), recipes=(), assume=None, also=None, deny=(), group=None, shown=None)


def _keeping(query: Query, *parts: str) -> Inherit:
    kept = (*parts, "when", *dict.fromkeys(each.dimension.value for each in query.filters))
    return lambda template: (template, kept)


def changed_query(request: Request, previous: Query, context: Context) -> Resolved:
    """The previous query with the request's parts replaced, added or dropped."""
    if all(term.kind in _EMPTY_WORDS for term in request.terms):
        return _NOTHING_ASKED
    previous = without_undone(previous, request)
    if (
        request.says("all", "together")
        and not request.says("share", *UNDOING)
        and all(term.mode is Mode.EXCLUDED for term in request.names)
    ):  # «а по всем»
        previous = _widened(previous, request)
    if previous.versus and len(request.times) == 1 and any(_is_with(term) for term in request.terms):
        request = replace(request, times=[replace(request.times[0], is_base=True)], words={*request.words, "compare"})
    if request.times and not request.says("compare"):
        previous = previous.but(versus=None, offset=0)
    if request.says("more_rows"):
        previous = previous.but(offset=previous.offset + (previous.limit or _PAGE))
    return resolve(request, context, _keeping(previous, "what"), only=_reading_of(previous))


def _is_with(term: Term) -> bool:
    """«А с маем?», after a comparison."""
    return term.kind == TIME and term.preposition == "с"


def _widened(query: Query, request: Request) -> Query:
    nouns = {term.kind for term in request.terms}
    narrow = {D.ORGANIZATION} if "firm" in nouns else {*REFERRED, D.BANK_ACCOUNT, D.PARTY_FORM} - {D.ORGANIZATION}
    named = {dimension for noun in nouns for dimension in lexicon().stands_for.get(noun, ())}
    held = {each.dimension for each in query.filters}
    dropped = (held & named) or (held & narrow) or {D.ORGANIZATION}
    return (
        query.but(filters=tuple(each for each in query.filters if each.dimension not in dropped))
        if request.says("all")
        else query
    )


def in_family(request: Request, previous: Query, context: Context) -> Resolved:
    """«А мы поставщикам?» keeps the debt and changes its direction."""
    family = _reading_of(previous).family
    if family not in lexicon().group_of or request.has(family):
        return _NOTHING_ASKED
    if {Measure.REVENUE, Measure.PURCHASES} & set(previous.measures) and (buyer := _buyer(request)):
        turned = gather([*request.terms, Term("buy", request.terms[0].tokens)])
        return resolve(replace(turned, agents={buyer}), context, inheriting(previous, SHARED, with_shape=True))
    kept = Term("owe" if family == "debt" else family, request.terms[0].tokens)
    changes_side = request.has("customer", "supplier")
    dimensions = SHARED - {D.COUNTERPARTY, D.CONTRACT} if changes_side else SHARED
    return resolve(gather([*request.terms, kept]), context, inheriting(previous, dimensions, with_shape=True))


def mirrored(previous: Query, request: Request, context: Context) -> Resolved:
    """«А наоборот?»: the same figure with the two sides changed."""
    twin = _MIRRORS.get(previous.measures[0]) if len(previous.measures) == 1 and not previous.order else None
    is_bare = not (request.times or request.limits or request.excluded) and request.concepts.keys() <= _SIDE_NOUNS
    if twin is None or not is_bare or misfit(query := previous.but(measures=(twin,))):
        return Resolved(Doubt(reason=Reason.NO_CONTEXT))
    return resolve(gather(request.terms[:1]), context, _keeping(query), only=_reading_of(query))


def _buyer(request: Request) -> str | None:
    """«А он у нас?», «а мы у него?»."""
    if request.concepts or not request.names:
        return None
    is_from_them = request.says("we") and all(term.preposition == "у" for term in request.names)
    return WE if is_from_them else THEY if request.says("at_us") else None


def part_of(request: Request, previous: Query, context: Context) -> Resolved | None:
    """«Из них просрочено», «сколько из неё оплатили». Any other subject is not a part of the previous figure."""
    if not (request.says("of_them") and request.has_subject):
        return None
    entire = previous.measures[0] if len(previous.measures) == 1 else None
    if entire in _OVERDUE_OF and request.has("overdue"):
        part = previous.but(measures=(_OVERDUE_OF[entire],))
    elif entire in _UNPAID_OF and request.has("pay", "paid", "not_pay", "not_paid"):
        part = Query(what=What.CHAIN, chain=_UNPAID_OF[entire], when=previous.when, filters=previous.filters)
    elif (same := changed_query(request, previous, context)).is_understood:
        return same
    else:
        return Resolved(Doubt(reason=Reason.UNSUPPORTED, detail="part_of", about=previous))
    reading = _reading_of(part)
    reading = replace(reading, allow=reading.allow | {"overdue", "pay", "paid", "not_pay", "not_paid"})
    return resolve(request, context, _keeping(part), only=reading)
