"""A journal's rows as the store's records. It knows things only by name, so names are the keys."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from executors.sources.chart import standard_account, with_parents
from executors.sources.files import captions
from executors.sources.files.captions import Caption
from executors.sources.files.documents import describe_documents
from executors.sources.files.journal import Entry, Leg
from executors.sources.files.slots import find_layouts
from executors.store.accounts import SALES, STOCKED, within
from executors.store.records import DocumentKind, Entity, Kind, Posting, Record, Side

_NO_SUBCONTO: dict[str, Any] = dict.fromkeys(Side._fields[2:])


def to_records(
    entries: Sequence[Entry], organization: Entity, with_documents: bool = True, books: Entity | None = None
) -> Iterator[Record]:
    """Postings and documents go to `books` if it is given. Contracts and bank accounts stay the organisation's."""
    keeper = books or organization
    mapping = _Mapping(entries, organization.key, keeper.key)
    postings = [mapping.posting(entry, with_documents) for entry in entries]
    yield from dict.fromkeys((organization, keeper))
    yield from map(standard_account, sorted({code for account in mapping.layouts for code in with_parents(account)}))
    yield from _with_item_facts(list(mapping.entities.values()), postings)
    yield from describe_documents(mapping.documents, postings, keeper.key)
    yield from postings


class _Mapping:
    def __init__(self, entries: Sequence[Entry], organization: str, keeper: str) -> None:
        self._organization = organization
        self._keeper = keeper
        self.layouts = find_layouts(entries)
        self.entities: dict[tuple[Kind, str], Entity] = {}
        self.documents: dict[str, Caption] = {}
        self._subconto = cache(self._read_subconto)
        self._named_document = cache(self._read_document)
        self._entity = cache(self._read_entity)
        self._shaped: dict[str, Callable[[str], Any]] = {
            "settlement": self._named_document,
            "vat_rate": captions.vat_rate,
            "tax_payment": captions.tax_payment,
        }

    def posting(self, entry: Entry, with_document: bool) -> Posting:
        document = None
        if with_document and entry.document:
            document = self._named_document(entry.document) or self._document(
                Caption(DocumentKind.OTHER, entry.document, "", entry.at)
            )
        debit, credit = self._side(entry.debit), self._side(entry.credit)
        return Posting(self._keeper, entry.at, document, entry.line, debit, credit, entry.amount, entry.text)

    def _side(self, leg: Leg | None) -> Side | None:
        return Side._make(leg[:2] + self._subconto(leg.account, leg.slots)) if leg else None

    def _read_subconto(self, account: str, slots: tuple[str, ...]) -> tuple[Any, ...]:
        names = {field: value for field, value in zip(self.layouts[account], slots, strict=True) if field and value}
        # A counterparty goes first, as its contract refers to it.
        owner = names.get("counterparty") and self._entity("counterparty", names["counterparty"], None)
        fields = _NO_SUBCONTO.copy()
        for field, name in names.items():
            read = self._shaped.get(field)
            fields[field] = read(name) if read else self._entity(field, name, owner if field == "contract" else None)
        return tuple(fields.values())

    def _read_entity(self, field: str, name: str, counterparty: str | None) -> str:
        entity = Entity(kind := Kind(field), name, name)
        if kind is Kind.COUNTERPARTY:
            entity = entity._replace(form=captions.party_form(name))
        elif kind is Kind.CONTRACT:
            key = self._own_key(counterparty or "", name)
            entity = entity._replace(key=key, owner=counterparty, organization=self._organization)
        elif kind is Kind.BANK_ACCOUNT:
            number = captions.bank_account_number(name)
            entity = entity._replace(
                key=self._own_key(number or name),  # a bank may be renamed between two exports
                organization=self._organization,
                number=number,
                currency=captions.bank_account_currency(name),
            )
        return self.entities.setdefault((kind, entity.key), entity).key

    def _read_document(self, value: str) -> str | None:
        caption = captions.document_caption(value)
        return self._document(caption) if caption else None

    def _document(self, caption: Caption) -> str:
        # Posting a document again can move its time, so the time tells apart only those with no number.
        when = caption.at.date() if caption.number else caption.at
        key = "\n".join((self._keeper, caption.title, caption.number, when.isoformat()))
        self.documents.setdefault(key, caption)
        return key

    def _own_key(self, *parts: str) -> str:
        return "\n".join((self._organization, *parts))  # no name holds a line break: cells are read without them


def _with_item_facts(entities: Sequence[Entity], postings: Sequence[Posting]) -> Iterator[Entity]:
    """A service is what is sold but never stocked, and an item's group is the one that it is always sold under."""
    stocked: set[str] = set()
    sold_under: dict[str, set[str | None]] = defaultdict(set)
    for side in (side for posting in postings for side in (posting.debit, posting.credit)):
        if side and side.item and within(side.account, *STOCKED):
            stocked.add(side.item)
        elif side and side.item and within(side.account, *SALES):
            sold_under[side.item].add(side.item_group)
    yield from (entity for entity in entities if entity.kind is not Kind.ITEM)
    for item in (entity for entity in entities if entity.kind is Kind.ITEM):
        groups = sold_under.get(item.key, set()) - {None}
        is_service = False if item.key in stocked else True if item.key in sold_under else None
        yield item._replace(is_service=is_service, item_group=groups.pop() if len(groups) == 1 else None)
