"""The first screen: the main figures, how fresh they are, and the findings that wait."""

from collections.abc import Mapping
from datetime import date, timedelta

from pydantic import BaseModel

from composer import formats, labels, periods
from composer.contracts import Asked, Choice, Figure
from composer.scope import OLD_COPY_DAYS, scope_line
from composer.wording.checks import title
from composer.wording.findings import rows
from composer.wording.findings.advice import why
from composer.wording.findings.review import tally
from composer.wording.problems import problem_text
from executors.contracts import RetrievalResult, Status
from executors.contracts.figures import FigureSummary
from executors.contracts.findings import Ending, Finding, Severity
from executors.contracts.reviews import Findings, Tally
from normalizer.contracts import Measure, Period, Query

_TITLES = {
    Measure.CASH: "Деньги",
    Measure.RECEIVABLES: "Долг покупателей",
    Measure.PAYABLES: "Долг поставщикам",
    Measure.REVENUE: "Выручка без НДС",
}
_REMARKS = {Status.PARTIAL: "данные неполные", Status.ERROR: "не удалось посчитать"}


class Tile(BaseModel):
    title: str
    figure: Figure | None  # None where the books do not tell
    when: str
    remark: str  # why there is no figure, or what it lacks
    opens: Choice


class Home(BaseModel):
    tiles: list[Tile]
    freshness: str
    is_stale: bool


class Card(BaseModel):
    key: str  # what dismisses it, or brings it back
    severity: Severity
    severity_text: str
    title: str
    subject: str
    organization: str  # empty where the screen shows only one
    amount: str | None
    why: str
    discuss: Choice


class Waiting(BaseModel):
    summary: str
    cards: list[Card] = []  # the most urgent
    dismissed: list[Card] = []
    has_lapsed: bool = False  # some of the asker's dismissals match no finding of today
    whole: Choice


def tile(query: Query, result: RetrievalResult, opens: Query, names: Mapping[int, str]) -> Tile:
    value = result.summary.totals[0].value if isinstance(result.summary, FigureSummary) else None
    when = result.scope.when if result.scope else query.when
    return Tile(
        title=_TITLES[query.measures[0]],
        figure=None if value is None else Figure(value=f"{value:f}", unit="RUB"),
        when=periods.exact(when) if isinstance(when, Period) else periods.phrase(when),
        remark=_REMARKS.get(result.status, "нет данных" if value is None else ""),
        opens=labels.choices([opens], names)[0],
    )


def home(tiles: list[Tile], results: list[RetrievalResult], today: date) -> Home:
    scope = next((each.scope for each in results if each.scope), None)
    if scope is None:
        return Home(tiles=tiles, freshness=_errors(results[0]), is_stale=True)
    held = scope_line(Asked(Query(), {}), scope.model_copy(update={"when": None, "accounts": []}))
    loaded = f"Загружены {formats.day(scope.loaded_at)} в {scope.loaded_at:%H:%M}."
    is_stale = max(scope.age_days, (today - scope.data_to).days) >= OLD_COPY_DAYS
    return Home(tiles=tiles, freshness=f"{formats.sentence(held)} {loaded}", is_stale=is_stale)


def card(finding: Finding, key: str, discuss: Query, names: Mapping[int, str], says_whose: bool) -> Card:
    return Card(
        key=key,
        severity=finding.severity,
        severity_text=f"{rows.SEVERITIES[finding.severity]} важность",
        title=formats.capitalized(title(finding.check)),
        subject=formats.capitalized(rows.who(finding, names)),
        organization=formats.name(names[finding.organization]) if says_whose else "",
        amount=formats.cell(finding.at_stake) if finding.at_stake else None,
        why=formats.sentence(why(finding, names)),
        discuss=labels.choices([discuss], names)[0],
    )


def waiting_summary(review: RetrievalResult, shown: list[Finding], has_hidden: bool) -> str:
    """It never says that all is well for the checks that did not run."""
    if not isinstance(review.summary, Findings):
        return f"Проверка не выполнялась. {_errors(review)}"
    outcomes = review.summary.outcomes
    ran = sum(each.ending is not Ending.NOT_RUN for each in outcomes)
    if not ran:
        return "Проверка не выполнялась: для неё не хватает данных."
    found = tally(Tally.of(shown)) + (", не считая скрытых" if has_hidden else "")
    when = periods.phrase(review.scope.when if review.scope else None)
    return f"{formats.sentence(f'{when}: {found}')} Выполнено проверок: {ran} из {len(outcomes)}."


def periods_to_pin(today: date) -> list[str]:
    """As a person would type them, since each is sent as a `period_hint`."""
    last_month = today.replace(day=1) - timedelta(days=1)
    last_quarter = today.replace(month=(today.month - 1) // 3 * 3 + 1, day=1) - timedelta(days=1)
    return [
        *(f"{formats.RU.months['stand-alone']['wide'][day.month]} {day.year}" for day in (today, last_month)),
        *(f"{(day.month + 2) // 3} квартал {day.year}" for day in (today, last_quarter)),
        *(f"{year} год" for year in (today.year, today.year - 1)),
    ]


def _errors(result: RetrievalResult) -> str:
    return " ".join(problem_text(error.code, error.params) for error in result.errors)
