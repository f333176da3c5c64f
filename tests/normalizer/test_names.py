"""Names from the books, and the spelling of everything else."""

import pytest

from tests.normalizer.asking import ID, ask, brief, meaning, only, table

CUSTOMERS = """
Зарнице -> zarnitsa
по зарнице -> zarnitsa
ООО «Зарница» -> zarnitsa
Зарнице Плюс -> zarnitsa_plus
по ИНН 7700000016 -> zarnitsa
Зарнцие -> zarnitsa
Pfhybwt -> zarnitsa
Зaрницe -> zarnitsa
Тихой заводи -> mill
по заводь тихая -> mill
АО Утес -> utes_jsc
Утёсу ООО -> utes_llc
Желудеву -> trader
ИП Желудеву -> trader
Петру Желудеву -> trader
Апрелю -> april
ООО Апрель -> april
Чемпиону -> record
Зарнице и Бархану -> zarnitsa,barkhan by:counterparty
"""
OTHERS = """
закупки у Brimfold за май -> purchases 01.05-31.05 latin
закупки у Бримфолда за май -> purchases 01.05-31.05 latin
выручка за апрель -> revenue 01.04-30.04
продажи Апрелю за апрель -> revenue 01.04-30.04 april
выручка Кедровника за май -> revenue 01.05-31.05 main
выручка по пиломатериалам за май -> revenue 01.05-31.05 timber
сколько гвоздей на складе -> stock @18.11 nails_50,nails_90 by:item unit:quantity
сколько фанеры на Заречном складе -> stock @18.11 hangar plywood unit:quantity
расходы на аренду за май -> expenses 01.05-31.05 rent
зарплата Лопухиной за май -> wages_accrued 01.05-31.05 clerk
продажи Одуванчику за май -> ?unknown_words
сколько литров фанеры продали -> ?other_unit
выручкка за сентбярь -> revenue 01.09-30.09
dshexrf pf vfq -> revenue 01.05-31.05
ВЫРУЧКА ЗА МАЙ!!! -> revenue 01.05-31.05
"""


@pytest.mark.parametrize(("words", "expected"), table(CUSTOMERS))
def test_customer(words, expected):
    assert meaning(f"продажи {words} за май") == f"revenue 01.05-31.05 {expected}"


@pytest.mark.parametrize(("message", "expected"), table(OTHERS))
def test_other_names_and_spelling(message, expected):
    assert meaning(message) == expected


def test_namesakes_are_offered_apart_and_together():
    doubt = only("продажи Утёсу за май").doubt
    assert doubt.reason == "ambiguous_name"
    assert [brief(each).split()[-1] for each in doubt.options] == ["utes_llc", "utes_jsc", "utes_llc,utes_jsc"]


@pytest.mark.parametrize(("message", "key"), [("закупки у Кинешмы", "depot"), ("продажи ЗАО Бархан", "barkhan")])
def test_partial_name_is_only_offered(message, key):
    doubt = only(message).doubt
    assert (doubt.reason, [each.entity_ids() for each in doubt.options]) == ("partial_name", [{ID[key]}])


def test_correction_is_reported():
    assert ask("выручкка за май").corrections == (("выручкка", "выручка"),)


def test_valid_word_is_never_corrected():
    understanding = ask("продажи барану за май")  # one letter from «Бархану»
    assert (understanding.corrections, understanding.fragments[0].doubt.words) == ((), ("барану",))
