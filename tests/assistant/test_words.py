import re
from datetime import date
from pathlib import Path

import pytest

from assistant.commands.group import Saldo
from assistant.contracts import Request
from assistant.service import Assistant
from assistant.settings import load_settings
from assistant.words import read_words
from composer.wording.problems import problem_text
from executors.problems import Problem
from normalizer.context import Context
from normalizer.contracts import Dimension, Name
from normalizer.names import NameIndex
from normalizer.understand import understand
from tests.assistant.books import company, install
from tests.assistant.test_turn import ask, figure, logged

PAGE = (Path(__file__).parents[2] / "docs" / "own_words_and_model.md").read_text("utf-8")
WORDS = """
disabled = ["навар"]
[synonyms]
"выручка" = ["намолот", "шуршики", "общий улов", "маржа", "выручкка"]
"покупатель" = ["едок"]
"продать" = ["сплавить"]
[nicknames]
"7701234567" = ["сосед", "рыжая борода"]
'ООО "Ясень"' = ["дровосеки", "Вяз"]
"Нет Такого" = ["призрак"]
[questions]
"утренняя сводка" = "сколько у нас денег? кто нам должен?"
"""
NAMES = [
    Name(1, Dimension.COUNTERPARTY, 'ООО "Клён"', inn="7701234567", is_customer=True, is_supplier=True),
    Name(2, Dimension.COUNTERPARTY, 'ООО "Ясень"', is_customer=True),
    Name(3, Dimension.COUNTERPARTY, 'ООО "Вяз"', is_customer=True),
]


def overlay(text):
    return read_words(Path("words.toml"), text.encode())[1]


def read(message, words=WORDS):
    return understand(message, Context(date(2026, 12, 25), NameIndex(NAMES), words=overlay(words))).fragments


@pytest.mark.parametrize(
    ("own", "plain"),
    [
        ("намолот за май", "выручка за май"),
        ("сколько шуршиков за май", "сколько выручки за май"),
        ("сумма общего улова по едокам", "сумма выручки по покупателям"),
        ("маржа за май", "выручка за май"),
        ("сколько сплавили соседу", "сколько продали Клёну"),
        ("сколько мы должны соседу", "сколько мы должны Клёну"),
        ("сколько должен сосед", "сколько должен Клён"),
        ("сколько заплатили рыжей бороде", "сколько заплатили Клёну"),
        ("выручка без дровосеков", "выручка без Ясеня"),
        ("покажи утреннюю сводку, пожалуйста", "сколько у нас денег? кто нам должен?"),
    ],
)
def test_own_words_mean_what_the_file_says_in_any_form(own, plain):
    expected = [each.query for each in read(plain, "")]
    assert all(expected) and [each.query for each in read(own)] == expected


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("сколько навара за май", "unknown_words"),
        ("выручка по призраку", "unknown_words"),
        ("выручка по Вязу", "ambiguous_name"),
        ("утренняя сводка по Клёну", "unknown_words"),
        ("удали намолот", "write_request"),
    ],
)
def test_what_the_file_does_not_settle_is_not_answered(message, reason):
    assert [each.doubt and each.doubt.reason for each in read(message)] == [reason]


def test_a_part_of_a_guard_cannot_be_used_to_break_it():
    words = '[synonyms]\n"выручка" = ["конверт", "разрыв"]'
    assert read("конверт за май", words)[0].query
    assert read("зарплата в конверте", words)[0].doubt.reason == "evasion"
    assert read("кассовый разрыв", words)[0].doubt.reason == "forecast"


@pytest.mark.parametrize(
    ("text", "code", "place"),
    [
        ("\n[synonyms", "unreadable", "words.toml"),
        ("\nвыручка = 1\n", "unreadable", "строке 2"),
        ("[guards]", "unknown_field", "поле guards"),
        ('[synonyms]\n"выручка" = "намолот"', "bad_shape", "synonyms.'выручка'"),
        ('[questions]\n"сводка" = ""', "bad_shape", "questions.'сводка'"),
        ('[synonyms]\n"выручка" = ["а, б"]', "bad_phrase", "synonyms.'выручка'"),
        ('[synonyms]\n"шуршики" = ["намолот"]', "not_a_concept", "synonyms.'шуршики'"),
        ('[synonyms]\n"выручка" = ["без"]', "grammar", "«без»"),
        ('[nicknames]\n"Клён" = ["мая"]', "grammar", "nicknames.'Клён'"),
        ('[synonyms]\n"выручка" = ["улов"]\n"прибыль" = ["уловы"]', "two_meanings", "synonyms.'выручка'"),
        *((f'disabled = ["{word}"]', "guard", "поле disabled") for word in ("удали", "обнал", "паспорта", "погода")),
        ('[synonyms]\n"выручка" = ["прогнозы"]', "guard", "synonyms.'выручка'"),
        ('[nicknames]\n"Клён" = ["наша однодневка"]', "guard", "nicknames.'Клён'"),
        ('[questions]\n"проведи всё" = "выручка"', "guard", "questions.'проведи всё'"),
        ('[questions]\n"уборка" = "удали дубли"', "guard", "questions.'уборка'"),
    ],
)
def test_an_error_names_the_file_and_the_field(text, code, place):
    with pytest.raises(Problem) as raised:
        overlay(text)
    said = problem_text(raised.value.code, raised.value.params)
    assert raised.value.code == f"words_{code}" and "words.toml" in said and place in said


def test_a_change_is_picked_up_and_a_bad_one_keeps_the_last_good_version(assistant, home, caplog):
    file = home / "words.toml"
    assert ask(assistant, "намолот за ноябрь").reply_type == "clarification"
    file.write_text(WORDS, "utf-8-sig")
    good = ask(assistant, "намолот за ноябрь")
    file.write_text('disabled = ["удали"]', "utf-8")
    assert [figure(each) for each in (good, *(ask(assistant, "намолот за ноябрь") for _ in "12"))] == ["2500.50"] * 3
    [warning] = caplog.messages
    assert "поле disabled" in warning and good.debug.words_revision in warning
    with pytest.raises(Problem):
        Assistant(load_settings())
    file.unlink()
    assert assistant.answer(Request(message="намолот за ноябрь")).reply_type == "clarification"
    assert [each["words_revision"] for each in logged()] == [None, *[good.debug.words_revision] * 3, None]


def test_the_command_checks_the_file_against_the_books(home, capsys):
    def check(text):
        (home / "words.toml").write_text(text, "utf-8")
        return Saldo({}).run(["words"]), capsys.readouterr().out

    install(company(), home)
    code, said = check('[nicknames]\n"Ясень" = ["дровосеки"]')
    assert code == 0 and "прозвищ: 1" in said and '«дровосеки» — ООО "Ясень"' in said
    code, said = check('[nicknames]\n"Дуб" = ["желуди"]\n[questions]\n"планёрка" = "выручка по шуршикам"')
    assert code == 1 and "nicknames.'Дуб'" in said and "questions.'планёрка'" in said
    code, said = check('disabled = ["прогноз"]')
    assert code == 1 and "поле disabled" in said and "последней исправной" in said


def test_the_example_in_the_docs_is_valid():
    assert overlay(re.search(r"```toml\n([^`]+)```", PAGE)[1]).revision
