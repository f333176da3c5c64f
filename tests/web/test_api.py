import json

import pytest

from assistant import turn
from assistant.problems import RefusalCode
from composer.wording.refusals import REFUSALS
from tests.assistant.books import broken
from web.app import create_app

URL = "/api/assistant/message"
STREAM = {"Accept": "text/event-stream"}


@pytest.fixture
def client(assistant):
    return create_app(assistant).test_client()


def refusal(response):
    assert response.json["ok"] is False
    return response.status_code, response.json["error"]["code"]


def test_a_message_alone_is_enough(client):
    body = client.post(URL, json={"message": "выручка за ноябрь"}).json
    assert (body["ok"], body["reply_type"]) == (True, "factual")
    assert body["blocks"][0]["figure"] == {"value": "2500.50", "unit": "RUB"}
    [fragment] = body["debug"]["fragments"]
    assert (fragment["execution_readiness"], fragment["route_status"]) == ("ready", "routed")
    assert (fragment["no_route_reason"], set(fragment["timings"])) == (None, {"understanding", "retrieving"})
    assert (body["debug"]["fallback_type"], body["debug"]["retrieval_status"][0]["status"]) == ("none", "ok")
    followed = client.post(URL, json={"message": "а за октябрь?", "session_id": body["session_id"]}).json
    assert followed["blocks"][0]["figure"]["value"] == "1000.00"


def test_a_choice_can_be_posted_back_as_it_came(client):
    [choice] = client.post(URL, json={"message": "выручка за ноябрь", "mode": "decomposition"}).json["choices"][:1]
    assert client.post(URL, json=choice).json["blocks"][0]["figure"]["value"] == "2500.50"


def test_stages_are_streamed_before_their_work_is_done(client, monkeypatch):
    chunks = client.post(URL, json={"message": "кто нам должен"}, headers=STREAM).iter_encoded()
    stages = [json.loads(next(chunks).decode().removeprefix("event: stage\ndata: ")) for _ in range(3)]
    assert [stage["label"] for stage in stages] == ["Разбираю запрос", "Ищу данные", "Собираю ответ"]
    monkeypatch.setattr(turn, "compose", broken)  # it can still fail, so it has not run yet
    assert json.loads(next(chunks).decode().removeprefix("event: response\ndata: "))["reply_type"] == "error"


def test_a_turn_is_finished_when_its_client_has_gone(client, monkeypatch):
    request = {"message": "выручка за ноябрь", "session_id": "talk", "message_id": "m1"}
    dropped = client.post(URL, json=request, headers=STREAM)
    next(dropped.iter_encoded())
    dropped.close()
    monkeypatch.setattr(turn, "understand", broken)
    assert client.post(URL, json=request).json["reply_type"] == "factual"


@pytest.mark.parametrize(
    ("body", "expected", "named"),
    [
        (b"{", (400, "malformed_json"), "JSON"),
        (b"[]", (400, "malformed_json"), "JSON"),
        (b"[" * 5000, (400, "malformed_json"), "JSON"),
        ('{"message": "долги"}'.encode("cp1251"), (400, "malformed_json"), "UTF-8"),
        (rb'{"message": "\ud800"}', (400, "malformed_json"), "UTF-8"),
        (b"{}", (400, "no_message"), "message"),
        (b'{"message": 5}', (400, "invalid_field"), "message"),
        (b'{"message": "a", "mode": "debug"}', (400, "invalid_field"), "decomposition"),
        (b'{"query": {"limit": 0}}', (400, "invalid_field"), "query.limit"),
        (b'{"message": "a", "session_id": "%s"}' % (b"s" * 201), (400, "field_too_long"), "200"),
        (b'{"message": "%s"}' % (b"a" * 4001), (413, "message_too_long"), "SALDO_MAX_MESSAGE_CHARS"),
        (b" " * 300_000, (413, "request_too_large"), "SALDO_MAX_REQUEST_BYTES"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body_is_refused_with_its_cause(client, body, expected, named):
    response = client.post(URL, data=body, content_type="application/json", headers=STREAM)
    assert refusal(response) == expected and named in response.json["error"]["message"]


def test_other_http_errors_are_json_too(client, assistant, monkeypatch):
    assert refusal(client.post(URL, data={"message": "долги"})) == (415, "unsupported_media_type")
    assert refusal(client.get("/api/nothing")) == (404, "not_found")
    assert refusal(client.get(URL)) == (405, "method_not_allowed") and "POST" in client.get(URL).allow
    monkeypatch.setattr(assistant, "holdings", broken)
    assert refusal(client.get("/health")) == (500, "internal")


def test_only_this_computer_and_this_page_may_ask(client):
    for host in ("localhost:8000", "127.0.0.1:8000", "[::1]:8000"):
        assert client.get("/health", headers={"Host": host}).json == {"ok": True, "has_books": True}
    for host in ("books.example", "127.0.0.1.example:8000", "localhost.example"):
        assert refusal(client.get("/", headers={"Host": host})) == (403, "foreign_host")
    for origin in ("http://books.example", "http://localhost:9", "null"):
        assert refusal(client.post(URL, json={"message": "a"}, headers={"Origin": origin})) == (403, "foreign_origin")
    assert client.get("/").content_security_policy.default_src == "'none'"


def test_every_refusal_is_worded():
    assert set(REFUSALS) == set(RefusalCode)
