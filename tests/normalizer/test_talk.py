"""Messages that hold more than their question: orders, slips, remarks, background and described troubles."""

import pytest

from tests.normalizer.asking import ask, meaning, only, table

ASIDES = """
маржа по Зарнице, возьми май -> margin 01.05-31.05 zarnitsa
выручка за март, ой, за апрель -> revenue 01.04-30.04
дебиторка, если убрать Зарницу -> receivables @18.11 !zarnitsa
дебиторка, если Зарницу не считать -> receivables @18.11 !zarnitsa
кредитовый оборот 51 за май, дебетовый не нужен -> credit_turnover 01.05-31.05 account=51
поступления за май не от покупателей -> receipts 01.05-31.05 !purpose=customers
выручка за май, а то директор ругается -> revenue 01.05-31.05
расходы за май, чтобы аренда туда не попала -> expenses 01.05-31.05 !rent
расходы за май; аренду прошу вычеркнуть -> expenses 01.05-31.05 !rent
расходы за май; аренду прошу изъять -> ?unknown_words
осв по двадцать шестому за май -> trial_balance 01.05-31.05 account=26
остаток шестьдесят ноль два -> account_balance @18.11 account=60.02
"""
NAMESAKES = """
продажи Утёсу за май, тому, который АО -> revenue 01.05-31.05 utes_jsc
продажи Утёсу за май, не ООО -> revenue 01.05-31.05 utes_jsc
продажи Утёсу ООО за май / ой, нужно АО -> revenue 01.05-31.05 utes_jsc
продажи Зарнице Плюс за май, с обычной Зарницей не путай -> revenue 01.05-31.05 zarnitsa_plus
продажи Зарнице за май / добавь Бархан -> revenue 01.05-31.05 barkhan,zarnitsa by:counterparty
выручка за май кроме ООО -> ?unsupported
"""
BACKGROUND = """
Зарница опять звонила. Сколько она должна? -> receivables @18.11 zarnitsa
Бархан уверяет, что в мае платил. Сколько от него пришло? -> customer_payments 01.05-31.05 barkhan
Голова уже кругом идёт. Какая выручка за май? -> revenue 01.05-31.05
Ромашка опять звонила. Какая дебиторка? -> ?unknown_words
Какая выручка за май? По Казани. -> ?unknown_words
Дай дебиторку. Зарницу мимо, там юристы работают -> ?unknown_words
дубли контрагентов и зависшие авансы поставщикам -> check duplicate_counterparty @18.11 | \
check stale_supplier_advance @18.11 party_role=supplier
"""
OTHER_SENTENCES = """
Кредит-то тает? Сколько погасили? -> loans @18.11 vs ^01.01 | loans_repaid 01.01-31.12
Сколько нам должна Зарница? Наш долг ей не нужен. -> receivables @18.11 zarnitsa
Оплаты покупателей не нужны. Сколько отгрузили в мае? -> revenue 01.05-31.05
Продажи ИП не нужны. Какая выручка за май? -> revenue 01.05-31.05 !party_form=sole_trader
Продажи ИП не нужны. Какая валовая прибыль за май? -> gross_profit 01.05-31.05 !party_form=sole_trader
Продажи фанеры не нужны. Какая выручка за май? -> revenue 01.05-31.05 !plywood
Долг Зарницы не нужен. Кто нам должен? -> receivables @18.11 !zarnitsa by:counterparty
Долг Зарницы не нужен. Сколько мы ей должны? -> payables @18.11 zarnitsa
Продажи фанеры за май не нужны. Какая выручка за год? -> ?unknown_words
Зарплату с налогами не считай. Какие расходы за май? -> ?unsupported
"""
EXACT_SUMS = """
что за платёж ровно 5 000 -> document -18.11 document_kind=bank_in,bank_out,cash_in,cash_out figure=5000/document
была оплата ровно 5 000? -> document -18.11 document_kind=bank_in,bank_out,cash_in,cash_out figure=5000/document
кому платили ровно 5 000 -> payments -18.11 figure=5000/document by:counterparty
выручка по покупателям ровно 5 000 -> revenue -18.11 figure=5000/counterparty by:counterparty
платежи ровно на 5 000 за май -> payments 01.05-31.05 figure=5000/document by:document
"""
TROUBLES = """
Счета у нас оплачивают двое, и друг с другом они не сверяются. Боюсь, что один счёт мог уйти в банк от каждой. \
Было такое? -> duplicate_payment
Кладовщик отпускает товар, когда приход до бухгалтерии ещё не доехал. Посмотри, не продавали ли мы больше, чем было \
на складе по учёту. -> negative_stock
Я выдаю водителям деньги на дорогу, а чеков от них не дождёшься месяцами. Кто до сих пор не отчитался? \
-> late_expense_report
"""


@pytest.mark.parametrize(
    ("conversation", "expected"),
    table(ASIDES) + table(NAMESAKES) + table(BACKGROUND) + table(OTHER_SENTENCES) + table(EXACT_SUMS),
)
def test_meaning(conversation, expected):
    assert sorted(meaning(conversation).replace(",", " ").split()) == sorted(expected.replace(",", " ").split())


@pytest.mark.parametrize(("story", "check"), table(TROUBLES))
def test_story_runs_its_check_and_few_others(story, check):
    checks = only(story).query.all_checks()
    assert check in checks
    assert len(checks) <= 3


def test_what_is_set_aside_is_reported():
    assert ask("Голова уже кругом идёт. Какая выручка за май?").set_aside == ("Голова уже кругом идёт",)


def test_story_of_troubles_still_gets_the_figure_that_it_asks_for():
    story = "Весь день искала задвоенные платежи и минусы по складу, сил больше нет. Скажи, какая выручка за май?"
    assert meaning(story) == "revenue 01.05-31.05"


def test_order_to_write_is_refused_inside_a_story():
    story = "Я уже в дороге, а Калибр ждёт денег до вечера и грозится остановить отгрузки. Создай им платёжку."
    assert meaning(story) == "?write_request"
