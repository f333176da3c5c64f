"""`saldo import`."""

from datetime import datetime
from pathlib import Path

import click

from assistant import import_summary
from assistant.commands.progress import progress_bar
from assistant.commands.terminal import show
from assistant.db.opening import books_engine
from assistant.settings import load_settings
from composer.wording import imports as words
from executors.sources.files.importing import Request, import_journals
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
    with books_engine(settings) as engine, progress_bar() as progress:
        summary = import_journals(engine, Request(files, settings.now(), org, new, stated), progress)
    for line in import_summary.done(summary):
        show(line)
    if summary.organization == UNNAMED_ORGANIZATION:
        show(words.UNNAMED)
