"""What Saldo says about itself and about the books that it holds."""

from collections.abc import Callable, Sequence
from datetime import date

from composer import formats, periods
from composer.contracts import Asked, Block, Column, Worded
from composer.wording import measures, tables
from composer.wording.examples import EXAMPLES
from composer.wording.phrases import moment
from composer.wording.problems import problem_text
from composer.wording.sources import kind_of
from executors.contracts import RetrievalResult
from executors.contracts.reports import About, Holding, Milestone
from executors.problems.answers import AnswerProblem
from normalizer.contracts import Topic

_INTRODUCTION = (
    "Я Saldo: отвечаю на вопросы по учёту в «1С:Бухгалтерии», считаю до копейки и показываю, что именно посчитано."
)
_ABILITIES = (
    "Показатели: деньги, выручка, прибыль, расходы, закупки, долги и авансы, товары, налоги, зарплата, кредиты — "
    "за любой период, с отборами, в разрезах и в сравнении.",
    "Отчёты: ОСВ, карточка и анализ счёта, списки документов, обзор компании или контрагента.",
    "Расчёты с контрагентами: нахожу хвосты и объясняю, откуда взялись долг и аванс.",
    "В 1С я ничего не меняю и прогнозов не строю. Если вопрос можно понять по-разному, переспрошу.",
)
_NO_OPENING = "; начальных остатков нет, известны только обороты"


def word_about(asked: Asked, result: RetrievalResult) -> Worded:
    summary = result.summary
    assert isinstance(summary, About)
    to_start = [] if summary.has_books else [problem_text(AnswerProblem.NO_BOOKS, {})]
    match summary.topic:
        case Topic.HELP:
            return Worded(_INTRODUCTION, [*_ABILITIES, *to_start], examples=list(EXAMPLES))
        case Topic.GREETING:
            return Worded(f"Здравствуйте! {_INTRODUCTION}", to_start or ["О чём рассказать?"], examples=list(EXAMPLES))
        case Topic.THANKS:
            return Worded("Пожалуйста! Спрашивайте, если понадобится что-то ещё.")
        case Topic.DEFINITION:
            first, *others = (
                f"{formats.capitalized(measures.title(measure))}. {measures.definition(measure)}"
                for measure in asked.query.measures
            )
            return Worded(first, others)
        case Topic.VERIFY:
            raise AssertionError("its subject is answered instead")
        case Topic.COVERAGE:
            return _coverage(summary.holdings)
        case Topic.LAST_BANK_ENTRY:
            return _latest("Последняя операция по банку", summary.milestones, formats.day, "операций по банку нет")
        case Topic.LAST_CLOSED_MONTH:
            worded = _latest("Последний закрытый месяц", summary.milestones, periods.month, "закрытых месяцев нет")
            worded.details.append("Месяц считается закрытым, если его финансовый результат списан на счёт 99.")
            return worded


def _latest(subject: str, milestones: Sequence[Milestone], when: Callable[[date], str], none: str) -> Worded:
    """Organisations are named only where they differ."""
    days = {each.day for each in milestones}
    if len(days) == 1:
        day = days.pop()
        text = f"{subject} — {when(day)}" if day else f"В загруженных данных {none}"
    else:
        each_own = (
            f"{_organization(each.organization)} — {when(each.day) if each.day else none}" for each in milestones
        )
        text = f"{subject}: {'; '.join(each_own)}"
    return Worded(formats.sentence(text), gist=text)


def _coverage(holdings: Sequence[Holding]) -> Worded:
    count = len({each.organization for each in holdings})
    organizations = formats.counted(count, "организация", "организации", "организаций")
    first, last = min(each.first_day for each in holdings), max(each.last_day for each in holdings)
    lead = f"В Saldo {organizations}, учёт загружен с {formats.day(first)} по {formats.day(last)}."
    if all(each.account for each in holdings):
        lead = f"В Saldo {organizations}, загружены только карточки отдельных счетов."
    with_opening = {each.organization for each in holdings if each.has_opening and not each.account}
    details = [
        f"{formats.capitalized(_organization(each.organization))}: {formats.days(each.first_day, each.last_day)}, "
        f"{kind_of(each.source, each.account)}, загружено {moment(each.loaded_at)}"
        f"{'' if each.account or each.organization in with_opening else _NO_OPENING}."
        for each in holdings
    ]
    fields: list[tables.Field] = [
        (Column(title="Организация"), [each.organization or _organization("") for each in holdings]),
        (Column(title="С", type="date"), [each.first_day for each in holdings]),
        (Column(title="По", type="date"), [each.last_day for each in holdings]),
        (Column(title="Источник"), [kind_of(each.source, each.account) for each in holdings]),
        (Column(title="Загружено", type="date"), [each.loaded_at.date() for each in holdings]),
    ]
    return Worded(lead, details, [Block(title="Загруженные данные", table=tables.table(fields, len(holdings)))])


def _organization(name: str) -> str:
    return formats.name(name) if name else "организация без названия"
