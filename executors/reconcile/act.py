"""An акт сверки against the books' settlements with its counterparty."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import Row

from executors.chains.settlements import settlement_codes
from executors.contracts import Notice
from executors.contracts.reconcile import Compared, Part
from executors.problems import Problem
from executors.problems.reconcile import ReconcileProblem
from executors.reconcile.books import covering
from executors.reconcile.documents import Subject, compare_documents
from executors.reconcile.names import Card, has_inn, named, whose
from executors.sources.files.printed import Act, Half, Party, Sums
from executors.store.catalogs import same_name
from executors.store.reader import Reader
from executors.store.records import Kind
from executors.values import roubles


def describe(act: Act) -> Part:
    first, last = act.days
    half = act.halves[0]
    totals, documents = _totals(half), len(half.papers)
    return Part(
        kind=Compared.ACT, first_day=first, last_day=last, contract=act.contract, totals=totals, documents=documents
    )


def compare(act: Act, part: Part, reader: Reader, given: str | None, today: date) -> None:
    parties = [act.halves[0].author, act.halves[0].other]
    organization = whose(reader, given, parties)
    catalog = list(map(Card.of, reader.catalog(Kind.COUNTERPARTY)))
    theirs = [party for party in parties if not named(party, [organization])]
    if len(theirs) != 1:  # the books do not name our organisation as the act does, so the other party must tell
        theirs = [party for party in parties if named(party, catalog)]
    if len(theirs) != 1:
        printed = [party.name for party in parties]
        raise Problem(ReconcileProblem.WHOSE, printed=printed, names=list(reader.organizations.values()))
    cards = _cards(theirs[0], catalog)
    only = {"counterparty": [card.id for card in cards]}
    if act.contract:
        own = [each for each in reader.catalog(Kind.CONTRACT) if each.owner in only["counterparty"]]
        only["contract"] = _contracts(
            act.contract, [each for each in own if each.organization in (None, organization.id)]
        )

    half = next((each for each in act.halves if each.author == theirs[0]), act.halves[0])
    sums, papers = half.sums, half.papers
    if half.author == theirs[0]:  # their debit is our credit
        sums = Sums(-sums.opening, sums.credit, sums.debit, -sums.closing)
        papers = [each._replace(amount=-each.amount) for each in papers]
    else:
        part.warnings.append(Notice(code=ReconcileProblem.OWN_ACT))
    part.totals, part.documents = _totals(half), len(papers)
    books = covering(reader, organization.id, settlement_codes(reader), act.days, today)
    part.comparison = compare_documents(books, Subject(only, Party(cards[0].name)), sums, papers)
    part.warnings += books.warnings


def _totals(half: Half) -> dict[str, Decimal]:
    return {name: roubles(amount) for name, amount in half.sums._asdict().items()}


def _cards(party: Party, catalog: Sequence[Card]) -> list[Card]:
    """Several cards with one ИНН are one counterparty."""
    cards = named(party, catalog)
    if not cards:
        raise Problem(ReconcileProblem.UNKNOWN_PARTY, name=party.name, inn=party.inn)
    inns = {card.inn for card in cards}
    if len(cards) > 1 and (len(inns) > 1 or not has_inn(Party(inn=cards[0].inn or ""))):
        raise Problem(ReconcileProblem.NAMESAKES, name=party.name, names=[card.name for card in cards])
    return cards


def _contracts(name: str, own: Sequence[Row[Any]]) -> list[int]:
    """The counterparty has its own name for the contract, but the same number."""
    found = [each for each in own if same_name(each.name) == same_name(name)]
    if not found and (number := _number(name)):
        found = [each for each in own if number in (_number(each.name), (each.number or "").casefold())]
    if not found:
        raise Problem(ReconcileProblem.UNKNOWN_CONTRACT, name=name, names=[each.name for each in own[:10]])
    return [each.id for each in found]


def _number(name: str) -> str | None:
    found = re.search(r"[^\s№]*\d[^\s,]*", name.casefold().partition(" от ")[0])
    return found[0] if found else None
