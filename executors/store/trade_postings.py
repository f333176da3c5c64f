"""The postings that trade lines are made of, read document by document."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Select,
    cast,
    func,
    literal,
    null,
    select,
    type_coerce,
    union_all,
)

from executors.store import accounts, schema
from executors.store.accounts import Chart
from executors.store.bulk import streamed

_FIELDS = ("quantity", "counterparty", "contract", "item", "item_group", "warehouse")

Postings = list[Sequence[Any]]
LineVat = dict[int | None, int]


class Deal(NamedTuple):
    """A document's postings of one day, in their order. Those with no document make one deal a day.

    Each is its amount, the `_FIELDS`, and two more values, which are named below.
    """

    sold: Postings  # the warehouse in the document's header, the VAT rate
    sales_vat: Postings  # nothing, the VAT rate
    costs: Postings  # nothing, the credited account
    bought: Postings  # the cost item, the debited account
    input_vat: Postings  # nothing, nothing


def deals(connection: Connection, chart: Chart, since: date) -> Iterator[tuple[tuple[Any, ...], Deal, LineVat]]:
    """Each deal with its organisation, day and document, and with the VAT of the document's lines by item."""
    parts, line = union_all(*_parts(chart, since)).subquery(), schema.document_line.c
    *shown, id_ = parts.c
    postings = select(*shown).order_by(parts.c.document, parts.c.organization, parts.c.day, id_)
    lines = select(line.document, line.item, line.vat).order_by(line.document)
    if since > date.min:
        lines = lines.where(line.document.in_(select(parts.c.document)))
    # Both results come in document order, so they are walked side by side.
    with streamed(connection, postings) as rows, streamed(connection, lines) as line_rows:
        ahead, vat_by_document = 0, groupby(line_rows, itemgetter(0))
        line_vat: LineVat = {}
        for head, group in groupby(rows, itemgetter(0, 1, 2)):
            document = head[2] or 0
            while ahead < document:
                ahead, own = next(vat_by_document, (2**63, iter(())))
                line_vat = defaultdict(int)
                for _, item, vat in own:
                    line_vat[item] += vat
            deal = Deal([], [], [], [], [])
            for row in group:
                deal[row[3]].append(row[4:])
            yield head, deal, line_vat if ahead == document else {}


def _parts(chart: Chart, since: date) -> list[Select[Any]]:
    """A select for each field of a `Deal`."""
    posting, header = schema.posting.c, schema.document

    def part(name: str, owner: ColumnElement[Any], subconto: str, number: Any = None, text: Any = None) -> Select[Any]:
        named = {each.partition("_")[2]: posting[each] for each in subconto.split()}
        own = [*(named.get(field) for field in _FIELDS), number]
        columns: list[ColumnElement[Any]] = [
            posting.organization,
            type_coerce(posting.day, Integer).label("day"),
            owner.label("document"),
            literal(Deal._fields.index(name)).label("part"),
            posting.amount,
            *((cast(null(), Integer) if each is None else each).label(f"own_{at}") for at, each in enumerate(own)),
            (null() if text is None else text).label("text"),
            posting.id,
        ]
        return select(*columns).where(posting.day >= since)

    def debits(*parents: str) -> ColumnElement[bool]:
        return posting.dt_account.in_(chart.codes(*parents))

    # Pairs inside 90 are the year-end reformation, and pairs with 000 are opening balances.
    not_trade = chart.codes("90", "000")
    is_sale = posting.kt_account.in_(chart.codes(*accounts.SALES)) & posting.dt_account.not_in(not_trade)
    is_trade = posting.kt_account.not_in(not_trade)
    is_owed = posting.kt_account.in_(chart.codes(*accounts.SUPPLIER_DEBT))
    # A purchase is its own settlement document, which names it even in a journal that lists no documents.
    sale, purchase = posting.document, func.coalesce(posting.document, posting.kt_settlement)
    sold = "kt_quantity dt_counterparty dt_contract kt_item kt_item_group dt_warehouse"
    bought = "dt_quantity kt_counterparty kt_contract dt_item dt_item_group dt_warehouse"
    return [
        part("sold", sale, sold, header.c.warehouse, posting.kt_vat_rate)
        .outerjoin_from(schema.posting, header, header.c.id == sale)
        .where(is_sale),
        part("sales_vat", sale, "dt_item_group", text=posting.dt_vat_rate).where(debits(*accounts.SALES_VAT), is_trade),
        part("costs", sale, "kt_item dt_item_group kt_warehouse", text=posting.kt_account).where(
            debits(*accounts.COST_OF_SALES), is_trade
        ),
        part("bought", purchase, bought, posting.dt_article, posting.dt_account).where(
            debits(*accounts.PURCHASED), is_owed
        ),
        part("input_vat", purchase, "kt_counterparty kt_contract").where(debits(*accounts.INPUT_VAT), is_owed),
    ]
