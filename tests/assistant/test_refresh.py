from datetime import date, datetime
from threading import Event

import pytest

from assistant import onec
from assistant.contracts import Request
from assistant.refresh import Refresher
from assistant.service import Assistant
from assistant.settings import Settings
from normalizer.contracts import Period, Query, What
from tests.fakes.onec import PASSWORD, USER, serving
from tests.fakes.onec_books import trading_books
from tests.sources.test_sync import Copy

REVENUE = Query(measures=("revenue",), when=Period(start=date(2026, 10, 1), end=date(2026, 10, 31)))
RANKING = REVENUE.but(group_by=("month",), order="largest")


@pytest.fixture
def stale(tmp_path, monkeypatch):
    """Yesterday's copy of a base in which October's revenue has since grown by 500."""
    monkeypatch.setattr(onec, "RETRY_PAUSES", ())
    with serving(trading_books()) as server:
        copy = Copy(tmp_path)
        copy.sync(server, now=datetime(2026, 12, 23, 18))
        server.books.post("2026-10-05", "62.01", "90.01.1", 500)
        server.requests.clear()
        login = {"onec_url": server.url, "onec_user": USER, "onec_password": PASSWORD}
        yield server, copy, lambda **more: Settings(home=tmp_path, **login | more)
        copy.engine.dispose()


def reply(assistant, query):
    response = assistant.answer(Request(query=Query.model_validate(query.model_dump(warnings=False))))
    return response.assistant_reply.replace("\u00a0", " ")


def test_only_a_summary_question_refreshes_a_stale_copy(stale):
    server, _, settings = stale
    with Assistant(settings(refresh_seconds=120)) as assistant:
        assert "1 000,00" in reply(assistant, REVENUE) and not server.requests
        assert "1 500,00" in reply(assistant, RANKING)
        server.requests.clear()
        changes = reply(assistant, Query(what=What.CHANGES, when=Period(start=None, end=date(2026, 12, 25))))
        assert "выручка без НДС: +500,00" in changes and not server.requests


@pytest.mark.parametrize(("fault", "seconds", "said"), [("html", 120, "не удалось"), ("hang", 0.01, "ещё идёт")])
def test_the_copy_answers_with_its_date_when_1c_does_not(stale, fault, seconds, said):
    server, _, settings = stale
    server.fail(fault)
    with Assistant(settings(refresh_seconds=seconds)) as assistant:
        for _ in range(2):
            text = reply(assistant, RANKING)
            assert "1 000,00" in text and "по копии от 23.12.2026 18:00" in text and said in text
        assert len(server.requests) <= 1


def test_a_server_refreshes_by_itself(stale, monkeypatch):
    _, copy, settings = stale
    refresher, done = Refresher(settings(refresh_minutes=0.001), copy.engine), Event()
    refresh = refresher._refresh
    monkeypatch.setattr(refresher, "_refresh", lambda: (refresh(), refresher.close(), done.set()))
    refresher.keep_fresh()
    assert done.wait(120)
    assert copy.rows("select sum(amount) from posting where kt_account = '90.01.1'") == [(172000,)]


@pytest.mark.parametrize(("is_own", "minute", "starts"), [(True, 15, True), (False, 15, False), (False, 16, True)])
def test_the_server_that_synced_last_goes_first(stale, monkeypatch, is_own, minute, starts):
    _, copy, settings = stale
    one, other, started = Refresher(settings(), copy.engine), Refresher(settings(), copy.engine), []
    monkeypatch.setattr(Settings, "now", lambda _: datetime(2026, 12, 25, 9))
    one._refresh()
    monkeypatch.setattr(Settings, "now", lambda _: datetime(2026, 12, 25, 9, minute))
    looking, stops = one if is_own else other, iter([False, True])
    monkeypatch.setattr(looking._stopping, "wait", lambda _: next(stops))
    monkeypatch.setattr(looking, "_start", lambda: started.append(True))
    looking._on_timer()
    assert bool(started) is starts
