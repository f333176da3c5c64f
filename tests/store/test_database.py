import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from assistant.db import schema as assistant_schema
from executors.problems import Problem
from executors.store import schema
from executors.store.database import open_books, sqlite_url, writing
from tests.ledger import Ledger


@pytest.mark.filterwarnings("ignore:.*expression-based index")  # SQLite does not reflect them
def test_migrations_give_the_schema_and_a_load_keeps_it(tmp_path):
    books = Ledger()
    books.post("2026-01-10", "51", "62.01", 1)
    others = {*assistant_schema.metadata.tables, "assistant_version"}  # on PostgreSQL they stand beside the books
    for engine in (open_books(sqlite_url(tmp_path / "empty.sqlite")), books.load(tmp_path)):
        with engine.connect() as connection:
            options = {"version_table": "books_version", "include_name": lambda name, *_: name not in others}
            context = MigrationContext.configure(connection, opts=options)
            assert compare_metadata(context, schema.metadata) == []


def test_books_of_a_newer_version_are_refused(tmp_path):
    url = sqlite_url(tmp_path / "books.sqlite")
    with writing(open_books(url)) as connection:
        connection.exec_driver_sql("UPDATE books_version SET version_num = '9999'")
    with pytest.raises(Problem, match="store_newer_format"):
        open_books(url)


@pytest.mark.sqlite_files
def test_a_file_that_is_no_database_is_a_problem(tmp_path):
    (tmp_path / "books.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(Problem, match="store_unavailable"):
        open_books(sqlite_url(tmp_path / "books.sqlite"))
