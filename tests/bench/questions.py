"""The mix: what an owner and a chief accountant ask, from all five routes. The questions are model-written.

Each asking draws a sale from the last two thirds of the books. Its day gives the dates, so most fall inside a month,
and its customer and first item give the names, so the busier are asked about more often.
"""

from datetime import timedelta
from enum import StrEnum
from random import Random
from typing import NamedTuple

from sqlalchemy import select

from executors.contracts import Route
from executors.sources.demo.days import FIRST_DAY, month_name, working_by
from executors.store.records import DocumentKind


class Kind(StrEnum):
    FIGURE = "single figures"
    RANKING = "rankings"
    TABLE = "tables"
    CARD = "cards"
    DOCUMENT = "documents"
    CHAIN = "chains"
    CHECK = "checks"
    REVIEW = "full review"


class Question(NamedTuple):
    kind: Kind
    route: Route
    template: str
    text: str


_STORE, _BATCH, _LIVE = Route.STORE_CANONICAL, Route.BATCH_REFRESH_THEN_STORE, Route.LIVE_MCP_DRILLDOWN
_MIX = {
    (Kind.FIGURE, _STORE): (
        "сколько было денег на {day}",
        "выручка за {month}",
        "выручка {weeks}",
        "чистая прибыль за {quarter}",
        "маржа за {month}",
        "дебиторка на {day}",
        "кредиторка на {day}",
        "сколько нам должен {customer} на {day}",
        "выручка по {customer} {year}",
        "сколько заплатили поставщикам {weeks}",
        "сколько поступило денег {day}",
        "НДС к уплате за {quarter}",
        "расходы на рекламу за {quarter}",
        "остаток товаров на {day}",
        "остаток {item} на {day}",
        "сколько продали {item} за {month}",
        "сальдо 62 счета на {day}",
    ),
    (Kind.RANKING, _BATCH): (
        "десять крупнейших должников на {day}",
        "топ 10 покупателей за {quarter}",
        "топ 10 покупателей {year}",
        "топ 5 товаров по валовой прибыли за {month}",
        "топ 5 поставщиков {weeks}",
        "сравни выручку за {month} с предыдущим месяцем",
    ),
    (Kind.TABLE, _STORE): (
        "выручка по месяцам {year}",
        "кто нам должен на {day}",
        "просроченная дебиторка на {day}",
        "расходы по статьям за {quarter}",
        "остатки товаров по складам на {day}",
        "выручка по группам товаров {weeks}",
        "анализ счета 60 за {month}",
    ),
    (Kind.TABLE, _BATCH): ("осв за {month}", "осв по 60 счету за {month}", "как дела за {month}"),
    (Kind.CARD, _STORE): (
        "карточка 51 счета {week}",
        "карточка 60 счета за {month}",
        "карточка счета 62 по {customer} за {quarter}",
    ),
    (Kind.DOCUMENT, _LIVE): ("покажи реализацию {sale}", "последняя оплата от {customer}", "реквизиты {customer}"),
    (Kind.DOCUMENT, _STORE): ("список реализаций {customer} за {month}", "платежи больше 300 тысяч {week}"),
    (Kind.CHAIN, Route.HYBRID_STORE_PLUS_LIVE): (
        "почему {customer} нам должен на {day}",
        "история расчетов с {customer} за {quarter}",
        "оплачена ли реализация {sale}",
    ),
    (Kind.CHECK, Route.STORE_FEATURE_RISK): (
        "покажи хвосты по поставщикам на {day}",
        "незачтенные авансы на {day}",
        "есть ли минусы на складе на {day}",
        "есть ли дубли платежей за {month}",
        "проверь НДС за {quarter}",
    ),
}
# The slowest kinds are asked less often, or they would take most of the run.
_MOST_ROUNDS = {Kind.CHECK: 3, Kind.REVIEW: 2}


def draw_rounds(reader, today, count):
    """Each round asks every question once, in an order of its own. The days are the same at every size."""
    dice, rounds = Random(1), []
    for number in range(count):
        asked = [
            Question(kind, route, template, template.format_map(_particulars(reader, draw_day(dice, today), dice)))
            for (kind, route), templates in _MIX.items()
            for template in templates
        ]
        dice.shuffle(asked)
        # A review looks at all time up to its date, so only the last days make it a full one.
        review = f"проверь базу на {written(today - timedelta(number))}"
        asked.append(Question(Kind.REVIEW, Route.STORE_FEATURE_RISK, "проверь базу на {day}", review))
        rounds.append([each for each in asked if number < _MOST_ROUNDS.get(each.kind, count)])
    return rounds


def draw_day(dice, today):
    days = (today - FIRST_DAY).days
    return today - timedelta(1 + int(dice.random() * days * 2 / 3))


def written(day):
    return f"{day:%d.%m.%Y}"


def since(first, last):
    return f"с {written(max(first, FIRST_DAY))} по {written(last)}"


def _particulars(reader, day, dice):
    sale, item = _sale_by(reader, day, dice.random())
    names = reader.entities_by_id([sale.counterparty, item])
    day = sale.day
    return {
        "day": written(day),
        "week": since(day - timedelta(6), day),
        "weeks": since(day - timedelta(44), day),
        "month": month_name(day),
        "quarter": f"{(day.month + 2) // 3} квартал {day.year}",
        "year": since(day - timedelta(364), day),
        "customer": names[sale.counterparty].name,
        "item": names[item].name,
        "sale": f"{sale.number} от {written(day)}",
    }


def _sale_by(reader, day, place):
    """One of the sales of goods on that working day, or on the last one before it that had any, and its first item."""
    document, line = reader.documents.c, reader.document_lines.c
    of_goods = select(reader.documents).where(document.kind == DocumentKind.SALE, document.warehouse.is_not(None))
    while not (sales := reader.rows(of_goods.where(document.day == working_by(day)).order_by(document.id))):
        day -= timedelta(1)
    sale = sales[int(place * len(sales))]
    return sale, reader.scalar(select(line.item).where(line.document == sale.id).order_by(line.line))
