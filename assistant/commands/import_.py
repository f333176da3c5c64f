"""`saldo import`."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import click

from assistant.commands.console import progress_bar
from assistant.settings import load_settings
from composer.wording import imports as words
from executors.sources.files.importing import ImportSummary, Request, import_journals
from executors.store.database import open_books
from executors.store.records import UNNAMED_ORGANIZATION

_DAY = click.DateTime(["%d.%m.%Y", "%Y-%m-%d"])


@click.command("import", help=words.HELP)
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path), metavar=words.FILES)
@click.option("--org", metavar=words.NAME, help=words.ORGANIZATION_OPTION)
@click.option("--new", is_flag=True, help=words.NEW_OPTION)
@click.option("--from", "since", type=_DAY, metavar=words.DAY, help=words.FROM_OPTION)
@click.option("--to", "until", type=_DAY, metavar=words.DAY, help=words.TO_OPTION)
def command(
    files: tuple[Path, ...], org: str | None, new: bool, since: datetime | None, until: datetime | None
) -> None:
    settings = load_settings()
    stated = (since.date() if since else None, until.date() if until else None)
    engine = open_books(settings.books_url())
    try:
        with progress_bar() as progress:
            summary = import_journals(engine, Request(files, settings.now(), org, new, stated), progress)
    finally:
        engine.dispose()
    click.echo("\n".join(_lines(summary)))


def _lines(summary: ImportSummary) -> Iterator[str]:
    for file in summary.files:
        if file.unchanged:
            yield words.unchanged(file.name)
            continue
        yield words.loaded(file.name, file.days, file.postings, file.replaced_postings)
        if not file.has_documents:
            yield words.NO_DOCUMENTS
        if file.account_on_every_row:
            yield words.maybe_filtered(file.account_on_every_row)
    yield from words.covered(summary.organization, summary.is_added, summary.turnover_days, summary.balance_days)
    if summary.organization == UNNAMED_ORGANIZATION:
        yield words.UNNAMED
