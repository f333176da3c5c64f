"""The differences of a reconciliation as sentences and as a table."""

from decimal import Decimal

from composer import formats
from composer.contracts import Column, Drill, Table
from composer.wording.phrases import on_its_side, signed
from composer.wording.reconcile import causes
from executors.contracts.reconcile import Compared, Difference, Entry, Figures, Mismatch

_FIGURES = {
    "opening": "сальдо на начало",
    "debit": "оборот по дебету",
    "credit": "оборот по кредиту",
    "closing": "сальдо на конец",
}


def subject(kind: Compared, difference: Difference) -> str:
    """The row or the document, as the file has it if it does."""
    entry = difference.in_file or difference.in_books
    if not isinstance(entry, Entry):
        return ", ".join([f"счёт {difference.account}", *map(formats.name, difference.labels)])
    if difference.what is Mismatch.OPENING:
        return f"на начало дня {formats.day(entry.day)}"
    is_bank = kind is Compared.BANK_STATEMENT
    party = f", {formats.name(entry.party)}" if is_bank and entry.party else ""
    if difference.in_file is None and difference.document:
        return formats.document(difference.document) + party
    if not is_bank and difference.in_file and entry.text:
        day = formats.day(entry.day)
        return entry.text if day in entry.text else f"{entry.text}, {day}"
    title = ("поступление" if entry.amount > 0 else "списание") if is_bank else entry.text or "проводка"
    return formats.spaced(title, entry.number and f"№ {entry.number}", f"от {formats.day(entry.day)}{party}")


def sentence(kind: Compared, difference: Difference) -> str:
    told = f"{causes.mismatch(kind, difference)}: {subject(kind, difference)} — {_sums(kind, difference)}"
    if difference.in_file and isinstance(difference.in_books, Entry) and difference.document:
        told += f" ({formats.document(difference.document)})"
    return f"{formats.sentence(told)} {causes.cause(kind, difference)}"


def _sums(kind: Compared, difference: Difference) -> str:
    theirs, ours = difference.in_file, difference.in_books

    def both(in_file: str, in_books: str) -> str:
        return f"{causes.WHERE[kind]} {in_file}, {causes.ours(kind)} {in_books}"

    if isinstance(theirs, Figures) and isinstance(ours, Figures):
        unlike = [
            f"{title} {both(*map(formats.money if name in ('debit', 'credit') else on_its_side, pair))}"
            for name, title in _FIGURES.items()
            if len(set(pair := (getattr(theirs, name), getattr(ours, name)))) > 1
        ]
        return "; ".join(unlike) or "суммы совпадают"
    entries = [each for each in (theirs, ours) if isinstance(each, Entry)]
    amounts = [each.amount for each in entries]
    if difference.what is Mismatch.OPENING:
        return both(*map(formats.money if kind is Compared.BANK_STATEMENT else on_its_side, amounts))
    if difference.what is Mismatch.AMOUNT:
        shown = map(signed, amounts) if amounts[0] * amounts[1] < 0 else map(formats.money, map(abs, amounts))
        return f"{both(*shown)}, разница {formats.money(abs(difference.gap))}"
    amount = formats.money(abs(amounts[0]))
    if difference.what is Mismatch.DATE:
        return f"{amount}, {both(*(formats.day(each.day) for each in entries))}"
    if difference.what is Mismatch.PARTY:
        return f"{amount}, {causes.ours(kind)} — {formats.name(entries[1].party)}"
    return f"{amount}, «{entries[0].text}»" if kind is Compared.BANK_STATEMENT and entries[0].text else amount


def amounts(difference: Difference) -> list[Decimal | None]:
    """The file's and the books': a document's sum, or a row's closing balance, or without one its change."""
    return [_amount(difference.in_file), _amount(difference.in_books)]


def _amount(side: Entry | Figures | None) -> Decimal | None:
    if isinstance(side, Figures):
        return side.debit - side.credit if side.closing is None else side.closing
    return side.amount if side else None


def table(kind: Compared, differences: list[Difference], most: int) -> Table:
    sums = [*map(formats.capitalized, (causes.WHERE[kind], causes.ours(kind))), "Разница"]
    of_documents = kind in (Compared.BANK_STATEMENT, Compared.ACT)
    columns = [
        Column(title="Документ" if of_documents else "Строка"),
        Column(title="Расхождение"),
        *(Column(title=title, type="money") for title in sums),
        Column(title="Вероятная причина"),
    ]
    rows = [
        [
            formats.capitalized(subject(kind, each)),
            causes.mismatch(kind, each),
            *map(formats.cell, (*amounts(each), each.gap)),
            causes.cause(kind, each),
        ]
        for each in differences[:most]
    ]
    opens = [each.opens and Drill(label=_opened(kind, each), query=each.opens) for each in differences[:most]]
    return Table(columns=columns, rows=rows, total_rows=len(differences), selected_rows=len(rows), opens=opens)


def _opened(kind: Compared, difference: Difference) -> str:
    if difference.document:
        return formats.document(difference.document)
    return f"Карточка: {subject(kind, difference)}"
