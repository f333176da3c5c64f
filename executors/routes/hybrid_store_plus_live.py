"""Chains: why settlements stand as they do. The key documents of an explanation are read again in 1C."""

from collections.abc import Callable

from executors.chains.contract import of_a_contract
from executors.chains.deal import follow_deal
from executors.chains.explain import explain_settlements
from executors.chains.gaps import explain_gap
from executors.chains.history import history
from executors.chains.set_offs import set_offs
from executors.chains.unpaid import unpaid
from executors.contracts import Options, Raw
from executors.documents.find import find_document
from executors.documents.live import reread, way_read
from executors.store.reader import Reader
from normalizer.contracts import Chain, Query

_KEY_DOCUMENTS = 5
_REREAD = (Chain.EXPLAIN, Chain.DEAL, Chain.GAP)


def run(query: Query, reader: Reader, options: Options) -> Raw:
    if query.chain is Chain.DEAL:
        query = of_a_contract(query, reader) or query
    raw = _CHAINS[query.chain](query, reader, options)
    if query.chain in _REREAD:
        raw.notices += reread(reader, options, [each.id for each in raw.evidence[:_KEY_DOCUMENTS]])
        raw.notices += way_read(options)
    return raw


def _deal(query: Query, reader: Reader, options: Options) -> Raw:
    id_, _, notices = find_document(query, reader, options)
    raw = follow_deal(id_, query, reader, options)
    raw.notices += notices
    return raw


_CHAINS: dict[Chain, Callable[[Query, Reader, Options], Raw]] = {
    Chain.EXPLAIN: explain_settlements,
    Chain.HISTORY: history,
    Chain.GAP: explain_gap,
    Chain.DEAL: _deal,
    Chain.UNPAID_SALES: unpaid,
    Chain.UNPAID_PURCHASES: unpaid,
    Chain.SET_OFFS: set_offs,
}
