"""`saldo explain`: each stage's candidates for one message."""

import click

from assistant.commands.terminal import show
from assistant.demo import prepare_demo
from assistant.rehearsal import rehearsing
from assistant.requests import read_request
from assistant.settings import load_settings
from composer.wording import commands, hardening
from composer.wording.explanation import explanation_lines
from normalizer.explain import explain


@click.command("explain", help=hardening.EXPLAIN)
@click.argument("text", nargs=-1, required=True, metavar=commands.QUESTION)
@click.option("--after", multiple=True, metavar=commands.QUESTION, help=hardening.EXPLAIN_AFTER)
@click.option("--demo", is_flag=True, help=commands.ASK_DEMO)
def command(text: tuple[str, ...], after: tuple[str, ...], demo: bool) -> None:
    settings, message = load_settings(), " ".join(text)
    for each in (*after, message):
        read_request({"message": each}, settings)
    with rehearsing(prepare_demo(settings) if demo else settings) as books:
        show("\n".join(explanation_lines(explain(message, books.context_after(after)))))
