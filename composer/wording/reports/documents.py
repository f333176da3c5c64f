"""Lists and counts of documents."""

from composer import formats, scope
from composer.contracts import Asked, Block, Column, Figure, Repeated, Table, Worded
from composer.wording import tables
from composer.wording.dimensions import value_text
from executors.contracts import RetrievalResult, Status
from executors.contracts.reports import DocumentList, DocumentRow, Tally
from normalizer.contracts import Aggregate, Dimension, Order, Query

D = Dimension
_NAMED_IN_TEXT = 5
_STATES = {"unposted": "не проведён", "deleted": "помечен на удаление", "reversal": "сторно"}
_CHOSEN_STATES = {"unposted": "непроведённые", "deleted": "помеченные на удаление", "reversal": "сторнирующие"}
_FIRST = {
    None: "первая строка",
    Order.LARGEST: "больше всего",
    Order.SMALLEST: "меньше всего",
    Order.LATEST: "позже всего",
    Order.EARLIEST: "раньше всего",
}
_FIRST_DOCUMENT = {
    None: "первый документ",
    Order.LARGEST: "самый крупный документ",
    Order.SMALLEST: "наименьший документ",
    Order.LATEST: "последний документ",
    Order.EARLIEST: "первый документ",
}


def word_documents(asked: Asked, result: RetrievalResult) -> Worded:
    summary, query = result.summary, asked.query
    assert isinstance(summary, DocumentList)
    title = _title(asked, result)
    if result.status is Status.EMPTY:
        return Worded(f"{title}: ничего не найдено.", _rules(query, summary), gist=f"{title} — не найдено")
    rows = [row for row in result.items if isinstance(row, DocumentRow)]
    one_kind = len(summary.kinds) == 1
    overall = _tally(summary.total, with_sum=one_kind)
    counts = query.aggregate is Aggregate.COUNT
    if query.limit == 1 and not query.offset and (query.group_by or not counts):
        first = (_FIRST if query.group_by else _FIRST_DOCUMENT)[query.order]
        worded = Worded(f"{title}, {first}: {_row(rows[0], summary)}.", [f"Всего {overall}."])
        figure = _figure(rows[0].tally, counts or (bool(query.group_by) and not summary.groups_by_sum))
    else:
        worded = Worded(f"{title}: {overall}.")
        figure = _figure(summary.total, counts) if counts or (one_kind and not query.limit) else None
        if not one_kind and query.group_by != (D.DOCUMENT_KIND,):
            kinds = (f"{value_text(D.DOCUMENT_KIND, kind)} — {_tally(own)}" for kind, own in summary.kinds.items())
            worded.details.append(f"В том числе: {'; '.join(kinds)}.")
        if len(rows) <= _NAMED_IN_TEXT:
            worded.details += [Repeated(formats.sentence(_row(row, summary))) for row in rows]
        worded.details += tables.cut(summary, len(rows))
    worded.gist = worded.lead.removesuffix(".")
    worded.details += _rules(query, summary)
    table = _groups(query, rows, summary) if query.group_by else _documents(rows, summary)
    worded.blocks.append(Block(title=title, figure=figure, table=table))
    return worded


def _title(asked: Asked, result: RetrievalResult) -> str:
    """«Непроведённые реализации по контрагенту …». Only the first filter of each sort goes into the subject."""
    query = asked.query
    kinds, states = (
        next((each for each in query.filters_on(dimension) if not each.exclude), None)
        for dimension in (D.DOCUMENT_KIND, D.DOCUMENT_STATE)
    )
    noun = formats.listed(value_text(D.DOCUMENT_KIND, code) for code in kinds.codes) if kinds else "документы"
    state = formats.listed(_CHOSEN_STATES[code] for code in states.codes) if states else ""
    rest = query.but(filters=tuple(each for each in query.filters if each not in (kinds, states)))
    when = result.scope.when if result.scope else None
    return formats.capitalized(scope.described(formats.spaced(state, noun), Asked(rest, asked.names), when))


def _tally(tally: Tally, with_sum: bool = True) -> str:
    count = formats.document_count(tally.count)
    if not with_sum or tally.without_sum == tally.count:
        return count
    if tally.without_sum:
        known = formats.number(tally.count - tally.without_sum)
        return f"{count}, из них с известной суммой в рублях — {known}, на {formats.money(tally.amount)}"
    return f"{count} на {formats.money(tally.amount)}"


def _figure(tally: Tally, counts: bool) -> Figure | None:
    if counts:
        return Figure(value=str(tally.count), unit="шт")
    return None if tally.without_sum else Figure(value=f"{tally.amount:f}", unit="RUB")


def _row(row: DocumentRow, summary: DocumentList) -> str:
    if row.document is None:
        group = ", ".join(formats.name(tables.label_text(label)) for label in row.labels)
        return f"{group} — {_tally(row.tally, with_sum=_adds_up(row, summary))}"
    party = next((label for label in row.labels if label.dimension is D.COUNTERPARTY and label.id), None)
    amount = row.document.amount
    return formats.spaced(
        formats.document(row.document),
        f"({formats.name(party.name)})" if party else "",
        "" if amount is None else f"на {formats.money(amount)}",
    )


def _adds_up(row: DocumentRow, summary: DocumentList) -> bool:
    """Whether the group holds one kind of document, so that its sum means something."""
    return len(summary.kinds) == 1 or any(label.dimension is D.DOCUMENT_KIND for label in row.labels)


def _rules(query: Query, summary: DocumentList) -> list[str]:
    states = query.chosen_codes(D.DOCUMENT_STATE)
    rules = {
        "Непроведённые и помеченные на удаление документы не учтены.": summary.only_in_force,
        "Ручные и регламентные операции, ввод остатков, счета на оплату и платёжные поручения не проверялись: "
        "им проведение не требуется.": "unposted" in states,
        "Сторно — это документы с отрицательными проводками, кроме возвратов и закрытия месяца.": "reversal" in states,
    }
    return [rule for rule, applies in rules.items() if applies]


def _documents(rows: list[DocumentRow], summary: DocumentList) -> Table:
    refs = [row.document for row in rows if row.document]
    labels = [{label.dimension: label for label in row.labels} for row in rows]
    fields: list[tables.Field] = [
        (Column(title="Дата", type="date"), [ref.day for ref in refs]),
        (Column(title="Документ"), [ref.title for ref in refs]),
        (Column(title="Номер"), [ref.number for ref in refs]),
        *tables.filled((Column(title="Контрагент"), [own[D.COUNTERPARTY].name or None for own in labels])),
        (Column(title="Сумма", type="money"), [ref.amount for ref in refs]),
    ]
    organizations = [own[D.ORGANIZATION].name for own in labels]
    if len(set(organizations)) > 1:
        fields.append((Column(title="Организация"), organizations))
    fields += tables.filled(
        (Column(title="Состояние"), [_STATES.get(own[D.DOCUMENT_STATE].code or "") for own in labels]),
        (Column(title="Содержание"), [row.text for row in rows]),
    )
    return tables.table(fields, summary.total_rows)


def _groups(query: Query, rows: list[DocumentRow], summary: DocumentList) -> Table:
    fields: list[tables.Field] = [
        (tables.label_column(dimension), [tables.label_text(row.labels[place]) for row in rows])
        for place, dimension in enumerate(query.group_by)
    ]
    fields.append((Column(title="Документов", type="number"), [row.tally.count for row in rows]))
    sums = [row.tally.amount if _adds_up(row, summary) and not row.tally.without_sum else None for row in rows]
    return tables.table([*fields, *tables.filled((Column(title="Сумма", type="money"), sums))], summary.total_rows)
