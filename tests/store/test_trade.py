from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from executors.store.records import Line
from executors.store.trade import Loose
from tests.ledger import Ledger, side

DAY = "2026-03-10"


def sell(books, document, buyer, items, vat):
    for item, gross, cost in items:
        revenue = side("90.01.1", item=item, item_group="Сад", vat_rate="22")
        books.post(DAY, side("62.01", counterparty=buyer), revenue, gross, document)
        books.post(DAY, side("90.02.1", item_group="Сад"), side("41.01", item=item), cost, document)
    books.post(DAY, side("90.03", item_group="Сад", vat_rate="22"), "68.02", vat, document)


def buy(books, document, items, vat):
    supplier = side("60.01", counterparty="Бук", settlement=document)
    for item, net in items:
        books.post(DAY, side("41.01", item=item), supplier, net)
    books.post(DAY, "19.03", supplier, vat)


def lines(books, folder, is_sale=True):
    with books.reader(folder) as reader:
        names = {row.id: row.name for row in reader.rows(select(reader.entities))}
        rows = reader.rows(select(reader.trade_lines).where(reader.trade_lines.c.is_sale == is_sale))
    return [(names.get(row.counterparty), names.get(row.item), row.gross, row.vat, row.cost, row.loose) for row in rows]


def test_a_sale_is_put_together_by_item(tmp_path):
    books = Ledger()
    sell(books, books.document("sale", DAY), "Ясень", [("Лейка", 122, 60), ("Ведро", 244, 150)], 66)
    books.post("2026-12-24", "90.01.1", "90.09", 366)
    books.post("2026-12-24", "90.09", "90.02.1", 210)
    assert lines(books, tmp_path) == [
        ("Ясень", "Лейка", 12200, 2200, 6000, 0),
        ("Ясень", "Ведро", 24400, 4400, 15000, 0),
    ]


def test_vat_that_no_reading_gives_exactly_stays_apart(tmp_path):
    books = Ledger()
    sell(books, books.document("sale", DAY), "Ясень", [("Лейка", 122, 0), ("Ведро", 244, 0)], 66.01)
    found = lines(books, tmp_path)
    assert [line[:4] for line in found[1:]] == [("Ясень", "Ведро", 24400, 0), ("Ясень", None, 0, 6601)]
    assert {line[-1] for line in found} == {Loose.VAT_FROM_ITEM}


def test_without_documents_vat_and_cost_have_no_customer(tmp_path):
    books = Ledger()
    sell(books, None, "Ясень", [("Лейка", 122, 60)], 22)
    loose = Loose.VAT_FROM_ITEM | Loose.VAT_FROM_PARTY | Loose.COST_FROM_PARTY
    assert set(lines(books, tmp_path)) == {
        ("Ясень", "Лейка", 12200, 0, 0, loose),
        (None, None, 0, 2200, 0, loose),
        (None, "Лейка", 0, 0, 6000, loose),
    }


def test_a_purchase_takes_its_vat_from_its_lines_or_leaves_it_apart(tmp_path):
    books, items = Ledger(), [("Лейка", 100), ("Семена", 200)]
    stated = (Line("Лейка", 1000, 10000, 2200), Line("Семена", 1000, 20000, 2000))
    buy(books, books.document("purchase", DAY, lines=stated), items, 42)
    buy(books, books.document("purchase", DAY), items, 42)
    assert [line[1:4] + line[5:] for line in lines(books, tmp_path, is_sale=False)] == [
        ("Лейка", 12200, 2200, 0),
        ("Семена", 22000, 2000, 0),
        ("Лейка", 10000, 0, Loose.VAT_FROM_ITEM),
        ("Семена", 20000, 0, Loose.VAT_FROM_ITEM),
        (None, 4200, 4200, Loose.VAT_FROM_ITEM),
    ]


SUMS = st.integers(-300, 3000)
ITEMS = st.lists(st.tuples(st.sampled_from(["Лейка", "Ведро", None]), SUMS, SUMS), max_size=3)


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.sampled_from(["Ясень", "Бук", None]), ITEMS, SUMS), min_size=1, max_size=8))
def test_lines_add_up_to_the_ledger(tmp_path_factory, sales):
    books = Ledger()
    for has_document, buyer, items, vat in sales:
        sell(books, books.document("sale", DAY) if has_document else None, buyer, items, vat)
    found = lines(books, tmp_path_factory.mktemp("books"))
    sold = [item for sale in sales for item in sale[2]]
    expected = sum(item[1] for item in sold), sum(sale[3] for sale in sales), sum(item[2] for item in sold)
    assert [sum(line[column] for line in found) for column in (2, 3, 4)] == [total * 100 for total in expected]
