"""Two assistants that share nothing but one PostgreSQL database."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from assistant import users
from assistant.contracts import Request
from assistant.problems import Refusal, RefusalCode
from assistant.service import Assistant
from assistant.settings import Settings
from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.sources.odata.base import open_odata
from executors.sources.progress import Stage
from executors.sources.sync import sync
from executors.store import database
from executors.store.database import disposing, open_books, writing
from executors.store.load import apply, load
from tests.assistant.books import company, sell
from tests.fakes.onec import PASSWORD as ONEC_PASSWORD
from tests.fakes.onec import USER, serving
from tests.fakes.onec_books import trading_books
from tests.web.office import CHIEF, PASSWORD, with_users


@pytest.fixture
def books(postgres_url, monkeypatch):
    monkeypatch.setenv("SALDO_DATABASE_URL", postgres_url)
    with disposing(open_books(postgres_url)) as engine:
        yield engine


@pytest.fixture
def servers(books, tmp_path):
    """They start together, so both find the assistant's tables missing."""
    limits = {"max_requests_per_minute": 3, "max_login_attempts": 2}
    one, other = together(lambda name: Assistant(Settings(home=tmp_path / name, **limits)), "one", "other")
    with one, other:
        yield one, other


def together(work, *arguments):
    barrier = Barrier(len(arguments))
    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(lambda each: (barrier.wait(), work(each))[1], arguments))


def figure(server, message, **more):
    return server.answer(Request(message=message, **more)).blocks[0].figure.value


def test_they_continue_each_others_conversations_and_answer_a_message_once(servers, books, tmp_path):
    one, other = servers
    load(books, company().batch())
    assert figure(one, "выручка за ноябрь", session_id="talk") == "2500.50"
    asked = Request(message="а за октябрь?", session_id="talk", message_id="m2")
    first, *repeats = together(lambda server: server.answer(asked), other, one, other, one)
    assert first.blocks[0].figure.value == "1000.00" and repeats == [first] * 3
    assert len(other.desk().history("talk").turns) == 2
    assert not any(tmp_path.rglob("*.sqlite"))


def test_they_share_logins_and_limits(servers):
    one, other = servers
    with_users(users.add, CHIEF, PASSWORD)
    login = one.gate.log_in(CHIEF.name, PASSWORD, "127.0.0.1")

    def outcome(attempt, *arguments):
        try:
            return attempt(*arguments).name
        except Refusal as refusal:
            return refusal.code

    admitted = together(lambda server: outcome(server.gate.admit, login, users.Kind.LOGIN), *servers * 3)
    assert admitted.count(CHIEF.name) == admitted.count(RefusalCode.TOO_MANY_REQUESTS) == 3
    other.gate.log_out(login)
    assert outcome(one.gate.admit, login, users.Kind.LOGIN) is RefusalCode.UNAUTHORIZED
    guesses = [outcome(server.gate.log_in, CHIEF.name, "не тот", "127.0.0.1") for server in (one, other, one)]
    assert guesses == [RefusalCode.WRONG_PASSWORD] * 2 + [RefusalCode.TOO_MANY_LOGINS]


def test_a_load_keeps_other_loads_out_and_no_question_waiting(servers, books, monkeypatch):
    one, other = servers
    ledger = company()
    load(books, ledger.batch())
    sell(ledger, "2026-11-20", 'ООО "Липа"', 300)
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.1)
    with writing(books) as connection:
        apply(connection, ledger.batch())
        assert figure(other, "выручка за ноябрь") == "2500.50"
        with pytest.raises(Problem, match="store_server_unavailable"):
            load(books, ledger.batch())
    assert [figure(server, "сколько должна Липа") for server in (one, other)] == ["300.00"] * 2


def test_they_never_sync_at_once_and_either_syncs_after_the_other(servers, books):
    one, other = servers
    with serving(trading_books()) as onec:

        def synced(server, *progress):
            with open_odata(onec.url, USER, ONEC_PASSWORD, 10, ()) as base:
                sync(books, base, server.settings.home, server.settings.now(), *progress)
            return figure(one, "выручка за октябрь")

        refused = []

        def meanwhile(stage, *_):
            if stage is Stage.CONNECTING:
                with pytest.raises(Problem) as caught:
                    synced(other)
                refused.append(caught.value.code)

        assert synced(one, meanwhile) == "1000.00"
        assert refused == [OnecProblem.SYNC_RUNNING]
        for server, revenue in ((other, "1500.00"), (one, "2000.00"), (other, "2500.00")):
            onec.books.post("2026-10-05", "62.01", "90.01.1", 500)
            assert synced(server) == revenue
