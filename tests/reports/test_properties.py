"""Reports over random ledgers against sums worked out in Python. Each answer also passes its own verification."""

from datetime import date
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from normalizer.contracts import Period
from tests.ledger import Ledger, side
from tests.reports.asking import Answer, only

DAYS = st.dates(date(2026, 1, 25), date(2026, 4, 5))
SIDES = st.tuples(st.sampled_from(["62.01", "62.02", "76.05", "51"]), st.sampled_from(["Клён", "Липа", None]))
POSTINGS = st.tuples(DAYS, SIDES, SIDES, st.integers(-500, 9000), st.sampled_from(["Первая", "Вторая"]))


@settings(derandomize=True, max_examples=10, deadline=None, database=None)
@given(st.lists(POSTINGS, min_size=8, max_size=25), DAYS, DAYS, st.integers(2, 7))
def test_every_report_agrees_with_the_postings(tmp_path_factory, postings, one_day, other_day, size):
    first, last = sorted((one_day, other_day))
    postings = [*postings, (first, ("62.01", "Клён"), ("51", None), 1, "Первая")]
    ledger = Ledger()
    for day, debit, credit, amount, organization in postings:
        sides = (side(account, counterparty=name) for account, name in (debit, credit))
        ledger.post(str(day), *sides, Decimal(amount) / 100, organization=organization)

    def moved(place, holds):
        return Decimal(sum(row[3] for row in postings if row[place][0].startswith("62") and holds(row[0]))) / 100

    opening = moved(1, first.__gt__) - moved(2, first.__gt__)
    debit, credit = (moved(place, lambda day: first <= day <= last) for place in (1, 2))
    account, when = only("account", "62"), Period(start=first, end=last)
    with ledger.reader(tmp_path_factory.mktemp("books")) as reader:
        assert Answer(reader, "trial_balance", when=when).summary.is_general
        grouping = ["counterparty", "organization", "account"]
        whole = Answer(reader, "account_card", account, when=when, page_rows=100)
        for answer in (
            whole,
            Answer(reader, "account_analysis", account, when=when),
            Answer(reader, "trial_balance", account, when=when, group_by=grouping, page_rows=size),
        ):
            total = answer.summary.total
            assert (total.opening.net, total.turnover.debit, total.turnover.credit) == (opening, debit, credit)
            assert total.closing.net == opening + debit - credit
        offsets = range(0, len(whole.items), size)
        pages = [Answer(reader, "account_card", account, when=when, offset=each, limit=size) for each in offsets]
    assert [row for page in pages for row in page.items] == whole.items
