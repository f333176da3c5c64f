"""Rankings, comparisons, bridges, the ОСВ and overviews. Each result's scope states the age of the copy."""

from executors.bridges.answer import answer_bridge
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
}


def run(query: Query, reader: Reader, options: Options) -> Raw:
    return _EXECUTORS[query.what](query, reader, options)
