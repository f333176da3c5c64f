"""`saldo move`: from SQLite to PostgreSQL."""

import click

from assistant.commands.progress import progress_bar
from assistant.commands.terminal import show
from assistant.move import move
from assistant.settings import CONFIG_FILE, load_settings, usable_url
from composer.wording import office as words
from executors.problems import Problem
from executors.problems.office import OfficeProblem


@click.command("move", help=words.MOVE)
@click.argument("url", required=False, metavar=words.MOVE_TARGET)
def command(url: str | None) -> None:
    settings = load_settings()
    configured = usable_url(settings.books_url())
    try:
        target = usable_url(url) if url else configured
    except ValueError:
        raise Problem(OfficeProblem.NO_TARGET) from None
    if target.get_backend_name() != "postgresql":
        raise Problem(OfficeProblem.NO_TARGET)
    with progress_bar() as progress:
        rows = move(settings, target, progress)
    show(words.moved(str(target.database), rows))
    show(words.after_move(str(settings.home), None if target == configured else str(settings.home / CONFIG_FILE)))
