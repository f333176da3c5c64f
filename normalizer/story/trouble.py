"""A trouble that the whole story describes, as the checks or the chain that would show it."""

from collections.abc import Sequence
from math import inf

from normalizer.assembly.shapes import names_findings
from normalizer.context import Context
from normalizer.contracts import Chain, Dimension, Doubt, Reason, Review, What
from normalizer.cues import suspicion_of
from normalizer.question import Question
from normalizer.request import RANKING, orders_a_count
from normalizer.resolve import Resolved, resolve_symptom
from normalizer.senses import gather
from normalizer.spans.names import Fit
from normalizer.spans.numbers import number_at
from normalizer.story.background import OF_THE_STORY, days_in, is_chance_name, names_in, periods_in
from normalizer.story.dividing import Sentence, is_long
from normalizer.story.remarks import without_remarks
from normalizer.story.weighing import is_about_trouble, odds_needed, only_resembles
from normalizer.symptoms import FORMS, Told, described, symptom_of
from normalizer.terms import ACCOUNT, NAME, NUMBER, THRESHOLD, TIME, UNKNOWN, Mode, Term, kind_at
from normalizer.tokens import Pause
from normalizer.verdict import is_idle_word

_ROLES = ("customer", "supplier")
_SMALLEST_FIGURE = 100
_NO_DESCRIPTION = (NAME, TIME, NUMBER, ACCOUNT, THRESHOLD, *FORMS)


def read_trouble(
    request: Sentence, background: Sequence[Sentence], figures: Sequence[Question], context: Context
) -> Question | None:
    """The trouble that the whole message describes, under the request's conditions, unless `figures` is likelier."""
    is_a_search = any(term.kind == "find" for term in request) and any(map(_is_one_sum, request))
    if is_a_search or any(map(_is_unclear_condition, request)):
        return None
    every = [*request, *(term for sentence in background for term in sentence)]
    core, remarks = without_remarks(request)
    suspicion, needed = suspicion_of(every), odds_needed(core, figures)
    if not suspicion or needed == inf or not (is_long(every) or _needs_its_background(request, background)):
        return None
    told = [term for sentence in background for term in sentence if term.kind not in _NO_DESCRIPTION]
    told = [term for term in told if not term.tokens[0].is_any("старый", "древний")]  # too common to tell of a trouble
    has_party = any(term.kind == NAME and term.value.matches[0].dimension is Dimension.COUNTERPARTY for term in request)
    asked = [
        term
        for index, term in enumerate(request)
        if (_is_telling(term, has_party) or _shapes_the_answer(request, index))
        and not _is_chance_condition(term, remarks)
    ]
    if any(term.kind in ("we", "to_us") for term in asked) and any(term.kind == "but" for term in asked):
        told = [term for term in told if term.kind not in _ROLES]  # «а теперь те, что, наоборот, заплатили нам»
    parties = [term for term in names_in(background) if term.value.matches[0].dimension is Dimension.COUNTERPARTY]
    terms = [*told, *asked]
    if len(parties) == 1 and not any(term.kind == NAME for term in asked) and not _asks_of_everybody(request):
        terms += [*parties, *_their_figure(background, asked)]
    whole = gather(terms)
    resolved = resolve_symptom(whole, context, Told(gather(asked), suspicion))
    periods = [term for term in periods_in(background, context) if _is_telling(term) and _dates_the_books(term)]
    is_review = resolved and all(query.review in (Review.BROAD, Review.CLOSING) for query in resolved.queries)
    if is_review and len(periods) == 1 and not any(term.kind == TIME for term in asked):
        resolved = resolve_symptom(gather([*terms, *periods]), context, Told(gather(asked), suspicion))
    if not resolved:
        return None
    # A dispute with one counterparty is told by its recipe, whatever the cues weigh.
    is_dispute = all(query.what is What.CHAIN for query in resolved.queries) and any(
        (is_about_trouble(term) and term.kind != "find") or term.kind == "compare" for term in request
    )
    by_recipe = symptom_of(whole, described(whole), is_story=True)
    backed = suspicion.backed_by(by_recipe.templates[0].checks if by_recipe else ())
    is_likely = backed.odds >= needed and (is_long(every) or by_recipe is not None)
    if not (is_dispute or is_likely):
        return None
    is_gap = all(query.chain is Chain.GAP for query in resolved.queries)
    if not is_gap and only_resembles(core, suspicion, is_dispute, is_named=needed == 0):
        resolved = Resolved(Doubt(reason=Reason.UNSURE_CHECK, options=resolved.queries))
    return Question(request, resolved)


def _is_one_sum(term: Term) -> bool:
    return term.kind == NUMBER and term.preposition == "на" and term.value.value >= _SMALLEST_FIGURE


def _shapes_the_answer(request: Sentence, index: int) -> bool:
    """A count («назови пять самых…») or the day to compare with is no stray number or date."""
    term, before = request[index], kind_at(request, index - 1)
    if term.kind == TIME:
        return before in ("compare", "than") and not term.pause
    if term.kind != NUMBER or not term.value.whole or term.value.is_ordinal:
        return False
    is_ranked = before == "top" or any(
        each.kind in (*RANKING, "last") and not each.pause for each in request[index + 1 : index + 2]
    )
    is_picked = before in ("first", "last") and any(map(names_findings, request[index + 1 : index + 2]))
    return (is_ranked and not term.preposition) or is_picked or term.value.is_set or orders_a_count(request, index)


def _is_chance_condition(term: Term, remarks: Sequence[Sentence]) -> bool:
    """A remark may describe the trouble, but its dates and sides are no conditions."""
    return term.kind in (*_ROLES, TIME) and any(term in remark for remark in remarks)


def _dates_the_books(time: Term) -> bool:
    """«За ноябрь» and «весь ноябрь» do, where «в январе придёт проверка» and «неделю назад» date the story."""
    is_bare = [token.form for token in time.tokens] == ["за", "год"]
    return (
        time.tokens[0].form not in ("в", "с", "до", "к")
        and not is_bare
        and not time.value.same
        and time.value.unit != "week"
    )


def _needs_its_background(request: Sentence, background: Sequence[Sentence]) -> bool:
    """In a short message no unknown word of the request is passed over."""
    return bool(background) and all(is_idle_word(term) for term in request if term.kind == UNKNOWN)


def _asks_of_everybody(request: Sentence) -> bool:
    """«У кого ещё так?», after a story about one counterparty."""
    return any(term.kind in ("who", "whom") for term in request) and not any(t.kind == "pronoun" for t in request)


def _is_unclear_condition(term: Term) -> bool:
    if term.kind == UNKNOWN:
        return term.follows_only or _is_unknown_name(term)
    if term.mode is Mode.EXCLUDED and term.kind == NAME:
        return not _is_telling(term)
    is_lacking = term.kind in ("customer", "supplier", "till") or term.tokens[0].word.can_be("gent")  # «без накладной»
    if term.kind == "pronoun" and term.mode is Mode.EXCLUDED:
        return term.follows_only or term.tokens[0].is_any("этот", "тот")  # but «остались без него» lacks a thing
    if term.kind in ("that_sum", "authors"):
        return True
    is_unkept = term.group == "not_in_books" and not term.can_be("anim", "nomn")  # «менеджеры отгружают…»
    return is_unkept or term.kind == "exclude_around" or (term.mode is Mode.EXCLUDED and not is_lacking)


def _their_figure(background: Sequence[Sentence], asked: Sentence) -> list[Term]:
    """The sum and the day of the other side's statement, where the story tells of one."""
    told = [term for sentence in background for term in sentence]
    exact = (term for term in told if term.kind == THRESHOLD and term.value.op == "=")
    told += [term.but(kind=NUMBER, value=number) for term in exact if (number := number_at(term.tokens, 1))]
    sums = [term for term in told if term.kind == NUMBER and term.value.value >= _SMALLEST_FIGURE]
    days = days_in(background)
    days = days if len(days) == 1 and not any(term.kind == TIME for term in asked) else []
    dispute = next(
        (
            term
            for term in (*asked, *told)
            if term.kind in ("mismatch", "compare", "reconcile") or term.text == "не так"
        ),
        None,
    )
    return [*sums, dispute.but(kind="mismatch"), *days] if dispute and len(sums) == 1 else days


def _is_unknown_name(term: Term) -> bool:
    token = term.tokens[0]
    return (
        token.text[0].isupper() and token.pause is not Pause.SENTENCE and not token.text.isupper() and token.start > 0
    )


def _is_telling(term: Term, has_party: bool = False) -> bool:
    """Among so many words a loose match of a name, a stray number or «вчера» is chance rather than a condition."""
    if term.kind == NAME:
        best = term.value.matches[0]
        return (
            best.fit is not Fit.PART
            and not is_chance_name(term)
            and (best.dimension in OF_THE_STORY or (best.dimension is Dimension.ITEM and best.fit is Fit.WHOLE))
        )
    if term.kind == TIME:
        is_dating = len(term.tokens) > 1 or term.value.open_year  # unlike «закрытие месяца», «годовой отчёт»
        return is_dating and bool(term.value.unit != "day" or term.value.edge == "at")
    return term.kind != NUMBER or (has_party and term.value.value >= _SMALLEST_FIGURE)
