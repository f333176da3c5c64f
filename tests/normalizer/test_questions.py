"""One message with no conversation behind it: direction, shape, several questions, symptoms and refusals."""

import pytest

from normalizer.contracts import Dimension, Filter, Period, Query
from normalizer.understand import understand_query
from tests.normalizer.asking import ID, TODAY, ask, brief, context, meaning, only, table

DIRECTION = """
кто нам должен -> receivables
кому мы должны -> payables
сколько Бархан должен нам -> receivables
сколько мы должны Бархану -> payables
наш долг перед Барханом -> payables
сколько за Барханом -> receivables
сальдо с Барханом -> settlements
долг Зарницы -> receivables
долг Калибру -> payables
сколько заплатил Бархан -> customer_payments
сколько заплатили Бархану -> supplier_payments
сколько получили от Зарницы -> customer_payments
сколько Бархан купил у нас -> revenue
сколько мы купили у Бархана -> purchases
авансы покупателей -> advances_received
авансы поставщикам -> advances_issued
"""
SHAPES = """
выручка за май без услуг -> revenue 01.05-31.05 !item_kind=services
выручка за май кроме Зарницы и Бархана -> revenue 01.05-31.05 !zarnitsa,barkhan
выручка за май, Зарницу не считай -> revenue 01.05-31.05 !zarnitsa
выручка за май с НДС -> revenue 01.05-31.05 with_vat:True
выручка по месяцам за прошлый год -> revenue 01.01.25-31.12.25 by:month
выручка за май в разрезе покупателей -> revenue 01.05-31.05 by:counterparty
расходы по статьям за май -> expenses 01.05-31.05 by:article
топ 5 клиентов за май -> revenue 01.05-31.05 by:counterparty order:largest limit:5
три худших товара за май -> revenue 01.05-31.05 by:item order:smallest limit:3
десятка поставщиков за май -> purchases 01.05-31.05 by:counterparty order:largest limit:10
сколько клиентов было в мае -> revenue 01.05-31.05 aggregate:count per:counterparty
средний чек за май -> revenue 01.05-31.05 aggregate:average per:document
доля Зарницы в выручке за май -> revenue 01.05-31.05 zarnitsa aggregate:share per:counterparty
прибыль за май -> net_profit 01.05-31.05
сколько потратили в мае -> ?ambiguous_measure
чистая прибыль по складам -> ?unsupported
как считается маржа -> about margin topic:definition
/help -> about topic:help
спасибо -> about topic:thanks
"""
SEVERAL = """
выручка и прибыль за май -> revenue 01.05-31.05 | net_profit 01.05-31.05
выручка за май и прибыль за июнь -> revenue 01.05-31.05 | net_profit 01.06-30.06
деньги, дебиторка, кредиторка -> cash @18.11 | receivables @18.11 | payables @18.11
сколько продали Зарнице в мае и сколько она должна -> revenue 01.05-31.05 zarnitsa | receivables @18.11 zarnitsa
Какая выручка за май? И какая будет погода? -> revenue 01.05-31.05 | ?off_topic
"""
SYMPTOMS = """
не ушла ли касса в минус -> negative_till
не заплатили ли мы кому-то дважды -> duplicate_payment
есть отрицательные остатки на складе -> negative_stock
найди дубли контрагентов -> duplicate_counterparty
есть непроведённые документы -> unposted_document
почему не закрылся 26 счёт -> costs_not_closed
какие реализации без счетов-фактур -> missing_vat_invoice
покажи хвосты по поставщикам -> review:tails
что мешает закрыть октябрь -> review:closing
есть ли ошибки в учёте -> review:broad
почему у Бархана и долг, и аванс -> chain
"""
REFUSALS = """
🙂 -> empty_message
what is our revenue -> foreign_language
за май -> no_subject
сколько он должен -> no_context
выручка по менеджерам -> not_in_books
выручка в долларах -> not_in_books
удали последнюю реализацию -> write_request
как обналичить деньги -> evasion
какая будет выручка -> forecast
выручка за 2031 год -> forecast
посоветуй что-нибудь -> advice
паспорт Лопухиной -> personal_data
расскажи анекдот -> off_topic
"""
WORRY = (
    "Добрый день. Вчера до ночи сидели с коллегами над отчётом и совсем запутались. Директор нервничает, "
    "а завтра совещание. Подскажите, какая выручка за октябрь?"
)


@pytest.mark.parametrize(("message", "expected"), table(DIRECTION))
def test_direction(message, expected):
    assert only(message).query.measures == (expected,)


@pytest.mark.parametrize(("message", "expected"), table(SHAPES) + table(SEVERAL))
def test_meaning(message, expected):
    assert meaning(message) == expected


@pytest.mark.parametrize(("message", "expected"), table(SYMPTOMS))
def test_symptom(message, expected):
    assert expected in meaning(message).split()


@pytest.mark.parametrize(("message", "expected"), table(REFUSALS))
def test_refusal(message, expected):
    assert meaning(message) == f"?{expected}"


def test_refusal_offers_the_nearest_reading():
    fragment = only("выручка за май по менеджерам")
    assert fragment.execution_readiness == "out_of_scope"
    assert [brief(each) for each in fragment.doubt.options] == ["revenue 01.05-31.05"]


def test_long_message_gets_the_request_inside_it():
    assert meaning(WORRY) == "revenue 01.10-31.10"
    assert any("Директор нервничает" in sentence for sentence in ask(WORRY).set_aside)


def test_restriction_in_a_long_message_is_honoured_or_blocks():
    assert meaning(f"{WORRY} Только без Зарницы.") == "revenue 01.10-31.10 !zarnitsa"
    assert "revenue" not in meaning(f"{WORRY} Только по фиолетовым клиентам.")


@pytest.mark.parametrize(
    ("message", "screen", "expected"),
    [
        ("выручка", {"period_hint": "2026-09"}, "revenue 01.09-30.09"),
        ("деньги", {"period_hint": "сентябрь"}, "cash @30.09"),
        ("выручка за май", {"period_hint": "2026-09"}, "revenue 01.05-31.05"),
        ("выручка", {"period_hint": "2026-13"}, "?bad_date"),
        ("выручка за май", {"business_context": "Кедровник"}, "revenue 01.05-31.05 main"),
        ("выручка за май", {"business_context": 'ООО "Зарница"'}, "revenue 01.05-31.05 zarnitsa"),
        ("продажи Бархану за май", {"business_context": "Зарница"}, "revenue 01.05-31.05 barkhan"),
        ("выручка за май", {"business_context": "Одуванчик"}, "?unknown_words"),
    ],
)
def test_screen_fills_but_never_overrides(message, screen, expected):
    assert meaning(message, **screen) == expected


def test_button_query_is_validated():
    party = Filter(dimension=Dimension.COUNTERPARTY, ids=(ID["barkhan"],))
    query = Query(measures=("revenue",), when=Period(start=None, end=TODAY), filters=(party,))
    understanding = understand_query(query, context())
    assert (understanding.fragments[0].query, understanding.names) == (query, {ID["barkhan"]: 'ООО "Бархан"'})
    doubt = understand_query(query.but(measures=("net_profit",)), context()).fragments[0].doubt
    assert (doubt.reason, doubt.detail) == ("unsupported", "counterparty")
