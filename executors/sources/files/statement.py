"""A bank statement in the 1CClientBankExchange format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from executors.problems import Problem
from executors.problems.reconcile import ReconcileProblem
from executors.sources.files.cells import text
from executors.sources.files.printed import Paper, Party, Statement, Sums, day_in, must_agree, sum_in

_BALANCES, _DOCUMENT = "секциярасчсчет", "секциядокумент"
_ENDS = {_BALANCES: "КонецРасчСчет", _DOCUMENT: "КонецДокумента"}
_PAYER, _PAYEE = "Плательщик", "Получатель"
_DATES = {_PAYER: "ДатаСписано", _PAYEE: "ДатаПоступило"}


@dataclass
class _Section:
    kind: str
    row: int
    fields: dict[str, tuple[int, str]] = field(default_factory=dict)

    def get(self, *keys: str) -> str:
        """The first of these that is filled."""
        return next(filter(None, (self.fields.get(key.casefold(), (0, ""))[1] for key in keys)), "")

    def at(self, key: str) -> tuple[str, int]:
        if not self.get(key):
            raise Problem(ReconcileProblem.CUT, row=self.row, lacks=key)
        row, value = self.fields[key.casefold()]
        return value, row

    def amount(self, key: str) -> int:
        return sum_in(*self.at(key))

    def day(self, key: str) -> date:
        return day_in(*self.at(key))


def read_statements(lines: Sequence[str]) -> list[Statement]:
    """One for each bank account."""
    sections = list(_sections(lines))
    balances: dict[str, list[_Section]] = {}
    for section in sections:
        if section.kind == _BALANCES:
            balances.setdefault(section.at("РасчСчет")[0], []).append(section)
    if not balances:
        raise Problem(ReconcileProblem.NO_BALANCES)
    papers: dict[str, list[Paper]] = {number: [] for number in balances}
    for section in sections:
        if section.kind == _DOCUMENT:
            for number, role in _our_roles(section, list(balances)):
                papers[number].append(_paper(section, role))
    return [_statement(number, own, papers[number]) for number, own in balances.items()]


def _sections(lines: Sequence[str]) -> Iterator[_Section]:
    current: _Section | None = None
    has_ended = False
    for row, line in enumerate(lines, 1):
        key, _, value = map(text, line.partition("="))
        key = key.casefold()
        if current and (key in _ENDS or key == "конецфайла"):
            raise Problem(ReconcileProblem.CUT, row=current.row, lacks=_ENDS[current.kind])
        if key in _ENDS:
            current, has_ended = _Section(key, row), False
        elif current and key == _ENDS[current.kind].casefold():
            yield current
            current = None
        elif current:
            current.fields[key] = row, value
        elif key == "конецфайла":
            has_ended = True
    if current:
        raise Problem(ReconcileProblem.CUT, row=current.row, lacks=_ENDS[current.kind])
    if not has_ended:
        raise Problem(ReconcileProblem.CUT, row=len(lines), lacks="КонецФайла")


def _our_roles(document: _Section, numbers: list[str]) -> list[tuple[str, str]]:
    """Some banks put «ДатаСписано» on receipts, so the accounts decide, and the dates only where none matches."""
    accounts = {role: document.get(role + "Счет", role + "РасчСчет") for role in _DATES}
    dated = [role for role, key in _DATES.items() if document.get(key)]
    ours = [(number, role) for role, number in accounts.items() if number in numbers]
    if len(ours) == 2 and len(dated) == 1:  # a transfer between own accounts may be listed once for each
        return [(accounts[dated[0]], dated[0])]
    if ours:
        return ours
    if len(numbers) == len(dated) == 1:
        return [(numbers[0], dated[0])]
    raise Problem(ReconcileProblem.NO_DIRECTION, row=document.row)


def _paper(document: _Section, role: str) -> Paper:
    other = _PAYER if role == _PAYEE else _PAYEE
    day = document.day(next((key for key in (_DATES[role], _DATES[other]) if document.get(key)), "Дата"))
    name = re.sub(r"^(ИНН ?)?\d{10,12}\W*? ", "", document.get(other + "1", other))
    parts = (document.get(f"НазначениеПлатежа{line}") for line in range(1, 7))
    return Paper(
        document.row,
        day,
        document.amount("Сумма") * (1 if role == _PAYEE else -1),
        document.get("Номер"),
        document.get("НазначениеПлатежа") or text(" ".join(parts)),
        Party(name, document.get(other + "ИНН")),
    )


def _statement(number: str, sections: list[_Section], papers: list[Paper]) -> Statement:
    """The header's dates can be nonsense, so the period is that of the balances."""
    sections = sorted(sections, key=lambda each: each.day("ДатаНачала"))
    for section in sections:
        opening, receipts, payments, closing = _sums(section)
        must_agree(section.at("КонечныйОстаток")[1], closing, opening + receipts - payments)
    for earlier, later in pairwise(sections):
        must_agree(later.at("НачальныйОстаток")[1], _sums(later).opening, _sums(earlier).closing)
    openings, debits, credits, closings = zip(*map(_sums, sections), strict=True)
    last = sections[-1]
    days = sections[0].day("ДатаНачала"), last.day("ДатаКонца" if last.get("ДатаКонца") else "ДатаНачала")
    if days[0] > days[1]:
        raise Problem(ReconcileProblem.NO_PERIOD)
    return Statement(number, days, Sums(openings[0], sum(debits), sum(credits), closings[-1]), papers)


def _sums(section: _Section) -> Sums:
    turnovers = (section.amount(key) if section.get(key) else 0 for key in ("ВсегоПоступило", "ВсегоСписано"))
    return Sums._make((section.amount("НачальныйОстаток"), *turnovers, section.amount("КонечныйОстаток")))
