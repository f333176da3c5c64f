"""The readers of statements, acts and ОСВ: any way of saving gives the same, and any edit is refused."""

from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from composer.wording.problems import problem_text
from executors.problems import Problem
from executors.problems.reconcile import ReconcileProblem
from executors.sources.files.comparable import read_comparable
from executors.sources.files.printed import Party, Sums
from tests.reconcile.papers import ACCOUNT, WAYS, act_rows, balance_rows, saved, statement_text

seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)
MARCH = date(2026, 3, 1), date(2026, 3, 31)
KOPECKS = st.one_of(st.integers(-3, 3).map(lambda each: each * 10_000), st.integers(-(10**10), 10**10))
DOCUMENTS = st.lists(st.tuples(st.integers(1, 31), KOPECKS.filter(bool)), min_size=1, max_size=6)
CONTRACTS = st.lists(st.tuples(KOPECKS, KOPECKS, KOPECKS).filter(any), min_size=1, max_size=3)
PAYMENT = (3, 7, "Клён ООО", 100, "Оплата")


def roubles(kopecks):
    return Decimal(kopecks).scaleb(-2)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("comparable") / "file"


def refusal(path):
    with pytest.raises(Problem) as caught:
        read_comparable(path)
    assert problem_text(caught.value.code, caught.value.params)
    return caught.value.code, caught.value.params.get("row")


def written(path, text, encoding="cp1251"):
    path.write_bytes(text.encode(encoding))
    return path


@seeded
@given(KOPECKS, DOCUMENTS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866"]), st.booleans())
def test_a_statement_reads_the_same_in_any_encoding(path, opening, documents, encoding, loose):
    text = statement_text(roubles(opening), [(day, 5, "Ясень АО", roubles(own), "а=б") for day, own in documents])
    [read] = read_comparable(written(path, text.upper().replace("\r\n", " \n\n") if loose else text, encoding))
    assert (read.number, read.days) == (ACCOUNT, MARCH)
    assert (read.sums.opening, read.sums.closing) == (opening, opening + sum(own for _, own in documents))
    assert [(each.day.day, each.amount) for each in read.papers] == documents
    assert {(each.text.lower(), each.party.inn) for each in read.papers} == {("а=б", "7700000033")}


@seeded
@given(st.data())
def test_a_statement_cut_anywhere_is_refused(path, data):
    text = statement_text(5, [PAYMENT] * 2).rstrip()
    assert refusal(written(path, text[: data.draw(st.integers(20, len(text) - 1))]))[0] is ReconcileProblem.CUT


def test_a_statement_whose_balances_do_not_follow_names_the_line(path):
    text = statement_text(5, [PAYMENT])
    assert refusal(written(path, text.replace("Остаток=105", "Остаток=150"))) == (ReconcileProblem.ROW_DISAGREES, 10)
    april = "\r\n".join(statement_text(7, []).splitlines()[2:]).replace("31.03", "30.04").replace(".03.", ".04.")
    assert refusal(written(path, text.replace("КонецФайла", april))) == (ReconcileProblem.ROW_DISAGREES, 25)


def test_the_account_tells_the_direction_and_the_dates_only_without_it(path):
    text = statement_text(0, [PAYMENT]).replace("Номер=7", "Номер=7\r\nДатаСписано=04.03.2026")
    [paper] = read_comparable(written(path, text))[0].papers
    assert (paper.amount, paper.day.day) == (10_000, 4)
    assert read_comparable(written(path, text.replace("ПолучательСчет=4", "ПолучательСчет=5")))[0].papers[0].amount < 0


@seeded
@given(KOPECKS, DOCUMENTS, WAYS)
def test_an_act_reads_the_same_however_it_is_saved(path, opening, documents, way):
    rows = act_rows(roubles(opening), [(day, f"Оплата ({day} от 01.03.2026)", roubles(own)) for day, own in documents])
    act = read_comparable(saved(path, rows, **way))
    [half] = act.halves
    assert (act.days, half.sums.opening, half.author.name.upper()) == (MARCH, opening, "ООО «КЛЁН»")
    assert [(each.day.day, each.amount, each.number) for each in half.papers] == [
        (day, own, str(day)) for day, own in documents
    ]


@seeded
@given(DOCUMENTS, st.data())
def test_an_act_that_lost_a_row_is_refused(path, documents, data):
    rows = act_rows(1, [(day, "Оплата", roubles(own)) for day, own in documents])
    del rows[data.draw(st.integers(5, 4 + len(documents)))]
    assert refusal(saved(path, rows)) == (ReconcileProblem.ROW_DISAGREES, len(rows) - 1)


def test_an_act_names_its_parties_and_contract(path):
    rows = act_rows(1, [], author="Пух и перо ООО", contract="№ 4/А от 01.02.2025")
    rows[1][0] = rows[1][0].replace("ООО\nи", "ООО (ИНН 7700000099)\nи")
    act = read_comparable(saved(path, rows))
    assert (act.halves[0].author, act.contract) == (Party("Пух и перо ООО", "7700000099"), "№ 4/А от 01.02.2025")


def nested(parties):
    def summed(rows):
        return [roubles(sum(column)) for column in zip(*rows, strict=True)]

    whole = summed([each for contracts in parties for each in contracts])
    lines = [("62", *whole), ("62.01", *whole)]
    for party, contracts in enumerate(parties):
        lines.append((f"Покупатель {party}", *summed(contracts)))
        lines += [(f"{10 + at}", *summed([each])) for at, each in enumerate(contracts)]
    return lines


@seeded
@given(st.lists(CONTRACTS, min_size=1, max_size=4), WAYS)
def test_a_trial_balance_keeps_its_levels_however_it_is_saved(path, parties, way):
    read = read_comparable(saved(path, balance_rows(nested(parties)), **way))
    assert (read.account, read.days) == ("62", MARCH)
    assert {(line.account, *map(str.lower, line.labels)): line.sums for line in read.lines if any(line.sums)} == {
        ("62.01", f"покупатель {party}", f"{10 + at}"): Sums(opening, debit, credit, opening + debit - credit)
        for party, contracts in enumerate(parties)
        for at, (opening, debit, credit) in enumerate(contracts)
    }


@seeded
@given(st.lists(CONTRACTS, min_size=1, max_size=4), st.data())
def test_a_trial_balance_with_any_figure_edited_is_refused(path, parties, data):
    rows = balance_rows(nested(parties))
    row, column = data.draw(st.integers(5, len(rows) - 1)), data.draw(st.integers(1, 6))
    rows[row][column] = (rows[row][column] or 0) + Decimal("0.01")
    assert refusal(saved(path, rows))[1] <= row + 1


def test_a_trial_balance_names_the_row_whose_child_is_gone(path):
    rows = balance_rows(nested([[(100, 0, 0)], [(700, 5, 0), (300, 0, 9)], [(50, 0, 0)]]))
    assert refusal(saved(path, rows[:11] + rows[12:])) == (ReconcileProblem.ROWS_DISAGREE, 10)
    assert refusal(saved(path, rows[:-1]))[0] is ReconcileProblem.CUT


def test_accounts_written_as_numbers_and_off_balance_ones(path):
    rows = balance_rows([("1", 9, 0, 0), ("1.01", 9, 0, 0), ("80", -9, 0, 0)], None, (), after=[("1", 4, 0, 0)])
    assert [line.account for line in read_comparable(saved(path, rows)).lines] == ["01.01", "80", "001"]


def test_quantity_rows_signatures_and_reversed_columns(path):
    rows = balance_rows([("41", 9, 3, 0), ("Гвозди", 9, 3, 0)], "41", ["Номенклатура"])
    head = [[rows[2][0], "Показа-\nтели", *rows[2][1:]], [rows[3][0], "", *rows[3][1:]]]
    body = [each for row in rows[4:] for each in ([row[0], "БУ", *row[1:]], ["", "Кол.", "1,500", "", 2, "", 3.5, ""])]
    for order in (1, -1):
        table = [row[::order] for row in (*head, *body)]
        read = read_comparable(saved(path, [*rows[:2], *table, ["Главный бухгалтер", "(подпись)"]]))
        assert read.has_other_figures
        assert [(line.labels, line.sums) for line in read.lines][-1] == (("Гвозди",), Sums(900, 300, 0, 1200))


def test_columns_that_left_their_captions_are_named_as_the_cause(path):
    act = act_rows(1, [(3, "Оплата", 5)])
    act[5][0] = ""
    assert refusal(saved(path, act)) == (ReconcileProblem.MISPLACED_COLUMNS, 4)
    rows = balance_rows([("51", 9, 3, 0), ("80", -9, 0, 3)], None, ())
    assert refusal(saved(path, [*rows[:3], *(row[::-1] for row in rows[3:])])) == (
        ReconcileProblem.MISPLACED_COLUMNS,
        3,
    )


def test_what_cannot_be_compared_is_named(path):
    rows = balance_rows(nested([[(100, 0, 0)]]))
    assert refusal(saved(path, rows[2:]))[0] is ReconcileProblem.NO_PERIOD
    filtered = [*rows[:2], ["Отбор:", 'Контрагенты Равно "Клён"'], *rows[2:]]
    assert refusal(saved(path, filtered))[0] is ReconcileProblem.FILTERED
    assert refusal(saved(path, [["Счет", "Кор. Счет", "Дебет", "Кредит"]]))[0] is ReconcileProblem.NOT_COMPARABLE
    assert refusal(written(path, "%PDF-1.7"))[0] is ReconcileProblem.NOT_READ
