from datetime import date

import pytest
from click.testing import CliRunner
from sqlalchemy import func, select

from assistant.commands.import_ import command
from composer.wording.problems import files as wording
from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.store.database import open_books, sqlite_url
from executors.store.reader import reading
from executors.store.records import Kind
from tests.sources.files.journals import BANK, january, leg, row, run_import, save_csv

FIRM = 'ООО "Клён"'
OTHER_BANK = "40702810000000000099, Другой банк"


@pytest.fixture
def engine(tmp_path):
    engine = open_books(sqlite_url(tmp_path / "books.sqlite"))
    yield engine
    engine.dispose()


def state(engine):
    with reading(engine) as reader:
        totals = reader.rows(select(func.count(), func.sum(reader.postings.c.amount)))[0]
        return sorted(reader.organizations.values()), *totals, reader.revision


def fees(*days, bank=BANK):
    return [row(day, "91.02", leg("51", bank), 7) for day in days]


def other_firm():
    return fees("13.01.2026", "20.01.2026", bank=OTHER_BANK)


@pytest.fixture
def refused(engine, tmp_path):
    def attempt(*journals, **options):
        before = state(engine)
        with pytest.raises(Problem) as caught:
            run_import(engine, tmp_path, *journals, **options)
        assert state(engine) == before
        assert "не загружен" in wording.WORDING[caught.value.code](**caught.value.params)
        return caught.value.code

    return attempt


def test_equal_rows_all_count_and_a_second_import_changes_nothing(engine, tmp_path):
    rows = [*january(), january()[-1]]
    run_import(engine, tmp_path, rows)
    assert state(engine) == ([""], 8, 1685072, 1)
    assert run_import(engine, tmp_path, rows).files[0].unchanged
    assert state(engine) == ([""], 8, 1685072, 1)


def test_a_journal_replaces_only_its_own_days(engine, tmp_path):
    run_import(engine, tmp_path, january(), organization=FIRM)
    summary = run_import(engine, tmp_path, fees("20.01.2026", "21.01.2026"), organization="клен")
    assert summary.files[0].replaced_postings == 1
    assert summary.balance_days == (date(2025, 12, 31), date(2026, 1, 21))
    assert state(engine)[:3] == ([FIRM], 8, 1585072 - 100000 + 1400)
    assert not run_import(engine, tmp_path, january()).files[0].unchanged


def test_a_weekend_between_journals_is_no_gap_but_a_working_day_is(engine, tmp_path):
    summary = run_import(
        engine, tmp_path, january(), fees("21.01.2026", "23.01.2026"), fees("26.01.2026"), fees("28.01.2026")
    )
    assert summary.turnover_days == ((date(2026, 1, 1), date(2026, 1, 26)), (date(2026, 1, 28), date(2026, 1, 28)))


def test_goods_stay_goods_in_a_journal_that_only_sells_them(engine, tmp_path):
    run_import(engine, tmp_path, january(), [row("21.01.2026", "62.01", leg("90.01.1", "Сад", "22%", "Лейка"), 1)])
    with reading(engine) as reader:
        assert {item.name: item.is_service for item in reader.catalog(Kind.ITEM)} == {"Лейка": False, "Доставка": True}


def test_a_slip_in_the_name_neither_doubles_nor_overwrites_books(engine, tmp_path, refused):
    run_import(engine, tmp_path, january(), organization=FIRM)
    later = [row("21.01.2026", "26", "60.01", 1)]
    assert refused(later) is FileProblem.NEEDS_ORGANIZATION
    assert refused(later, organization="Клин") is FileProblem.SIMILAR_ORGANIZATION
    assert refused(later, organization="Клён АО") is FileProblem.SIMILAR_ORGANIZATION
    assert refused(january(), organization="Дуб") is FileProblem.BELONGS_ELSEWHERE
    assert refused(other_firm(), organization=FIRM) is FileProblem.FOREIGN_JOURNAL
    assert run_import(engine, tmp_path, other_firm(), organization="Клён АО", is_new=True).is_added
    assert refused(later, organization="Клён") is FileProblem.AMBIGUOUS_ORGANIZATION
    assert refused(fees("21.01.2026"), organization="Клён АО") is FileProblem.BELONGS_ELSEWHERE


def test_the_unnamed_organisation_can_be_continued_and_named(engine, tmp_path, refused):
    run_import(engine, tmp_path, january())
    later = [row("21.01.2026", "26", "60.01", 1)]
    assert refused(later, organization=FIRM) is FileProblem.MAYBE_UNNAMED
    run_import(engine, tmp_path, later, organization="-")
    run_import(engine, tmp_path, fees("22.01.2026"), organization=FIRM)
    run_import(engine, tmp_path, other_firm(), organization="Дуб")
    assert state(engine)[:2] == (["Дуб", FIRM], 11)


def test_opening_balances_never_follow_earlier_postings(engine, tmp_path, refused):
    assert refused(fees("10.12.2025"), january()) is FileProblem.SECOND_OPENING
    assert refused(january(), fees("10.12.2025")) is FileProblem.SECOND_OPENING


def test_a_list_filtered_by_account_does_not_wipe_out_the_rest(engine, tmp_path, refused):
    run_import(engine, tmp_path, january(), organization=FIRM)
    assert refused(fees("13.01.2026", "20.01.2026") * 30, organization=FIRM) is FileProblem.FILTERED


def test_one_bad_file_stops_them_all(refused):
    assert refused(january(), fees("вчера")) is FileProblem.BAD_DATE


def test_every_refusal_has_words():
    assert set(wording.WORDING) == set(FileProblem)


def test_the_command_says_what_it_loaded(tmp_path):
    arguments = [str(save_csv(tmp_path / "январь.csv", january())), "--org", FIRM, "--to", "31.01.2026"]
    runner = CliRunner(env={"SALDO_HOME": str(tmp_path), "SALDO_DATABASE_URL": None, "SALDO_TODAY": "2026-12-25"})
    assert runner.invoke(command, arguments).stdout.splitlines() == [
        "Файл «январь.csv» загружен: 7\u00a0проводок, период 01.01–31.01.2026.",
        "Организация ООО «Клён»: есть обороты за 01.01–31.01.2026.",
        "Остатки и долги известны по 31.01.2026.",
    ]
    assert "уже загружен" in runner.invoke(command, arguments).stdout
