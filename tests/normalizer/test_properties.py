"""Phrasings generated from queries, and text that no one would type."""

from cProfile import Profile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from composer.wording.doubts import word_doubt
from normalizer.contracts import Dimension, Query, Row, misfit
from normalizer.lexicon import lexicon
from normalizer.spans.calendar import TIME_WORDS
from normalizer.spans.numbers import NUMBER_WORDS
from tests.bench.understanding import SHAPES as LONG_TEXTS
from tests.normalizer.asking import ID, ask, meaning, names

seeded = settings(derandomize=True, deadline=None, max_examples=100, database=None)
one_of = st.sampled_from

SUBJECTS = {
    "revenue": ("выручка", "покажи выручку", "сумма выручки", "продажи", "данные о продажах"),
    "gross_profit": ("валовая прибыль", "посчитай валовую прибыль", "размер валовой прибыли"),
    "cost_of_sales": ("себестоимость", "сумма себестоимости"),
    "purchases": ("закупки", "объём закупок", "сколько закупили"),
}
PERIODS = {
    "01.05-31.05": ("за май", "в мае", "в течение мая"),
    "01.07-30.09": ("за третий квартал", "в третьем квартале", "по итогам 3 квартала"),
    "01.01.25-31.12.25": ("за прошлый год", "в прошлом году", "за 2025 год"),
}
CONDITIONS = {
    "": ("",),
    "barkhan": ("по Бархану", "по контрагенту Бархан"),
    "!barkhan": ("без Бархана", "кроме Бархана", "исключая Бархан"),
    "timber": ("по пиломатериалам", "по группе пиломатериалы"),
}
GROUPINGS = {"": ("",), "by:month": ("по месяцам", "помесячно", "в разрезе месяцев")}
OPENINGS = ("", "Добрый день! ", "подскажите, пожалуйста, ", "слушай, ", "будьте добры, ", "мне нужно узнать: ")
ENDINGS = ("", "?", ", пожалуйста", ". Спасибо!")
ROLES = (
    (("мы", "должны", "Бархану"), "payables", ("Бархан", "должен", "нам"), "receivables"),
    (("мы", "заплатили", "Бархану"), "supplier_payments", ("Бархан", "заплатил", "нам"), "customer_payments"),
    (("мы", "продали", "Бархану"), "revenue", ("Бархан", "продал", "нам"), "purchases"),
    (("мы", "купили", "у Бархана"), "purchases", ("Бархан", "купил", "у нас"), "revenue"),
)
STRANGERS = """жирафов кастрюля скрипкой вулкану сугробы бегемота фиолетовая хрустальных северного пушистым деревянные
    ночная зюзябра кракозябрам""".split()
ODDITIES = """🙂 <script>alert(1)</script> '; DROP TABLE-- {{7*7}} %s \\x ٥١ ١٢.٠٣.٢٠٢٥ ²³ ５１
    ½ Ⅳ İ ß выpучкa № % > = , . ? - «
    » 0 00 1 2 5 29 31 51 60.01 62 76ав д62 к90 99 100 1000 2024 9999 0,001 1e9 9999999999999 31.12.9999 01.01.1951
    29.02.2024 0000-00-00 0000-000712 1-го 0-й \u0000 \u202e""".split()
GLUE = "за с по на и а в не без до от больше топ назад последние".split()
WORDS = sorted({*lexicon().concepts.words, *NUMBER_WORDS})
BEFORE = (
    *("", "выручка за май / ", "кто нам должен / ", "продажи Утёсу / ", "осв по 60 / ", "хвосты / ", "как дела / "),
    *("реализация № 5 / ", "сравни выручку за май и июнь / ", "выручка за всё время / ", "остатки фанеры / "),
)


@st.composite
def questions(draw):
    """A query in brief, and the phrases that say it."""
    tables = (SUBJECTS, PERIODS, CONDITIONS, GROUPINGS)
    parts = [draw(one_of(list(each))) for each in tables]
    phrases = [draw(one_of(each[part])) for each, part in zip(tables, parts, strict=True)]
    return " ".join(filter(None, parts)), list(filter(None, phrases))


@seeded
@given(questions(), st.data(), one_of(OPENINGS), one_of(ENDINGS))
def test_meaning_survives_order_inflection_and_politeness(question, data, opening, ending):
    expected, phrases = question
    assert meaning(opening + " ".join(data.draw(st.permutations(phrases))) + ending) == expected


@seeded
@given(one_of(ROLES), st.permutations(range(3)))
def test_swapped_roles_change_the_meaning(roles, order):
    for words, measure in (roles[:2], roles[2:]):
        assert meaning("сколько " + " ".join(words[place] for place in order)).split()[0] == measure


@seeded
@given(one_of(ROLES), one_of((0, 2)), one_of(("сколько", "что", "за май")), one_of((1, 2)))
def test_negation_changes_the_meaning(roles, side, opening, place):
    words = roles[side]
    negated = (*words[:place], "не", *words[place:])
    if words[1].startswith("долж") and place == 1:
        return  # «мы не должны Бархану?» asks for that same debt
    plain = meaning(" ".join((opening, *words)))
    assert plain.startswith("?") or meaning(" ".join((opening, *negated))) != plain


@seeded
@given(questions(), one_of(STRANGERS), one_of(("", "по ", "для ", "без ", "только ")), st.integers(0, 4))
def test_unknown_word_never_yields_the_same_figure(question, stranger, preposition, place):
    expected, phrases = question
    phrases.insert(place, preposition + stranger)
    assert expected not in meaning(" ".join(phrases)).split(" | ")


_word = st.one_of(
    one_of(WORDS),
    one_of(GLUE),
    one_of(ODDITIES),
    one_of(sorted(word.lstrip("=") for word in TIME_WORDS)),
    one_of(sorted(names().by_word)),
    one_of(["выручка", "долг", "платежи", "остаток", "сравни", "документ"]),
)
_text = st.one_of(st.text(max_size=40), st.lists(_word, max_size=30).map(" ".join), st.lists(_word).map("".join))
_rows = [Row(dimension=Dimension.COUNTERPARTY, id=ID["barkhan"]), Row(dimension=Dimension.DOCUMENT, id=900)]


@settings(seeded, max_examples=200)
@given(one_of(BEFORE), _text, st.none() | _word, one_of((date(2026, 11, 18), date(2024, 2, 29), date(2026, 1, 1))))
def test_no_text_raises(before, text, hint, today):
    fragments = ask(before + text, rows=_rows, today=today, period_hint=hint).fragments
    assert fragments
    for fragment in fragments:
        if fragment.query:
            assert misfit(Query.model_validate_json(fragment.query.model_dump_json())) is None
        else:
            assert word_doubt(fragment.doubt).lead


@pytest.mark.parametrize("piece", LONG_TEXTS.values(), ids=LONG_TEXTS)
def test_work_grows_no_faster_than_the_text(piece):
    def calls_a_character(length):
        text = piece * (length // len(piece))
        ask(text)  # fills the caches of words
        with Profile() as profile:
            ask(text)
        return sum(each.callcount for each in profile.getstats()) / len(text)

    assert calls_a_character(1200) < 1.1 * calls_a_character(300)
