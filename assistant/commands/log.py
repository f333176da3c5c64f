"""`saldo log`: list turns, show one, or export them."""

import json
from datetime import datetime

import click

from assistant import turn_log
from assistant.commands.terminal import show
from assistant.db import open_database
from assistant.demo import demo_settings
from assistant.settings import load_settings
from composer.wording import commands as words
from executors.problems import Problem
from executors.problems.setup import SetupProblem
from executors.store.database import snapshot

LISTED = 20
_QUESTION_CHARS = 80


@click.command("log", help=words.LOG)
@click.argument("trace_id", required=False, metavar=words.TRACE)
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help=words.log_last(LISTED))
@click.option("--session", metavar=words.NAME, help=words.LOG_SESSION)
@click.option("--jsonl", is_flag=True, help=words.LOG_JSONL)
@click.option("--demo", is_flag=True, help=words.LOG_DEMO)
def command(trace_id: str | None, last: int | None, session: str | None, jsonl: bool, demo: bool) -> None:
    settings = load_settings()
    engine = open_database((demo_settings(settings) if demo else settings).assistant_url())
    click.get_current_context().call_on_close(engine.dispose)
    with snapshot(engine) as connection:
        if trace_id is not None:
            if (found := turn_log.find(connection, trace_id)) is None:
                raise Problem(SetupProblem.NO_SUCH_TURN, trace_id=trace_id)
            show(json.dumps(found, ensure_ascii=False, indent=None if jsonl else 2))
        elif jsonl:
            for record in turn_log.records(connection, session, last):
                show(json.dumps(record, ensure_ascii=False))
        else:
            show("\n".join(map(_line, turn_log.records(connection, session, last or LISTED))) or words.LOG_IS_EMPTY)


def _line(record: turn_log.Record) -> str:
    at = datetime.fromisoformat(record["at"]).astimezone()
    question = " ".join((record["user_message"] or "").split()) or (words.READY_QUERY if record["query"] else "")
    shown = question if len(question) <= _QUESTION_CHARS else question[: _QUESTION_CHARS - 1] + "…"
    return f"{at:%d.%m.%Y %H:%M:%S}  {record['trace_id']}  {words.REPLY_TYPES[record['reply_type']]:<10}  {shown}"
