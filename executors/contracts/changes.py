"""What changed in the books between loads."""

from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any, ClassVar

from pydantic import BaseModel

from executors.contracts import DocumentRef, Item, ResultType
from executors.contracts.reports import Paged
from normalizer.contracts import Dimension, Row


class Fate(StrEnum):
    ADDED = "added"
    EDITED = "edited"
    DELETED = "deleted"


class Effect(StrEnum):
    REVENUE = "revenue"  # without VAT
    PROFIT = "profit"  # before tax
    VAT = "vat"  # payable
    CUSTOMERS = "customers"  # what they owe, less their advances
    SUPPLIERS = "suppliers"  # what they are owed, less advances to them
    MONEY = "money"


class Edit(BaseModel):
    """A field of the header, or `accounts`, `quantity` or a kind of subconto in the postings. Names are spelled out."""

    field: str
    before: Any = None
    after: Any = None


class DocumentChange(Item):
    """One document in one load. Without `document`: a day of postings that name none, or all changes to pay."""

    organization: int
    noticed_at: datetime
    fate: Fate
    document: DocumentRef | None  # its id is 0 if it is no longer in the books
    day: date | None
    counterparties: list[int]
    author: str | None = None  # 1C's «Ответственный», who need not be the one who changed it
    edits: list[Edit]
    effects: dict[Effect, Decimal]
    stake: Decimal  # the larger of what left the postings and what came into them
    closed_day: date | None  # its earliest day in a month that was closed by then
    is_closing: bool = False  # itself a step of a month close
    is_closed_again: bool = False
    is_hidden: bool = False

    def refers_to(self) -> list[Row]:
        own = [Row(dimension=Dimension.DOCUMENT, id=self.document.id)] if self.document and self.document.id else []
        return own + [Row(dimension=Dimension.COUNTERPARTY, id=id_) for id_ in self.counterparties[:1]]


class ChangeLog(Paged):
    result_type: ClassVar[ResultType] = ResultType.LIST

    in_closed_only: bool
    fates: dict[Fate, int]  # without the hidden
    in_closed: int
    effects: dict[Effect, Decimal]
    since: datetime  # the first load
    compared_at: datetime
    names: dict[int, str]

    def discrepancy(self, items: list[Any]) -> str | None:
        differs = (each for each in Effect if sum(item.effects[each] for item in items) != self.effects[each])
        return next((f"the rows do not give the {each}" for each in differs if self.is_whole(items)), None)
