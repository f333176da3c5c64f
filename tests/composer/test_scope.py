from datetime import date
from decimal import Decimal
from itertools import product

import pytest

from composer import labels, periods
from composer.contracts import Asked
from composer.scope import conditions, scope_line
from normalizer.contracts import (
    Aggregate,
    Filter,
    Instant,
    Order,
    Period,
    Quantity,
    Query,
    Threshold,
    Unit,
    What,
    misfit,
)
from normalizer.contracts import Dimension as D
from normalizer.contracts import Measure as M
from tests.composer.results import APRIL, MAY, NAMES, ask, only, plain, scope

RANGE = (
    Threshold(op=">=", value=Decimal(100), per=D.COUNTERPARTY),
    Threshold(op="<", value=Decimal(900), per=D.COUNTERPARTY),
)
BOUGHT_IN_APRIL = ask(M.REVENUE, when=APRIL, group_by=(D.COUNTERPARTY,))


@pytest.mark.parametrize(
    ("query", "phrase"),
    [
        (ask(M.PURCHASES, filters=(only(D.COUNTERPARTY, 1, 2),)), "по поставщикам ООО «Ладья» и Ёрш АО"),
        (ask(M.STOCK, filters=(only(D.ITEM, 3, exclude=True),)), "без учёта позиции «Лён суровый»"),
        (ask(M.CASH, filters=(only(D.MONEY_KIND, "till"),)), "в кассе"),
        (ask(M.TAXES_ACCRUED, filters=(only(D.TAX, "profit"),)), "по налогу на прибыль"),
        (ask(M.DEBIT_TURNOVER, filters=(only(D.CORR_ACCOUNT, "90"),)), "в корреспонденции со счётом 90"),
        (ask(M.RECEIVABLES, thresholds=RANGE), "только по покупателям с суммой не меньше 100,00 ₽ и меньше 900,00 ₽"),
        (
            ask(M.RECEIVABLES, thresholds=(Threshold(of=Quantity.AGE, op=">", value=Decimal(30)),)),
            "с давностью больше 30 дн.",
        ),
        (
            ask(M.REVENUE, filters=(Filter(dimension=D.COUNTERPARTY, among=BOUGHT_IN_APRIL, exclude=True),)),
            "без учёта покупателей, по которым есть выручка за апрель 2026 года",
        ),
    ],
)
def test_conditions(query, phrase):
    assert list(map(plain, conditions(Asked(query, NAMES)))) == [phrase]


def test_the_scope_line_tells_all_that_was_counted():
    query = ask(M.REVENUE, versus=APRIL, filters=(only(D.ORGANIZATION, 9), only(D.ITEM, 3)))
    counted = scope(MAY, organizations={9: NAMES[9]}, all_organizations=False, accounts=["90.01", "90.03"], age_days=22)
    assert plain(scope_line(Asked(query, NAMES), counted)) == (
        "Нить ООО, 01.05–31.05.2026 против 01.04–30.04.2026, счета 90.01 и 90.03, по позиции «Лён суровый», "
        "данные на 10.06.2026 (копия обновлялась 22 дня назад)"
    )


def test_an_organisation_with_no_name_is_left_out():
    counted = scope(Instant(day=date(2026, 6, 1), at_start=True), organizations={9: ""}, source="journal")
    assert scope_line(Asked(ask(M.CASH), {}), counted) == (
        "На начало дня 01.06.2026 (то есть на конец 31.05.2026), журнал проводок по 10.06.2026"
    )


@pytest.mark.parametrize(
    ("start", "end", "phrase"),
    [
        ((7, 1), (9, 30), "за III квартал 2026 года"),
        ((1, 1), (9, 30), "за 9 месяцев 2026 года"),
        ((3, 1), (5, 31), "за март–май 2026 года"),
        ((3, 1), (3, 30), "с 01.03.2026 по 30.03.2026"),
    ],
)
def test_periods(start, end, phrase):
    assert periods.phrase(Period(start=date(2026, *start), end=date(2026, *end))) == phrase


def test_different_queries_never_share_a_label():
    parts = {
        "when": [MAY, Period(start=None, end=MAY.end), Period(start=None, end=APRIL.end)],
        "versus": [None, APRIL],
        "filters": [(), (only(D.COUNTERPARTY, 1),), (only(D.COUNTERPARTY, 1, exclude=True),)],
        "group_by": [(), (D.COUNTERPARTY,), (D.COUNTERPARTY, D.MONTH)],
        "order": [None, Order.SMALLEST],
        "limit": [None, 1, 5],
        "aggregate": list(Aggregate),
        "per": [None, D.COUNTERPARTY],
        "with_vat": [None, True],
        "unit": [Unit.MONEY, Unit.QUANTITY],
    }
    queries = [ask(M.REVENUE).but(**dict(zip(parts, values, strict=True))) for values in product(*parts.values())]
    queries = [query for query in queries if not misfit(query)] + [ask(measure) for measure in list(M)[1:]]
    queries += [Query(what=what, when=MAY) for what in What if what is not What.MEASURE]
    assert len({labels.label(query, NAMES) for query in queries}) == len(queries) > 1000


def test_namesakes_are_told_apart():
    options = [ask(M.PAYABLES, filters=(only(D.COUNTERPARTY, id_),)) for id_ in (2, 4)]
    assert [choice.label for choice in labels.choices(options, NAMES)] == [
        f"Наш долг перед поставщиком Ёрш АО на 10.06.2026 (вариант {number})" for number in (1, 2)
    ]
