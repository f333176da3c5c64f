import pytest

from executors.documents.matching import Number, having_words


@pytest.mark.parametrize("typed", ["ТР00-000071", "тр00-000071", "71", "000071", "№ 71", "ТР-71", "TP00-71", "tr-71"])
def test_a_number_is_found_however_it_is_typed(typed):
    assert Number.read(typed).fits("ТР00-000071")


@pytest.mark.parametrize("typed", ["1", "171", "710", "0000-000071", "БП-71", "ТР", "ТР10-000071", "", "%"])
def test_another_tail_or_prefix_is_another_number(typed):
    assert not Number.read(typed).fits("ТР00-000071")


def test_a_number_that_ends_in_a_letter_is_compared_whole():
    assert Number.read("15/a").fits("15/А")
    assert not Number.read("15").fits("15/А")
    assert not Number.read("15/б").fits("15/А")


def test_words_match_in_any_form_and_order_but_never_in_part():
    assert having_words("за станок аренда")("Оплата АРЕНДЫ станка")
    assert having_words("заем")("Возврат займа")
    assert not having_words("аренда склада")("Оплата аренды станка")
    assert not having_words("вод")("Оплата провода")
    assert not having_words("…")("Оплата")
