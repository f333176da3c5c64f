"""Invented reports in the layouts of «Карточка счёта» and «Отчёт по проводкам», saved in every format that is read."""

import csv
from decimal import Decimal
from html import escape
from zipfile import ZipFile

import xlwt
from openpyxl import Workbook

from tests.sources.files.journals import january

FIRM = "Грядка ООО"
CAPTIONS = ["Период", "Документ", "Аналитика Дт", "Аналитика Кт", "Дебет", "", "Кредит", ""]
UNDER = ["", "", "", "", "Счет", "", "Счет", ""]


def _start(row):
    analytics = ("\n".join(filter(None, row[at : at + 3])) for at in (5, 10))
    return [row[1][:10], f"{row[2]}\n{row[14]}", *analytics]


def postings_report(rows=None, period="Январь 2026 г."):
    rows = january()[2:] if rows is None else rows
    total = sum(Decimal(str(row[13])) for row in rows)
    body = [[*_start(row), row[3], Decimal(str(row[13])), row[8], Decimal(str(row[13]))] for row in rows]
    title = [[FIRM], [f"Отчет по проводкам за {period}"], []]
    return [*title, CAPTIONS, UNDER, *body, ["Итого", "", "", "", "", total, "", total]]


def card(account="62", rows=None, opening=0, period="Январь 2026 г."):
    def balance():
        return ["Д" if running >= 0 else "К", abs(running)]

    running, turnovers = Decimal(opening), [Decimal(0), Decimal(0)]
    body = [["Сальдо на начало", *[""] * 7, *balance()]]
    for row in january()[2:] if rows is None else rows:
        sums = [Decimal(str(row[13])) * row[at].startswith(account) for at in (3, 8)]
        if any(sums):
            running += sums[0] - sums[1]
            turnovers = [one + other for one, other in zip(turnovers, sums, strict=True)]
            body.append([*_start(row), row[3], sums[0] or " ", row[8], sums[1] or " ", *balance()])
    totals = ["Обороты за период и сальдо на конец", *[""] * 4, turnovers[0], "", turnovers[1], *balance()]
    title = [[FIRM], [f"Карточка счета {account} за {period}"], []]
    return [*title, [*CAPTIONS, "Текущее сальдо", ""], UNDER, *body, totals]


def _spelled(cell):
    return f"{cell:,.2f}".replace(",", "\xa0").replace(".", ",") if isinstance(cell, Decimal) else str(cell)


def as_csv(path, rows, encoding="utf-8", delimiter=";"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(map(_spelled, row) for row in rows)
    return path


def as_html(path, rows):
    def cell(value):
        return f"<TD><SPAN>{escape(_spelled(value)).replace(chr(10), '<BR>')}</SPAN></TD>\n"

    table = "".join(f"<TR>{''.join(map(cell, row))}</TR>" for row in rows)
    merged = table.replace(cell("Дебет") + cell(""), "<TD COLSPAN=2>Дебет</TD>")
    path.write_text(f"<HTML><BODY><TABLE>{merged}</TABLE></BODY></HTML>", "utf-8-sig")
    return path


def as_xlsx(path, rows):
    book = Workbook()
    book.active.append(["Заметки к отчёту"])
    sheet = book.create_sheet("Лист_1")
    for row in rows:
        sheet.append([None if cell == "" else cell for cell in row])
    book.save(path)
    return path


def _as_number(cell):
    """1C writes 51 and 62.Р as numbers, and keeps the rest of the code in the format."""
    head, dot, rest = str(cell).partition(".")
    is_code = isinstance(cell, str) and len(head) == 2 and head.isdigit() and (rest.isalpha() or not dot)
    return (int(head), f'00"{dot}{rest}"') if is_code else None


def as_xls(path, rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("TDSheet")
    for index, row in enumerate(rows):
        for column, cell in enumerate(row):
            value, number_format = _as_number(cell) or (cell, "General")
            sheet.write(index, column, value, xlwt.easyxf(num_format_str=number_format))
    book.save(str(path))
    return path


def as_ods(path, rows):
    def cell(value):
        number = value if isinstance(value, Decimal) else (_as_number(value) or [None])[0]
        type_ = '"string"' if number is None else f'"float" office:value="{number}"'
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(value).split("\n"))
        return f"<table:table-cell office:value-type={type_}>{lines}</table:table-cell>"

    table = "".join(f"<table:table-row>{''.join(map(cell, row or ['']))}</table:table-row>" for row in rows)
    with ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<office:body><table:table table:name="A">{table}</table:table></office:body>')
    return path


SAVERS = [as_csv, as_html, as_xlsx, as_xls, as_ods]
