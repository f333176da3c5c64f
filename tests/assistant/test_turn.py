from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from assistant import turn, turn_log
from assistant.contracts import Request, Stage
from assistant.db import open_database, schema
from assistant.service import Assistant
from assistant.settings import load_settings
from executors.store.database import open_books, snapshot
from executors.store.reader import Access, reading
from tests.assistant.books import ASH, MAPLE, broken, company, install, sell
from tests.ledger import FIRM, id_of


def ask(assistant, message=None, session_id="talk", **fields):
    return assistant.answer(Request(message=message, session_id=session_id, **fields))


def figure(response):
    return response.blocks[0].figure.value


def logged():
    engine = open_database(load_settings().assistant_url())
    with snapshot(engine) as connection:
        records = list(turn_log.records(connection))
    engine.dispose()
    return records


def test_a_question_gets_its_figure_its_table_and_a_log_record(assistant):
    response = ask(assistant, "кто нам должен", message_id="m1")
    assert (response.ok, response.reply_type, figure(response)) == (True, "factual", "3500.50")
    assert [row[:2] for row in response.blocks[0].table.rows] == [[ASH, "2500.50"], [MAPLE, "1000.00"]]
    [record] = logged()
    assert (record["session_id"], record["message_id"], record["user_message"]) == ("talk", "m1", "кто нам должен")
    assert (record["trace_id"], record["reply_type"]) == (response.debug.trace_id, "factual")
    assert record["assistant_reply"] == response.assistant_reply
    assert record["normalizer_output"]["fragments"][0]["query"] == record["retrieval_calls"][0]["query"]
    assert record["execution_plan"][0]["route_status"] == "routed"
    assert record["retrieval_results_raw"][0]["items"] == record["retrieval_results_normalized"][0]["items"] != []


def test_long_results_are_cut_in_the_log_only(assistant):
    assistant.settings.log_rows = 1
    assert len(ask(assistant, "кто нам должен").blocks[0].table.rows) == 2
    [record] = logged()
    assert len(record["retrieval_results_raw"][0]["items"]) == 1
    assert record["cut"]["lengths"]["retrieval_results_raw.0.items"] == 2


def test_another_process_continues_the_conversation(assistant):
    assert figure(ask(assistant, "выручка за ноябрь")) == "2500.50"
    with Assistant(load_settings()) as other:
        assert figure(ask(other, "а за октябрь?")) == "1000.00"
        assert ask(other, "а за октябрь?", session_id="stranger").reply_type == "clarification"


def test_a_posted_query_is_answered_like_its_text(assistant):
    query = ask(assistant, "выручка за октябрь").debug.fragments[0].query
    assert figure(ask(assistant, query=query, session_id="button")) == "1000.00"


def test_a_period_hint_fills_in_and_never_overrides(assistant):
    assert figure(ask(assistant, "выручка", period_hint="2026-10")) == "1000.00"
    assert figure(ask(assistant, "выручка за ноябрь", period_hint="2026-10")) == "2500.50"


def test_a_repeated_message_id_gets_the_first_answer_within_its_conversation(assistant):
    first = ask(assistant, "выручка за ноябрь", message_id="m1")
    assert ask(assistant, "выручка за октябрь", message_id="m1").model_dump_json() == first.model_dump_json()
    assert len(logged()) == 1
    assert figure(ask(assistant, "выручка за октябрь", session_id="other", message_id="m1")) == "1000.00"


def test_a_first_message_can_be_repeated_before_its_session_id_is_known(assistant):
    first, again = (ask(assistant, "кто нам должен", session_id=None, message_id="m1") for _ in range(2))
    assert (again.session_id, again.debug.trace_id) == (first.session_id, first.debug.trace_id)


def test_repeats_that_run_at_once_share_one_answer(assistant):
    all_started = Barrier(4)

    def repeat(_):
        stages = assistant.stream(Request(message="кто нам должен", session_id="talk", message_id="m1"))
        next(stages)
        all_started.wait(30)
        return list(stages)[-1].debug.trace_id

    with ThreadPoolExecutor(4) as pool:
        assert [*set(pool.map(repeat, range(4)))] == [record["trace_id"] for record in logged()]


def test_decomposition_reads_no_figures_and_is_forgotten(assistant, monkeypatch):
    ask(assistant, "выручка за ноябрь")
    with monkeypatch.context() as patch:
        patch.setattr(turn, "execute", broken)
        *stages, response = assistant.stream(Request(message="кто нам должен", session_id="talk", mode="decomposition"))
    assert stages == [Stage.UNDERSTANDING, Stage.COMPOSING]
    assert (response.ok, response.blocks, response.debug.retrieval_status) == (True, [], [])
    assert response.debug.routes[0].route_status == "routed"
    assert figure(ask(assistant, "а за октябрь?")) == "1000.00"
    assert logged()[-1]["retrieval_calls"][0]["query"]["measures"] == ["revenue"]


def test_a_load_in_mid_turn_is_seen_only_by_the_next_turn(assistant, home):
    stages = assistant.stream(Request(message="кто нам должен"))
    assert [next(stages), next(stages)] == [Stage.UNDERSTANDING, Stage.RETRIEVING]
    books = company()
    sell(books, "2026-12-01", 'ООО "Тополь"', 70)
    install(books, home)
    assert figure(list(stages)[-1]) == "3500.50"
    assert figure(ask(assistant, "сколько нам должен Тополь")) == "70.00"


def test_an_asker_knows_neither_figures_nor_names_of_other_organisations(assistant, home):
    books = company()
    sell(books, "2026-11-20", MAPLE, 70, organization="Рябина ООО")
    install(books, home)
    engine = open_books(assistant.settings.books_url())
    with reading(engine) as reader:
        limited = Access(frozenset({id_of(reader, "organization", FIRM)}))
    engine.dispose()
    assert figure(ask(assistant, "выручка Рябины за ноябрь")) == "70.00"
    assert figure(assistant.answer(Request(message="выручка за ноябрь"), limited)) == "2500.50"
    assert assistant.answer(Request(message="выручка Рябины за ноябрь"), limited).reply_type == "clarification"


@pytest.mark.parametrize(
    "place",
    [
        "assistant.conversations.state_of",
        "assistant.turn.understand",
        "assistant.turn.plan",
        "executors.store.reader.Reader.balances",
        "assistant.turn.compose",
        "assistant.turn.remember",
    ],
)
def test_a_fault_is_an_error_reply_with_its_traceback_only_in_the_log(assistant, monkeypatch, place):
    monkeypatch.setattr(place, broken)
    response = ask(assistant, "кто нам должен")
    assert (response.ok, response.reply_type, response.blocks) == (False, "error", [])
    assert "planted" not in response.model_dump_json()
    [record] = logged()
    assert "in broken" in record["tracebacks"][0] and "a planted fault" in record["tracebacks"][0]


def test_a_turn_that_cannot_be_logged_is_an_error_and_leaves_no_state(assistant, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(turn_log, "append", broken)
        response = ask(assistant, "выручка за ноябрь")
    assert response.reply_type == "error" and response.debug.trace_id in caplog.text
    assert ask(assistant, "а за октябрь?").reply_type == "clarification"


def test_with_no_books_the_reply_says_how_to_load_them():
    with Assistant(load_settings()) as assistant:
        assistant.warm_up()
        response = ask(assistant, "кто нам должен")
    assert response.reply_type == "empty" and "saldo sync" in response.assistant_reply
    assert len(logged()) == 1


@pytest.mark.sqlite_files
def test_the_migrations_build_the_schema():
    engine = open_database(load_settings().assistant_url())
    with snapshot(engine) as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "assistant_version"})
        assert compare_metadata(context, schema.metadata) == []
    engine.dispose()
