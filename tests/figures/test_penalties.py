"""Penalties are counted where the books mark them, and never read as zero where they do not."""

import pytest

from tests.figures.asking import ask, figure, notices, refusal, rows
from tests.figures.firm import article
from tests.ledger import Ledger, side

DAY = "2026-03-10"
MARKED = [
    (article("91.02", "Пени"), side("68.02", tax_payment="penalty"), 30),
    ("99.09", side("69.09", tax_payment="fine"), 500),
]
NO_CHARGE = [
    ("99.09", side("68.02", tax_payment="tax"), 1),  # rounding
    ("99.02.1", "68.04.2", 900),
    (side("68.02", tax_payment="penalty"), "51", 30),
    ("000", side("68.02", tax_payment="penalty"), 70),
    (side("68.02", tax_payment="penalty"), "68.90", 30),
    (article("91.02", "Госпошлина"), "51", 40),
]


def books_of(folder, postings):
    books = Ledger()
    for debit, credit, amount in postings:
        books.post(DAY, debit, credit, amount)
    return books.reader(folder)


def test_only_what_was_charged_counts(tmp_path):
    with books_of(tmp_path, MARKED + NO_CHARGE) as reader:
        raw = ask(reader, "tax_penalties", by="tax")
        assert (figure(raw), set(rows(raw))) == (530, {("vat", 30), ("contributions", 500)})
        assert notices(raw) == {}


@pytest.mark.parametrize(
    "unmarked",
    [("99.09", "68.90"), ("99.09", "51"), ("99.09", "68.10"), (article("91.02", "Штрафы, пени"), "76.02")],
    ids=["single tax account", "paid outright", "no kind of payment", "named by its item"],
)
def test_what_may_be_a_penalty_is_named_and_never_zero(tmp_path, unmarked):
    with books_of(tmp_path, [*NO_CHARGE, (*unmarked, 200)]) as reader:
        assert refusal(reader, "tax_penalties") == "only_untold"
    (folder := tmp_path / "both").mkdir()
    with books_of(folder, [*MARKED, (*unmarked, 200)]) as reader:
        raw = ask(reader, "tax_penalties")
        assert (figure(raw), notices(raw)["some_untold"]["amount"]) == (530, 200)
        assert any(each.leaves_out for each in raw.notices)
