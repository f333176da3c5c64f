"""One page of a table's rows, with their names and what describes them."""

from datetime import date
from typing import Any

from executors.contracts import figures
from executors.contracts.figures import Amount, FigureRow, Scale
from executors.figures.compile import Key, sums
from executors.figures.frame import Keep
from executors.figures.limits import OVERDUE
from executors.figures.readings import plain_number
from executors.figures.selection import Selection
from executors.figures.table import BY_DATE, Table
from executors.figures.variants import fitted
from executors.store.schema import number_day
from executors.values import document_refs, names, rounded
from normalizer.contracts import MEASURES, NAMED, TIME, Aggregate, Dimension, Order

D = Dimension
_WITH_DUE_DATES = {*OVERDUE, *OVERDUE.values()}


def page_rows(table: Table, selection: Selection, page: list[Key]) -> list[FigureRow]:
    query, lead = table.query, table.lead
    label = _Labels(selection, page)
    whole = lead.number().value if query.aggregate is Aggregate.SHARE and not query.per else None
    rows = []
    for key in page:
        row = FigureRow(
            keys=[label(*pair) for pair in zip(query.group_by, key, strict=True)], amounts=table.amounts([key])
        )
        tally = lead.tally([key])
        if whole and (own := lead.number([key]).value) is not None:
            row.share = rounded(own * 100 / (_whole_at(table, selection, key) or whole))
        if D.DOCUMENT in query.group_by or (query.order in BY_DATE and not TIME.intersection(query.group_by)):
            day = tally.first if query.order is Order.EARLIEST else tally.last
            row.day = number_day(day) if day else None
        if lead.scale is Scale.PRICE:
            quantity, unit = plain_number(tally, in_units=True)
            row.quantity = Amount(value=quantity, unit=unit)
        rows.append(row)
    if D.DOCUMENT in query.group_by:
        _describe_documents(rows, page, selection)
    elif D.CONTRACT in query.group_by and D.COUNTERPARTY not in query.group_by:
        contracts = [label.entities.get(key[query.group_by.index(D.CONTRACT)]) for key in page]
        owners = names(selection.frame.reader, (each.owner for each in contracts if each))
        for row, contract in zip(rows, contracts, strict=True):
            row.counterparty = owners.get(contract.owner) if contract else None
    return rows


def _whole_at(table: Table, selection: Selection, key: Key) -> Any:
    """Balances of different days do not add up, so a row's share is of its own day's total."""
    step = selection.frame.step
    if step is None or not MEASURES[table.query.measures[0]].is_balance:
        return None
    at = table.query.group_by.index(step)
    return table.lead.number([each for each in table.keys if each[at] == key[at]]).value


class _Labels:
    def __init__(self, selection: Selection, page: list[Key]) -> None:
        self._reader = selection.frame.reader
        self._periods = [dict(enumerate(side.frame.periods)) for side in selection.sides] + [{}]
        pairs = [pair for key in page for pair in zip(selection.query.group_by, key, strict=True)]
        self.entities = self._reader.entities_by_id(id_ for kind, id_ in pairs if kind in NAMED - {D.DOCUMENT})
        self._documents = document_refs(self._reader, (id_ for kind, id_ in pairs if kind is D.DOCUMENT))

    def __call__(self, dimension: Dimension, value: Any) -> figures.Key:
        key = figures.Key(dimension=dimension)
        if value is None:
            return key
        if dimension in TIME:
            key.period, key.base_period = self._periods[0].get(value), self._periods[1].get(value)
        elif dimension is D.DOCUMENT:
            key.id, key.document = value, self._documents.get(value)
        elif dimension in NAMED:
            key.id, key.name = value, self.entities[value].name if value in self.entities else None
        else:
            key.code = value
            if dimension in (D.ACCOUNT, D.CORR_ACCOUNT):
                key.name = self._reader.chart.accounts[value].name
        return key


def _describe_documents(rows: list[FigureRow], page: list[Key], selection: Selection) -> None:
    query = selection.query
    measure, at = query.measures[0], query.group_by.index(D.DOCUMENT)
    formula, frame = fitted(measure, selection.frame)
    ids = frozenset(key[at] for key in page) - {None}
    details = [D.DOCUMENT, D.COUNTERPARTY, *(["due"] if measure in _WITH_DUE_DATES else [])]
    found: dict[int, list[Key]] = {}
    for key in sums(frame.keeping(Keep(D.DOCUMENT, ids)), formula.terms, details):
        found.setdefault(key[0], []).append(key)
    headers = frame.reader.documents_by_id(ids)
    parties = {id_: _only([key[1] for key in found.get(id_, [])]) or row.counterparty for id_, row in headers.items()}
    party_names = names(frame.reader, parties.values())
    for row, key in zip(rows, page, strict=True):
        if D.COUNTERPARTY not in query.group_by:
            row.counterparty = party_names.get(parties.get(key[at]) or 0)
        if not MEASURES[measure].is_balance or frame.step or row.day is None:
            continue
        row.age_days = (frame.report_day - row.day).days
        if measure in _WITH_DUE_DATES and (due := _only([each[2] for each in found.get(key[at], [])])):
            row.due_day = date.fromordinal(due)
            row.overdue_days = max((frame.report_day - row.due_day).days, 0)


def _only(values: list[Any]) -> Any:
    distinct = set(values) - {None}
    return distinct.pop() if len(distinct) == 1 else None
