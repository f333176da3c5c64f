import re
from datetime import timedelta

import pytest

from assistant import clock, turn, users
from assistant.service import Assistant
from assistant.settings import load_settings
from assistant.users import User
from executors.store.reader import Reader
from tests.assistant.books import broken
from tests.web.office import CHIEF, CLERK, OTHER_FIRM, PASSWORD, STRANGER, bearer, office, with_users
from tests.web.test_api import URL, refusal
from web import auth
from web.app import create_app

__all__ = ["office"]


@pytest.fixture
def client(office):
    return create_app(office).test_client()


def log_in(client, name="chief", password=PASSWORD, address="127.0.0.1", path="/login"):
    return client.post(path, data={"name": name, "password": password}, environ_base={"REMOTE_ADDR": address})


def is_in(client, **options):
    return client.get("/api/conversations", **options).status_code == 200


def later(monkeypatch, **span):
    moment = clock.now() + timedelta(**span)
    monkeypatch.setattr(clock, "now", lambda: moment)


def test_every_route_is_closed_unless_it_is_one_of_these(office):
    app = create_app(office)
    app.add_url_rule("/api/added-later", "added_later", lambda: "the books")
    client, opened = app.test_client(), set()
    for rule in app.url_map.iter_rules():
        path = re.sub("<[^>]+>", "x", rule.rule)
        for method in rule.methods:
            for headers in ({}, {"Authorization": "Bearer saldo_wrong"}):
                response = client.open(path, method=method, json={"message": "кто нам должен"}, headers=headers)
                if rule.endpoint in ("auth.login", "auth.logout") or (
                    response.status_code != 401 and response.location != "/login"
                ):
                    opened.add(rule.rule)
            assert client.open(path, method=method, headers={"Host": "books.example"}).status_code == 403
            assert client.open(path, method=method, headers={"Origin": "http://books.example"}).status_code == 403
    assert opened == {"/health", "/login", "/logout", "/openapi.json", "/static/<path:filename>"}


def test_every_route_reads_the_books_with_the_askers_rights(client, office, monkeypatch):
    """A route that forgets to pass the access on would read as nobody in particular, who sees everything."""
    clerk, seen, original = bearer(CLERK), [], Reader.rows
    asked = client.post(URL, json={"message": "кто нам должен", "session_id": "x"}, headers=clerk).json
    query, trace_id = asked["debug"]["fragments"][0]["query"], asked["debug"]["trace_id"]
    bodies = {
        "/api/assistant/message": {"message": "кто нам должен"},
        "/api/assistant/feedback": {"trace_id": trace_id, "rating": "right"},
        "/api/assistant/rows": {"query": query},
        "/api/assistant/download": {"queries": [query], "format": "csv"},
        "/api/assistant/suggestions": {"text": "долг Мож"},
        "/api/files": b"not a report",
    }
    asker = office.gate.admit(clerk["Authorization"].split()[1], users.Kind.TOKEN)
    monkeypatch.setattr(type(office.gate), "admit", lambda *_: asker)
    monkeypatch.setattr("executors.store.reader._TEMPLATES", {})  # or an access met earlier would need no new Reader
    monkeypatch.setattr(Reader, "rows", lambda self, *a, **k: seen.append(self.access) or original(self, *a, **k))
    for rule in client.application.url_map.iter_rules():
        for method in rule.methods - {"HEAD", "OPTIONS"} if rule.endpoint not in auth.PUBLIC else ():
            body = bodies[rule.rule] if method == "POST" else None
            sent = {"data": body, "mimetype": "application/octet-stream"} if isinstance(body, bytes) else {"json": body}
            response = client.open(re.sub("<[^>]+>", "x", rule.rule), method=method, **sent)
            expected = (403,) if rule.rule == "/api/files" else (200,) if body else (200, 404)  # a clerk loads no files
            assert response.status_code in expected, rule
            assert set(seen) <= {asker.access}, rule
            assert not re.search("Можжевельник|Запас", response.text), rule
    assert seen


def test_a_login_is_a_guarded_cookie_that_logging_out_ends(client, home):
    assert client.get("/?period_hint=2026-11").location == "/login?period_hint=2026-11"
    entered = log_in(client, " Chief ", path="/login?period_hint=2026-11")
    assert entered.location == "/?period_hint=2026-11"
    assert re.search("HttpOnly.*SameSite=Lax", entered.headers["Set-Cookie"])
    secret = client.get_cookie(auth.COOKIE).value
    assert is_in(client) and not is_in(client, headers={"Authorization": f"Bearer {secret}"})
    stored = b"".join(file.read_bytes() for file in home.glob("assistant.sqlite*"))
    assert secret.encode() not in stored and PASSWORD.encode() not in stored
    client.post("/logout")
    client.set_cookie(auth.COOKIE, secret)
    assert not is_in(client)


def test_a_login_ends_with_its_term_a_new_password_or_its_user(client, monkeypatch):
    token = bearer(CHIEF)
    log_in(client)
    with_users(users.change_password, CHIEF, "другой пароль")
    assert not is_in(client) and log_in(client).status_code == 401 and is_in(client, headers=token)
    log_in(client, password="другой пароль")
    later(monkeypatch, days=31)
    assert not is_in(client)
    log_in(client, password="другой пароль")
    assert is_in(client)
    with_users(users.remove, CHIEF)
    assert not is_in(client) and not is_in(client, headers=token)


def test_guessing_is_stopped_for_a_while_and_only_for_the_guesser(client, monkeypatch):
    unknown = log_in(client, "<b>\0")
    assert "Неверное имя или пароль" in unknown.text and "<b>" not in unknown.text
    assert [log_in(client, password="не тот").status_code for _ in range(6)] == [401] * 5 + [429]
    stopped = log_in(client)
    assert "SALDO_MAX_LOGIN_ATTEMPTS" in stopped.text and "Retry-After" in stopped.headers and not is_in(client)
    assert log_in(client, address="192.0.2.7").status_code == 303
    later(monkeypatch, minutes=16)
    assert log_in(client).status_code == 303


def test_each_user_has_a_rate_of_their_own(client, office, monkeypatch):
    office.settings.max_requests_per_minute = 2
    chief = bearer(CHIEF)
    assert [is_in(client, headers=chief) for _ in range(3)] == [True, True, False]
    stopped = client.post(URL, json={"message": "кто нам должен"}, headers=chief)
    assert refusal(stopped) == (429, "too_many_requests") and "SALDO_MAX_REQUESTS_PER_MINUTE" in stopped.text
    assert is_in(client, headers=bearer(CLERK))
    later(monkeypatch, seconds=61)
    assert is_in(client, headers=chief)


def test_with_no_users_only_this_computer_asks_and_without_a_rate(assistant):
    assistant.settings.max_requests_per_minute = 1
    client = create_app(assistant).test_client()
    assert is_in(client) and is_in(client) and client.get("/login").location == "/"
    assert refusal(client.get("/", environ_base={"REMOTE_ADDR": "192.0.2.7"})) == (403, "no_users")
    assistant.settings.behind_https = True
    assert refusal(client.get("/")) == (403, "no_users")


def test_behind_https_the_listed_host_gets_a_secure_cookie(office):
    office.settings.allowed_hosts, office.settings.behind_https = "Saldo.example, 192.0.2.1", True
    client = create_app(office).test_client()
    form, own = {"name": "chief", "password": PASSWORD}, "https://saldo.example"
    assert "Secure" in client.post("/login", own, data=form, headers={"Origin": own}).headers["Set-Cookie"]
    assert "SALDO_ALLOWED_HOSTS" in client.get("/", "https://other.example").text


def test_conversations_and_feedback_belong_to_their_owner(client):
    chief, clerk = bearer(CHIEF), bearer(CLERK)
    sent = {"message": "кто нам должен", "session_id": "talk", "message_id": "m1"}
    first = client.post(URL, json=sent, headers=chief)
    assert STRANGER in first.json["blocks"][0]["table"]["rows"][0]
    assert client.get("/api/conversations", headers=clerk).json["conversations"] == []
    for method in ("GET", "DELETE"):
        assert client.open("/api/conversations/talk", method=method, headers=clerk).status_code == 404
    assert client.get(f"/api/conversations/{CHIEF.id}%1Ftalk", headers=clerk).status_code == 404
    rated = {"trace_id": first.json["debug"]["trace_id"], "rating": "wrong"}
    assert [client.post("/api/assistant/feedback", json=rated, headers=who).status_code for who in (clerk, chief)] == [
        404,
        200,
    ]

    same_ids = client.post(URL, json=sent, headers=clerk)
    assert same_ids.json["blocks"][0]["figure"]["value"] == "3500.50" and OTHER_FIRM not in same_ids.text
    assert client.get("/api/conversations", headers=chief).json["conversations"][0]["session_id"] == "talk"
    assert client.post(URL, json=sent, headers=chief).json == first.json

    with_users(users.remove, CHIEF)
    with_users(users.add, namesake := User("chief"), PASSWORD)
    assert client.get("/api/conversations", headers=bearer(namesake)).json["conversations"] == []


def test_a_download_is_checked_like_a_question(client):
    chief, clerk = bearer(CHIEF), bearer(CLERK)
    for question in ("начисленная зарплата по сотрудникам за ноябрь", "выручка Можжевельник по месяцам"):
        query = client.post(URL, json={"message": question}, headers=chief).json["debug"]["fragments"][0]["query"]
        body = {"queries": [query], "format": "csv"}
        statuses = [
            client.post("/api/assistant/download", json=body, headers=who).status_code for who in (chief, clerk)
        ]
        assert statuses[0] == 200 and statuses[1] >= 400


def test_no_secret_reaches_a_reply_or_a_log_even_when_a_turn_fails(office, home, monkeypatch, caplog):
    for name in ("SALDO_ONEC_PASSWORD", "SALDO_LLM_KEY"):
        monkeypatch.setenv(name, "a-planted-secret")
    monkeypatch.setattr(turn, "compose", broken)
    caplog.set_level("DEBUG")
    with Assistant(load_settings()) as assistant:
        client, token = create_app(assistant).test_client(), bearer(CHIEF)
        log_in(client, name=PASSWORD)
        said = (
            client.post(URL, json={"message": "кто нам должен"}, headers=token).text
            + client.get("/", headers=token).text
        )
        stored = b"".join(file.read_bytes() for file in home.glob("assistant.sqlite*"))
    assert b"a planted fault" in stored
    for secret in ("a-planted-secret", PASSWORD, token["Authorization"].split()[1]):
        assert secret not in said + caplog.text and secret.encode() not in stored


def test_a_query_past_its_limit_is_an_error_that_names_the_setting(office, monkeypatch):
    monkeypatch.setenv("SALDO_MAX_QUERY_ROWS", "2")
    with Assistant(load_settings()) as assistant:
        client = create_app(assistant).test_client()
        answer = client.post(URL, json={"message": "кто нам должен"}, headers=bearer(CHIEF)).json
    assert answer["reply_type"] == "error" and "SALDO_MAX_QUERY_ROWS" in answer["assistant_reply"]
