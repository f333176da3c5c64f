"""Checks of the books."""

from executors.changes.answer import closed_period_changes
from executors.checks.review import run_checks
from executors.contracts import Options, Raw
from executors.store.reader import Reader
from normalizer.contracts import Query


def run(query: Query, reader: Reader, options: Options) -> Raw:
    return closed_period_changes(query, reader, options) or run_checks(query, reader, options)
