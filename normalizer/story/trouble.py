"""A trouble that the whole story describes, as the checks or the chain that would show it."""

from collections.abc import Sequence

from normalizer.context import Context
from normalizer.contracts import Dimension, Review, What
from normalizer.message import Question
from normalizer.resolve import resolve_symptom
from normalizer.senses import gather
from normalizer.spans.names import Fit
from normalizer.story.background import OF_THE_STORY, days_in, names_in, periods_in
from normalizer.story.dividing import Sentence
from normalizer.symptoms import FIGURES
from normalizer.terms import ACCOUNT, NAME, NUMBER, THRESHOLD, TIME, UNKNOWN, Mode, Term
from normalizer.tokens import Pause

_SMALLEST_FIGURE = 100
_NAMED_FIGURES = FIGURES | {"cost", "residual", "receivable", "payable", "profitability", "trial_balance"}


def asks_for_figure(request: Sentence) -> bool:
    """Then troubles told around it are not what is asked, even if the figure was not understood."""
    if any(_is_about_trouble(term) for term in request):
        return False
    is_named = any(
        term.kind in _NAMED_FIGURES or any(each.is_any("сумма") for each in term.absorbed) for term in request
    )
    return is_named or any(term.kind in ("how_much", "most", "top") for term in request[:-1])


def _is_about_trouble(term: Term) -> bool:
    points_back = any(token.is_any("такой", "подобный") for token in term.absorbed)
    is_search = term.kind in ("inspect", "find") and not term.tokens[0].word.likely("1per", "past")
    return (
        points_back
        or is_search
        or term.group == "trouble"
        or term.kind.startswith(("why", "not_"))
        or term.kind == "no"
    )


def tells_of_trouble(figures: Sequence[Question]) -> bool:
    """The request alone gave a trouble, which the rest of the story may tell more exactly."""
    troubles = [
        (each.resolved.reading and each.resolved.reading.is_symptom) or each.queries[0].what is What.CHECK
        for each in figures
        if each.queries
    ]
    return all(troubles) if len(troubles) == len(figures) else any(troubles)


def read_trouble(request: Sentence, background: Sequence[Sentence], context: Context) -> Question | None:
    """The symptom that the whole message describes, under the conditions that the request states."""
    if any(
        term.group == "not_in_books" or term.follows_only or _is_unknown_name(term)
        for term in request
        if term.kind == UNKNOWN or term.group == "not_in_books"
    ):
        return None
    if any(
        term.kind == "exclude_around"
        or (
            term.mode is Mode.EXCLUDED
            and term.kind not in ("customer", "supplier", "till", NAME)
            and not term.tokens[0].word.can_be("gent")
        )
        for term in request
    ):
        return None
    if any(term.mode is Mode.EXCLUDED and term.kind == NAME and not _is_telling(term, context) for term in request):
        return None
    told = [
        term
        for sentence in background
        for term in sentence
        if term.kind not in (NAME, TIME, NUMBER, ACCOUNT, THRESHOLD)
    ]
    told = [term for term in told if not term.tokens[0].is_any("старый", "древний")]  # too common to tell of a trouble
    asked = [term for term in request if _is_telling(term, context)]
    parties = [term for term in names_in(background) if term.value.matches[0].dimension is Dimension.COUNTERPARTY]
    terms = [*told, *asked]
    if len(parties) == 1 and not any(term.kind == NAME for term in asked):
        terms += [*parties, *_their_figure(background, asked)]
    resolved = resolve_symptom(gather(terms), context, gather(asked))
    if (
        resolved
        and not any(map(_is_about_trouble, request))
        and any(each.review is Review.BROAD for each in resolved.queries)
    ):
        return None  # a stray «искажают» in the background is no request for a review
    periods = periods_in(background, context)
    is_review = resolved and all(query.review in ("broad", "closing") for query in resolved.queries)
    if is_review and len(periods) == 1 and not any(term.kind == TIME for term in asked):
        resolved = resolve_symptom(gather([*terms, *periods]), context, gather(asked))
    return Question(request, resolved) if resolved else None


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


def _is_telling(term: Term, context: Context) -> bool:
    """Among so many words a loose match of a name, a stray number or «вчера» is chance rather than a condition."""
    if term.kind == NAME:
        best = term.value.matches[0]
        return best.fit is not Fit.PART and (
            best.dimension in OF_THE_STORY or (best.dimension is Dimension.ITEM and best.fit is Fit.WHOLE)
        )
    if term.kind == TIME:
        return bool(term.value.unit != "day" or term.value.edge == "at")
    return term.kind != NUMBER
