"""`saldo eval`: score golden sets."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import click

from assistant.commands.terminal import show
from assistant.demo import prepare_demo
from assistant.evaluate import Score, Verdict, evaluate
from assistant.rehearsal import rehearsing
from assistant.settings import load_settings
from composer.notation import bindings_line, outcome_line, query_line
from composer.wording import hardening as words

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("eval", help=words.EVAL)
@click.argument("files", nargs=-1, required=True, type=_FILE, metavar=words.FILES)
@click.option("--demo", is_flag=True, help=words.EVAL_DEMO)
@click.option("--show", "in_detail", is_flag=True, help=words.EVAL_SHOW)
@click.option("--json", "as_json", is_flag=True, help=words.EVAL_JSON)
def command(files: tuple[Path, ...], demo: bool, in_detail: bool, as_json: bool) -> int:
    settings = load_settings()
    with rehearsing(prepare_demo(settings) if demo else settings) as books:
        by_file = {file: list(evaluate([file], books)) for file in files}
        names = books.spelled()
    scores = [score for listed in by_file.values() for score in listed]
    if as_json:
        cases = [score.model_dump(mode="json", exclude_defaults=True) for score in scores]
        show(json.dumps(_counts(scores) | {"cases": cases}, ensure_ascii=False, indent=2))
    else:
        for score in scores:
            if score.verdict is not Verdict.RIGHT and (in_detail or score.verdict is not Verdict.ABSTAINED):
                heading, *details = described(score, names)
                show("\n    ".join([heading, *details]) if in_detail else heading)
        for file, listed in by_file.items():
            show(words.tally(file.name, _counts(listed)))
        if len(by_file) > 1:
            show(words.tally(words.ALL_FILES, _counts(scores)))
    return 1 if _counts(scores)[Verdict.WRONG] else 0


def described(score: Score, names: Mapping[int, str]) -> Iterator[str]:
    heading = f"{words.VERDICTS[score.verdict].upper()} {score.place}"
    if score.flaw:
        yield f"{heading} {words.flaw(score.flaw, score.detail)}"
        return
    yield f"{heading} [{score.topic}] {' / '.join(score.turns)}"
    for line in [query_line(query, names) for query in score.expected] or [words.ABSTAIN]:
        yield f"{words.EXPECTED}: {line}"
    for fragment in score.fragments:
        yield f"{words.READ}: {outcome_line(fragment, names)}"
    for line in dict.fromkeys(bindings_line(each.bindings) for each in score.fragments if each.bindings):
        yield f"{words.WORDS}: {line}"


def _counts(scores: list[Score]) -> dict[str, int]:
    counted = Counter(score.verdict for score in scores)
    return {verdict: counted[verdict] for verdict in Verdict}
