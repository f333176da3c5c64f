"""`saldo sync`: copy the books from 1C."""

import click

from assistant.commands.console import progress_bar
from assistant.settings import load_settings
from composer.wording.sync import COMMAND_HELP, FULL_HELP, sync_remarks, sync_summary
from executors.sources.odata.base import open_odata
from executors.sources.sync import sync
from executors.store.database import open_books


@click.command("sync", help=COMMAND_HELP)
@click.option("--full", is_flag=True, expose_value=False, help=FULL_HELP)
def command() -> None:
    settings = load_settings()
    password = settings.onec_password.get_secret_value()
    with open_odata(settings.onec_url, settings.onec_user, password, settings.onec_timeout) as base:
        engine = open_books(settings.books_url())
        try:
            with progress_bar() as progress:
                summary = sync(engine, base, settings.home, settings.now(), progress)
        finally:
            engine.dispose()
    loaded = summary.loaded
    days = (loaded.first_day, loaded.last_day)
    click.echo(sync_summary(summary.label, loaded.organizations, days, loaded.postings, loaded.documents))
    losses = {loss.value: names for loss, names in summary.losses.items()}
    for line in sync_remarks(losses, summary.without_document, summary.misdated, summary.future):
        click.echo(line)
