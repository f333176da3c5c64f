"""Rankings, comparisons, bridges, the ОСВ, overviews and recent changes. The turn has refreshed a stale copy first."""

from executors.bridges.answer import answer_bridge
from executors.changes.answer import recent_changes
from executors.contracts import Options, Raw
from executors.figures.answer import answer_measure
from executors.reports.overview import overview
from executors.reports.trial_balance import trial_balance
from executors.store.reader import Reader
from normalizer.contracts import Query, What

_EXECUTORS = {
    What.MEASURE: answer_measure,
    What.TRIAL_BALANCE: trial_balance,
    What.OVERVIEW: overview,
    What.BRIDGE: answer_bridge,
    What.CHANGES: recent_changes,
}


def run(query: Query, reader: Reader, options: Options) -> Raw:
    raw = _EXECUTORS[query.what](query, reader, options)
    raw.notices += [options.unrefreshed] if options.unrefreshed else []
    return raw
