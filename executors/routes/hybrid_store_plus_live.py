"""Chains: why settlements stand as they do."""

from executors.chains.explain import explain_settlements
from executors.contracts import Options, Raw
from executors.store.reader import Reader
from normalizer.contracts import Query


def run(query: Query, reader: Reader, options: Options) -> Raw:
    return explain_settlements(query, reader, options)
