"""`saldo sync`: copy the books from 1C."""

import click

from assistant.commands.console import progress_bar
from assistant.onec import open_base
from assistant.settings import load_settings
from composer.wording.sync import COMMAND_HELP, FULL_HELP, changes_noticed, sync_remarks, sync_summary
from executors.sources.sync import sync
from executors.store.database import open_books

_WAIT_SECONDS = 30
"""For another sync: a server's own is usually over by then."""


@click.command("sync", help=COMMAND_HELP)
@click.option("--full", is_flag=True, help=FULL_HELP)
def command(full: bool) -> None:
    settings = load_settings()
    with open_base(settings) as base:
        engine = open_books(settings.books_url())
        try:
            with progress_bar() as progress:
                summary = sync(engine, base, settings.home, settings.now(), progress, full, _WAIT_SECONDS)
        finally:
            engine.dispose()
    loaded = summary.loaded
    days = (loaded.first_day, loaded.last_day)
    click.echo(sync_summary(summary.label, loaded.organizations, days, loaded.postings, loaded.documents))
    if loaded.noticed.is_compared:
        click.echo(changes_noticed(loaded.noticed.changes, loaded.noticed.in_closed_months))
    losses = {loss.value: names for loss, names in summary.losses.items()}
    for line in sync_remarks(losses, summary.without_document, summary.misdated, summary.future):
        click.echo(line)
