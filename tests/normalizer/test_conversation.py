"""Follow-ups, references to rows, and typed answers to a clarification."""

import pytest

from normalizer.contracts import Dimension, Row
from tests.normalizer.asking import ID, meaning, only, table

FOLLOW_UPS = """
выручка за май / а за июнь? -> revenue 01.06-30.06
выручка за май 2024 / а за июнь? -> revenue 01.06.24-30.06.24
выручка за май / а год назад -> revenue 01.05.25-31.05.25
выручка за 1 квартал / а за второй? -> revenue 01.04-30.06
выручка за май / а с НДС -> revenue 01.05-31.05 with_vat:True
выручка за май / по клиентам -> revenue 01.05-31.05 by:counterparty
выручка за май / убери ипшников -> revenue 01.05-31.05 !party_form=sole_trader
выручка за июнь / сравни с маем -> revenue 01.06-30.06 vs 01.05-31.05
выручка за май / а прибыль? -> net_profit 01.05-31.05
выручка за май / спасибо / а за июнь -> revenue 01.06-30.06
выручка и прибыль за май / а за июнь -> revenue 01.06-30.06 | net_profit 01.06-30.06
продажи Зарнице за май / а Бархану? -> revenue 01.05-31.05 barkhan
продажи Зарнице за май / теперь по всем, кроме неё -> revenue 01.05-31.05 !zarnitsa
продажи Зарнице за май / сколько она должна -> receivables @18.11 zarnitsa
продажи Зарнице за май / сколько денег -> cash @18.11
дебиторка / а мы поставщикам? -> payables @18.11
дебиторка / сколько из них просрочено -> overdue_receivables @18.11
выручка за май / выручка по менеджерам / а за июнь -> ?no_subject
"""
ANSWERS = """
продажи Утёсу за май / АО -> revenue 01.05-31.05 utes_jsc
продажи Утёсу за май / который ООО -> revenue 01.05-31.05 utes_llc
продажи Утёсу за май / второй -> revenue 01.05-31.05 utes_jsc
продажи Утёсу за май / оба -> revenue 01.05-31.05 utes_llc,utes_jsc
продажи Утёсу за май / сколько денег -> cash @18.11
закупки у Кинешмы за май / да -> purchases 01.05-31.05 depot
"""


@pytest.mark.parametrize(("conversation", "expected"), table(FOLLOW_UPS) + table(ANSWERS))
def test_last_message(conversation, expected):
    assert meaning(conversation) == expected


def test_inherited_parts_are_named():
    assert set(only("продажи Зарнице за май / а за июнь").inherited) == {"what", "counterparty"}
    assert only("продажи Зарнице за май / сколько денег").inherited == ()


def test_reference_to_a_row():
    keys = ("zarnitsa", "barkhan")
    rows = [Row(dimension=Dimension.COUNTERPARTY, id=ID[key], place=place) for place, key in enumerate(keys, 1)]
    assert meaning("топ клиентов за май / сколько должен второй", rows=rows) == "receivables @18.11 barkhan"
    assert only("топ клиентов за май / сколько должен седьмой", rows=rows).query is None
