"""Whose journal it is. A mistake here doubles one firm's books or overwrites another's, so the name is checked."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from rapidfuzz import fuzz
from sqlalchemy import func, select

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.files.captions import COMPANY_FORMS, bank_account_number
from executors.sources.files.journal import Entry
from executors.store.accounts import within
from executors.store.catalogs import same_name
from executors.store.reader import Reader
from executors.store.records import UNNAMED_ORGANIZATION, Entity, Kind

THE_UNNAMED = "-"
"""What stands on the command line for the organisation that has no name."""

_FORMS = re.compile(rf"\b({COMPANY_FORMS.casefold()}|ип)\b")
_SIMILAR = 75
_SAME_TURNOVERS = 0.5


@dataclass(frozen=True)
class Held:
    """An organisation that has books, as it compares with the journal."""

    id: int
    entity: Entity
    overlaps: bool
    is_same: bool  # it has the journal's bank account, or most of its turnovers on the days that both cover
    is_other: bool  # both have bank accounts, and they share none


def compare(reader: Reader, entries: Sequence[Entry], account: str | None = None) -> list[Held]:
    """A card is compared on its own `account` alone."""
    if not (reader.organizations or reader.cards):
        return []
    turnovers: Counter[tuple[date, str, str]] = Counter()
    for entry in entries:
        turnovers[entry.at.date(), *entry.accounts] += entry.amount
    legs = {leg for entry in entries for leg in (entry.debit, entry.credit) if leg and within(leg.account, "51", "52")}
    numbers = {number for leg in legs for slot in leg.slots if (number := bank_account_number(slot))}
    bank_accounts, table = reader.catalog(Kind.BANK_ACCOUNT), reader.turnovers.c
    days = min(turnovers)[0], max(turnovers)[0]
    result = []
    for id_, row in reader.entities_by_id(
        [*reader.organizations, *(card.organization for card in reader.cards)]
    ).items():
        pair = (table.day, table.dt_account, table.kt_account)
        own = select(*pair, func.sum(table.amount).label("amount")).where(table.organization == id_).group_by(*pair)
        shared = [each for each in reader.rows(own.where(table.day.between(*days))) if each.amount]
        if account:
            shared = [each for each in shared if within(each.dt_account, account) or within(each.kt_account, account)]
        equal = sum(turnovers.get((each.day, each.dt_account, each.kt_account)) == each.amount for each in shared)
        own_numbers = {account.number for account in bank_accounts if account.organization == id_} - {None}
        is_same = bool(numbers & own_numbers) or equal > len(shared) * _SAME_TURNOVERS
        is_other = bool(numbers and own_numbers) and not is_same
        result.append(Held(id_, Entity(Kind.ORGANIZATION, row.key, row.name), bool(shared), is_same, is_other))
    return result


def choose(held: Sequence[Held], given: str | None, is_new: bool, has_opening: bool) -> Entity:
    """The organisation to load into. The unnamed one takes the given name if the journal is evidently its own."""
    names = [each.entity.name for each in held]
    if given is None or given == THE_UNNAMED:
        if held and (given is None or UNNAMED_ORGANIZATION not in names):
            raise Problem(FileProblem.NEEDS_ORGANIZATION, names=names)
        given = UNNAMED_ORGANIZATION
    if named := _named(held, given, exactly=is_new):
        return named.entity
    new = Entity(Kind.ORGANIZATION, given, given)
    if is_new:
        return new
    for each in held:
        if each.is_same and each.entity.name == UNNAMED_ORGANIZATION:
            return each.entity._replace(name=given)
        if each.is_same:
            raise Problem(FileProblem.BELONGS_ELSEWHERE, given=given, held=each.entity.name)
    for each in held:
        if each.entity.name == UNNAMED_ORGANIZATION:
            if not (each.overlaps or has_opening):
                raise Problem(FileProblem.MAYBE_UNNAMED, given=given)
        elif _is_similar(_core(given), _core(each.entity.name)):
            raise Problem(FileProblem.SIMILAR_ORGANIZATION, given=given, held=each.entity.name)
    return new


def refuse_foreign(held: Sequence[Held], chosen: Held) -> None:
    """Stops a journal from replacing the postings of a firm whose journal it evidently is not."""
    if chosen.is_same:
        return
    if owner := next((each for each in held if each.is_same), None):
        raise Problem(FileProblem.BELONGS_ELSEWHERE, given=chosen.entity.name, held=owner.entity.name)
    if chosen.is_other and chosen.overlaps:
        raise Problem(FileProblem.FOREIGN_JOURNAL, held=chosen.entity.name)


def _named(held: Sequence[Held], given: str, exactly: bool) -> Held | None:
    found = [each for each in held if same_name(each.entity.name) == same_name(given)]
    if not found and not exactly:
        found = [each for each in held if each.entity.name and _is_same_firm(each.entity.name, given)]
    if len(found) > 1:
        raise Problem(FileProblem.AMBIGUOUS_ORGANIZATION, given=given, names=[each.entity.name for each in found])
    return found[0] if found else None


def _is_same_firm(one: str, other: str) -> bool:
    """The legal form may be moved or left out, but «Клён ООО» is not «Клён АО»."""
    forms = {form for name in (one, other) for form in _FORMS.findall(same_name(name))}
    return _core(one) == _core(other) and len(forms) <= 1


def _core(name: str) -> str:
    return " ".join(re.findall(r"\w+", _FORMS.sub(" ", same_name(name))))


def _is_similar(one: str, other: str) -> bool:
    return max(fuzz.ratio(one, other), fuzz.token_set_ratio(one, other)) >= _SIMILAR
