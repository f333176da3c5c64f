"""One thin file a route: it chooses and calls, and holds no SQL or accounting."""

import logging
from functools import partial

from executors.contracts import Options, Raw, Route
from executors.partial_sources import Run, minding_cards, minding_quantities
from executors.payroll_bar import barred
from executors.problems import Problem
from executors.problems.answers import AnswerProblem
from executors.routes import (
    batch_refresh_then_store,
    hybrid_store_plus_live,
    live_mcp_drilldown,
    store_canonical,
    store_feature_risk,
)
from executors.store.reader import Reader
from normalizer.contracts import Query

_log = logging.getLogger(__name__)
_RUNNERS = {
    Route.STORE_CANONICAL: store_canonical.run,
    Route.BATCH_REFRESH_THEN_STORE: batch_refresh_then_store.run,
    Route.STORE_FEATURE_RISK: store_feature_risk.run,
    Route.HYBRID_STORE_PLUS_LIVE: hybrid_store_plus_live.run,
    Route.LIVE_MCP_DRILLDOWN: live_mcp_drilldown.run,
}


def execute(route: Route, query: Query, reader: Reader, options: Options) -> Raw | Problem:
    """Never raises, so that one fragment's failure does not sink the others."""
    try:
        run: Run = partial(minding_quantities, _RUNNERS[route])
        return minding_cards(run if reader.access.payroll else partial(barred, run), query, reader, options)
    except Problem as problem:
        return problem
    except Exception as error:
        _log.debug("route %s failed", route, exc_info=True)
        return Problem(AnswerProblem.INTERNAL, error=repr(error)).with_traceback(error.__traceback__)
