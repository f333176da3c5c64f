"""`saldo ask`: one turn."""

from collections.abc import Iterator

import click

from assistant.commands.terminal import show
from assistant.contracts import Mode, Response
from assistant.requests import read_request
from assistant.service import Assistant
from assistant.settings import load_settings
from composer.plain_table import table_lines
from composer.wording import commands as words


@click.command("ask", help=words.ASK)
@click.argument("text", nargs=-1, required=True, metavar=words.QUESTION)
@click.option("--json", "as_json", is_flag=True, help=words.ASK_JSON)
@click.option("--session", metavar=words.NAME, help=words.ASK_SESSION)
@click.option("--decomposition", is_flag=True, help=words.ASK_DECOMPOSITION)
@click.option("--demo", is_flag=True, help=words.ASK_DEMO)
def command(text: tuple[str, ...], as_json: bool, session: str | None, decomposition: bool, demo: bool) -> int:
    settings = load_settings()
    mode = Mode.DECOMPOSITION if decomposition else Mode.ASSISTANT
    request = read_request({"message": " ".join(text), "session_id": session, "mode": mode}, settings)
    if demo:
        from assistant.demo import prepare_demo  # only the demo needs the generator and the progress bar

        settings = prepare_demo(settings)
    with Assistant(settings) as assistant:
        response = assistant.answer(request)
    show(response.model_dump_json(indent=2) if as_json else "\n".join(_lines(response, demo)))
    return 0 if response.ok else 1


def _lines(response: Response, demo: bool) -> Iterator[str]:
    yield response.assistant_reply
    for block in response.blocks:
        if block.table and block.table.rows:
            yield from ("", block.title, *table_lines(block.table))
    for link in (block.link for block in response.blocks if block.link):
        yield from ("", f"{link.label}: {link.path}")
    suggested = [choice.label for choice in response.choices] + response.examples
    if unsaid := [each for each in suggested if each not in response.assistant_reply]:
        yield from ("", words.SUGGESTIONS, *(f"  {each}" for each in unsaid))
    if not response.ok:
        yield words.see_log(response.debug.trace_id, demo)
