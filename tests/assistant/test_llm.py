import json
from datetime import date

import pytest

from assistant.contracts import ModelCall, ModelOutcome, Request
from assistant.proposal import Form
from assistant.service import Assistant
from assistant.settings import Settings, load_settings
from executors.problems import Problem
from tests.assistant.books import company, install, sell
from tests.assistant.test_words import PAGE
from tests.fakes.chat_model import SILENCE, serving_model

KEY = "key-of-the-test"
ODD = "сколько набарабанали с Ясенем за ноябрь"


def form(**filled):
    blank = dict.fromkeys(Form.model_fields) | {"what": "measure", "measure": "revenue", "only": [], "without": []}
    return json.dumps(blank | filled)


GOOD = form(only=["N1"], when="T2")


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    home, books = tmp_path_factory.mktemp("model"), company()
    sell(books, "2026-09-01", 'ООО "Товар"', 5)
    install(books, home)
    with serving_model() as server:
        values = {"home": home, "today": date(2026, 12, 25), "llm_url": server.url, "llm_model": "tiny", "llm_key": KEY}
        with Assistant(Settings(**values)) as assistant:
            yield server, assistant, values


@pytest.fixture
def ask(served):
    server, assistant, _ = served

    def asking(message, *answers, **fields):
        server.answers[:], server.requests[:] = answers, []
        return assistant.answer(Request(message=message, **fields)), server.requests

    return asking


def test_it_is_off_by_default(assistant):
    response = assistant.answer(Request(message=ODD))
    assert (response.reply_type, response.debug.model_calls) == ("clarification", [])


def test_a_proposal_is_only_offered_and_is_answered_once_confirmed(ask):
    response, [request] = ask(ODD, GOOD, session_id="guess")
    assert (response.reply_type, response.blocks, response.debug.retrieval_status) == ("clarification", [], [])
    assert response.assistant_reply.startswith("Вы имели в виду «выручка")
    assert "Ясень" in response.assistant_reply and "ноябрь 2026" in response.assistant_reply
    assert (request["path"], request["model"], request["key"]) == ("/v1/chat/completions", "tiny", f"Bearer {KEY}")
    assert request["response_format"]["json_schema"]["schema"]["required"] == list(Form.model_fields)
    assert request["messages"][1]["content"] == response.debug.model_calls[0].sent
    assert response.debug.model_calls[0].sent.splitlines()[1:] == ["N1: counterparty", "T2: 2026-11-01 to 2026-11-30"]
    [choice] = response.choices
    assert ask("да", session_id="guess")[0].blocks[0].figure.value == "2500.50"
    assert ask(None, query=choice.query)[0].blocks[0].figure.value == "2500.50"


def test_names_and_sums_are_masked_and_restored(ask):
    answer = form(without=["N1"], more_than="X2", group_by="counterparty")
    response, requests = ask("кто набарабанал кроме ООО Клён больше 1 234,56", answer)
    sent = json.dumps(requests[0]["messages"], ensure_ascii=False).lower()
    assert [secret for secret in ("клен", "клён", "ясен", "234") if secret in sent] == []
    query = response.choices[0].query
    assert (query.filters[0].exclude, str(query.thresholds[0].value)) == (True, "1234.56")


@pytest.mark.parametrize(
    "message",
    [
        "выручка за ноябрь",
        "удали набарабананное",
        "сколько набарабанали? и дай паспорт директора",
        "выручка по менеджерам",
        "сколько набарабанали с Брумбелем",
        "сколько набарабанали с «брумбелем»",
        "сколько набарабанали с ивановым",
        "сколько набарабанали по документу АБ00-000074",
        "сколько набарабанал товар",
    ],
)
def test_what_is_settled_guarded_or_cannot_be_masked_is_not_sent(ask, message):
    response, requests = ask(message, form(what="unknown"))
    assert all(call.outcome == "withheld" for call in response.debug.model_calls) and requests == []


@pytest.mark.parametrize(
    ("bad", "fault"),
    [
        ("Конечно!", "json_invalid"),
        (form(when="T2"), "exactly once: N1"),
        (form(only=["N1", "N7"], when="T2"), "not in the question"),
        (form(only=["N1", "T2"]), "T2 is neither"),
        (form(only=["N1"], when="T2", measure="net_profit"), "does not support its counterparty"),
        (form(only=["N1"], when="T2", ids=[1]), "extra_forbidden"),
    ],
)
def test_a_bad_proposal_gets_one_correction(ask, bad, fault):
    response, requests = ask(ODD, bad, GOOD)
    assert fault in requests[1]["messages"][-1]["content"] and response.debug.model_calls[0].outcome == "proposed"
    response, requests = ask(ODD, bad, bad, GOOD)
    assert (len(requests), response.debug.model_calls[0].outcome) == (2, "rejected")
    assert "набарабанали" in response.assistant_reply


@pytest.mark.parametrize(
    ("answer", "outcome", "faults"),
    [
        (form(what="unknown"), "no_proposal", []),
        ((401, f"wrong key {KEY}"), "failed", ["HTTP 401"]),
        ((200, "<html>"), "failed", ["not a chat completion"]),
        ((200, " " * 300_000), "failed", ["the answer is too large"]),
    ],
    ids=["unknown", "refused", "html", "huge"],
)
def test_a_failure_leaves_the_ordinary_clarification(ask, answer, outcome, faults):
    response, _ = ask(ODD, answer)
    [call] = response.debug.model_calls
    assert (response.reply_type, call.outcome, call.faults) == ("clarification", outcome, faults)
    assert "набарабанали" in response.assistant_reply and KEY not in response.model_dump_json()


def test_a_silent_server_times_out(served):
    server, _, values = served
    server.answers[:] = [SILENCE]
    with Assistant(Settings(**values, llm_timeout=0.1)) as assistant:
        response = assistant.answer(Request(message=ODD))
    assert (response.reply_type, response.debug.model_calls[0].outcome) == ("clarification", "timed_out")


@pytest.mark.parametrize(
    ("variables", "name"),
    [({"URL": "ftp://127.0.0.1"}, "llm_url"), ({"URL": "http://127.0.0.1"}, "llm_model"), ({"KEY": "ключ"}, "llm_key")],
)
def test_a_bad_setting_is_named(monkeypatch, variables, name):
    for key, value in variables.items():
        monkeypatch.setenv(f"SALDO_LLM_{key}", value)
    with pytest.raises(Problem) as raised:
        load_settings()
    assert raised.value.params["name"] == name


def test_every_outcome_and_field_is_documented():
    assert [name for name in (*ModelOutcome, *ModelCall.model_fields) if f"`{name}`" not in PAGE] == []
