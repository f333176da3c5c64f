"""Trade lines: sales and purchases by document and item.

The ledger scatters a sale: 90.01 has no customer, and 90.02 and 90.03 have no item. The lines put it back together
and always add up to the ledger. VAT goes to an item only where that is certain to the kopeck; otherwise it stays in
a line of its own and the document's lines are marked loose, so that no question takes a gross sum for a net one.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import IntFlag
from typing import NamedTuple

from sqlalchemy import Connection, select

from executors.store import accounts, schema
from executors.store.accounts import Chart
from executors.store.bulk import Inserter
from executors.store.trade_postings import Deal, LineVat, deals


class Loose(IntFlag):
    """What a line's VAT or cost could not be tied to."""

    NOTHING = 0
    VAT_FROM_ITEM = 1
    VAT_FROM_PARTY = 2
    COST_FROM_PARTY = 4


class Key(NamedTuple):
    counterparty: int | None = None
    contract: int | None = None
    item: int | None = None
    item_group: int | None = None
    warehouse: int | None = None
    article: int | None = None
    account: str | None = None
    vat_rate: str | None = None
    is_service: bool = False


@dataclass(slots=True)
class Sums:
    quantity: int = 0
    gross: int = 0
    vat: int = 0
    cost: int = 0


Lines = defaultdict[Key, Sums]


@dataclass(frozen=True)
class Known:
    """What the catalog and the chart add to the postings."""

    services: set[int]
    groups: Mapping[int, int | None]
    cost_accounts: set[str]
    service_accounts: set[str]


def derive_trade_lines(connection: Connection, chart: Chart, since: date) -> None:
    entity = schema.entity.c
    items = connection.execute(
        select(entity.id, entity.is_service, entity.item_group).where(entity.kind == "item")
    ).all()
    known = Known(
        {id_ for id_, is_service, _ in items if is_service},
        {id_: group for id_, _, group in items},
        set(chart.codes(*accounts.COSTS)),
        set(chart.codes("97", *accounts.COSTS)),
    )
    inserter = Inserter(connection, schema.trade_line)

    def add(head: tuple[object, ...], lines: Lines, loose: int) -> None:
        for key, sums in lines.items():
            if sums.gross or sums.cost or sums.vat or sums.quantity:
                inserter.add((*head, *key, sums.quantity, sums.gross, sums.vat, sums.cost, int(loose)))

    for head, deal, line_vat in deals(connection, chart, since):
        has_document = head[2] is not None
        if deal.sold or deal.sales_vat or deal.costs:
            add((True, *head), *_sale(deal, has_document, line_vat, known))
        if deal.bought or deal.input_vat:
            add((False, *head), *_purchase(deal, has_document, line_vat, known))
    inserter.flush()


def _sale(deal: Deal, has_document: bool, line_vat: LineVat, known: Known) -> tuple[Lines, Loose]:
    lines: Lines = defaultdict(Sums)
    shipped_from: dict[int | None, int | None] = {}
    for _, _, _, _, item, _, warehouse, _, _ in deal.costs:
        shipped_from[item] = warehouse if shipped_from.get(item, warehouse) == warehouse else None
    for amount, quantity, counterparty, contract, item, group, shop, in_header, rate in deal.sold:
        warehouse = shop or shipped_from.get(item) or in_header  # 62.Р names the shop
        sums = lines[Key(counterparty, contract, item, group, warehouse, None, None, rate, item in known.services)]
        sums.quantity += quantity
        sums.gross += amount

    parties = {key[:2] for key in lines} if has_document else set()
    party = parties.pop() if len(parties) == 1 else None
    counterparty, contract = party or (None, None)
    loose = Loose.COST_FROM_PARTY if party is None and (lines or not has_document) and deal.costs else Loose.NOTHING
    sold = {key[2:4]: sums for key, sums in lines.items()} if party else {}
    taxes: dict[int | None, list[tuple[int, str | None]]] = defaultdict(list)
    for amount, _, _, _, _, group, _, _, rate in deal.sales_vat:
        taxes[group].append((amount, rate))
    for group, own_taxes in taxes.items():
        own = {key: sums for key, sums in lines.items() if key.item_group == group}
        if has_document and (shares := _split_vat(sum(amount for amount, _ in own_taxes), own, line_vat)):
            for sums, share in zip(own.values(), shares, strict=True):
                sums.vat += share
            continue
        for amount, rate in own_taxes:
            lines[Key(counterparty, contract, item_group=group, vat_rate=rate)].vat += amount
        loose |= Loose.VAT_FROM_ITEM if party else Loose.VAT_FROM_ITEM | Loose.VAT_FROM_PARTY
    for amount, _, _, _, item, group, warehouse, _, account in deal.costs:
        if (line := sold.get((item, group))) is None:
            # The cost of services comes from the production accounts and has no item.
            is_service = item in known.services or (item is None and account in known.cost_accounts)
            line = lines[Key(counterparty, contract, item, group, warehouse, is_service=is_service)]
        line.cost += amount
    return lines, loose


def _purchase(deal: Deal, has_document: bool, line_vat: LineVat, known: Known) -> tuple[Lines, Loose]:
    lines: Lines = defaultdict(Sums)
    for amount, quantity, counterparty, contract, item, group, warehouse, article, account in deal.bought:
        group, is_service = group or known.groups.get(item), account in known.service_accounts
        sums = lines[Key(counterparty, contract, item, group, warehouse, article, account, None, is_service)]
        sums.quantity += quantity
        sums.gross += amount
    taxes: dict[tuple[int | None, int | None], int] = defaultdict(int)
    for amount, _, counterparty, contract, *_ in deal.input_vat:
        taxes[counterparty, contract] += amount

    loose = Loose.NOTHING
    for party, vat in taxes.items():
        own = {key: sums for key, sums in lines.items() if key[:2] == party}
        shares = _split_vat(vat, own, line_vat) if has_document else None
        if shares is None:
            own, shares, loose = {Key(*party): lines[Key(*party)]}, [vat], Loose.VAT_FROM_ITEM
        for sums, share in zip(own.values(), shares, strict=True):
            sums.vat += share
            sums.gross += share
    return lines, loose


def _split_vat(vat: int, lines: Mapping[Key, Sums], line_vat: LineVat) -> list[int] | None:
    """The lines' shares of the VAT that was posted, if some reading of the document gives exactly that sum."""
    if len(lines) == 1:
        return [vat]
    shares = [line_vat.get(key.item, 0) * (-1 if sums.gross < 0 else 1) for key, sums in lines.items()]
    if sum(shares) != vat:
        shares = [_vat_inside(sums.gross, key.vat_rate) for key, sums in lines.items()]
    return shares if shares and sum(shares) == vat else None


def _vat_inside(gross: int, rate: str | None) -> int:
    percent = int(digits) if (digits := (rate or "").partition("/")[0]).isdigit() else 0
    rounded = (abs(gross) * percent * 2 + 100 + percent) // (2 * (100 + percent))
    return rounded if gross >= 0 else -rounded
