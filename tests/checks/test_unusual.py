import pytest

from normalizer.contracts import Check
from tests.checks.deals import Deals
from tests.checks.surveyed import NotRunError, by_name, during, on, seen


@pytest.fixture(scope="module", params=[False, True], ids=["base", "journal"])
def reader(request, tmp_path_factory):
    books = Deals(request.param)
    for party, sums in {
        "spike": (20_000, 30_000, 40_000, 150_000),
        "small": (100, 100, 100, 90_000),
        "growing": (20_000, 30_000, 40_000, 149_999),
        "no habit": (1000, 1000, 200_000),
        "large before": (100_000, 100, 100, 100, 100, 100, 150_000),
        "newcomer": (300_000, 300_000),
        "cautious": (1000, 900_000),
    }.items():
        for month, amount in enumerate(sums, 1):
            books.money_out(f"2026-{month:02}-10", amount, party=party)
    books.money_out("2025-02-01", 800_000, party="from before the books")
    books.sale("2025-06-01", 100, party="known")
    books.money_out("2026-06-01", 800_000, party="known")
    books.money_out("2026-06-03", -800_000, to=books.money_out("2026-06-01", 800_000, party="undone"), party="undone")
    with books.reader(tmp_path_factory.mktemp("books")) as opened:
        yield opened


def test_unusual_payment_fires(reader):
    [found] = seen(reader, Check.UNUSUAL_PAYMENT)
    assert (found.name, found.finding.amount) == ("spike", 150_000)
    assert (
        "3 платежа, в среднем по 30 000,00 ₽, наибольший — 40 000,00 ₽ (правило: платёж от 100 000,00 ₽" in found.text
    )


def test_the_usual_is_learnt_from_before_the_period(reader):
    assert len(seen(reader, Check.UNUSUAL_PAYMENT, during("2026-04-01", "2026-04-30"))) == 1
    assert seen(reader, Check.UNUSUAL_PAYMENT, during("2026-05-01", "2026-05-31")) == []


def test_large_first_payment_fires(reader):
    found = by_name(seen(reader, Check.LARGE_FIRST_PAYMENT))["newcomer"]
    assert (found.finding.amount, found.finding.since.month) == (300_000, 1)
    assert "правило: первый платёж от 300 000,00 ₽" in found.text


@pytest.mark.parametrize("party", ["cautious", "from before the books", "known", "undone"])
def test_other_first_payments_are_not_flagged(reader, party):
    assert party not in by_name(seen(reader, Check.LARGE_FIRST_PAYMENT))


def test_short_books_cannot_tell_who_is_new(reader):
    with pytest.raises(NotRunError, match="history_too_short"):
        seen(reader, Check.LARGE_FIRST_PAYMENT, on("2025-03-15"))
