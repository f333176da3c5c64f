"""Chains asked through their route, verified and worded."""

from composer.contracts import Asked
from composer.parts import WORDERS
from executors.contracts import Options
from executors.results import normalize_retrieval_result
from executors.routes.hybrid_store_plus_live import run
from normalizer.contracts import Filter, Fragment, Period, Query, Readiness, What, misfit
from tests.checks.deals import text_of
from tests.ledger import TODAY, id_of

ALL_TIME = Period(start=None, end=TODAY)


def chain(reader, kind, when=ALL_TIME, only=(), without=(), **parts):
    """The result, its text and its first block. Filters are {dimension: name}."""
    filters = [
        Filter(dimension=dimension, ids=[id_of(reader, dimension, name)], exclude=exclude)
        for exclude, own in ((False, only), (True, without))
        for dimension, name in dict(own).items()
    ]
    query = Query(what=What.CHAIN, chain=kind, when=when, filters=filters, **parts)
    assert not misfit(query)
    fragment = Fragment(fragment_id="F1", text="", execution_readiness=Readiness.READY, query=query)
    result = normalize_retrieval_result(fragment, run(query, reader, Options(TODAY)))
    assert not result.errors
    assert not any(map(misfit, result.offers))
    worded = WORDERS[type(result.summary)](Asked(query, {}), result)
    return result, text_of(worded), next(iter(worded.blocks), None)
