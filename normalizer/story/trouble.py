"""A trouble that the whole story describes, as the checks or the chain that would show it."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

from normalizer.context import Context
from normalizer.contracts import Dimension, Review, What
from normalizer.cues import suspicion_of
from normalizer.message import Question
from normalizer.resolve import resolve_symptom
from normalizer.senses import gather
from normalizer.spans.names import Fit
from normalizer.story.background import OF_THE_STORY, days_in, is_chance_name, names_in, periods_in
from normalizer.story.dividing import Sentence, is_long
from normalizer.symptoms import FIGURES, FORMS, Told, described, symptom_of
from normalizer.terms import ACCOUNT, NAME, NUMBER, THRESHOLD, TIME, UNKNOWN, Mode, Term
from normalizer.tokens import Pause
from normalizer.verdict import is_idle_word

_SMALLEST_FIGURE = 100
_NO_DESCRIPTION = (NAME, TIME, NUMBER, ACCOUNT, THRESHOLD, *FORMS)
_NAMED_FIGURES = FIGURES | {"cost", "residual", "receivable", "payable", "profitability", "trial_balance"}
# How much likelier than any other question a trouble must be, for the message to be read as one.
_WHERE_TROUBLE_IS_ASKED, _AGAINST_NOTHING, _AGAINST_A_READING = 0.8, 1.15, 1.5


def read_trouble(
    request: Sentence, background: Sequence[Sentence], figures: Sequence[Question], context: Context
) -> Question | None:
    """The trouble that the whole message describes, under the request's conditions, unless `figures` is likelier."""
    if any(map(_is_unclear_condition, request)):
        return None
    every = [*request, *(term for sentence in background for term in sentence)]
    suspicion, needed = suspicion_of(every), _odds_needed(request, figures)
    if not suspicion or needed == inf or not (is_long(every) or _needs_its_background(request, background)):
        return None
    told = [term for sentence in background for term in sentence if term.kind not in _NO_DESCRIPTION]
    told = [term for term in told if not term.tokens[0].is_any("старый", "древний")]  # too common to tell of a trouble
    has_party = any(term.kind == NAME and term.value.matches[0].dimension is Dimension.COUNTERPARTY for term in request)
    asked = [term for term in request if _is_telling(term, has_party)]
    parties = [term for term in names_in(background) if term.value.matches[0].dimension is Dimension.COUNTERPARTY]
    terms = [*told, *asked]
    if len(parties) == 1 and not any(term.kind == NAME for term in asked) and not _asks_of_everybody(request):
        terms += [*parties, *_their_figure(background, asked)]
    whole = gather(terms)
    resolved = resolve_symptom(whole, context, Told(gather(asked), suspicion))
    # «В январе придёт проверка» dates the story, where «за ноябрь» and «весь ноябрь» date the books.
    periods = [term for term in periods_in(background, context) if _is_telling(term) and term.tokens[0].form != "в"]
    is_review = resolved and all(query.review in (Review.BROAD, Review.CLOSING) for query in resolved.queries)
    if is_review and len(periods) == 1 and not any(term.kind == TIME for term in asked):
        resolved = resolve_symptom(gather([*terms, *periods]), context, Told(gather(asked), suspicion))
    if not resolved:
        return None
    # A dispute with one counterparty is told by its recipe, whatever the cues weigh.
    is_dispute = all(query.what is What.CHAIN for query in resolved.queries) and any(
        _is_about_trouble(term) or term.kind == "compare" for term in request
    )
    by_recipe = symptom_of(whole, described(whole), is_story=True)
    backed = suspicion.backed_by(by_recipe.templates[0].checks if by_recipe else ())
    is_likely = backed.odds >= needed and (is_long(every) or by_recipe is not None)
    return Question(request, resolved) if is_dispute or is_likely else None


def _needs_its_background(request: Sentence, background: Sequence[Sentence]) -> bool:
    """In a short message no unknown word of the request is passed over."""
    return bool(background) and all(is_idle_word(term) for term in request if term.kind == UNKNOWN)


def _odds_needed(request: Sentence, figures: Sequence[Question]) -> float:
    is_understood = bool(figures) and all(question.resolved.is_understood for question in figures)
    troubles = [_is_of_trouble(question) for question in figures if question.queries]
    if is_understood and len(figures) > 1 and any(troubles) and not all(troubles):
        return inf  # a figure and a check
    if troubles and all(troubles) and is_understood:
        return 0
    is_named = any(
        term.kind in _NAMED_FIGURES or any(each.is_any("сумма") for each in term.absorbed) for term in request
    )
    asks_amount = any(term.kind in ("how_much", "most", "top") for term in request[:-1]) or any(
        (first.kind, second.kind) == ("which", "balance")
        for first, second in pairwise(t for t in request if t.kind != TIME)
    )
    is_about_trouble = any(map(_is_about_trouble, request))
    if (is_named or asks_amount) and not is_about_trouble:
        return inf if is_understood or (is_named and asks_amount) else _AGAINST_A_READING
    if is_understood:
        has_noun = any(term.group == "subject" and term.tokens[0].word.likely("NOUN") for term in request)
        is_listed = any(term.kind == "list" for term in request)
        return inf if has_noun and is_listed and not is_about_trouble else _AGAINST_A_READING
    return _WHERE_TROUBLE_IS_ASKED if is_about_trouble else _AGAINST_NOTHING


def _is_of_trouble(question: Question) -> bool:
    reading = question.resolved.reading
    return bool(reading and reading.is_symptom) or question.queries[0].what is What.CHECK


def _is_about_trouble(term: Term) -> bool:
    points_back = any(token.is_any("такой", "подобный") for token in term.every_token)
    is_search = term.kind in ("inspect", "find") and not term.tokens[0].word.likely("1per", "past", "INFN")
    is_lacking = term.kind.startswith(("why", "not_")) or term.kind == "no"
    return points_back or is_search or is_lacking or term.group == "trouble"


def _asks_of_everybody(request: Sentence) -> bool:
    """«У кого ещё так?», after a story about one counterparty."""
    return any(term.kind in ("who", "whom") for term in request) and not any(t.kind == "pronoun" for t in request)


def _is_unclear_condition(term: Term) -> bool:
    if term.kind == UNKNOWN:
        return term.follows_only or _is_unknown_name(term)
    if term.mode is Mode.EXCLUDED and term.kind == NAME:
        return not _is_telling(term)
    is_lacking = term.kind in ("customer", "supplier", "till") or term.tokens[0].word.can_be("gent")  # «без накладной»
    is_unkept = term.group == "not_in_books" and not term.can_be("anim", "nomn")  # «менеджеры отгружают…»
    return is_unkept or term.kind == "exclude_around" or (term.mode is Mode.EXCLUDED and not is_lacking)


def _their_figure(background: Sequence[Sentence], asked: Sentence) -> list[Term]:
    """The sum and the day of the other side's statement, where the story tells of one."""
    told = [term for sentence in background for term in sentence]
    sums = [term for term in told if term.kind == NUMBER and term.value.value >= _SMALLEST_FIGURE]
    days = days_in(background)
    days = days if len(days) == 1 and not any(term.kind == TIME for term in asked) else []
    dispute = next((term for term in (*asked, *told) if term.kind in ("mismatch", "compare", "reconcile")), None)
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
