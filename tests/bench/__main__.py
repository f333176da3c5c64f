"""Saldo's speed on the demo company, against its targets: `make bench`, or `python -m tests.bench`.

It exits with 1 if a reply was not the expected kind or a figure differs from beanquery's. A missed target is only
reported, since times depend on the machine.
"""

import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.bench.books import LARGEST, MILLION, SMALL, Books, postgresql_url
from tests.bench.measuring import Part, measure, measure_growth
from tests.bench.questions import Kind
from tests.bench.report import report

SIZES = {size.name: size for size in (SMALL, MILLION, LARGEST)}


@click.command(help=__doc__)
@click.argument("sizes", nargs=-1, type=click.Choice(list(SIZES)))
@click.option("--part", "parts", multiple=True, type=click.Choice(Part, False), help="Only these; load builds anew.")
@click.option("--kind", "kinds", multiple=True, type=click.Choice(Kind, False), help="Only these kinds of question.")
@click.option("--rounds", default=6, type=click.IntRange(1), show_default=True, help="Askings of each question.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Keep the books here, and reuse them.")
@click.option("--database", type=postgresql_url, metavar="URL", help="PostgreSQL, to make saldo_bench_SIZE in.")
@click.option("--each", is_flag=True, help="Also report each question apart.")
def main(sizes, parts, kinds, rounds, keep, database, each):
    chosen = [size for name, size in SIZES.items() if name in (sizes or (SMALL.name, MILLION.name))]
    parts = parts or ([Part.QUESTIONS] if kinds else [part for part in Part if part is not Part.LOAD])
    runs = []
    sys.stdout.reconfigure(encoding="utf-8")
    try:
        with ExitStack() as built:
            kinds, books = kinds or list(Kind), []
            for size in chosen:
                books.append(built.enter_context(_books(size, keep, database)))
                runs.append(measure(books[-1], parts, kinds, rounds))
                if Part.QUESTIONS in parts and [run.size for run in runs] == [SMALL, MILLION]:
                    measure_growth(list(zip(books, runs, strict=True)), kinds, rounds)
    finally:  # a failure or Ctrl+C at one size does not lose the smaller ones
        if runs:
            print(report(runs, each))
    sys.exit(any(run.faults for run in runs))


@contextmanager
def _books(size, keep, database):
    if keep:
        yield Books(size, keep.resolve() / size.name, database)
        return
    with TemporaryDirectory() as scratch:
        books = Books(size, Path(scratch), database)
        try:
            yield books
        finally:
            books.discard()


if __name__ == "__main__":
    main()
