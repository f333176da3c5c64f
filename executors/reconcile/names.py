"""Whose a file is. Other people spell a name their own way, and a wrong guess would compare with the wrong books."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from executors.problems import Problem
from executors.problems.reconcile import ReconcileProblem
from executors.sources.files.captions import COMPANY_FORMS
from executors.sources.files.organizations import THE_UNNAMED
from executors.sources.files.printed import Party
from executors.store.catalogs import same_name
from executors.store.reader import Reader
from executors.store.records import UNNAMED_ORGANIZATION

_SHORT = {
    "общество с ограниченной ответственностью": "ооо",
    "публичное акционерное общество": "пао",
    "закрытое акционерное общество": "зао",
    "открытое акционерное общество": "оао",
    "акционерное общество": "ао",
    "индивидуальный предприниматель": "ип",
}
_FORMS = frozenset((*COMPANY_FORMS.casefold().split("|"), "ип"))


class Card(NamedTuple):
    """An organisation or a counterparty of the books."""

    id: int
    name: str
    full_name: str | None
    inn: str | None

    @classmethod
    def of(cls, entry: Any) -> "Card":
        return cls(entry.id, entry.name, entry.full_name, entry.inn)


@lru_cache(maxsize=10_000)
def _words(name: str) -> tuple[tuple[str, ...], frozenset[str]]:
    plain = same_name(name)
    for long, short in _SHORT.items():
        plain = plain.replace(long, short)
    words = re.findall(r"\w+", plain)
    return tuple(word for word in words if word not in _FORMS), _FORMS.intersection(words)


def has_inn(party: Party) -> bool:
    return bool(re.fullmatch(r"\d{10}|\d{12}", party.inn) and int(party.inn))


def is_same(one: Party, other: Party) -> bool:
    if has_inn(one) and has_inn(other):
        return one.inn == other.inn
    (words, forms), (other_words, other_forms) = _words(one.name), _words(other.name)
    return bool(words) and words == other_words and len(forms | other_forms) <= 1


def named(party: Party, entries: Sequence[Card]) -> list[Card]:
    """By ИНН, else by the name as it is spelled, else by the name with its legal form anywhere."""
    fitting = [
        entry
        for entry in entries
        if any(is_same(party, Party(name, entry.inn or "")) for name in (entry.name, entry.full_name or ""))
    ]
    by_inn = [entry for entry in fitting if has_inn(party) and entry.inn == party.inn]
    return by_inn or [entry for entry in fitting if same_name(entry.name) == same_name(party.name)] or fitting


def whose(reader: Reader, given: str | None, parties: Sequence[Party], must_be_named: bool = True) -> Card:
    """The organisation that the user chose or the file names. The two must not disagree."""
    entries = reader.entities_by_id(reader.organizations)
    held = [Card.of(entries[id_])._replace(name=name) for id_, name in reader.organizations.items()]
    in_file = [entry for party in parties for entry in named(party, held)]
    if given is not None:
        unnamed = [entry for entry in held if entry.name == UNNAMED_ORGANIZATION]
        found = unnamed if given == THE_UNNAMED else named(Party(given), held)
        if len(found) == 1 and in_file and found[0] not in in_file:
            raise Problem(ReconcileProblem.OTHER_ORGANIZATION, given=found[0].name, held=in_file[0].name)
    elif len(held) == 1 and (held[0].name == UNNAMED_ORGANIZATION or not must_be_named):
        found = held
    else:
        found = list(dict.fromkeys(in_file))
    if len(found) != 1:
        printed = [party.name for party in parties if must_be_named]
        raise Problem(ReconcileProblem.WHOSE, printed=printed, names=[entry.name for entry in held])
    return found[0]
