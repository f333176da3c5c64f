"""`saldo sources`."""

import click

from assistant.commands.terminal import show
from assistant.db.opening import books_engine
from assistant.settings import load_settings
from composer.wording import sources as words
from executors.store.coverage import balance_days
from executors.store.reader import Reader, reading
from executors.store.removal import remove_import


@click.command("sources", help=words.HELP)
@click.option("--remove", type=click.IntRange(1, 2**31), metavar=words.NUMBER, help=words.REMOVE_OPTION)
def command(remove: int | None) -> None:
    settings = load_settings()
    with books_engine(settings) as engine:
        if remove:
            show(words.removed(*remove_import(engine, remove, settings.now())))
        with reading(engine) as reader:
            for line in _lines(reader):
                show(line)


def _lines(reader: Reader) -> list[str]:
    lines = []
    for id_, name in (reader.organizations | {card.organization: card.name for card in reader.cards}).items():
        own = [(span, None) for span in reader.spans if span.organization == id_]
        of_cards = [(span, card.account) for card in reader.cards if card.organization == id_ for span in card.spans]
        lines.append(words.heading(name))
        for span, account in (*own, *of_cards):
            days = span.first_day, span.last_day
            lines.append(
                words.source(span.source_id, span.source.kind, account, span.source.label, days, span.loaded_at)
            )
        lines += [words.balances(balance_days(reader.spans, id_))] if own else []
    can_remove = reader.cards or any(span.source.kind.is_file for span in reader.spans)
    return [*lines, words.HOW_TO_REMOVE] if can_remove else lines or [words.NOTHING]
