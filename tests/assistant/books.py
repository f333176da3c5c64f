"""A tiny invented company that the assistant's and the web's tests talk to.

Revenue without VAT is 1 000 in October and 2 500,50 in November. Клён owes 1 000 and Ясень 2 500,50.
"""

import pytest

from assistant.service import Assistant
from assistant.settings import load_settings
from tests.ledger import Ledger, side
from tests.postgres import uses_files

MAPLE, ASH = 'ООО "Клён"', 'ООО "Ясень"'
ELM, OAK = 'ООО "Вяз <b>"', 'ООО "Дуб"'
_LOADED = {}


def sell(books, day, customer, amount, **where):
    sale = books.document("sale", day, counterparty=customer, amount=amount, **where)
    books.post(day, side("62.01", counterparty=customer, settlement=sale), "90.01.1", amount, document=sale, **where)


def company():
    books = Ledger()
    books.post("2025-01-10", "51", "80", 10_000)
    sell(books, "2026-10-05", MAPLE, 1000)
    sell(books, "2026-11-12", ASH, "2500.50")
    return books


def with_mistakes(overpaid=250):
    """A supplier's account is on the wrong side by 900 and a customer's by `overpaid`."""
    books = company()
    books.post("2026-11-20", side("60.01", counterparty=ELM), "51", 900)
    books.post("2026-11-21", "51", side("62.01", counterparty=OAK), overpaid)
    return books


def install(books, home):
    """Books that an earlier test has loaded into an empty folder are copied from it."""
    home.mkdir(exist_ok=True)
    file, batch = home / "books.sqlite", repr(books.batch())
    is_first = uses_files() and not file.exists()
    if is_first and batch in _LOADED:
        file.write_bytes(_LOADED[batch])
        return
    books.load(home).dispose()
    if is_first:
        _LOADED[batch] = file.read_bytes()


@pytest.fixture
def assistant(home):
    install(company(), home)
    with Assistant(load_settings()) as opened:
        yield opened


def broken(*_arguments, **_options):
    raise RuntimeError("a planted fault")
