from datetime import date
from decimal import Decimal

import pytest

from executors.contracts import DocumentRef, Notice
from executors.contracts.figures import Aside, Column, FigureRow, Key, Scale
from executors.problems.figures import FigureNotice
from normalizer.contracts import Aggregate, Order, Period, Threshold, Unit
from normalizer.contracts import Dimension as D
from normalizer.contracts import Measure as M
from tests.composer.results import APRIL, amount, answer, ask, only, party, side

CUSTOMERS = [party('ООО "Ладья"', "700.00"), party("Ёрш АО", "200.00")]


def lines(reply):
    return reply.text.splitlines()[:-1]


def figures(reply):
    return [block.figure and (block.figure.value, block.figure.unit) for block in reply.blocks]


def test_a_figure_names_its_filters_and_what_stands_beside_it_is_no_block():
    query = ask(M.REVENUE, filters=(only(D.ITEM_KIND, "services", exclude=True), only(D.COUNTERPARTY, 1)))
    reply = answer(query, "1000.00", with_vat=False, beside=[side(Aside.WITH_VAT, M.REVENUE, "1220.00")])
    assert lines(reply) == [
        "Выручка без НДС по покупателю ООО «Ладья» без учёта услуг за май 2026 года — 1 000,00 ₽ (с НДС 1 220,00 ₽)."
    ]
    assert figures(reply) == [("1000.00", "RUB")]


def test_a_true_zero_is_words_with_no_figure():
    query = ask(M.RECEIVABLES, filters=(only(D.COUNTERPARTY, 2),))
    beside = [side(M.ADVANCES_RECEIVED, M.RECEIVABLES, "50.00"), side(Aside.OTHER_RECEIVABLES, M.RECEIVABLES, "0")]
    reply = answer(query, "0.00", nothing=True, beside=beside)
    assert lines(reply) == [
        "Долга у покупателя Ёрш АО на 10.06.2026 нет.",
        "При этом есть: остаток авансов от покупателя — 50,00 ₽.",
    ]
    assert (reply.reply_type, figures(reply)) == ("empty", [None])


@pytest.mark.parametrize(
    ("query", "value", "lead", "figure"),
    [
        (ask(M.NET_PROFIT), "-5.10", "Чистый убыток за май 2026 года — 5,10 ₽.", "-5.10"),
        (
            ask(M.ACCOUNT_BALANCE, filters=(only(D.ACCOUNT, "60"),)),
            "-5.10",
            "Сальдо по счёту 60 на 10.06.2026 — 5,10 ₽ по кредиту.",
            "5.10",
        ),
        (
            ask(M.SETTLEMENTS, filters=(only(D.COUNTERPARTY, 2),)),
            "-5.10",
            "Сальдо расчётов с контрагентом Ёрш АО на 10.06.2026 — 5,10 ₽ в пользу контрагента.",
            "5.10",
        ),
        (ask(M.REVENUE), "-5.10", "Выручка за май 2026 года — минус 5,10 ₽.", "-5.10"),
    ],
)
def test_signs_are_said_in_words(query, value, lead, figure):
    reply = answer(query, value)
    assert (lines(reply), figures(reply)) == ([lead], [(figure, "RUB")])


def test_side_figures_say_whether_they_are_inside():
    beside = [side(Aside.TILL, M.CASH, "10.00"), side(Aside.CARD_TAKINGS, M.CASH, "3.00")]
    assert lines(answer(ask(M.CASH), "10.00", beside=beside))[1:] == [
        "В том числе: в кассе — 10,00 ₽.",
        "Отдельно от этой суммы: оплаты картами, ещё не зачисленные банком — 3,00 ₽.",
    ]


def test_an_undefined_ratio_is_not_zero():
    reply = answer(ask(M.MARKUP), None, scale=Scale.PERCENT)
    assert "рассчитать нельзя" in reply.text
    assert figures(reply) == [None]


def test_each_thing_asked_has_a_block():
    columns = [Column(measure=M.STOCK, scale=Scale.MONEY), Column(measure=M.STOCK, scale=Scale.QUANTITY)]
    reply = answer(ask(M.STOCK, unit=Unit.BOTH), "90.00", amount("1500.5", unit="м"), columns=columns)
    assert figures(reply) == [("90.00", "RUB"), ("1500.5", "м")]
    assert lines(reply) == ["Остаток товаров на 10.06.2026 — 90,00 ₽, количество — 1 500,5 м."]


@pytest.mark.parametrize(
    ("parts", "scale", "value", "beside", "lead"),
    [
        (
            {"aggregate": Aggregate.COUNT, "per": D.COUNTERPARTY},
            Scale.COUNT,
            "3",
            [side(Aside.SUM, M.REVENUE, "90.00")],
            "Выручка за май 2026 года: число покупателей — 3 (всего 90,00 ₽).",
        ),
        (
            {"aggregate": Aggregate.AVERAGE, "per": D.WEEK},
            Scale.MONEY,
            "30.00",
            [side(Aside.SUM, M.REVENUE, "90.00"), side(Aside.COUNT, M.REVENUE, "3", Scale.COUNT)],
            "Выручка за май 2026 года в среднем за неделю — 30,00 ₽ (всего 90,00 ₽; недель — 3).",
        ),
        (
            {"aggregate": Aggregate.SHARE, "per": D.COUNTERPARTY, "filters": (only(D.COUNTERPARTY, 2),)},
            Scale.PERCENT,
            "25.00",
            [side(Aside.SUM, M.REVENUE, "20.00"), side(Aside.WHOLE, M.REVENUE, "80.00")],
            "Выручка по покупателю Ёрш АО за май 2026 года: доля в итоге по всем покупателям — 25,00 % "
            "(20,00 ₽ из 80,00 ₽).",
        ),
    ],
)
def test_aggregates(parts, scale, value, beside, lead):
    assert lines(answer(ask(M.REVENUE, **parts), value, scale=scale, beside=beside)) == [lead]


def test_a_breakdown_has_its_total_and_keeps_names_as_in_the_books():
    reply = answer(ask(M.REVENUE, group_by=(D.COUNTERPARTY,)), "1000.00", rows=[*CUSTOMERS, party(None, "100.00")])
    assert lines(reply)[1] == "По покупателям: ООО «Ладья» — 700,00 ₽; Ёрш АО — 200,00 ₽; без покупателя — 100,00 ₽."
    assert figures(reply) == [("1000.00", "RUB")]
    assert reply.blocks[0].table.rows[0] == ['ООО "Ладья"', "700.00"]


def test_a_cut_list_says_so():
    reply = answer(ask(M.REVENUE, group_by=(D.COUNTERPARTY,)), "1000.00", rows=CUSTOMERS, rest_rows=21)
    assert lines(reply)[1].endswith("и ещё 21 строка.")
    assert lines(reply)[2] == "В таблице строки 1–2 из 23; итог посчитан по всем."


def test_a_top_has_no_headline_and_states_the_total_over_all_rows():
    query = ask(M.REVENUE, group_by=(D.COUNTERPARTY,), order=Order.LARGEST, limit=2)
    columns = [Column(measure=M.REVENUE, scale=Scale.MONEY)]
    reply = answer(query, "1000.00", rows=CUSTOMERS, columns=columns, rest=[amount("100.00")], rest_rows=5)
    assert lines(reply) == [
        "Выручка за май 2026 года по покупателям, первые 2 по убыванию:",
        "1) ООО «Ладья» — 700,00 ₽.",
        "2) Ёрш АО — 200,00 ₽.",
        "Итого по всем покупателям — 1 000,00 ₽.",
    ]
    assert figures(reply) == [None]


def test_the_one_row_asked_for_is_the_headline():
    document = DocumentRef(id=5, kind="bank_in", title="Поступление", number="17", day=date(2026, 5, 29))
    row = FigureRow(
        keys=[Key(dimension=D.DOCUMENT, id=5, document=document)], amounts=[amount("70.00")], counterparty="Ёрш АО"
    )
    query = ask(M.RECEIPTS, group_by=(D.DOCUMENT,), order=Order.LATEST, limit=1)
    reply = answer(query, "1000.00", rows=[row], rest_rows=5)
    assert lines(reply)[0] == (
        "Поступления денег за май 2026 года: последний раз по документу «Поступление 17 от 29.05.2026» "
        "(Ёрш АО) — 70,00 ₽."
    )
    assert figures(reply) == [("70.00", "RUB")]


@pytest.mark.parametrize(
    ("measure", "scale", "total", "ending"),
    [
        (
            M.REVENUE,
            Scale.MONEY,
            amount("90.00", base="100.00", difference="-10.00", change="-10.00"),
            "— 90,00 ₽. Это на 10,00 ₽ (10,00 %) меньше, чем за апрель 2026 года (100,00 ₽).",
        ),
        (
            M.NET_PROFIT,
            Scale.MONEY,
            amount("-10.00", base="-30.00", difference="20.00"),
            "— 10,00 ₽. Это на 20,00 ₽ лучше, чем за апрель 2026 года (убыток 30,00 ₽).",
        ),
        (
            M.MARGIN,
            Scale.PERCENT,
            amount("22.00", base="20.00", difference="2.00", change="10.00"),
            "— 22,00 %. Это на 2,00 п. п. выше, чем за апрель 2026 года (20,00 %).",
        ),
        (M.REVENUE, Scale.MONEY, amount("90.00"), "— 90,00 ₽. За апрель 2026 года — нет данных."),
    ],
)
def test_a_comparison_states_both_figures_and_the_difference(measure, scale, total, ending):
    reply = answer(ask(measure, versus=APRIL), total, scale=scale)
    assert lines(reply)[0].endswith(ending)
    assert figures(reply) == [None]


def test_a_month_that_is_cut_short_shows_its_days():
    june = Period(start=date(2026, 6, 1), end=date(2026, 6, 10))
    rows = [FigureRow(keys=[Key(dimension=D.MONTH, period=each)], amounts=[amount("1.00")]) for each in (APRIL, june)]
    table = answer(ask(M.REVENUE, group_by=(D.MONTH,)), "2.00", rows=rows).blocks[0].table
    assert [row[0] for row in table.rows] == ["апрель 2026", "июнь 2026 (01.06–10.06)"]


def test_balances_stand_in_the_column_of_their_side():
    query = ask(M.ACCOUNT_BALANCE, filters=(only(D.ACCOUNT, "60"),), group_by=(D.COUNTERPARTY,))
    table = answer(query, "-2.00", rows=[party("Ёрш АО", "-5.00"), party("Плёс ООО", "3.00")]).blocks[0].table
    assert [column.title for column in table.columns] == ["Контрагент", "Дебет", "Кредит"]
    assert table.rows == [["Ёрш АО", None, "5.00"], ["Плёс ООО", "3.00", None]]


def test_with_no_terms_it_never_says_that_nothing_is_overdue():
    rows = [
        FigureRow(keys=[Key(dimension=D.AGE, code=code)], amounts=[amount(value)])
        for code, value in (("0-7", "0.00"), ("91-", "40.00"))
    ]
    notices = [Notice(code=FigureNotice.NO_TERMS_AGES_GIVEN)]
    reply = answer(ask(M.OVERDUE_RECEIVABLES), "40.00", rows=rows, nothing=True, notices=notices, group_by=[D.AGE])
    assert lines(reply)[:3] == [
        "Просроченный долг покупателей на 10.06.2026 определить нельзя: в данных нет сроков оплаты.",
        "Весь долг покупателей на 10.06.2026 — 40,00 ₽.",
        "По давности: более 90 дней — 40,00 ₽.",
    ]
    assert (reply.reply_type, figures(reply)) == ("empty", [None])
    assert [Decimal(row[1]) for row in reply.blocks[0].table.rows] == [0, 40]
    assert "таблице" not in reply.text


def test_net_profit_is_dated_by_the_months_that_are_closed():
    notices = [Notice(code=FigureNotice.CLOSED_MONTHS_ONLY, params={"closed_to": APRIL.end, "organization": None})]
    query = ask(M.NET_PROFIT, when=Period(start=APRIL.start, end=date(2026, 5, 20)))
    reply = answer(query, "9.00", notices=notices, beside=[side(Aside.OPEN_MONTHS, M.NET_PROFIT, "-2.00")])
    assert lines(reply)[:2] == [
        "Чистая прибыль за апрель 2026 года — 9,00 ₽.",
        "Отдельно от этой суммы: предварительный результат остальных дней периода — убыток 2,00 ₽.",
    ]
    assert "01.04–30.04.2026" in reply.blocks[0].scope
    both = answer(query.but(measures=(M.REVENUE, M.NET_PROFIT)), "50.00", "9.00", notices=notices)
    assert (
        lines(both)[0] == "Выручка с 01.04.2026 по 20.05.2026 — 50,00 ₽. Чистая прибыль за апрель 2026 года — 9,00 ₽."
    )


@pytest.mark.parametrize(
    ("query", "title"),
    [
        (ask(M.EXPENSES, filters=(only(D.COST_KIND, "selling"),)), "Коммерческие расходы"),
        (ask(M.TAXES_ACCRUED, filters=(only(D.TAX, "profit"),)), "Начисления по налогу на прибыль"),
    ],
)
def test_a_title_gives_way_to_its_filter(query, title):
    assert lines(answer(query, "1.00")) == [f"{title} за май 2026 года — 1,00 ₽."]


def test_a_threshold_that_nothing_passes_does_not_deny_the_sales():
    query = ask(M.REVENUE, thresholds=(Threshold(op=">", value=Decimal(500)),))
    assert lines(answer(query, "0.00", nothing=True)) == [
        "Выручка за май 2026 года (только по документам с суммой больше 500,00 ₽): ничего не найдено."
    ]
