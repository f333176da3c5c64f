from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.files import cells
from executors.sources.files.importing import read_journal
from tests.sources.files.journals import HEADER, january, leg, row, save_csv, save_xlsx

DAY = "13.01.2026"


def russian(cell):
    return f"{cell:,.2f}".replace(",", "\u00a0").replace(".", ",") if isinstance(cell, int | float) else cell


def refusal(path):
    with pytest.raises(Problem) as caught:
        read_journal(path)
    return caught.value.code, caught.value.params


def test_reads_sums_quantities_and_times(tmp_path):
    entries = read_journal(save_xlsx(tmp_path / "a.xlsx", january())).entries
    assert [entry.amount for entry in entries] == [500000, 500000, 125000, 244000, 61061, 55011, 100000]
    assert entries[2].credit == ("41.01", 2500, ("Лейка", "Главный", ""))
    assert (entries[-1].at, entries[-1].text) == (datetime(2026, 1, 20, 9), "Часть; долга")


@pytest.mark.parametrize(
    "options",
    [
        {"encoding": "cp1251"},
        {"encoding": "cp866"},
        {"encoding": "utf-8-sig", "delimiter": ","},
        {"encoding": "utf-16", "delimiter": "\t"},
        {"title": [["Журнал проводок, январь"], [], ["Отбор:", 'Организация Равно "Клён"']]},
        {"header": [f" {name.upper().replace('СЧЕТ', 'СЧЁТ')} " for name in HEADER]},
        {"header": HEADER[::-1], "rows": [each[::-1] for each in january()]},
        {"rows": [[russian(cell) for cell in each] for each in january()]},
        {"rows": [[], *january()[:3], [""] * 15, HEADER, *january()[3:], ["Главный бухгалтер", "Иванова"]]},
        {"rows": [*january(), ["Итого", *[""] * 12, "15 850,72", ""]]},
        {"rows": [each if each[-1] else each[:-1] for each in january()]},
    ],
)
def test_a_file_saved_another_way_reads_the_same(tmp_path, options):
    clean = read_journal(save_xlsx(tmp_path / "a.xlsx", january()))
    other = read_journal(save_csv(tmp_path / "b.csv", **{"rows": january()} | options))
    assert (other.entries, other.digest) == (clean.entries, clean.digest)


def test_accounts_written_as_numbers_keep_their_zeros_and_letters(tmp_path):
    pairs = [(62, 41), (1.01, 0), (68.9, 51), (1, ""), (10, ""), (10, 5), (4, 4)]
    rows = [row(datetime(2026, 1, 13, 9), leg(debit), leg(credit), 1) for debit, credit in pairs]
    formats = [("D2", '0".Р"'), ("I2", "0\\.\\К"), ("D8", '000".02"'), ("I8", '000".01"')]
    entries = read_journal(save_xlsx(tmp_path / "a.xlsx", rows, formats)).entries
    assert [" ".join(entry.accounts) for entry in entries] == [
        *("62.Р 41.К", "01.01 000", "68.90 51", "001 ", "010 ", "10 05", "004.02 004.01")
    ]


@pytest.mark.parametrize(
    ("bad", "code", "column"),
    [
        (row("31.02.2026", "26", "60.01", 1), FileProblem.BAD_DATE, "Дата"),
        (row("", "26", "60.01", 1), FileProblem.BAD_DATE, "Дата"),
        (row("03/04/2026", "26", "60.01", 1), FileProblem.AMBIGUOUS_DATE, "Дата"),
        (row(DAY, "26", "60.01", "#####"), FileProblem.BAD_NUMBER, "Сумма"),
        (row(DAY, "26", "60.01", "1,23E+07"), FileProblem.BAD_NUMBER, "Сумма"),
        (row(DAY, "26", "60.01", "1,234"), FileProblem.AMBIGUOUS_NUMBER, "Сумма"),
        (row(DAY, "26", "02.янв", 1), FileProblem.BAD_ACCOUNT, "Счет Кт"),
        (row(DAY, "4.02", "4.01", 1), FileProblem.BAD_ACCOUNT, "Счет Дт"),
        (row(DAY, "26", "", 1), FileProblem.MISSING_ACCOUNT, None),
        (row(DAY, "26", "60.01", 1)[:10], FileProblem.BROKEN_ROW, None),
        ([*row(DAY, "26", "60.01", 1), "лишнее"], FileProblem.BROKEN_ROW, None),
        (["12"], FileProblem.BROKEN_ROW, None),
        (["Итого", *[""] * 12, 7, ""], FileProblem.WRONG_TOTAL, None),
    ],
)
def test_a_bad_row_is_named(tmp_path, bad, code, column):
    found, params = refusal(save_csv(tmp_path / "a.csv", [row(DAY, "26", "60.01", 5), bad]))
    assert (found, params["row"], params.get("column")) == (code, 3, column)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", FileProblem.NOT_A_JOURNAL),
        (b"name,price\nkettle,5\n", FileProblem.NOT_A_JOURNAL),
        (b"PK\x03\x04 cut short", FileProblem.DAMAGED),
        (b"%PDF-1.7", FileProblem.OTHER_FORMAT),
        (b"1CClientBankExchange\n", FileProblem.OTHER_REPORT),
        (";".join(HEADER).encode(), FileProblem.NO_POSTINGS),
        (";".join(HEADER[:-2]).encode(), FileProblem.MISSING_COLUMNS),
        (";".join([*HEADER, "Сумма"]).encode(), FileProblem.DOUBLED_COLUMN),
    ],
)
def test_what_is_not_a_journal_is_refused(tmp_path, content, code):
    (tmp_path / "a").write_bytes(content)
    assert refusal(tmp_path / "a")[0] is code


@pytest.mark.parametrize(
    ("quantity", "amount", "code"),
    [
        (1, "#DIV/0!", FileProblem.BAD_NUMBER),
        (1, "=2+2", FileProblem.BAD_NUMBER),
        ("2,022", 1, FileProblem.AMBIGUOUS_NUMBER),
    ],
)
def test_an_xlsx_cell_that_is_no_sure_number_is_not_taken_for_one(tmp_path, quantity, amount, code):
    rows = [row(DAY, leg("41.01", quantity=3), "60.01", 5), row(DAY, leg("41.01", quantity=quantity), "60.01", amount)]
    found, params = refusal(save_xlsx(tmp_path / "a.xlsx", rows))
    assert (found, params["row"]) == (code, 3)


def test_a_missing_filtered_or_mixed_journal_is_refused(tmp_path):
    path = tmp_path / "a.csv"
    assert refusal(path)[0] is FileProblem.UNREADABLE
    title = [['Отбор: Организация Равно "Клён" И Контрагент Равно "Ясень"']]
    assert refusal(save_csv(path, january(), title=title))[0] is FileProblem.FILTERED
    rows = [[*row(DAY, "26", "60.01", 1), name] for name in ("Клён", "Дуб")]
    mixed = refusal(save_csv(path, rows, [*HEADER, "Организация"]))
    assert mixed == (FileProblem.SEVERAL_ORGANIZATIONS, {"names": ["Дуб", "Клён"]})


def test_the_column_settles_what_one_cell_cannot(tmp_path):
    rows = [
        row("03/04/2026", leg("41.01", quantity="255,000"), "60.01", "1,234"),
        row("03/14/2026 1:05 PM", leg("41.01", quantity="1,500"), "60.01", "(14,800.50)"),
    ]
    entries = read_journal(save_csv(tmp_path / "a.csv", rows)).entries
    assert [(entry.at, entry.debit.quantity, entry.amount) for entry in entries] == [
        (datetime(2026, 3, 4), 255000, 123400),
        (datetime(2026, 3, 14, 13, 5), 1500, -1480050),
    ]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.integers(-(10**13), 10**13), st.sampled_from([("", "."), (" ", ","), ("\u00a0", ","), (",", "."), (".", ",")])
)
def test_any_sum_survives_any_spelling(kopecks, marks):
    roubles = Decimal(kopecks).scaleb(-2)
    spelled = f"{roubles:,.2f}".translate({ord(","): marks[0], ord("."): marks[1]})
    assert cells.scaled(spelled, 2, None) == cells.scaled(float(roubles), 2, None) == kopecks
