"""`saldo words`: check the company's own words, by themselves and against the books."""

from collections.abc import Iterator

import click

from assistant.commands.terminal import show
from assistant.rehearsal import rehearsing
from assistant.settings import load_settings
from assistant.words import WORDS_FILE, Written, content_of, field_name, read_words
from composer.wording import own_words
from composer.wording.problems import problem_text
from executors.problems import Problem
from executors.problems.words import WordsProblem
from normalizer.context import Context
from normalizer.spans.nicknames import counterparties_called
from normalizer.understand import understand


@click.command("words", help=own_words.COMMAND)
def command() -> int:
    settings = load_settings()
    file = settings.home / WORDS_FILE
    try:
        written, overlay = read_words(file, content_of(file))
    except Problem as problem:
        show(f"{problem_text(problem.code, problem.params)}\n{own_words.REJECTED}")
        return 1
    if overlay.revision is None:
        show(own_words.no_file(str(file)))
        return 0
    synonyms, nicknames = (sum(map(len, table.values())) for table in (written.synonyms, written.nicknames))
    counts = synonyms, len(written.disabled), nicknames, len(written.questions)
    show(own_words.accepted(str(file), overlay.revision, *counts))
    with rehearsing(settings) as books:
        context = books.context_after([])
    for name, listed in written.nicknames.items():
        if listed and (ids := counterparties_called(name, context.names)):
            show(own_words.nicknamed(listed, [context.names[id_].name for id_ in ids]))
    faults = list(_against_the_books(written, context))
    for code, field, phrase in faults:
        show(problem_text(code, {"file": str(file), "field": field, "phrase": phrase}))
    return 1 if faults else 0


def _against_the_books(written: Written, context: Context) -> Iterator[tuple[WordsProblem, str, str]]:
    for name in written.nicknames:
        if not counterparties_called(name, context.names):
            yield WordsProblem.NO_COUNTERPARTY, field_name("nicknames", name), name
    for title in written.questions:
        for fragment in understand(title, context).fragments:
            if fragment.doubt:
                yield WordsProblem.NOT_UNDERSTOOD, field_name("questions", title), fragment.text
