from datetime import date, datetime
from decimal import Decimal
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from composer.wording.problems import problem_text
from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.files import limits
from executors.sources.files.importing import read_journal
from executors.sources.files.title import spelled_days
from tests.sources.files.journals import BANK, BUYER, HEADER, PAYMENT, SALE, january, leg, row
from tests.sources.files.reports import SAVERS, as_csv, card, postings_report

seeded = settings(
    derandomize=True, deadline=None, max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
sums = st.lists(st.integers(-(10**11), 10**11).filter(bool), min_size=1, max_size=8)


def refusal(path):
    with pytest.raises(Problem) as caught:
        read_journal(path)
    assert "не загружен" in problem_text(caught.value.code, caught.value.params | {"file": "a"})
    return caught.value.code, caught.value.params


def payments(kopecks):
    sides = leg("51", BANK), leg("62.01", *BUYER)
    return [row("20.01.2026 9:00:00", *sides, Decimal(each).scaleb(-2), PAYMENT) for each in kopecks]


@pytest.mark.parametrize("save", SAVERS)
def test_every_kind_reads_alike_from_every_format(tmp_path, save):
    rows = [*january()[2:], row("21.01.2026 9:00:00", leg("08", "Теплица"), leg("62.Р", "Лавка"), 7, PAYMENT)]
    journal, report, own = (
        read_journal(save(tmp_path / str(index), table))
        for index, table in enumerate(([HEADER, *rows], postings_report(rows), card(rows=rows, opening=-50)))
    )
    assert [entry.accounts for entry in report.entries] == [entry.accounts for entry in journal.entries]
    assert [entry.amount for entry in report.entries] == [125000, 244000, 61061, 55011, 100000, 700]
    assert report.entries[-1].accounts == ("08", "62.Р")
    assert (report.organization, report.days) == ("Грядка ООО", (date(2026, 1, 1), date(2026, 1, 31)))
    assert own.card == ("62", -5000, 199361)
    first = own.entries[0]
    assert (first.at, first.document, first.debit.slots) == (datetime(2026, 1, 13, 12, 0, 12), SALE, BUYER)


@seeded
@given(
    sums,
    st.integers(-(10**9), 10**9),
    st.permutations([[0], [1], [2], [3], [4, 5], [6, 7], [8, 9]]),
    st.sampled_from(SAVERS)
    | st.builds(
        partial,
        st.just(as_csv),
        encoding=st.sampled_from(["cp1251", "cp866", "utf-16"]),
        delimiter=st.sampled_from(";\t,"),
    ),
    st.sampled_from([str, str.upper, str.lower]),
    st.integers(0, 3),
)
def test_a_card_reads_the_same_however_it_was_saved(tmp_path, kopecks, opening, order, save, case, notes):
    rows = card("51", payments(kopecks), opening)
    rows[3] = [case(each) for each in rows[3]]
    table = [[[*each, "", ""][at] for group in order for at in group] for each in rows[3:]]
    read = read_journal(save(tmp_path / "a", [*[["Для аудитора, срочно"], []] * notes, *rows[:3], *table]))
    assert [entry.amount for entry in read.entries] == kopecks
    assert read.card == ("51", opening * 100, opening * 100 + sum(kopecks))


@seeded
@given(sums, st.data(), st.booleans())
def test_a_removed_or_edited_row_is_refused_at_the_first_row_that_disagrees(tmp_path, kopecks, data, is_removed):
    rows = payments([*kopecks, 1])
    place = data.draw(st.integers(0, len(kopecks) - 1))
    own, report = card("51", rows), postings_report(rows)
    if is_removed:
        del own[6 + place], report[5 + place]
    else:
        own[6 + place][5] *= 2
        report[5 + place][5] = report[5 + place][7] = report[5 + place][5] * 2
    for table, expected in (
        (own, (FileProblem.WRONG_BALANCE, 7 + place)),
        (report, (FileProblem.WRONG_TOTAL, len(report))),
    ):
        code, params = refusal(as_csv(tmp_path / "a", table))
        assert (code, params["row"]) == expected


@seeded
@given(st.sampled_from(SAVERS), st.floats(0, 1))
def test_a_file_cut_anywhere_is_refused_or_read_whole(tmp_path, save, share):
    path = save(tmp_path / "a", card())
    whole, data = read_journal(path), path.read_bytes()
    path.write_bytes(data[: int(len(data) * share)])
    try:
        assert read_journal(path) == whole
    except Problem as problem:
        assert isinstance(problem.code, FileProblem)


def test_quantity_rows_a_division_and_a_wrong_title_change_nothing(tmp_path):
    clean, rows = read_journal(as_csv(tmp_path / "a", card())), card(period="Март 2020 г.")
    rows[1][0] = rows[1][0].replace("62", "60")
    for each in rows[6:-1]:
        each[2], each[3] = f"Цех\n{each[2]}", f"Цех\n{each[3]}"
    rows[3:] = [
        [*each[:4], figure, *each[4:]]
        for each, figure in zip(rows[3:], ["Показа-\nтели", "", *["БУ"] * 9], strict=False)
    ]
    rows.insert(7, ["", "", "", "", "Кол.", "", "2,500", "", "", "", ""])
    assert refusal(as_csv(tmp_path / "a", rows))[0] is FileProblem.CARD_OF_NO_ACCOUNT  # 62, or only 62.01?
    rows[1][0] = rows[1][0].replace("60", "62")
    read = read_journal(as_csv(tmp_path / "a", rows))
    assert (read.entries, read.card, read.days) == (clean.entries, clean.card, None)


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        (card()[:-1], FileProblem.NO_TOTALS),
        ([["Отбор:", 'Контрагенты Равно "Ясень"'], *card()], FileProblem.FILTERED),
        ([[str(cell).replace("\n", " ") for cell in each] for each in card()], FileProblem.LINES_JOINED),
        ([["Счет", "Кор. Счет", "Дебет", "Кредит"]], FileProblem.OTHER_REPORT),
    ],
)
def test_what_cannot_be_read_truly_is_refused_with_its_cause(tmp_path, rows, code):
    assert refusal(as_csv(tmp_path / "a", rows))[0] is code


def test_a_file_past_the_limits_is_refused_before_it_is_read(tmp_path, monkeypatch):
    for cell, code in ("A600000", FileProblem.TOO_MANY_ROWS), ("XFD9000", FileProblem.TOO_WIDE):
        book = Workbook()
        book.active["A1"], book.active[cell] = "x", "y"
        book.save(tmp_path / "a")
        assert refusal(tmp_path / "a")[0] is code
    with ZipFile(tmp_path / "a", "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 5000)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 4000)
    assert refusal(tmp_path / "a")[0] is FileProblem.TOO_LARGE_UNPACKED
    monkeypatch.setattr(limits, "MAX_BYTES", 10)
    assert refusal(tmp_path / "a")[0] is FileProblem.TOO_LARGE


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("01.02.2024 - 29.08.2024", "2024-02-01 2024-08-29"),
        ("Май 2024 г.", "2024-05-01 2024-05-31"),
        ("3 квартал 2024 г.", "2024-07-01 2024-09-30"),
        ("1 полугодие 2024 г.", "2024-01-01 2024-06-30"),
        ("9 месяцев 2024 г.", "2024-01-01 2024-09-30"),
        ("Март 2023 г. - Февраль 2024 г.", "2023-03-01 2024-02-29"),
        ("5 квартал 2024 г.", ""),
    ],
)
def test_a_title_tells_its_period(text, days):
    assert " ".join(map(str, spelled_days(text) or ())) == days
