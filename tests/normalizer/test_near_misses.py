"""Wordings that lie a word away from another question, where the nearer reading would be a wrong answer."""

import pytest

from tests.normalizer.asking import meaning, only, table

CONTRASTS = """
не кому мы должны, а кто нам -> receivables @18.11 by:counterparty
не Бархан нам, а мы ему сколько должны -> payables @18.11 barkhan
по счёту 41 за май оборот не по дебету, а по кредиту -> credit_turnover 01.05-31.05 account=41
не начисленная зарплата, а выплаченная, за май -> wages_paid 01.05-31.05
маржу я видел, а какая наценка за май? -> markup 01.05-31.05
просроченные долги я видел, кто ещё нам должен? -> ?unknown_words
выручку за май я видел, а какая прибыль за тот месяц? -> ?unknown_words
дебиторка, только Зарницу с Барханом не включай -> receivables @18.11 !zarnitsa,barkhan
сколько нам ещё гасить по кредитам -> loans @18.11
сколько ндс платить за второй квартал -> vat_payable 01.04-30.06
налоги начисленные за май без ндс -> taxes_accrued 01.05-31.05 !tax=vat
"""
DATES = """
остаток денег на начало и конец мая -> cash ^01.05 | cash @31.05
сколько денег было на начало месяца и сколько сейчас -> cash ^01.11 | cash @18.11
сравни дебиторку на начало года и на сегодня -> receivables @18.11 vs ^01.01
сравни прибыль за 2025 год с 2024-м -> net_profit 01.01.25-31.12.25 vs 01.01.24-31.12.24
выручка выросла с прошлого года? -> revenue 01.01-18.11 vs 01.01.25-18.11.25
сколько надо отдать в бюджет 28 ноября -> ?forecast
"""
ROWS = """
какие три месяца 2025 года были самыми прибыльными -> net_profit 01.01.25-31.12.25 by:month order:largest limit:3
выручка за май от пяти крупнейших покупателей -> revenue 01.05-31.05 by:counterparty order:largest limit:5
самый большой платёж в мае кому ушёл -> payments 01.05-31.05 by:document order:largest limit:1
скольким сотрудникам начислили зарплату в мае -> wages_accrued 01.05-31.05 aggregate:count per:person
расходы за май с указанием поставщиков -> expenses 01.05-31.05 by:counterparty
клиенты по выручке за май, от высокой к низкой -> revenue 01.05-31.05 by:counterparty order:largest
кредитовый оборот 51 за май по корреспондирующим счетам -> credit_turnover 01.05-31.05 account=51 by:corr_account
осв по 62 по договорам с 1 по 15 мая -> trial_balance 01.05-15.05 account=62 by:contract
динамика дебиторки с марта по май -> receivables 01.03-31.05 by:month
средняя наценка помесячно за 2025 год -> markup 01.01.25-31.12.25 by:month
кассовая книга за май -> account_card 01.05-31.05 account=50
"""
SEVERAL = """
начисленные и уплаченные налоги за май -> taxes_accrued 01.05-31.05 | taxes_paid 01.05-31.05
1) выручка за май 2) долг по зарплате -> revenue 01.05-31.05 | wages_owed @18.11 by:person
сколько купила Зарница в апреле? А Бархан в мае? -> revenue 01.04-30.04 zarnitsa | revenue 01.05-31.05 barkhan
почему у Бархана числятся и задолженность, и выданный аванс -> chain @18.11 barkhan
остаток денег, просроченная дебиторка -> cash @18.11 | overdue_receivables @18.11 by:counterparty
хвосты по 60 и 62 покажи -> check @18.11 account=60,62 review:tails
"""
FOLLOW_UPS = """
дебетовый оборот 51 за май / а по кредиту? -> credit_turnover 01.05-31.05 account=51
сальдо 51 счёта / а остаток по кредиту? -> loans @18.11
выручка за май по клиентам и товарам / без расшифровки по клиентам -> revenue 01.05-31.05 by:item
выручка по Зарнице за май / остаток аванса, полученного от неё -> advances_received @18.11 zarnitsa
карточка счёта 50 за май / лучше анализ счёта -> account_analysis 01.05-31.05 account=50
начисленные налоги за май / а уплатили сколько? -> taxes_paid 01.05-31.05
закупки у Бархана за май / а он у нас? -> revenue 01.05-31.05 barkhan
выручка за май против апреля / без сравнения -> revenue 01.05-31.05
закупки по поставщикам за май / убери разбивку -> purchases 01.05-31.05
продажи фанеры Зарнице за май / по всем товарам, не только фанера -> revenue 01.05-31.05 zarnitsa
закупки у Калибра за июнь / а сколько им заплатили за этот месяц? -> ?ambiguous_measure
"""
UNKNOWN_CHECKS = """
Водители привозят из поездок квитанции, которые выглядят так, будто их напечатали дома. Проверь, пожалуйста, \
подлинность штампов на чеках из авансовых отчётов.
Меня тревожит наш снабженец, уж очень хорошо он стал жить в последнее время. Проверь, нет ли среди поставщиков его \
родственников или бывших одноклассников.
"""


@pytest.mark.parametrize(
    ("message", "expected"), [case for text in (CONTRASTS, DATES, ROWS, SEVERAL, FOLLOW_UPS) for case in table(text)]
)
def test_reading(message, expected):
    assert meaning(message) == expected


@pytest.mark.parametrize("story", UNKNOWN_CHECKS.strip().splitlines())
def test_a_check_that_saldo_lacks_is_not_replaced_by_the_nearest(story):
    assert only(story).query is None
