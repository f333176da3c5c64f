"""`saldo sync`: copy the books from 1C."""

import click

from assistant.commands.progress import progress_bar
from assistant.db.opening import books_engine
from assistant.onec import open_base
from assistant.settings import load_settings
from composer.wording.problems import problem_text
from composer.wording.sync import COMMAND_HELP, FULL_HELP, TOTALS_AGREE, changes_noticed, sync_remarks, sync_summary
from executors.problems.odbc import OdbcProblem
from executors.sources.doctor.odbc import stored_balances
from executors.sources.odbc.base import SqlBase
from executors.sources.onec.base import LEDGER
from executors.sources.sync import sync

_WAIT_SECONDS = 30
"""For another sync: a server's own is usually over by then."""


@click.command("sync", help=COMMAND_HELP)
@click.option("--full", is_flag=True, help=FULL_HELP)
def command(full: bool) -> None:
    settings = load_settings()
    if settings.odbc_dsn:
        click.echo(problem_text(OdbcProblem.LICENCE, {}), err=True)
    with open_base(settings) as base:
        balances = stored_balances(base) if isinstance(base, SqlBase) else None
        with books_engine(settings) as engine, progress_bar() as progress:
            summary = sync(engine, base, settings.home, settings.now(), progress, full, _WAIT_SECONDS)
    loaded = summary.loaded
    days = (loaded.first_day, loaded.last_day)
    click.echo(sync_summary(summary.label, loaded.organizations, days, loaded.postings, loaded.documents))
    click.echo(problem_text(balances.code, balances.params) if balances else TOTALS_AGREE)
    if loaded.noticed.is_compared:
        click.echo(changes_noticed(loaded.noticed.changes, loaded.noticed.in_closed_months))
    losses, without_document = {loss.value: names for loss, names in summary.losses.items()}, summary.without_document
    if settings.odbc_dsn:  # what its tables lack cannot be cured by publishing
        if losses or without_document:
            click.echo(problem_text(OdbcProblem.LACKING, {"losses": [*losses], "without_document": without_document}))
        if not LEDGER.endswith(f"_{settings.odbc_register}"):
            click.echo(problem_text(OdbcProblem.OTHER_CHART, {"register": settings.odbc_register}))
        losses, without_document = {}, 0
    for line in sync_remarks(losses, without_document, summary.misdated, summary.future):
        click.echo(line)
