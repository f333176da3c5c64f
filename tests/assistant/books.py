"""A tiny invented company that the assistant's and the web's tests talk to.

Revenue without VAT is 1 000 in October and 2 500,50 in November. Клён owes 1 000 and Ясень 2 500,50.
"""

import pytest

from assistant.service import Assistant
from assistant.settings import load_settings
from tests.ledger import Ledger, side

MAPLE, ASH = 'ООО "Клён"', 'ООО "Ясень"'
ELM, OAK = 'ООО "Вяз <b>"', 'ООО "Дуб"'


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
    home.mkdir(exist_ok=True)
    books.load(home).dispose()


@pytest.fixture
def assistant(home):
    install(company(), home)
    with Assistant(load_settings()) as opened:
        yield opened


def broken(*_arguments, **_options):
    raise RuntimeError("a planted fault")
