from sqlalchemy import select

from executors.store.lookups import postings_with
from executors.store.reader import Access
from tests.ledger import Ledger, id_of, side


def test_a_lookup_behind_the_bar_finds_no_pay(tmp_path):
    books = Ledger()
    books.post("2026-03-01", side("60.01", counterparty="Клён"), "51", 10)
    books.post("2026-03-02", side("76.41", counterparty="Клён"), "51", 20)
    for payroll, amounts in ((True, [1000, 2000]), (False, [1000])):
        with books.reader(tmp_path, Access(payroll=payroll)) as reader:
            theirs = postings_with(reader, "dt_counterparty", [id_of(reader, "counterparty", "Клён")])
            assert sorted(row.amount for row in reader.rows(select(reader.postings.c.amount).where(theirs))) == amounts
