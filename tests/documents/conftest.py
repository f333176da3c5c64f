from datetime import datetime

import pytest

from assistant.service import Assistant
from assistant.settings import Settings
from executors.sources.odata.base import open_odata
from executors.sources.sync import sync
from executors.store.database import open_books, sqlite_url
from executors.store.reader import reading
from executors.store.records import Line, Link, LinkRole
from tests.fakes.onec import PASSWORD, USER, serving
from tests.fakes.onec_books import trading_books
from tests.ledger import TODAY, Ledger, side

OTHER_FIRM = "Запас ООО"


def workshop():
    books = Ledger()
    books.entity("counterparty", "Клён", inn="5403000000", kpp="540301001", full_name='ООО "Клён"', form="company")
    books.entity("contract", "Поставка", owner="Клён", payment_days=0)
    books.entity("item", "Доска", unit="м")
    party = {"counterparty": "Клён", "contract": "Поставка"}
    sold = {"amount": 1220, "vat": 22000, **party}
    invoice = books.document("invoice", "2026-03-02", number="0000-000005", title="Счёт", posted=False, **sold)
    lines, links = (Line("Доска", 3000, 100000, 22000, "22"),), (Link(LinkRole.INVOICE, invoice),)
    sale = books.document("sale", "2026-03-10", number="0000-000007", title="Продажа", lines=lines, links=links, **sold)
    basis = (Link(LinkRole.BASIS, sale),)
    books.document("vat_invoice_out", "2026-03-10T00:00:01", number="0000-000007", title="Фактура", links=basis, **sold)
    debt = side("62.01", settlement=sale, **party)
    books.post("2026-03-10", debt, side("90.01.1", 3, item="Доска"), 1220, sale)
    books.post("2026-03-10", "90.03", "68.02", 220, sale)
    paid = {"title": "Оплата", "purpose": "За доски", "incoming_number": "318", **party}
    payment = books.document("bank_in", "2026-04-01", amount=500, number="0000-000002", **paid)
    books.post("2026-04-01", "51", debt, 500, payment)
    other = {"title": "Продажа", "counterparty": "Ясень"}
    books.document("sale", "2025-06-01", amount=300, number="0000-000007", **other)
    books.document("sale", "2026-05-01", OTHER_FIRM, amount=9000, number="ЗП00-000007", **other)
    books.document("sale", "2026-06-01", amount=99000, number="0000-000009", posted=False, **other)
    return books


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("workshop")


@pytest.fixture(scope="package")
def engine(folder):
    engine = workshop().load(folder)
    yield engine
    engine.dispose()


@pytest.fixture
def reader(engine):
    with reading(engine) as reader:
        yield reader


@pytest.fixture(scope="package")
def assistant(engine, folder):
    with Assistant(Settings(home=folder, today=TODAY, database_url=None, onec_url=None)) as assistant:
        yield assistant


@pytest.fixture(scope="module")
def synced(tmp_path_factory):
    folder = tmp_path_factory.mktemp("synced")
    engine = open_books(sqlite_url(folder / "books.sqlite"))
    with serving(trading_books()) as server, open_odata(server.url, USER, PASSWORD, 10) as base:
        sync(engine, base, folder, datetime(2026, 12, 25))
    engine.dispose()
    with Assistant(Settings(home=folder, database_url=None)):
        pass
    return folder
