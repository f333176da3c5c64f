import re
import sys
from decimal import Decimal

import pytest
from sqlalchemy import select

from assistant.contracts import Request
from assistant.service import Assistant
from assistant.settings import Settings
from executors.documents.stored import stored_version
from executors.problems import Problem
from executors.sources.odbc import base as odbc
from executors.sources.odbc.tables import guid
from executors.sources.onec.base import ALL_TIME
from executors.store.database import open_books
from executors.store.reader import reading
from tests.fakes.onec import PASSWORD, USER, serving
from tests.fakes.onec_books import composite, trading_books
from tests.fakes.onec_sql import LEDGER, Layout, database
from web.cli import saldo

PARTIES = "Catalog_Контрагенты"
QUESTIONS = ("кто нам должен", "выручка по товарам", "сколько денег", "ОСВ за 2026 год", "просроченная дебиторка")


def books():
    """With a folder, a due date, an inactive posting, a reversal and a posting off the balance."""
    made = trading_books()
    made.add(PARTIES, "Оптовики", IsFolder=True)
    sale = made.sets["Document_РеализацияТоваровУслуг"][0]["Ref_Key"], "Document_РеализацияТоваровУслуг"
    due = {"СрокОплаты": "2026-11-20T00:00:00", **composite("Документ", sale)}
    made.sets["InformationRegister_СрокиОплатыДокументов"].append(due)
    manual = made.document("ОперацияБух", "3", "2026-11-05T10:00:00", Posted=False, Содержание="Сторно")
    made.post("2026-11-05", "51", "80", 999, manual, Active=False)
    made.post("2026-11-06", "51", "80", -0.05, manual, Содержание="Сторно")
    made.post("2026-11-06", "002", "", 40, manual)
    return made


@pytest.fixture
def sql():
    with database() as opened:
        yield opened


@pytest.fixture
def run(monkeypatch, capsys):
    def run(command, **settings):
        with monkeypatch.context() as patched:
            for name, value in settings.items():
                patched.setenv(f"SALDO_{name.upper()}", str(value))
            return saldo.run([command]), "".join(capsys.readouterr())

    return run


def contents(home):
    settings = Settings(home=home)
    with Assistant(settings) as assistant:
        answers = [assistant.answer(Request(message=question)) for question in QUESTIONS]
    assert all(answer.blocks for answer in answers)
    engine = open_books(settings.books_url())
    with reading(engine) as reader:
        versions = [stored_version(reader, row.id) for row in reader.rows(select(reader.documents))]
        entities = {(row.kind, row.key, row.name, row.inn, row.unit) for row in reader.rows(select(reader.entities))}
        chart = reader.chart.accounts
    engine.dispose()
    documents = {document.key: (document._replace(version=None), postings) for document, postings in versions}
    figures = [[(block.figure, block.table and block.table.rows) for block in answer.blocks] for answer in answers]
    return figures, documents, entities, chart


@pytest.mark.parametrize("like_sql_server", [False, True])
def test_the_same_books_give_the_same_answers_as_over_odata(sql, run, tmp_path, monkeypatch, like_sql_server):
    with serving(books()) as onec:
        assert run("sync", home=tmp_path / "a", onec_url=onec.url, onec_user=USER, onec_password=PASSWORD)[0] == 0
    dsn, connection = sql
    layout = Layout(books(), years=2000 * like_sql_server)
    layout.load(connection, like_sql_server)
    monkeypatch.setattr(odbc, "PAGE_ROWS", 4)
    code, said = run("sync", home=tmp_path / "b", odbc_dsn=dsn)
    assert code == 0 and "лицензионные условия" in said and "сошлись с текущими итогами" in said
    over_odbc = contents(tmp_path / "b")
    assert over_odbc == contents(tmp_path / "a")
    assert over_odbc[0][0][0][0].value == "519.90"


def test_the_transaction_cannot_write_and_sees_one_moment(sql):
    dsn, connection = sql
    layout = Layout(books())
    layout.load(connection)
    with odbc.open_odbc(dsn, 10, "Хозрасчетный", None) as base:
        connection.execute(f"DELETE FROM {layout.table(LEDGER)} WHERE _lineno = 1")
        assert len(base.postings(ALL_TIME)) == 7
        with pytest.raises(Problem, match="read-only"):
            base.database.rows(f"DELETE FROM {layout.table(LEDGER)} RETURNING 1")
    with odbc.open_odbc(dsn, 10, "Хозрасчетный", None) as base:
        assert base.unequal_balances() == ["000", "51"]


def test_areas_are_never_mixed_and_moved_rows_are_followed(sql):
    dsn, connection = sql
    layout = Layout(books())
    ledger, parties = layout.tables[layout.table(LEDGER)], layout.table(PARTIES)
    ledger.append(ledger[0] | {layout.separator: Decimal(8)})
    layout.tables[parties + "X1"] = layout.tables[parties]
    layout.load(connection)

    def read(area):
        with odbc.open_odbc(dsn, 10, "Хозрасчетный", area) as base:
            return len(base.postings(ALL_TIME)), {row["Description"] for row in base.objects(PARTIES)}

    for area, code in ((None, "odbc_which_area"), (9, "odbc_which_area"), (7, "odbc_split_table")):
        with pytest.raises(Problem, match=code):
            read(area)
    connection.execute(f"DELETE FROM {parties}")
    assert read(7) == (7, {"Ольха ООО", "Оптовики"})
    assert read(8) == (1, set())


def test_failures_name_the_cause_and_no_password(sql, run):
    dsn, connection = sql
    cases = {dsn: "не видно таблиц 1С", "Driver={Nonesuch}": "PostgreSQL Unicode"}
    cases |= {dsn.replace("Pwd=", "Pwd=x"): "не приняла имя или пароль", dsn + "x": "Не удалось подключиться"}
    for each, cause in cases.items():
        code, said = run("sync", odbc_dsn=each)
        assert code == 1 and cause in said and "saldo-test" not in said
    Layout(books()).load(connection)
    code, said = run("sync", odbc_dsn=dsn, odbc_register="Типовой")
    assert code == 1 and "В ней есть «Хозрасчетный»" in said
    code, said = run("doctor", odbc_dsn=dsn)
    assert code == 0 and "может изменять проводки" in said and "Права на чтение есть" in said


def test_a_login_that_only_reads_is_enough_and_a_closed_table_is_not_an_empty_one(sql, run):
    dsn, connection = sql
    layout, role = Layout(books()), dsn.rpartition("=")[2]
    layout.load(connection)
    connection.execute(f"CREATE ROLE {role} LOGIN PASSWORD 'reads'")
    connection.execute(f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {role}")
    dsn = re.sub("Uid=[^;]*;Pwd=[^;]*", f"Uid={role};Pwd=reads", dsn)
    code, said = run("doctor", odbc_dsn=dsn)
    assert code == 0 and "может изменять" not in said
    connection.execute(f"REVOKE SELECT ON {layout.table(PARTIES)} FROM {role}")
    code, said = run("sync", odbc_dsn=dsn)
    assert code == 1 and f"нет права читать таблицу {layout.table(PARTIES).lower()}" in said


def test_without_the_odbc_library_only_odbc_fails(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyodbc", None)
    code, said = run("sync", odbc_dsn="books")
    assert code == 1 and "нет библиотеки ODBC" in said
    assert run("doctor")[0] == 0


def test_a_key_is_stored_in_an_order_of_its_own():
    assert guid(bytes(range(16))) == "0c0d0e0f-0a0b-0809-0001-020304050607"
