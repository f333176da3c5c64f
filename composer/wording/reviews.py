"""What a question about checks is called, in a heading and on a button."""

from composer import formats, periods
from composer.wording.checks import title
from normalizer.contracts import Query
from normalizer.contracts.checks import Review

_CHECKS_NAMED = 3
REVIEWS = {
    Review.BROAD: "проверка учёта",
    Review.CLOSING: "проверка перед закрытием месяца",
    Review.TAILS: "хвосты",
    Review.RED: "краснота",
    Review.STALE: "зависшие остатки",
    Review.BREAKS: "разрывы в цепочках документов",
    Review.DUPLICATES: "дубли",
    Review.UNUSUAL: "необычные операции",
    Review.TILL: "проверка кассы",
    Review.PROFIT: "ошибки, которые могут изменить прибыль",
}


def review_title(query: Query) -> str:
    """A template for `scope.described`, in the nominative."""
    origin = ""
    if query.origin:
        arose = "в этом периоде" if query.origin == query.when else periods.phrase(query.origin)
        origin = f", только возникшее {arose}"
    if query.review:
        return f"{REVIEWS[query.review]} …{origin}"
    named = [title(check) for check in dict.fromkeys(query.checks)]
    if len(named) == 1:
        return f"проверка «{named[0]}» …{origin}"
    more = len(named) - _CHECKS_NAMED
    shown = [f"«{each}»" for each in (named[: _CHECKS_NAMED - 1] if more > 0 else named)]
    return f"проверки {formats.listed([*shown, f'ещё {more + 1}'] if more > 0 else shown)} …{origin}"
