"""Checks of the books."""

from executors.checks.review import run_checks
from executors.contracts import Options, Raw
from executors.store.reader import Reader
from normalizer.contracts import Query


def run(query: Query, reader: Reader, options: Options) -> Raw:
    return run_checks(query, reader, options)
