"""Reading a file that can be compared with the books."""

from pathlib import Path

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.problems.reconcile import ReconcileProblem
from executors.sources.files.act import read_act
from executors.sources.files.kinds import RECONCILED, FileKind, recognise
from executors.sources.files.printed import Printed
from executors.sources.files.sheets import read_sheets
from executors.sources.files.statement import read_statements
from executors.sources.files.trial_balance import read_trial_balance


def read_comparable(path: Path) -> Printed:
    try:
        found = recognise(read_sheets(path), RECONCILED)
        if found.kind is FileKind.BANK:
            return read_statements([str(row[0]) if row else "" for row in found.sheet.rows])
        return read_act(found) if found.kind is FileKind.ACT else read_trial_balance(found)
    except Problem as problem:  # the import's own words would send the user for a journal
        if problem.code in (FileProblem.OTHER_REPORT, FileProblem.NOT_A_JOURNAL):
            raise Problem(ReconcileProblem.NOT_COMPARABLE, report=problem.params.get("report")) from problem
        if problem.code is FileProblem.SEVERAL_JOURNALS:
            raise Problem(ReconcileProblem.SEVERAL_REPORTS, **problem.params) from problem
        if isinstance(problem.code, FileProblem):
            raise Problem(ReconcileProblem.NOT_READ, fault=problem.code, **problem.params) from problem
        raise
