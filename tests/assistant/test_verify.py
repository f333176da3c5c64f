"""«Как это проверить в 1С»."""

from datetime import date

import pytest

from assistant.contracts import Request
from composer.contracts import Asked
from composer.wording.verify import steps
from normalizer.contracts import Chain, Instant, Measure, Query, Topic, What, misfit


def last_reply(assistant, *messages, session="one"):
    return [assistant.answer(Request(message=message, session_id=session)) for message in messages][-1]


def test_the_figure_is_repeated_with_its_report(assistant):
    for asked in ("ты уверен? как мне это в 1с проверить", "Как проверить в 1С?", "откуда цифра", "точно?"):
        reply = last_reply(assistant, "выручка за ноябрь", asked, session=asked)
        assert (reply.reply_type, reply.blocks[0].figure.value) == ("factual", "2500.50"), asked
        for part in ("«Оборотно-сальдовая ведомость»", "с 01.11.2026 по 30.11.2026", "кредит 90.01 минус дебет 90.03"):
            assert part in reply.assistant_reply


def test_a_balance_is_expanded_filtered_and_read_at_its_closing_day(assistant):
    text = last_reply(assistant, "долг покупателей на 1 ноября кроме Ясеня", "ты уверен?").assistant_reply
    for part in ("62.01", "развёрнутое сальдо", "кончается 31.10.2026", "отбор без учёта покупателя ООО «Ясень»"):
        assert part in text


def test_in_one_message_with_its_question_and_then_followed_up(assistant):
    assert "«Руководителю» → «Продажи»" in last_reply(assistant, "как в 1С проверить выручку по Клёну").assistant_reply
    assert last_reply(assistant, "а за октябрь").blocks[0].figure.value == "1000.00"


def test_with_no_answer_before_it_asks(assistant):
    reply = last_reply(assistant, "как это проверить в 1С")
    assert (reply.reply_type, reply.blocks) == ("clarification", [])


def test_every_measure_and_kind_of_query_names_a_report():
    queries = [
        *(Query(measures=(measure,)) for measure in Measure),
        *(Query(what=What.CHAIN, chain=chain) for chain in Chain),
        *(Query(what=what) for what in set(What) - {What.MEASURE, What.BRIDGE, What.ABOUT}),
    ]
    for query in queries:
        assert "Откройте «" in steps(Asked(query.but(when=Instant(day=date(2026, 5, 5))), {}), None)[1]


@pytest.mark.parametrize("subject", [None, Query(), Query(what=What.ABOUT, topic=Topic.HELP)])
def test_the_subject_is_validated_like_any_query(subject):
    assert misfit(Query(what=What.ABOUT, topic=Topic.VERIFY, subject=subject))
