"""One document in words and tables."""

from composer import formats
from composer.contracts import Asked, Block, Column, Figure, Link, Repeated, Table, Worded
from composer.wording import tables
from composer.wording.dimensions import value_text
from composer.wording.documents.postings import cut, posting_table
from composer.wording.documents.sketch import STATES, sketched
from composer.wording.phrases import first_of
from executors.contracts import RetrievalResult
from executors.contracts.documents import Address, DocumentCard, Entry, Header, LineRow, State
from normalizer.contracts import Dimension, Order, Query

_IN_TEXT = 6
_PICKED = {
    Order.LATEST: "последний такой документ",
    Order.EARLIEST: "первый такой документ",
    Order.LARGEST: "самый крупный такой документ",
    Order.SMALLEST: "наименьший такой документ",
}
_ROLES = {  # by role, and by whether the shown document names the other
    ("basis", True): "основание",
    ("basis", False): "введён на основании",
    ("invoice", True): "счёт на оплату",
    ("invoice", False): "по этому счёту",
    ("settles", True): "документ расчётов",
    ("settles", False): "оплата или зачёт",
    ("reverses", True): "сторнирует",
    ("reverses", False): "сторно",
}
_NO_SUM = ("closing", "opening")
_LACKING = {
    "headers": "состояние документа, входящий номер, назначение платежа",
    "lines": "строки документа",
}


def word_document(asked: Asked, result: RetrievalResult) -> Worded:
    card = result.summary
    assert isinstance(card, DocumentCard)
    header, order = card.header, asked.query.order
    title, amount = formats.capitalized(formats.document(header.document)), header.document.amount
    party = f", контрагент {formats.name(header.counterparty)}" if header.counterparty is not None else ""
    gist = title + party + ("" if amount is None else f" — {formats.money(amount)}")
    lead = (
        gist + _vat(header) + (f", {STATES[header.state]}" if header.state in (State.UNPOSTED, State.DELETED) else "")
    )
    details = [
        *(formats.sentence(_line(line, priced=True)) for line in card.lines if line.asked),
        _requisites(header),
        header.purpose and formats.sentence(f"{_purpose_title(header)}: {formats.quoted(header.purpose)}"),
        header.comment and formats.sentence(f"комментарий: {formats.quoted(header.comment)}"),
        Repeated(_lines(card)),
        Repeated(_postings(card)) if card.postings else _postings(card),
        _related(card),
        _lacking(card),
    ]
    figure = None if amount is None else Figure(value=f"{amount:f}", unit="RUB")
    blocks = [Block(title=title, figure=figure, table=_line_table(card), link=link(card.address))]
    if card.postings:
        name = "Проводки, в которых назван документ" if card.only_mentions else "Проводки документа"
        blocks.append(Block(title=name, table=posting_table(card.postings, card.total_postings, header.document)))
    return Worded(
        formats.sentence(f"{_PICKED[order]}: {lead}" if order else lead),
        [each for each in details if each],
        blocks,
        gist=gist,
        counted=None if order else asked.about(Query(what=asked.query.what)),
    )


def link(address: Address | None) -> Link | None:
    return Link(label="Открыть в 1С", path=address.path, url=address.url) if address else None


def _vat(header: Header) -> str:
    amount, vat = header.document.amount, header.vat
    if amount is None or vat is None:
        return ""
    return f" (без НДС {formats.money(amount - vat)}, НДС {formats.money(vat)})" if vat else " (без НДС)"


def _purpose_title(header: Header) -> str:
    return "назначение платежа" if header.document.kind.startswith(("bank_", "cash_")) else "содержание"


def _requisites(header: Header) -> str:
    incoming = formats.spaced(
        header.incoming_number or "", f"от {formats.day(header.incoming_day)}" if header.incoming_day else ""
    )
    parts = [
        STATES[header.state] if header.state in (State.POSTED, State.RECORDED) else "",
        header.organization and f"организация {formats.name(header.organization)}",
        header.contract and f"договор {formats.quoted(header.contract)}",
        header.warehouse and f"склад {formats.quoted(header.warehouse)}",
        header.person and f"сотрудник {formats.name(header.person)}",
        header.incoming_number and f"входящий № {incoming}",
        header.author and f"ответственный {formats.name(header.author)}",
    ]
    told = "; ".join(filter(None, parts))
    return told and formats.sentence(told)


def _line(line: LineRow, priced: bool = False) -> str:
    quantity = "" if line.quantity is None else formats.spaced(formats.number(line.quantity), line.unit or "")
    if priced and line.price is not None and line.gross_price is not None:
        with_vat = f" ({formats.money(line.gross_price)} с НДС)" if line.vat else ""
        quantity += f" по {formats.money(line.price)} без НДС{with_vat},"
    return f"{formats.quoted(line.name)} — {formats.spaced(quantity, 'на', formats.money(line.net + line.vat))}"


def _listing(title: str, shown: list[str], total: int) -> str:
    return formats.sentence(f"{title}: {first_of(shown, len(shown), total)}") if shown else ""


def _lines(card: DocumentCard) -> str:
    if all(line.asked for line in card.lines) and len(card.lines) == card.total_lines:
        return ""
    title = "строки (суммы с НДС)" if any(line.vat for line in card.lines) else "строки"
    listing = _listing(title, [_line(line) for line in card.lines[:_IN_TEXT]], card.total_lines)
    return formats.spaced(listing, cut(len(card.lines), card.total_lines))


def _entry(entry: Entry) -> str:
    sides = formats.spaced(entry.debit and f"Дт {entry.debit}", entry.credit and f"Кт {entry.credit}")
    return f"{sides} — {formats.money(entry.amount)}"


def _postings(card: DocumentCard) -> str:
    if not card.postings:
        return "" if card.only_mentions else "Проводок у документа нет."
    title = "проводки, в которых он назван документом расчётов" if card.only_mentions else "проводки"
    title += " (итоги по счетам)" if len(card.entries) < card.total_postings else ""
    listing = _listing(title, [_entry(entry) for entry in card.entries[: 2 * _IN_TEXT]], len(card.entries))
    return formats.spaced(listing, cut(len(card.postings), card.total_postings))


def _related(card: DocumentCard) -> str:
    shown = []
    for each in card.related:
        document = each.document
        if document.counterparty == card.header.counterparty:
            document = document.model_copy(update={"counterparty": None})
        shown.append(f"{sketched(document)} ({_ROLES[each.role, each.is_target]})")
    return _listing("связанные документы", shown, card.total_related)


def _lacking(card: DocumentCard) -> str:
    document = card.header.document
    if document.day is None:
        return "Известны только его проводки. Чтобы видеть сам документ, включите его вид в состав интерфейса OData."
    lacking = ", ".join(_LACKING[detail] for detail in card.lacking)
    return formats.spaced(
        "Сумма документа в рублях неизвестна." if document.amount is None and document.kind not in _NO_SUM else "",
        lacking and f"Чего нет в загруженных данных: {lacking}.",
    )


def _line_table(card: DocumentCard) -> Table | None:
    lines = card.lines
    if not lines:
        return None
    fields: list[tables.Field] = [
        (Column(title="Номенклатура"), [line.name for line in lines]),
        *tables.filled(
            (Column(title="Содержание"), [line.text if line.text != line.name else None for line in lines]),
            (Column(title="Количество", type="number"), [line.quantity for line in lines]),
            (Column(title="Ед."), [line.unit for line in lines]),
            (Column(title="Цена без НДС", type="money"), [line.price for line in lines]),
        ),
        (Column(title="Сумма без НДС", type="money"), [line.net for line in lines]),
    ]
    if any(line.vat for line in lines):
        rates = [line.vat_rate and value_text(Dimension.VAT_RATE, line.vat_rate) for line in lines]
        fields += [
            *tables.filled((Column(title="Ставка"), rates)),
            (Column(title="НДС", type="money"), [line.vat for line in lines]),
            (Column(title="Всего", type="money"), [line.net + line.vat for line in lines]),
        ]
    return tables.table(fields, card.total_lines)
