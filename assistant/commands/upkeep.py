"""`saldo backup` and `saldo prune`."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import click

from assistant import upkeep, users
from assistant.commands.terminal import show
from assistant.db import open_database
from assistant.settings import load_settings
from composer.wording import office as words
from executors.store.database import writing


@click.command("backup", help=words.BACKUP)
@click.argument("target", type=click.Path(path_type=Path), default=".", metavar=words.TARGET)
@click.option("--books", is_flag=True, help=words.BACKUP_BOOKS)
def backup(target: Path, books: bool) -> None:
    file = target / f"saldo-{datetime.now():%Y-%m-%d-%H%M%S}.zip" if target.is_dir() else target
    show(words.backed_up(str(file), upkeep.back_up(load_settings(), file, books)))


class _Unmarked(click.Option):
    """Click would add «[required]» to the help, in English."""

    def get_help_extra(self, ctx: click.Context) -> Any:
        return {}


@click.command("prune", help=words.PRUNE)
@click.option("--days", cls=_Unmarked, type=click.IntRange(0, 36500), required=True, metavar="N", help=words.PRUNE_DAYS)
@click.option("--conversations", is_flag=True, help=words.PRUNE_CONVERSATIONS)
def prune(days: int, conversations: bool) -> None:
    engine = open_database(load_settings().assistant_url())
    click.get_current_context().call_on_close(engine.dispose)
    before = users.now() - timedelta(days=days)
    with writing(engine) as connection:
        turns = upkeep.prune_log(connection, before)
        talks = upkeep.prune_conversations(connection, before) if conversations else None
    show(words.pruned(turns, talks))
