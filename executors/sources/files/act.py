"""An акт сверки: two halves, of which a party fills in its own."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from executors.problems import Problem
from executors.problems.reconcile import ReconcileProblem
from executors.sources.files.cells import decimal_mark, month_comes_first, text
from executors.sources.files.kinds import Found, caption
from executors.sources.files.printed import Act, Half, Paper, Party, Sums, day_in, must_agree, sum_in
from executors.sources.files.sheets import Row
from executors.sources.files.title import spelled_days
from executors.sources.files.xlsx import restore_cells
from executors.store.catalogs import same_name

_CAPTIONS = ("дата", "документ", "дебет", "кредит")
_OPENING = re.compile(r"сальдо(начальное|наначало)|(начальное|входящее)сальдо")
_CLOSING = re.compile(r"сальдо(конечное|наконец)|(конечное|исходящее)сальдо")
_TURNOVER = re.compile(r"обороты?(за|$)|итого")
_BETWEEN = re.compile(r"\bмежду:?\s+(.+?)(?:\s+по договору:?\s+(.+))?$", re.IGNORECASE | re.DOTALL)
_PERIOD = re.compile(r"\b(?:за период|за|период):? (.+?)(?:,? между\b.*| по договору.*)?$", re.IGNORECASE)
_INN = re.compile(r"[(,]?\s*ИНН:?\s*(\d{10,12}).*", re.IGNORECASE)
_AUTHOR = re.compile(r"по данным (.+?)(?:, ?(руб\.?|[A-Z]{3}|у\. ?е\.))?", re.IGNORECASE)
_NUMBER = re.compile(r"(?:№ ?|[( ])([^\s(№]*\d[^\s)]*) от \d|№ ?([^\s,)]*\d[^\s,)]*)", re.IGNORECASE)


class _Columns(NamedTuple):
    day: int
    document: int
    debit: int
    credit: int


def read_act(found: Found) -> Act:
    sheet, header = found.sheet, found.index
    captions = list(map(caption, sheet.rows[header]))
    places = [[index for index, each in enumerate(captions) if each == name] for name in _CAPTIONS]
    if len(set(map(len, places))) > 1 or len(places[0]) > 2:
        raise Problem(ReconcileProblem.BAD_HEADER, row=header + 1)
    restore_cells(sheet, (), [*places[2], *places[3]])
    title = [str(cell) for row in sheet.rows[:header] for cell in row if text(cell)]
    start = next((index for index, cell in enumerate(title) if caption(cell).startswith("актсверки")), 0)
    periods = (spelled_days(said[1]) for cell in title[start:] if (said := _PERIOD.search(text(cell))))
    days = next(filter(None, periods), None)
    if days is None:
        raise Problem(ReconcileProblem.NO_PERIOD)
    authors = [match for cell in title if (match := _AUTHOR.fullmatch(text(cell)))]
    if any(match[2] and match[2].casefold() not in ("руб", "руб.", "rub", "rur") for match in authors):
        raise Problem(ReconcileProblem.IN_CURRENCY)
    parties, contract = _parties(title[start:], [match[1] for match in authors])
    halves = [
        Half(parties[side], parties[1 - side], *filled)
        for side, columns in enumerate(zip(*places, strict=True))
        if (filled := _half(sheet.rows, header, _Columns(*columns)))
    ]
    if not halves:
        raise Problem(ReconcileProblem.CUT, row=header + 1, lacks="Сальдо конечное")
    return Act(days, contract, halves)


def _parties(title: Sequence[str], authors: Sequence[str]) -> tuple[list[Party], str | None]:
    """In the order of the halves. A name may hold «и», so a line break or the halves' captions part the two."""
    lines = "\n".join(cell for cell in title if not re.match(r"\s*(мы,|по данным)", cell, re.IGNORECASE))
    between = _BETWEEN.search(lines)
    named = []
    if between:
        names = re.split(r"\n\s*и\s+", between[1], flags=re.IGNORECASE)
        names = names if len(names) == 2 else re.split(r"(?<=\))\s+и\s+", between[1], flags=re.IGNORECASE)
        names = names if len(names) == 2 else re.split(r"\s+и\s+", between[1], flags=re.IGNORECASE)
        named = [_party(name) for name in names] if len(names) == 2 else []
    by_name = {same_name(party.name): party for party in named}
    parties = [by_name.pop(same_name(name), Party(name)) for name in authors]
    if len(authors) < 2:
        parties += by_name.values()
    if len(parties) != 2:
        raise Problem(ReconcileProblem.NO_PARTIES)
    contract = re.search(r"\bпо договору:?[^\S\n]+(.+)", lines, re.IGNORECASE)
    return parties, text(contract[1]) if contract else None


def _party(spelled: str) -> Party:
    line = text(spelled.strip().partition("\n")[0])
    inn = _INN.search(line)
    return Party(line[: inn.start()].strip(), inn[1]) if inn else Party(line)


def _half(rows: Sequence[Row], header: int, columns: _Columns) -> tuple[Sums, list[Paper]] | None:
    body = {
        number: [row[index] if index < len(row) else "" for index in columns]
        for number, row in enumerate(rows[header + 1 :], header + 2)
    }
    if not any(re.search(r"\d", text(cell)) for cells in body.values() for cell in cells[2:]):
        return None
    mark = decimal_mark(cell for cells in body.values() for cell in cells[2:])
    month_first = month_comes_first(cells[0] for cells in body.values())
    has_days = any(re.search(r"\d", text(cells[0])) for cells in body.values())
    opening: int | None = None
    debits = credits = 0
    papers: list[Paper] = []
    for number, (day, document, *amounts) in body.items():
        if caption(day) == "дата":  # the header again, on a new page
            continue
        label = caption(f"{day}{document}")
        debit, credit = (sum_in(cell, number, mark) for cell in amounts)
        is_balance = "сальдона" in label
        if _OPENING.search(label) or (is_balance and opening is None and not papers):
            opening = debit - credit
        elif _CLOSING.search(label) or is_balance:
            if opening is None:
                raise Problem(ReconcileProblem.CUT, row=header + 1, lacks="Сальдо начальное")
            must_agree(number, debit - credit, opening + debits - credits)
            return Sums(opening, debits, credits, debit - credit), papers
        elif _TURNOVER.match(label):
            must_agree(number, debit, debits)
            must_agree(number, credit, credits)
        elif debit or credit:
            if not has_days:
                raise Problem(ReconcileProblem.MISPLACED_COLUMNS, row=header + 1)
            debits, credits = debits + debit, credits + credit
            numbered = _NUMBER.search(text(document))
            own_number = (numbered[1] or numbered[2]) if numbered else ""
            if debit != credit:  # a set-off stands on both sides and changes nothing
                on = day_in(day, number, month_first)
                papers.append(Paper(number, on, debit - credit, own_number, text(document)))
    raise Problem(ReconcileProblem.CUT, row=len(rows), lacks="Сальдо конечное")
