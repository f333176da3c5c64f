"""What a question about a chain is called on a button."""

from composer import formats
from normalizer.contracts import Chain, Query

_WITH_PARTY = "с [контрагентами|контрагентом]"
_TITLES = {
    Chain.EXPLAIN: f"разбор расчётов {_WITH_PARTY}",
    Chain.HISTORY: f"история расчётов {_WITH_PARTY}",
    Chain.GAP: f"сверка {_WITH_PARTY}",
    Chain.DEAL: "оплата и цепочка сделки",
    Chain.UNPAID_SALES: "неоплаченные отгрузки",
    Chain.UNPAID_PURCHASES: "неоплаченные поступления",
    Chain.SET_OFFS: "возможные взаимозачёты",
}


def chain_title(query: Query) -> str:
    title = _TITLES[query.chain]
    if query.their_figure is not None:
        return f"{title}…, по их данным {formats.money(query.their_figure)}"
    lookup = query.lookup
    marks = (
        [
            lookup.number and f"№ {lookup.number}",
            lookup.incoming_number and f"входящий № {lookup.incoming_number}",
            lookup.words and formats.quoted(lookup.words),
        ]
        if lookup
        else []
    )
    return formats.spaced(title, "по документу" if any(marks) else "", ", ".join(filter(None, marks)))
