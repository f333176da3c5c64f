"""`saldo reconcile`."""

import json
from pathlib import Path

import click

from assistant.commands.terminal import show
from assistant.db.opening import books_reader
from assistant.settings import load_settings
from composer.wording import commands as words
from composer.wording.reconcile import reconciliation_text
from composer.wording.reconcile.data import reconciliation_data
from executors.contracts import Notice
from executors.contracts.reconcile import Reconciliation, Verdict
from executors.problems import Problem
from executors.reconcile.answer import reconcile

_EXITS = {Verdict.EQUAL: 0, Verdict.DIFFERS: 1, Verdict.NOT_COMPARED: 2}


@click.command("reconcile", help=words.RECONCILE)
@click.argument("file", type=click.Path(readable=False, path_type=Path), metavar=words.RECONCILE_FILE)
@click.option("--org", metavar=words.RECONCILE_NAME, help=words.RECONCILE_ORGANIZATION)
@click.option("--json", "as_json", is_flag=True, help=words.RECONCILE_JSON)
def command(file: Path, org: str | None, as_json: bool) -> int:
    try:
        result = _reconciled(file, org)
    except Problem as problem:  # exit code 1 would say that the file differs
        result = Reconciliation(problem=Notice(code=problem.code, params=problem.params))
    if as_json:
        show(json.dumps(reconciliation_data(file.name, result), ensure_ascii=False, indent=2))
    else:
        show(reconciliation_text(file.name, result))
    return _EXITS[result.verdict]


def _reconciled(file: Path, organization: str | None) -> Reconciliation:
    settings = load_settings()
    with books_reader(settings) as reader:
        return reconcile(file, reader, settings.now().date(), organization)
