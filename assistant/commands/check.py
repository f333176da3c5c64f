"""`saldo check`: the broad review, with an exit code for a scheduler."""

import json
import sys
from dataclasses import replace

import click

from assistant import dismissals
from assistant.commands.terminal import show
from assistant.db.opening import assistant_engine, books_reader
from assistant.settings import Settings, load_settings
from composer.contracts import Reply
from composer.reply import compose
from composer.wording import commands as words
from composer.wording.findings.report import report_data, report_lines
from composer.wording.problems import problem_text
from executors.contracts import RetrievalResult
from executors.contracts.findings import Ending, Severity
from executors.contracts.reviews import Findings
from executors.planner import route_of
from executors.problems import Problem
from executors.results import normalize_retrieval_result
from executors.routes import execute
from executors.store.database import snapshot
from normalizer.context import Context
from normalizer.contracts import Instant, Query, What
from normalizer.contracts.checks import Review
from normalizer.dialogue.screen import period_of
from normalizer.names import NameIndex
from normalizer.understand import understand_query

SEVERE, COULD_NOT_RUN = 1, 2


@click.command("check", help=words.CHECK)
@click.argument("period", nargs=-1, metavar=words.PERIOD)
@click.option("--json", "as_json", is_flag=True, help=words.CHECK_JSON)
@click.option("--demo", is_flag=True, help=words.CHECK_DEMO)
def command(period: tuple[str, ...], as_json: bool, demo: bool) -> int:
    try:
        settings = load_settings()
        if demo:
            from assistant.demo import prepare_demo  # only the demo needs the generator and the progress bar

            settings = prepare_demo(settings)
        today = settings.now().date()
        when = period_of(" ".join(period), today) if period else Instant(day=today)
        if when is None:
            return _could_not_run(words.bad_period(" ".join(period)), as_json)
        reply, result = _review(Query(what=What.CHECK, review=Review.BROAD, when=when), settings)
    except Problem as problem:
        return _could_not_run(problem_text(problem.code, problem.params), as_json)
    summary = result.summary
    if not isinstance(summary, Findings) or all(each.ending is Ending.NOT_RUN for each in summary.outcomes):
        return _could_not_run(reply.text, as_json)
    severe = Severity.HIGH in summary.severities
    if as_json:
        show(json.dumps({"ok": True, "severe": severe, **report_data(reply, result)}, ensure_ascii=False, indent=2))
    else:
        show("\n".join(report_lines(reply, result)))
    return SEVERE if severe else 0


def _review(query: Query, settings: Settings) -> tuple[Reply, RetrievalResult]:
    """With every finding on its one page."""
    with assistant_engine(settings) as database, snapshot(database) as connection:
        options = replace(settings.options(), page_rows=sys.maxsize, dismissed=dismissals.marks(connection))
    understanding = understand_query(query, Context(options.today, NameIndex()))
    with books_reader(settings) as reader:
        raw = execute(route_of(query), query, reader, options)
    result = normalize_retrieval_result(understanding.fragments[0], raw)
    return compose(understanding, [result]), result


def _could_not_run(cause: str, as_json: bool) -> int:
    if as_json:
        show(json.dumps({"ok": False, "text": cause}, ensure_ascii=False, indent=2))
    else:
        click.echo(cause, err=True)
    return COULD_NOT_RUN
