"""One file compared with the books. What the file says of itself is returned even when it cannot be compared."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path

from executors.contracts import Notice
from executors.contracts.reconcile import Compared, Part, Reconciliation
from executors.problems import Problem
from executors.problems.answers import AnswerProblem
from executors.problems.reconcile import ReconcileProblem
from executors.reconcile import act, bank, trial_balance
from executors.sources.files.comparable import read_comparable
from executors.sources.files.printed import Act, TrialBalance
from executors.store.accounts import within
from executors.store.reader import Reader


def reconcile(path: Path, reader: Reader, today: date, organization: str | None = None) -> Reconciliation:
    try:
        printed = read_comparable(path)
    except Problem as problem:
        return Reconciliation(problem=Notice(code=problem.code, params=problem.params))
    tasks: list[tuple[Part, Callable[[Part, Reader, str | None, date], None]]]
    if isinstance(printed, Act):
        tasks = [(act.describe(printed), partial(act.compare, printed))]
    elif isinstance(printed, TrialBalance):
        tasks = [(trial_balance.describe(printed), partial(trial_balance.compare, printed))]
    else:
        tasks = [(bank.describe(each), partial(bank.compare, each)) for each in printed]
    for part, compare in tasks:
        problems = []
        for books in _readers(reader, part):
            try:
                compare(part, books, organization, today)
                break
            except Problem as problem:
                problems.append(Notice(code=problem.code, params=problem.params))
        else:
            lacking = ReconcileProblem.ONLY_CARDS if reader.cards else AnswerProblem.NO_BOOKS
            part.problem = problems[0] if problems else Notice(code=lacking)
    return Reconciliation(parts=[part for part, _ in tasks])


def _readers(reader: Reader, part: Part) -> Iterator[Reader]:
    """The whole books, and failing them the imported cards that hold the file's account."""
    if reader.organizations:
        yield reader
    account = "51" if part.kind is Compared.BANK_STATEMENT else part.account or ""
    cards = {card.organization: card for card in reader.cards if within(account, card.account)}
    if cards:
        yield reader.through(list(cards.values()))
