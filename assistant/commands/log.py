"""`saldo log`: list turns, show one, export them, or learn from them."""

import json
from datetime import datetime

import click

from assistant import turn_log
from assistant.commands.log_reports import gap_lines, question_of, replay_lines
from assistant.commands.terminal import show
from assistant.db.opening import assistant_engine
from assistant.demo import demo_settings
from assistant.settings import load_settings
from composer.wording import commands as words
from executors.problems import Problem
from executors.problems.setup import SetupProblem
from executors.store.database import snapshot

LISTED = 20


@click.command("log", help=words.LOG)
@click.argument("trace_id", required=False, metavar=words.TRACE)
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help=words.log_last(LISTED))
@click.option("--session", metavar=words.NAME, help=words.LOG_SESSION)
@click.option("--jsonl", is_flag=True, help=words.LOG_JSONL)
@click.option("--demo", is_flag=True, help=words.LOG_DEMO)
def command(trace_id: str | None, last: int | None, session: str | None, jsonl: bool, demo: bool) -> None:
    settings = demo_settings(load_settings()) if demo else load_settings()
    with assistant_engine(settings) as engine, snapshot(engine) as connection:
        if trace_id == "gaps":
            show("\n".join(gap_lines(turn_log.records(connection, session, last))))
        elif trace_id == "replay":
            show("\n".join(replay_lines(turn_log.records(connection, session, last), settings)))
        elif trace_id is not None:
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
    kind = words.REPLY_TYPES[record["reply_type"]]
    return f"{at:%d.%m.%Y %H:%M:%S}  {record['trace_id']}  {kind:<10}  {question_of(record)}"
