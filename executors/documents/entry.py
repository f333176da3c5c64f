"""The card of a counterparty, contract, item or organisation."""

from functools import partial
from typing import Any

from sqlalchemy import Row, select

from executors.contracts import Item, Notice, Options, Raw
from executors.contracts.documents import Change, ContractRow, EntryCard, Mention, Unread
from executors.documents.address import address_of
from executors.documents.live import ask_onec
from executors.problems import Problem
from executors.problems.answers import AnswerProblem
from executors.problems.documents import DocumentProblem
from executors.scope import resolve_scope
from executors.sources.live import LiveSource, catalog_of
from executors.store.reader import Reader
from executors.store.records import Detail, Kind
from executors.values import names
from normalizer import contracts
from normalizer.contracts import Dimension, Query

_NEEDS = {
    Kind.ORGANIZATION: (Detail.TAX_IDS,),
    Kind.COUNTERPARTY: (Detail.TAX_IDS, Detail.PAYMENT_TERMS),
    Kind.CONTRACT: (Detail.PAYMENT_TERMS,),
    Kind.ITEM: (Detail.UNITS,),
}
_READ_LIVE = ("name", "full_name", "inn", "kpp", "number", "payment_days", "deleted")
_AS_STORED = ("form", "is_customer", "is_supplier", "unit", "is_service", "currency")
_REFERENCES = ("owner", "organization", "item_group")


def entry_card(query: Query, reader: Reader, options: Options) -> Raw:
    scope, _ = resolve_scope(query, reader, options)
    (row,) = reader.entities_by_id(query.entity_ids()).values()
    kind = Kind(row.kind)
    known = set() if row.known_by_name else {detail for span in reader.spans for detail in span.details}
    lacking = [detail for detail in _NEEDS[kind] if detail not in known]
    if Detail.TAX_IDS in lacking and not row.inn:
        raise Problem(AnswerProblem.NO_DETAIL, detail=Detail.TAX_IDS.value)
    fields, notice = _read(reader, options, row)
    held = _contracts(reader, row.id) if kind is Kind.COUNTERPARTY else []
    named = names(reader, (getattr(row, field) for field in _REFERENCES))
    card = EntryCard(
        dimension=Dimension(kind),
        total_contracts=len(held),
        lacking=[detail.value for detail in lacking],
        address=address_of(reader, catalog_of(kind), row.key),
        **fields,
        **{field: getattr(row, field) for field in _AS_STORED},
        **{field: named.get(getattr(row, field)) for field in _REFERENCES},
    )
    items: list[Item] = [*held[: options.page_rows]]
    if row.owner:
        items.append(Mention(row=contracts.Row(dimension=Dimension.COUNTERPARTY, id=row.owner)))
    return Raw(summary=card, items=items, scope=scope, notices=[notice])


def _read(reader: Reader, options: Options, row: Row[Any]) -> tuple[dict[str, Any], Notice]:
    held = {field: getattr(row, field) for field in _READ_LIVE}
    if options.live and address_of(reader, catalog_of(Kind(row.kind)), row.key) is None:
        return held, Notice(code=DocumentProblem.FROM_COPY, params={"reason": Unread.NOT_FROM_ONEC})
    found = ask_onec(reader, options, partial(LiveSource.entity, kind=Kind(row.kind), key=row.key))
    if isinstance(found, Unread):
        return held, Notice(code=DocumentProblem.FROM_COPY, params={"reason": found})
    if found is None:
        return held, Notice(code=DocumentProblem.ENTRY_DELETED)
    fresh = {field: getattr(found, field) for field in _READ_LIVE}
    if changes := [
        Change(field=name, before=held[name], after=fresh[name]) for name in held if held[name] != fresh[name]
    ]:
        return fresh, Notice(code=DocumentProblem.CHANGED, params={"document": None, "changes": changes})
    return fresh, Notice(code=DocumentProblem.READ_IN_ONEC)


def _contracts(reader: Reader, owner: int) -> list[ContractRow]:
    entity = reader.entities.c
    statement = select(reader.entities).where(entity.kind == Kind.CONTRACT, entity.owner == owner)
    return [
        ContractRow(
            id=row.id,
            name=row.name,
            organization=reader.organizations.get(row.organization),
            payment_days=row.payment_days,
            currency=row.currency,
            deleted=row.deleted,
        )
        for row in reader.rows(statement.order_by(entity.deleted, entity.name, entity.id))
    ]
