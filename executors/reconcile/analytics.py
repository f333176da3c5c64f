"""An ОСВ's rows and the books' sums, laid side by side at the depth that the file has for each account."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import func, select

from executors.reconcile.books import Books
from executors.sources.chart import standard_account
from executors.sources.files.captions import bank_account_number, document_caption, vat_rate
from executors.sources.files.kinds import caption
from executors.sources.files.printed import Sums, TrialBalance
from executors.store.access import PAY_ACCOUNTS
from executors.store.accounts import within
from executors.store.catalogs import same_name
from executors.store.schema import ENTITY_SUBCONTO

_KINDS = {
    "контрагент": "counterparty",
    "договор": "contract",
    "документ": "settlement",
    "счетафактуры": "settlement",
    "номенклатурн": "item_group",
    "номенклатура": "item",
    "склад": "warehouse",
    "статьизатрат": "article",
    "прочиедоходы": "article",
    "статьидвижения": "cash_item",
    "банковскиесчета": "bank_account",
    "работник": "person",
    "основныесредства": "asset",
    "нематериальные": "asset",
    "объектыстроительства": "asset",
    "расходыбудущих": "asset",
    "ставкиндс": "vat_rate",
}
"""By how a level's caption begins."""
_EMPTY = ("", "<...>", "<…>")

Key = tuple[str, ...]


@dataclass
class Place:
    account: str
    labels: tuple[str, ...]
    row: int | None = None
    theirs: Sums = field(default_factory=Sums)
    ours: Sums = field(default_factory=Sums)
    only: dict[str, list[int]] = field(default_factory=dict)  # the books' entries that have these names

    @property
    def gap(self) -> Sums:
        return self.theirs.plus(self.ours, -1)


class Ledger:
    """Namesakes share a place, since a file cannot tell them apart."""

    def __init__(self, printed: TrialBalance, books: Books) -> None:
        self._books, self._levels = books, printed.levels
        self.places: dict[Key, Place] = {}
        self.skipped: dict[str, None] = {}  # levels that the books do not have
        depths = {line.account: line.depth for line in printed.lines}
        layouts = {code: self._layout(code, depth) for code, depth in depths.items()}
        for line in printed.lines:
            known = [(kind, label) for kind, label in zip(layouts[line.account], line.labels, strict=False) if kind]
            sums = line.sums if books.has_balances else line.sums._replace(opening=0, closing=0)
            place = self._place(line.account, known)
            place.theirs = place.theirs.plus(sums)
            place.row = place.row or line.row
        by_kinds: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
        for code in books.codes:
            shown = next((each for each in layouts if within(code, each)), code)
            by_kinds[tuple(filter(None, layouts.get(shown, ())))][code] = shown
        for kinds, shown_as in by_kinds.items():
            self._add_books(kinds, shown_as)

    def _layout(self, code: str, depth: int) -> list[str | None]:
        """The subconto of each level under the account, or None for one that cannot be compared."""
        reader = self._books.reader
        accounts = [reader.chart.accounts[each] for each in reader.chart.codes(code)] or [standard_account(code)]
        held = {kind for account in accounts for kind in account.subconto}
        if not reader.access.payroll and any(within(each.code, *PAY_ACCOUNTS) for each in accounts):
            held = set()
        kinds = [(level, _kind(level)) for level in self._levels]
        # A sub-account may lack some of the header's levels.
        choices = (
            kinds,
            [each for each in kinds if each[1] in (*held, None)],
            [each for each in kinds if each[1] in held],
        )
        layout = next((each for each in choices if len(each) == depth), None)
        if layout is None:
            self.skipped.update(dict.fromkeys(self._levels if depth else ()))
            return [None] * depth
        self.skipped.update({level: None for level, kind in layout if kind not in held})
        return [kind if kind in held else None for _, kind in layout]

    def _place(self, account: str, labels: Sequence[tuple[str, str]]) -> Place:
        keys = [_key(kind, label) for kind, label in labels]
        while keys and not keys[-1]:  # a balance has no value of a turnover-only subconto, and neither has «<...>»
            keys.pop()
        shown = tuple(label or _EMPTY[1] for _, label in labels[: len(keys)])
        return self.places.setdefault((account, *keys), Place(account, shown))

    def _add_books(self, kinds: tuple[str, ...], shown_as: dict[str, str]) -> None:
        reader = self._books.reader
        found = [(code, values, sums) for code, values, sums in self._sums(kinds, list(shown_as)) if any(sums)]
        ids = {kind: {values[at] for _, values, _ in found} for at, kind in enumerate(kinds)}
        entities = reader.entities_by_id(id_ for kind in kinds if kind in ENTITY_SUBCONTO for id_ in ids[kind])
        documents = reader.documents_by_id(ids.get("settlement", ()))

        def label(kind: str, value: Any) -> str:
            if kind == "settlement" and (row := documents.get(value)) and row.day:
                return f"{row.title} {row.number} от {row.day:%d.%m.%Y} 0:00:00".replace("  ", " ")
            if kind == "vat_rate" and value:
                return "Без НДС" if value == "none" else f"{value}%"
            return str(entities[value].name) if kind in ENTITY_SUBCONTO and value in entities else ""

        for code, values, sums in found:
            place = self._place(shown_as[code], [(kind, label(kind, values[at])) for at, kind in enumerate(kinds)])
            place.ours = place.ours.plus(sums)
            for kind, value in zip(kinds[: len(place.labels)], values, strict=False):
                if value is not None and value not in place.only.setdefault(kind, []):
                    place.only[kind].append(value)

    def _sums(self, kinds: tuple[str, ...], codes: list[str]) -> Iterator[tuple[str, Sequence[Any], Sums]]:
        books = self._books
        side = books.sides(books.days, kinds, {}).c
        key = [side[name] for name in ("account", *kinds)]
        turnovers = select(*key, func.sum(side.debit), func.sum(side.credit)).where(side.account.in_(codes))
        for code, *values, debit, credit in books.reader.rows(turnovers.group_by(*key)):
            yield code, values, Sums(debit=int(debit), credit=int(credit))
        for at_start in (True, False) if books.has_balances else ():
            held = books.balances(at_start, kinds, {}).c
            balances = select(*(held[name] for name in ("account", *kinds, "amount"))).where(held.account.in_(codes))
            for code, *values, amount in books.reader.rows(balances):
                yield code, values, Sums(opening=int(amount)) if at_start else Sums(closing=int(amount))


def _kind(level: str) -> str | None:
    return next((kind for start, kind in _KINDS.items() if caption(level).startswith(start)), None)


def _key(kind: str, label: str) -> str:
    if label in _EMPTY:
        return ""
    if kind == "settlement" and (document := document_caption(label)):
        return f"{document.kind} {document.number.casefold()} {document.at.date()}"
    code = bank_account_number(label) if kind == "bank_account" else vat_rate(label) if kind == "vat_rate" else None
    return code or same_name(label)
