"""A refusal quotes the asker's words so that the sentence stays Russian."""

import pytest

from composer.wording.doubts import word_doubt
from tests.normalizer.asking import ask


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("выручка по менеджерам", "условие «по менеджерам» я учесть не могу"),
        ("выручка по всем регионам", "условие «по регионам»"),
        ("продажи со скидкой", "условие «со скидкой»"),
        ("рейтинг менеджеров", "слово «менеджеров»"),
        ("деньги по товарам", "условие «по товарам» учесть не могу"),
        ("выручка по бегемотам", "как учесть слово «бегемотам»"),
        ("прибыль без амортизации", "из показателя «чистая прибыль» то, что названо словом «амортизации», я не умею"),
    ],
)
def test_an_inflected_word_is_quoted_with_its_preposition_or_as_a_word(question, said):
    [fragment] = ask(question).fragments
    assert said in word_doubt(fragment.doubt).lead
