"""A counterparty's figure against our balance, and what could make up the difference.

Their books are not seen, so all that can be offered is sums of ours that happen to equal the gap.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import combinations, islice

from sqlalchemy import ColumnElement, Subquery, func, select

from executors.chains.entries import as_entries, entry_rows, in_order, outward_sides
from executors.chains.history import net_balances
from executors.chains.settlements import narrowed, on_accounts, settlement_codes
from executors.checks.books import Books, open_books
from executors.checks.citing import distinct
from executors.checks.holdings import purpose_of
from executors.checks.kinds import MONEY_IN, MONEY_OUT
from executors.contracts import Options, Raw
from executors.contracts.chains import Move, Nature
from executors.contracts.findings import Role
from executors.contracts.statements import Candidate, Entry, Gap, Guess
from executors.reports.paging import next_page, page_size
from executors.scope import knows
from executors.store.reader import Reader
from executors.store.records import Detail, DocumentKind
from executors.values import document_refs, names, roubles
from normalizer.contracts import Chain, Dimension, Filter, Period, Query

_NEAR = timedelta(days=62)  # how far from the date the other side may have dated a document
_COMBINED = 24  # with more documents, some three of them would add up to anything
_OF_A_KIND = 3
_NEARBY = 5
_UNPOSTED = {
    DocumentKind.SALE: (1, Move.DELIVERY, Role.CUSTOMER),
    DocumentKind.PURCHASE: (-1, Move.DELIVERY, Role.SUPPLIER),
    DocumentKind.SALE_RETURN: (-1, Move.REVERSAL, Role.CUSTOMER),
    DocumentKind.PURCHASE_RETURN: (1, Move.REVERSAL, Role.SUPPLIER),
    **dict.fromkeys(MONEY_IN, (-1, Move.PAYMENT, Role.CUSTOMER)),
    **dict.fromkeys(MONEY_OUT, (1, Move.PAYMENT, Role.SUPPLIER)),
}


@dataclass(frozen=True)
class _Search:
    query: Query
    books: Books
    rows: Subquery  # entries up to a little after the date
    gap: Decimal

    @property
    def kopecks(self) -> int:
        return int(self.gap * 100)

    def nearest(self, limit: int, *where: ColumnElement[bool]) -> list[Entry]:
        reader, rows, day = self.books.reader, self.rows, self.books.day
        found = select(rows).where(rows.c.change != 0, rows.c.move != Move.OPENING.value, *where).limit(limit)
        before = found.where(rows.c.day <= day).order_by(*(each.desc() for each in in_order(rows)))
        after = found.where(rows.c.day > day).order_by(*in_order(rows))
        entries = as_entries(reader, [*reader.rows(before), *reader.rows(after)])
        return sorted(entries, key=lambda each: abs(each.day - day))[:limit]

    def shift(self, entry: Entry) -> Decimal:
        """The gap, if they have this document on the other side of the date or not at all."""
        return entry.change if entry.day <= self.books.day else -entry.change


def explain_gap(query: Query, reader: Reader, options: Options) -> Raw:
    assert query.their_figure is not None
    books, notices = open_books(query, reader, options)
    [party] = query.chosen_ids(Dimension.COUNTERPARTY)
    narrow = narrowed(reader, query, books.scope.organizations)
    owners = net_balances(reader, books.day, narrow)
    ours = sum(owners.values(), roubles(0))
    # People name a debt without its side, so theirs is read as standing on the same side as ours.
    card = reader.entities_by_id([party])[party]
    we_owe = ours < 0 if ours else card.is_supplier and not card.is_customer
    theirs = -query.their_figure if we_owe else query.their_figure
    rows = entry_rows(reader, outward_sides(reader, date.min, books.day + _NEAR, narrow))
    search = _Search(query, books, rows, ours - theirs)

    found = _candidates(search, party) if search.gap else []
    page = found[query.offset : query.offset + page_size(query, options)]
    nearby = sorted(search.nearest(_NEARBY), key=lambda each: each.day) if search.gap and not found else []
    entries = [entry for each in page for entry in each.entries] + nearby
    summary = Gap(
        counterparty=party,
        ours=ours,
        theirs=theirs,
        by_organization=owners,
        nearby=nearby,
        knows_headers=knows(reader, books.scope, Detail.HEADERS),
        offset=query.offset,
        total_rows=len(found),
        names=names(reader, [party, *(each.entity for each in page)]),
    )
    year = Period(start=books.day.replace(month=1, day=1), end=books.day)
    history = query.but(chain=Chain.HISTORY, when=year, their_figure=None, limit=None, offset=0)
    # An акт сверки is drawn up with one organisation, so a gap that nothing explains may be a gap with one of them.
    apart = [
        query.but(filters=(*query.filters, Filter(dimension=Dimension.ORGANIZATION, ids=(id_,))))
        for id_ in owners
        if nearby and len(owners) > 1
    ]
    return Raw(
        summary=summary,
        items=list(page),
        scope=on_accounts(books.scope),
        notices=notices,
        evidence=distinct(each.document for each in entries),
        offers=[*next_page(query, len(page), len(found)), *apart, history],
    )


def _candidates(search: _Search, party: int) -> list[Candidate]:
    """Sets of documents are tried only when nothing simpler fits."""
    found = [*_single(search), *_unposted(search, party), *_parts(search)]
    if not any(each.guess is Guess.TIMING for each in found):
        found += islice(_other_dates(search), 1)
    if all(each.guess is Guess.OTHER_DATE for each in found):
        found += islice(_combined(search), _OF_A_KIND)
    return sorted(found, key=lambda each: list(Guess).index(each.guess))


def _single(search: _Search) -> Iterator[Candidate]:
    row, gap, documents = search.rows.c, search.kopecks, search.books.reader.documents.c
    before = row.day <= search.books.day
    for entry in search.nearest(_OF_A_KIND, (before & (row.change == gap)) | (~before & (row.change == -gap))):
        yield Candidate(guess=Guess.TIMING, effect=search.shift(entry), entries=[entry])
    for guess, times in ((Guess.TWICE, -1), (Guess.WRONG_SIDE, 2)):
        for entry in search.nearest(_OF_A_KIND, before, row.change * times == gap):
            yield Candidate(guess=guess, effect=entry.change * times, entries=[entry])
    has_the_vat = select(documents.id).where(documents.id == row.document, documents.vat == abs(gap)).exists()
    same_way = row.change > 0 if gap > 0 else row.change < 0
    for entry in search.nearest(_OF_A_KIND, before, same_way, row.move == Move.DELIVERY.value, has_the_vat):
        yield Candidate(guess=Guess.WITHOUT_VAT, effect=search.gap, entries=[entry])


def _combined(search: _Search) -> Iterator[Candidate]:
    near = search.nearest(_COMBINED)
    for size in (2, 3):
        for entries in combinations(near, size):
            if (effect := sum(map(search.shift, entries), Decimal())) == search.gap:
                yield Candidate(guess=Guess.TIMING, effect=effect, entries=sorted(entries, key=lambda each: each.day))


def _other_dates(search: _Search) -> Iterator[Candidate]:
    row, day = search.rows.c, search.books.day
    daily = select(row.day, func.sum(row.change)).where(row.day > day - _NEAR).group_by(row.day).order_by(row.day)
    days = [(each, roubles(change)) for each, change in search.books.reader.rows(daily)]
    earlier = [(each - timedelta(days=1), change) for each, change in reversed(days) if each <= day]
    later = [(each, -change) for each, change in days if each > day]
    for steps in (earlier, later):
        effect = Decimal()
        for each, change in steps:
            effect += change
            if effect == search.gap:
                yield Candidate(guess=Guess.OTHER_DATE, effect=effect, day=each)


def _unposted(search: _Search, party: int) -> Iterator[Candidate]:
    books, documents = search.books, search.books.reader.documents
    document = documents.c
    own = narrowed(books.reader, search.query, books.scope.organizations)(lambda name: document[name])
    found = select(documents).where(*own, document.counterparty == party, document.kind.in_(list(_UNPOSTED)))
    found = found.where(~document.posted, document.day <= books.day, document.amount == abs(search.kopecks))
    rows = books.reader.rows(found.order_by(document.day.desc(), document.id).limit(_OF_A_KIND))
    refs = document_refs(books.reader, (row.id for row in rows))
    for row in rows:
        sign, move, role = _UNPOSTED[row.kind]
        if (change := roubles(row.amount * sign)) == -search.gap:
            entry = Entry(
                organization=row.organization,
                day=row.day,
                document=refs[row.id],
                contract=row.contract,
                role=role,
                move=move,
                debit=max(change, roubles(0)),
                credit=max(-change, roubles(0)),
            )
            yield Candidate(guess=Guess.UNPOSTED, effect=-change, entries=[entry])


def _parts(search: _Search) -> Iterator[Candidate]:
    """A part of our balance that they may have left out, or another organisation's that they may have added."""
    reader, scope = search.books.reader, search.books.scope
    everywhere = narrowed(reader, search.query, reader.organizations)
    parts: dict[tuple[Guess, int | None], int] = defaultdict(int)
    for row in reader.rows(
        select(reader.balances(settlement_codes(reader), search.books.day, ("contract",), everywhere))
    ):
        if row.organization not in scope.organizations:
            parts[Guess.ORGANIZATION_ADDED, row.organization] -= int(row.amount)
            continue
        parts[Guess.ORGANIZATION_LEFT_OUT, row.organization] += int(row.amount)
        if row.contract:
            parts[Guess.CONTRACT_LEFT_OUT, row.contract] += int(row.amount)
        if purpose_of(row.account).nature is Nature.ADVANCE:
            parts[Guess.ADVANCES_LEFT_OUT, None] += int(row.amount)
    is_whole = search.query.their_figure == 0  # then leaving out everything is no explanation
    for (guess, entity), amount in parts.items():
        if amount == search.kopecks and (guess is Guess.ORGANIZATION_ADDED or not is_whole):
            yield Candidate(guess=guess, effect=roubles(amount), entity=entity)
