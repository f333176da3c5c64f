"""One file compared with the books. What the file says of itself is returned even when it cannot be compared."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from executors.contracts import Notice
from executors.contracts.reconcile import Part, Reconciliation
from executors.problems import Problem
from executors.problems.answers import AnswerProblem
from executors.reconcile import act, bank, trial_balance
from executors.sources.files.comparable import read_comparable
from executors.sources.files.printed import Act, TrialBalance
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
        try:
            if not reader.organizations:
                raise Problem(AnswerProblem.NO_BOOKS)
            compare(part, reader, organization, today)
        except Problem as problem:
            part.problem = Notice(code=problem.code, params=problem.params)
    return Reconciliation(parts=[part for part, _ in tasks])
