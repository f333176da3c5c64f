"""An account's card is kept as books of its own, under a stand-in organisation that ordinary readers do not see."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from executors.store import schema
from executors.store.coverage import Days, Span, turnover_days
from executors.store.records import Entity, Kind, SourceKind


@dataclass(frozen=True)
class HeldCard:
    id: int  # of the stand-in
    own_key: str
    account: str
    organization: int
    key: str  # the organisation's, as is the name
    name: str
    spans: tuple[Span, ...]

    @property
    def days(self) -> Days:
        return turnover_days(self.spans, self.id)[0]


def card_books(organization: Entity, account: str, held: HeldCard | None) -> Entity:
    """A sync gives the organisation a new key, and its card must not become two."""
    key, name = held.own_key if held else f"{organization.key}\n{account}", f"{organization.name} ({account})"
    return Entity(Kind.ORGANIZATION, key, name, organization=organization.key, number=account)


def read_cards(connection: Connection, spans: Sequence[Span]) -> list[HeldCard]:
    ids = {span.organization for span in spans if span.source.kind is SourceKind.CARD}
    if not ids:
        return []
    own, owner = schema.entity.c, schema.entity.alias().c
    cards = select(own.id, own.key, own.number, owner.id, owner.key, owner.name).where(owner.id == own.organization)
    return [
        HeldCard(id_, key, account, firm, firm_key, name, tuple(span for span in spans if span.organization == id_))
        for id_, key, account, firm, firm_key, name in connection.execute(cards.where(own.id.in_(ids)).order_by(own.id))
    ]
