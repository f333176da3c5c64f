"""`saldo doctor`: examine each configured source, and the copy."""

from collections.abc import Iterator

import click

from assistant.commands.terminal import show
from assistant.db.opening import books_reader
from assistant.onec import open_tables
from assistant.settings import Settings, load_settings
from composer.wording import doctor as words
from executors.problems.doctor import Grade
from executors.sources.doctor import Verdict, copy, mcp, odata, odbc
from executors.sources.doctor.base import up_to_a_failure
from executors.store.reader import Reader


@click.command("doctor", help=words.DOCTOR_HELP)
def command() -> int:
    settings, grades = load_settings(), set()
    with books_reader(settings) as reader:
        for title, verdicts in _sources(settings, reader):
            grades |= report(title, verdicts)
        if not grades:
            show(words.NO_SOURCE + "\n")
        grades |= report(words.COPY, copy.age(reader, settings.now()))
    show(words.conclusion(grades))
    return int(Grade.FAULT in grades)


def report(title: str, verdicts: Iterator[Verdict]) -> set[Grade]:
    """Prints each line as soon as it is known, since 1C may take long over the next."""
    show(title)
    given = []
    for each in up_to_a_failure(verdicts):
        show(words.line(*each))
        given.append(each)
    show("\n".join([*words.hints([each.code for each in given]), ""]))
    return {each.grade for each in given}


def over_odata(settings: Settings, reader: Reader) -> Iterator[Verdict]:
    login = (settings.onec_user, settings.onec_password.get_secret_value())
    return odata.examine(settings.onec_url or "", *login, settings.onec_timeout, reader, settings.now())


def _sources(settings: Settings, reader: Reader) -> Iterator[tuple[str, Iterator[Verdict]]]:
    if settings.onec_url:
        yield words.ODATA, over_odata(settings, reader)
    if settings.odbc_dsn:
        yield words.ODBC, odbc.examine(open_tables(settings), reader, settings.now())
    if settings.mcp_url:
        token = settings.mcp_token.get_secret_value()
        yield words.MCP, mcp.examine(settings.mcp_url, token, settings.onec_timeout, reader)
