from datetime import date

import pytest

from composer.decomposition import decomposition
from composer.reply import failure
from executors.contracts import Notice
from executors.planner import plan
from executors.problems import Problem
from executors.problems.answers import AnswerProblem
from normalizer.contracts import Assumption, Doubt, Fragment, Readiness, Reason, Understanding
from normalizer.contracts import Measure as M
from tests.composer.results import APRIL, MAY, NAMES, ask, counted, ready, replied

REVENUE, PROFIT = ask(M.REVENUE), ask(M.NET_PROFIT)
SCOPE = "Обе организации, 01.05–31.05.2026, данные на 10.06.2026."
GAP = Notice(
    code=AnswerProblem.DAYS_MISSING, params={"organization": None, "missing": [(MAY.start, MAY.start)]}, leaves_out=True
)


def doubted(readiness, reason, number, **doubt):
    return Fragment(
        fragment_id=f"F{number}", text="а погода?", execution_readiness=readiness, doubt=Doubt(reason=reason, **doubt)
    )


def outcome(kind, number):
    if kind == "unclear":
        return doubted(Readiness.NEEDS_CLARIFICATION, Reason.NO_SUBJECT, number), None
    if kind == "declined":
        return doubted(Readiness.OUT_OF_SCOPE, Reason.OFF_TOPIC, number), None
    return ready(REVENUE, number), {
        "ok": counted(REVENUE, "5.00"),
        "zero": counted(REVENUE, "0.00", nothing=True),
        "gap": counted(REVENUE, "5.00", notices=[GAP]),
        "no_data": Problem(AnswerProblem.NO_DATA, when=MAY, covered=[(date(2025, 1, 1), date(2025, 3, 1))]),
        "asks": Problem(AnswerProblem.NO_ACCOUNT, code="77"),
        "fault": Problem(AnswerProblem.INTERNAL, error="KeyError"),
    }[kind]


@pytest.mark.parametrize(
    ("kinds", "reply_type"),
    [
        ("ok", "factual"),
        ("ok zero", "factual"),
        ("zero no_data", "empty"),
        ("gap", "partial"),
        ("ok fault", "partial"),
        ("zero unclear", "partial"),
        ("ok declined", "partial"),
        ("asks", "clarification"),
        ("declined unclear", "clarification"),
        ("declined", "out_of_scope"),
        ("unclear fault", "error"),
    ],
)
def test_reply_type(kinds, reply_type):
    reply = replied(*(outcome(kind, number) for number, kind in enumerate(kinds.split(), 1)))
    assert reply.reply_type == reply_type
    assert "KeyError" not in reply.text


def test_several_parts_get_one_conclusion_and_say_what_they_share_once():
    default = (Assumption.YEAR_TO_DATE,)
    reply = replied(
        (ready(REVENUE, 1, assumptions=default), counted(REVENUE, "5.00")),
        (ready(PROFIT, 2, assumptions=(*default, Assumption.NET_PROFIT)), counted(PROFIT, "-1.00")),
    )
    assert reply.text.split("\n\n") == [
        "Коротко: выручка — 5,00 ₽; чистый убыток — 1,00 ₽.",
        "1. Выручка за май 2026 года — 5,00 ₽.",
        "2. Чистый убыток за май 2026 года — 1,00 ₽.\nПод прибылью понимается чистая прибыль.",
        f"Период взят с начала текущего года.\n{SCOPE}",
    ]
    assert [(block.fragment_id, f"{block.scope}.") for block in reply.blocks] == [("F1", SCOPE), ("F2", SCOPE)]


def test_a_conclusion_keeps_dates_that_differ():
    april = REVENUE.but(when=APRIL)
    reply = replied((ready(REVENUE), counted(REVENUE, "5.00")), (ready(april, 2), counted(april, "4.00")))
    assert reply.text.startswith("Коротко: выручка за май 2026 года — 5,00 ₽; выручка за апрель 2026 года — 4,00 ₽.")


def test_a_partial_reply_names_the_part_not_answered():
    assert "Без ответа: «а погода» — " in replied(outcome("ok", 1), outcome("declined", 2)).text


def test_what_was_read_into_the_question_is_said():
    fragment = ready(REVENUE, inherited=("what", "counterparty"), alternatives=(PROFIT, PROFIT, REVENUE))
    corrections = (("вырчука", "выручка"), ("счет", "счёт"), ("vfq", "май"))
    reply = replied((fragment, counted(REVENUE, "5.00")), corrections=corrections, set_aside=("У нас совещание.",))
    assert reply.text.splitlines() == [
        "Вопрос понят так: выручка за май 2026 года.",
        "Выручка за май 2026 года — 5,00 ₽.",
        "Из предыдущего вопроса: показатель и покупатель. Прочитано в русской раскладке: «май». "
        "Прочитано: «вырчука» как «выручка».",
        SCOPE,
    ]
    assert (reply.choices[0].label, reply.choices[0].query) == ("Чистая прибыль за май 2026 года", PROFIT)


def test_decomposition_tells_the_reading_without_figures():
    fragments = (ready(REVENUE, text="выручка за май"), outcome("declined", 2)[0])
    reply = decomposition(Understanding(message="", fragments=fragments, names=NAMES), list(map(plan, fragments)))
    assert "1. «выручка за май»\nПонято так: выручка за май 2026 года." in reply.text
    assert (reply.reply_type, reply.blocks) == ("partial", [])


def test_failure_is_an_error():
    assert (failure().reply_type, failure().fallback_type) == ("error", "error")
