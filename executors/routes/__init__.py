"""One thin file a route: it chooses and calls, and holds no SQL or accounting."""

import logging
from functools import partial
from importlib import import_module

from executors.contracts import Options, Raw, Route
from executors.from_cards import minding_cards
from executors.payroll_bar import barred
from executors.problems import Problem
from executors.problems.answers import AnswerProblem
from executors.quantities import Run, minding_quantities
from executors.store.reader import Reader
from normalizer.contracts import Query

_log = logging.getLogger(__name__)


def runner(route: Route) -> Run:
    """Each route's file bears its name, and is imported when first needed, since `saldo ask` needs only one."""
    run: Run = import_module(f"{__name__}.{route}").run
    return run


def execute(route: Route, query: Query, reader: Reader, options: Options) -> Raw | Problem:
    """Never raises, so that one fragment's failure does not sink the others."""
    try:
        run: Run = partial(minding_quantities, runner(route))
        return minding_cards(run if reader.access.payroll else partial(barred, run), query, reader, options)
    except Problem as problem:
        return problem
    except Exception as error:
        _log.debug("route %s failed", route, exc_info=True)
        return Problem(AnswerProblem.INTERNAL, error=repr(error)).with_traceback(error.__traceback__)
