"""Invented statements, acts and ОСВ, and the ways people save them."""

import csv
import io
from datetime import date
from decimal import Decimal
from html import escape

from hypothesis import strategies as st
from openpyxl import Workbook

from tests.ledger import FIRM

ACCOUNT, FIRM_INN = "40702810100000000077", "7700000011"
INNS = {"Клён ООО": "7700000022", "Ясень АО": "7700000033"}


def statement_text(opening, payments, account=ACCOUNT, listed=slice(None)):
    """A payment is (day of March 2026, number, party, signed sum, purpose)."""
    sums = [Decimal(str(each[3])) for each in payments]
    receipts, opening = sum(each for each in sums if each > 0), Decimal(str(opening))
    lines = ["1CClientBankExchange", "Кодировка=Windows", "СекцияРасчСчет", "ДатаНачала=01.03.2026"]
    lines += ["ДатаКонца=31.03.2026", f"РасчСчет={account}", f"НачальныйОстаток={opening}"]
    lines += [f"ВсегоПоступило={receipts}", f"ВсегоСписано={receipts - sum(sums)}"]
    lines += [f"КонечныйОстаток={opening + sum(sums)}", "КонецРасчСчет"]
    for day, number, party, amount, purpose in payments[listed]:
        ours, theirs = ("Получатель", "Плательщик") if amount > 0 else ("Плательщик", "Получатель")
        lines += ["СекцияДокумент=Платежное поручение", f"Номер={number}", f"Дата={day:02}.03.2026"]
        lines += [f"Сумма={abs(amount)}", f"{ours}Счет={account}", f"{theirs}={party}"]
        lines += [f"{theirs}ИНН={INNS.get(party, '')}", f"НазначениеПлатежа={purpose}", "КонецДокумента"]
    return "\r\n".join([*lines, "КонецФайла", ""])


def _sides(amount):
    return [amount if amount > 0 else "", -amount if amount < 0 else ""]


def act_rows(opening, documents, author="ООО «Клён»", other=FIRM, contract=""):
    """A document is (day of March 2026, caption, debit less credit), as the author sees it."""
    sums, opening = [Decimal(str(each[2])) for each in documents], Decimal(str(opening))
    debit = sum((each for each in sums if each > 0), Decimal(0))
    between = f"взаимных расчетов за период: Март 2026 г.\nмежду {author}\nи {other}"
    return [
        ["Акт сверки"],
        [between + (contract and f"\nпо договору {contract}")],
        [f"По данным {author}, руб.", "", "", "", f"По данным {other}, руб."],
        ["Дата", "Документ", "Дебет", "Кредит"] * 2,
        ["Сальдо начальное", "", *_sides(opening), "Сальдо начальное"],
        *([date(2026, 3, day), text, *_sides(own)] for (day, text, _), own in zip(documents, sums, strict=True)),
        ["Обороты за период", "", debit, debit - sum(sums)],
        ["Сальдо конечное", "", *_sides(opening + sum(sums))],
    ]


def balance_rows(lines, account="62", levels=("Контрагенты", "Договоры"), after=()):
    """A line is (label, opening, debit, credit). The totals are those of the accounts that have no parent."""

    def row(label, *sums):
        opening, debit, credit = (Decimal(str(each)) for each in sums)
        return [label, *_sides(opening), debit or "", credit or "", *_sides(opening + debit - credit)]

    tops = [line for line in lines if (line[0] == account if account else "." not in line[0])]
    of_account = f" по счету {account}" if account else ""
    return [
        [FIRM],
        [f"Оборотно-сальдовая ведомость{of_account} за Март 2026 г."],
        ["Счет", "Сальдо на начало периода", "", "Обороты за период", "", "Сальдо на конец периода", ""],
        [*(levels[:1] or [""]), *["Дебет", "Кредит"] * 3],
        *([level] for level in levels[1:]),
        *(row(*line) for line in lines),
        row("Итого", *(sum(line[at] for line in tops) for at in (1, 2, 3))),
        *(row(*line) for line in after),
    ]


WAYS = st.fixed_dictionaries(
    {
        "form": st.sampled_from(["xlsx", "html", ";", "\t", ","]),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1251"]),
        "notes": st.booleans(),
        "blanks": st.booleans(),
        "upper": st.booleans(),
        "russian": st.booleans(),
    }
)


def saved(path, rows, form=";", encoding="utf-8", notes=False, blanks=False, upper=False, russian=False):
    def cell(value):
        if isinstance(value, Decimal) and russian:
            return f"{value:,.2f}".replace(",", "\u00a0").replace(".", ",")
        if isinstance(value, date) and (russian or form != "xlsx"):
            return f"{value:%d.%m.%y}"
        return value.upper() if upper and isinstance(value, str) else value

    rows = [["Для Нины Павловны, проверить"], []] * notes + [[*map(cell, row)] for row in rows]
    rows = [each for row in rows for each in (row, [])] if blanks else rows
    if form == "xlsx":
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.save(stream := io.BytesIO())
        path.write_bytes(stream.getvalue())
    elif form == "html":
        cells = ("".join(f"<td>{escape(str(each))}</td>".replace("\n", "<br>") for each in row) for row in rows)
        path.write_bytes(f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>".encode(encoding))
    else:
        csv.writer(text := io.StringIO(), delimiter=form).writerows(rows)
        path.write_bytes(text.getvalue().encode(encoding))
    return path
