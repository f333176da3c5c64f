"""Invented journals in the layout of 1C's list output."""

import csv
from datetime import datetime

from openpyxl import Workbook

from executors.sources.files.importing import Request, import_journals

NOW = datetime(2026, 12, 25, 12)
HEADER = [
    "N",
    "Дата",
    "Документ",
    *(
        f"{name} {side}"
        for side in ("Дт", "Кт")
        for name in ("Счет", "Количество", "Субконто1", "Субконто2", "Субконто3")
    ),
    "Сумма",
    "Содержание",
]
BANK = '40702810000000000017, АО "Пробный банк"'
SALE = "Реализация (акт, накладная, УПД) 0000-000014 от 13.01.2026 12:00:12"
PAYMENT = "Поступление на расчетный счет 0000-000003 от 20.01.2026 9:00:00"
BUYER = ('ООО "Ясень"', "Основной договор", SALE)


def leg(account, *slots, quantity=""):
    return [account, quantity, *slots, *[""] * (3 - len(slots))]


def row(at, debit, credit, amount, document="", text=""):
    sides = [leg(each) if isinstance(each, str) else each for each in (debit, credit)]
    return [1, at, document, *sides[0], *sides[1], amount, text]


def january(bank=BANK):
    opening, sold = "Ввод остатков 0000-000001 от 31.12.2025 12:00:00", "13.01.2026 12:00:12"
    return [
        row("31.12.2025 12:00:00", leg("41.01", "Лейка", "Главный", quantity=10), "000", 5000, opening),
        row("31.12.2025 12:00:00", "000", "84.01", 5000, opening),
        row(sold, leg("90.02.1", "Сад"), leg("41.01", "Лейка", "Главный", quantity=2.5), 1250, SALE),
        row(sold, leg("62.01", *BUYER), leg("90.01.1", "Сад", "22%", "Лейка", quantity=2.5), 2440, SALE),
        row(sold, leg("62.01", *BUYER), leg("90.01.1", "Сад", "22%", "Доставка"), 610.61, SALE),
        row(sold, leg("90.03", "Сад", "22%"), leg("68.02", "Налог (взносы): начислено / уплачено"), 550.11, SALE),
        row("20.01.2026 9:00:00", leg("51", bank, "Выручка"), leg("62.01", *BUYER), 1000, PAYMENT, "Часть; долга"),
    ]


def save_csv(path, rows, header=HEADER, title=(), encoding="utf-8", delimiter=";"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([*title, header, *rows])
    return path


def save_xlsx(path, rows, formats=()):
    book = Workbook()
    for each in (HEADER, *rows):
        book.active.append([None if cell == "" else cell for cell in each])
    for cell, number_format in formats:
        book.active[cell].number_format = number_format
    book.save(path)
    return path


def run_import(engine, folder, *journals, organization=None, **options):
    paths = [save_csv(folder / f"{index}.csv", rows) for index, rows in enumerate(journals, 1)]
    return import_journals(engine, Request(paths, NOW, organization, **options))
