"""What PostgreSQL does otherwise than SQLite, unless it is told."""

import pytest
from sqlalchemy import BigInteger, Boolean, Column, Integer, MetaData, Table, Text, case, func, make_url, null, select

from executors.problems import Problem
from executors.store import schema
from executors.store.bounds import bound
from executors.store.bulk import Inserter
from executors.store.database import connect, disposing, open_books, sqlite_url, writing
from executors.store.load import load
from executors.store.reader import EVERYTHING, Reader, reading
from tests import postgres
from tests.ledger import Ledger

pytestmark = pytest.mark.sqlite_files
table = Table(
    "sample",
    MetaData(),
    *(Column("name", Text), Column("day", Integer), Column("amount", BigInteger), Column("flag", Boolean)),
)
row = table.c
ROWS = [("ёж", 20260101, 7, True), ("Яр", None, 2**40, False), ("еда\t\\N", 20260101, -4, False), (None, 1, 0, True)]
STATEMENTS = [
    select(func.sum(row.amount), func.sum(row.amount) // 2, func.sum(row.amount).filter(row.flag)),
    select(func.sum(row.amount).over(order_by=[row.day.desc(), row.name])).order_by(row.name),
    select(func.sum(func.sum(row.amount)).filter(row.flag).over()).group_by(row.flag),
    select(row.name).order_by(row.day, row.name.desc()),
    select(row.name).order_by(case((row.flag, "я"), else_="ё"), row.name.nulls_last()),
    select(func.min(row.name), func.max(row.name), func.min(row.flag), func.max(row.flag)),
    select(row.day * row.day, row.day * 86400).where(row.day < 10**12).order_by(row.amount),
    select(row.day // 100, null(), func.count()).group_by(row.day // 100, null()),
    select(func.count()).where(row.day.in_(range(30_000))),
]


def test_a_statement_gives_the_same_rows_on_both(postgres_url, tmp_path):
    answers = []
    for url in (sqlite_url(tmp_path / "sample.sqlite"), postgres_url):
        with disposing(connect(url)) as engine, writing(engine) as connection:
            table.create(connection)
            inserter = Inserter(connection, table)
            for each in ROWS:
                inserter.add(each)
            inserter.flush()
            answers.append([repr(connection.execute(statement).all()) for statement in STATEMENTS])
    assert answers[0] == answers[1]


def test_a_nul_in_a_text_does_not_stop_a_load(postgres_url):
    books = Ledger()
    books.post("2026-01-10", "51", "62.01", 1, organization="Нуль\0", text="до\0после")
    with disposing(open_books(postgres_url)) as engine:
        load(engine, books.batch())
        with reading(engine) as reader:
            assert reader.scalar(select(reader.postings.c.text)) == "до\ufffdпосле"


def test_the_time_limit_of_a_read_does_not_bind_the_load_that_follows(postgres_url):
    with disposing(open_books(postgres_url)) as engine:
        bound(engine, seconds=30, rows=10)
        with writing(engine) as connection:
            Reader(connection, EVERYTHING).rows(select(schema.posting))
            assert connection.exec_driver_sql("SHOW statement_timeout").scalar() == "0"


def test_a_wrong_password_or_encoding_is_a_problem(postgres_url):
    url = make_url(postgres_url)
    with pytest.raises(Problem, match="store_server_unavailable") as caught:
        open_books(url.set(password="a-wrong-one"))
    assert "a-wrong-one" not in str(caught.value)
    postgres.execute(f"CREATE DATABASE {url.database}_1251 TEMPLATE template0 ENCODING WIN1251")
    with pytest.raises(Problem, match="store_not_utf8"):
        open_books(url.set(database=f"{url.database}_1251"))
