"""Lists and reports that read tallies, monthly sums and indexes, against the same worked out from the records."""

from collections import Counter
from datetime import date
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from executors.store.load import load
from executors.store.reader import Access, reading
from normalizer.contracts import Period, Threshold
from tests.ledger import Ledger, side
from tests.reports.asking import Answer, only

FIRST, RELOADED, LAST = date(2026, 1, 1), date(2026, 3, 1), date(2026, 4, 20)
DAYS = st.dates(FIRST, LAST)
DOCUMENTS = st.tuples(
    DAYS,
    st.sampled_from(["sale", "sale", "bank_in", "wages"]),
    st.sampled_from(["posted", "posted", "posted", "unposted", "deleted"]),
    st.sampled_from([-300, 100, 100, 250, 900]),
    st.sampled_from(["Клён", "Липа"]),
)
_PAIRS = {"sale": ("62.01", "41.01"), "bank_in": ("51", "62.01"), "wages": ("70", "51")}


def _books(documents):
    """Returns the ledger and each document's number."""
    ledger, numbers = Ledger(str(FIRST)), []
    ledger.post(str(FIRST), side("41.01", 1, item="Чай"), side("62.01", counterparty="Клён"), 0)
    ledger.post(str(FIRST), "51", "000", 0)
    for day, kind, state, amount, name in documents:
        numbers.append(f"А-{len(numbers) + 1}")
        flags = {"posted": state == "posted", "deleted": state == "deleted"}
        key = ledger.document(kind.replace("wages", "bank_out"), str(day), amount=amount, number=numbers[-1], **flags)
        kept = {"62.01": {"counterparty": name}, "41.01": {"item": "Чай"}, "70": {"person": name}, "51": {}}
        if state == "posted":
            ledger.post(str(day), *(side(code, **kept[code]) for code in _PAIRS[kind]), amount, document=key)
    return ledger, numbers


def _synced(folder, documents):
    """The later months are first loaded with other sums, and then replaced."""
    stale = [(day, kind, state, amount + 7 * (day >= RELOADED), name) for day, kind, state, amount, name in documents]
    engine = _books(stale)[0].load(folder)
    ledger, numbers = _books(documents)
    ledger.records = [each for each in ledger.records if each.at.date() >= RELOADED]
    load(engine, ledger.batch(replaces=(RELOADED, ledger.days[1])))
    return engine, numbers


def _check_lists(reader, when, documents, size):
    """`documents` are those in force that the reader may see: number, day, kind, sum."""
    tallied = Answer(reader, "documents", when=when, group_by=["month", "document_kind"])
    counted = Answer(
        reader, "documents", when=when, group_by=["month", "document_kind"], thresholds=[Threshold(op=">", value=-999)]
    )
    assert tallied.items == counted.items
    assert {kind: each.count for kind, each in tallied.summary.kinds.items()} == Counter(row[2] for row in documents)
    in_time = sorted(documents, key=lambda row: row[1])
    for order, expected in (
        (None, in_time),
        ("latest", in_time[::-1]),
        ("largest", sorted(in_time, key=lambda row: -row[3])),
        ("smallest", sorted(in_time, key=lambda row: row[3])),
    ):
        offset = size if len(documents) > size else 0
        page = Answer(reader, "documents", when=when, order=order, limit=size, offset=offset)
        assert [row.document.number for row in page.items] == [row[0] for row in expected[offset : offset + size]]


@settings(derandomize=True, max_examples=3, deadline=None, database=None)
@given(st.lists(DOCUMENTS, min_size=15, max_size=30), DAYS, DAYS, st.integers(1, 4))
def test_precomputed_answers_equal_the_plain_ones_after_a_sync(tmp_path_factory, documents, one_day, other_day, size):
    engine, numbers = _synced(tmp_path_factory.mktemp("books"), documents)
    for payroll, (first, last) in ((True, sorted((one_day, other_day))), (False, (date(2026, 1, 10), LAST))):
        when = Period(start=first, end=last)
        posted = [
            (number, day, kind, amount, name)
            for number, (day, kind, state, amount, name) in zip(numbers, documents, strict=True)
            if state == "posted" and first <= day <= last
        ]
        turnovers = Counter()
        for _, _, kind, amount, name in posted:
            turnovers[name, kind] += Decimal(amount)
        pay_days = [day for _, day, kind, *_ in posted if kind == "wages"]
        shown = [(number, day, kind.replace("wages", "bank_out"), amount) for number, day, kind, amount, _ in posted]
        with reading(engine, Access(payroll=payroll)) as reader:
            _check_lists(reader, when, [row for row in shown if payroll or row[2] != "bank_out"], size)
            for row in Answer(
                reader, "trial_balance", only("account", "62"), when=when, group_by=["counterparty"]
            ).items:
                name, moved = row.labels[0].name, row.money.turnover
                assert (moved.debit, moved.credit) == (turnovers[name, "sale"], turnovers[name, "bank_in"])
            card = Answer(reader, "account_card", only("account", "51"), when=when)
        receipts = sum(row[2] == "bank_in" for row in posted) + (first == FIRST)
        assert card.summary.total_rows == len(card.items) == receipts + len(pay_days if payroll else set(pay_days))
    engine.dispose()
