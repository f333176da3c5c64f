"""`saldo backup` and `saldo prune`."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import click

from assistant import clock
from assistant.backup import back_up
from assistant.commands.terminal import show
from assistant.db.opening import assistant_engine
from assistant.pruning import prune_conversations, prune_log
from assistant.settings import load_settings
from composer.wording import office as words
from executors.store.database import writing


@click.command("backup", help=words.BACKUP)
@click.argument("target", type=click.Path(path_type=Path), default=".", metavar=words.TARGET)
@click.option("--books", is_flag=True, help=words.BACKUP_BOOKS)
def backup(target: Path, books: bool) -> None:
    file = target / f"saldo-{datetime.now():%Y-%m-%d-%H%M%S}.zip" if target.is_dir() else target
    show(words.backed_up(str(file), back_up(load_settings(), file, books)))


class _Unmarked(click.Option):
    """Click would add «[required]» to the help, in English."""

    def get_help_extra(self, ctx: click.Context) -> Any:
        return {}


@click.command("prune", help=words.PRUNE)
@click.option("--days", cls=_Unmarked, type=click.IntRange(0, 36500), required=True, metavar="N", help=words.PRUNE_DAYS)
@click.option("--conversations", is_flag=True, help=words.PRUNE_CONVERSATIONS)
def prune(days: int, conversations: bool) -> None:
    before = clock.now() - timedelta(days=days)
    with assistant_engine(load_settings()) as engine, writing(engine) as connection:
        turns = prune_log(connection, before)
        talks = prune_conversations(connection, before) if conversations else None
    show(words.pruned(turns, talks))
