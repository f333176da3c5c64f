"""Feedback, `saldo log gaps`, `saldo log replay` and `saldo explain`."""

import json
import re

import pytest

from assistant import replay, turn
from assistant.contracts import Request
from composer.wording.hardening import CAUSES, CHANGES
from normalizer.contracts import Reason
from normalizer.understand import understand
from tests.assistant.books import broken
from web.app import create_app
from web.cli import saldo

FEEDBACK = "/api/assistant/feedback"


@pytest.fixture
def run(capsys):
    def output(*arguments):
        assert saldo.run(list(arguments)) == 0
        return capsys.readouterr().out

    return output


def ask(assistant, message, session=None):
    return assistant.answer(Request(message=message, session_id=session)).debug.trace_id


def test_every_cause_and_change_is_worded():
    assert set(Reason) <= CAUSES.keys() and set(replay.Change) == CHANGES.keys()


def test_every_rating_is_kept_and_the_latest_counts(assistant, run):
    client, trace_id = create_app(assistant).test_client(), ask(assistant, "выручка за ноябрь")
    assert client.post(FEEDBACK, json={"trace_id": trace_id, "rating": "wrong", "reason": "мало\x1b[2J"}).json["ok"]
    assert f"{trace_id}  выручка за ноябрь — «мало\\u001b[2J»" in run("log", "gaps")
    client.post(FEEDBACK, json={"trace_id": trace_id, "rating": "right"})
    assert run("log", "gaps").startswith("В журнале нет вопросов без ответа")
    assert [each["rating"] for each in json.loads(run("log", trace_id))["feedback"]] == ["wrong", "right"]


def test_bad_feedback_is_refused(assistant):
    client, good = create_app(assistant).test_client(), {"trace_id": ask(assistant, "долги"), "rating": "wrong"}
    for change, status, code in [
        ({"trace_id": "none"}, 404, "unknown_turn"),
        ({"rating": "так себе"}, 400, "invalid_field"),
        ({"reason": "я" * 2001}, 400, "field_too_long"),
    ]:
        response = client.post(FEEDBACK, json=good | change)
        assert (response.status_code, response.json["error"]["code"]) == (status, code)
    assert client.post(FEEDBACK, data=good).status_code == 415


def test_gaps_come_most_frequent_first(assistant, run, monkeypatch):
    for message in ("выручка по менеджерам", "выручка бегемота", "выручка жирафа", "долги Жирафу", "выручка за 2019"):
        ask(assistant, message)
    monkeypatch.setattr(turn, "plan", broken)
    ask(assistant, "выручка")
    counted = re.findall(r"^ +(\d+)  ([^:(\n]+?)(?:$|:| \()", run("log", "gaps"), re.MULTILINE)
    assert counted == [
        ("3", "незнакомые слова"),
        ("1", "таких сведений нет в учёте"),
        ("1", "вопрос понят, но по данным ответить нельзя"),
        ("1", "сбой"),
        ("2", "жирафа"),
        ("1", "бегемота"),
    ]


def test_replay_uses_the_date_and_conversation_of_each_turn(assistant, run, monkeypatch):
    for message in ("выручка за прошлый месяц", "а за октябрь", "выручка жирафа"):
        ask(assistant, message, "one")
    assistant.answer(Request(query={"what": "about", "topic": "help"}))
    monkeypatch.setenv("SALDO_TODAY", "2027-06-01")
    assert run("log", "replay").startswith("Записей: 4; без изменений — 3; пропущено")

    def mended(message, context):
        return understand(message.replace(" жирафа", "").replace("октябрь", "март"), context)

    monkeypatch.setattr(replay, "understand", mended)
    shown = run("log", "replay")
    assert re.findall(r"^[А-Я ]{5,}(?= \w{16})", shown, re.MULTILINE) == ["ДРУГОЙ ЗАПРОС", "ТЕПЕРЬ ПОНЯТ"]
    assert "было: revenue 2026-10-01..2026-10-31\n    стало: revenue 2026-03-01..2026-03-31" in shown


def test_explain_shows_each_stage_and_logs_nothing(assistant, run):
    shown = run("explain", "сколько денег пришло от Клёна за ноябрьь")
    assert "ноябрьь → ноябрь" in shown and 'Клёна → counterparty[ООО "Клён"]' in shown
    assert "+ customer_payments: выбрано" in shown and "- receipts: подходит, но" in shown
    assert "- cash: не учитывает in" in shown
    assert 'F1: customer_payments 2026-11-01..2026-11-30 counterparty=[ООО "Клён"]' in shown
    assert "запрос не сложился ? unsupported" in run("explain", "чистая прибыль по Клёну")
    assert "F1: revenue 2026-10-01..2026-10-31" in run("explain", "--after", "выручка", "а за октябрь")
    assert run("log") == "В журнале нет записей.\n"
