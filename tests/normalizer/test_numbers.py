"""Amounts, thresholds, accounts and document numbers: digits that can be taken for one another."""

from decimal import Decimal

import pytest

from normalizer.spans.numbers import number_at
from normalizer.tokens import tokenize
from tests.normalizer.asking import meaning, only, table

AMOUNTS = """
352 654,55 -> 352654.55
1200.50 -> 1200.5
100.000 -> 100000
100,000 -> 100000
1.500.000 -> 1500000
1,500,000 -> 1500000
миллион двести -> 1200000
1 млн 200 -> 1200000
0,125 -> 0.125
300к -> 300000
1,5 млн -> 1500000
1,250 млн -> 1250000
2 млн 300 тыс -> 2300000
полтора миллиона -> 1500000
полмиллиона -> 500000
миллион двести тысяч -> 1200000
сто двадцать пять -> 125
два с половиной миллиона -> 2500000
три ляма -> 3000000
"""
THRESHOLDS = """
платежи больше 100 тысяч -> figure>100000/document
платежи не меньше 50к -> figure>=50000/document
платежи не более 700 рублей -> figure<=700/document
платежи от 300 до 360 тысяч -> figure>=300000/document figure<=360000/document
платежи больше 2000 за май -> figure>2000/document
платежи от 1000 до 2000 -> figure>=1000/document figure<=2000/document
кто должен нам больше миллиона -> figure>1000000/counterparty
клиенты с выручкой меньше 20 000 -> figure<20000/counterparty
дебиторка старше 90 дней -> age>90/document
просрочка больше 60 дней -> overdue>60/document
"""
ACCOUNTS = """
сальдо 51 -> account_balance @18.11 account=51
остаток на счёте 10.01 -> account_balance @18.11 account=10.01
сальдо по 76ав -> account_balance @18.11 account=76.АВ
сальдо по 76.ВА -> account_balance @18.11 account=76.ВА
сальдо счёта 60.1 на 10.01 -> account_balance @10.01 account=60.01
деньги на 10.01 -> cash @10.01
сальдо по 20 счёту на 20 мая -> account_balance @20.05 account=20
осв по 62 за май -> trial_balance 01.05-31.05 account=62
карточка шестидесятого счёта за май -> account_card 01.05-31.05 account=60
анализ счёта 26 за 2025 год -> account_analysis 01.01.25-31.12.25 account=26
д62 к90 за май -> debit_turnover 01.05-31.05 account=62 corr_account=90
обороты по кредиту 60.01 за май -> credit_turnover 01.05-31.05 account=60.01
остаток гвоздей 70 мм -> ?unknown_words
карточка счёта за май -> ?no_account
"""
DOCUMENT_NUMBERS = """
покажи реализацию № 340 -> 340
открой реализацию 245 -> 245
документ 0000-000712 -> 0000-000712
найди КД00-000074 -> КД00-000074
найди КД00-311707 -> КД00-311707
покажи реализацию 0000-311707 -> 0000-311707
накладная номер 12/А -> 12/А
реализация №51 -> 51
"""


@pytest.mark.parametrize(("words", "expected"), table(AMOUNTS))
def test_amount(words, expected):
    tokens = tokenize(words)
    number = number_at(tokens, 0)
    assert (number.value, number.end) == (Decimal(expected), len(tokens))


@pytest.mark.parametrize("amount", ["150.500", "-500", "9999999999999 млрд", "1" + "0" * 30])
def test_doubtful_amount_gets_no_figure(amount):
    assert only(f"платежи больше {amount}").query is None


@pytest.mark.parametrize(("message", "expected"), table(THRESHOLDS))
def test_threshold(message, expected):
    assert [part for part in meaning(message).split() if "/" in part] == expected.split()


@pytest.mark.parametrize(("message", "expected"), table(ACCOUNTS))
def test_account(message, expected):
    assert meaning(message) == expected


@pytest.mark.parametrize(("message", "expected"), table(DOCUMENT_NUMBERS))
def test_document_number(message, expected):
    query = only(message).query
    assert (query.what, query.lookup.number, query.when.start) == ("document", expected, None)
