"""Open items, their due dates, and the books' calendar."""

from datetime import date, timedelta

from sqlalchemy import select

from executors.store.calendar import last_bank_day, last_closed_month
from executors.store.open_items import open_items
from normalizer.contracts import Threshold
from tests.figures.asking import ask, figure, notices, on, rows
from tests.figures.firm import party
from tests.ledger import TODAY, Ledger


def ship(books, day, amount, customer="Клён", named=True, **fields):
    sale = books.document("sale", day, number=day, **fields)
    books.post(day, party("62.01", customer, sale if named else None), "90.01.1", amount, sale)


def test_payments_that_name_no_document_pay_the_oldest(tmp_path):
    books = Ledger()
    for customer, named in (("Клён", True), ("Ясень", False)):
        for day in ("2026-01-10", "2026-02-10", "2026-03-10"):
            ship(books, day, 100, customer, named)
        books.post("2026-03-20", "51", party("62.01", customer), 130)
    with books.reader(tmp_path) as reader:
        for customer in ("Клён", "Ясень"):
            raw = ask(reader, "receivables", by="document", only={"counterparty": customer})
            assert rows(raw) == [("2026-03-10", 100), ("2026-02-10", 70)] and "fifo" in notices(raw)
        assert rows(ask(reader, "receivables", by="age")) == [("16-30", 200), ("31-60", 140)]


def test_the_due_date_is_the_documents_then_the_contracts_then_the_default(tmp_path):
    books = Ledger()
    books.entity("counterparty", "Клён")
    books.entity("contract", "Договор: Клён", owner="Клён", payment_days=10)
    ship(books, "2026-03-01", 1, due_day=date(2026, 3, 20))
    ship(books, "2026-03-02", 20)
    ship(books, "2026-03-03", 300, "Ясень")
    with books.reader(tmp_path) as reader:
        overdue = [figure(ask(reader, "overdue_receivables", on(f"2026-03-{day}"))) for day in (12, 13, 20, 21)]
        assert overdue == [0, 20, 20, 21]
        assert notices(ask(reader, "overdue_receivables"))["some_without_terms"] == {"amount": 300}
        raw = ask(reader, "overdue_receivables", by="document", options={"customer_payment_days": 5})
        assert [(row.due_day.day, row.age_days, row.overdue_days) for row in raw.items] == [
            (8, 28, 23),
            (12, 29, 19),
            (20, 30, 11),
        ]
        assert notices(raw)["due_dates"]["sources"] == ["contract", "default", "document"]
        late = [Threshold(of="overdue", op=">", value=11)]
        assert figure(ask(reader, "overdue_receivables", thresholds=late)) == 20


def test_days_are_counted_as_python_counts_them(tmp_path):
    books = Ledger("2023-12-01")
    for offset in range(0, 500, 3):
        ship(books, str(date(2023, 12, 1) + timedelta(days=offset)), 1)
    with books.reader(tmp_path) as reader:
        items = reader.rows(select(open_items(reader, ["62.01"], TODAY, 1)))
    assert date(2024, 2, 29) in {item.day for item in items}
    assert all(item.opened == item.day.toordinal() for item in items)


def test_the_calendar(reader):
    (organization,) = reader.organizations
    assert last_closed_month(reader, organization) == date(2026, 3, 31)
    assert last_bank_day(reader, [organization]) == date(2026, 3, 28)
