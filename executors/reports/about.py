"""What Saldo can tell about itself and about the books that it holds."""

from executors.contracts import Options, Raw
from executors.contracts.reports import About, Holding, Milestone
from executors.scope import resolve_scope
from executors.store.calendar import last_bank_day, last_closed_month
from executors.store.coverage import Span
from executors.store.reader import Reader
from normalizer.contracts import Dimension, Query, Topic

_OF_THE_BOOKS = (Topic.COVERAGE, Topic.LAST_BANK_ENTRY, Topic.LAST_CLOSED_MONTH)


def about(query: Query, reader: Reader, options: Options) -> Raw:
    assert query.topic is not None
    summary = About(topic=query.topic, has_books=bool(reader.organizations or reader.cards))
    if query.topic not in _OF_THE_BOOKS:
        return Raw(summary=summary, scope=None)
    cards = reader.cards if query.topic is Topic.COVERAGE else []
    for card in (
        each for each in cards if each.organization in (query.chosen_ids(Dimension.ORGANIZATION) or [each.organization])
    ):
        summary.holdings += tuple(_holding(card.name, span, card.account) for span in card.spans)
    if summary.holdings and not reader.organizations:
        return Raw(summary=summary, scope=None)
    scope, notices = resolve_scope(query, reader, options)
    for id_, name in scope.organizations.items():
        if query.topic is Topic.COVERAGE:
            summary.holdings += tuple(_holding(name, span) for span in reader.spans if span.organization == id_)
        else:
            is_bank = query.topic is Topic.LAST_BANK_ENTRY
            day = last_bank_day(reader, [id_]) if is_bank else last_closed_month(reader, id_)
            summary.milestones += (Milestone(organization=name, day=day),)
    found = summary.holdings or any(each.day for each in summary.milestones)
    return Raw(summary=summary, scope=scope, nothing_found=not found, notices=notices)


def _holding(name: str, span: Span, account: str | None = None) -> Holding:
    return Holding(
        organization=name,
        first_day=span.first_day,
        last_day=span.last_day,
        has_opening=span.has_opening,
        source=span.source.kind,
        loaded_at=span.loaded_at,
        account=account,
    )
