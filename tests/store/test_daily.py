"""Spells below zero, found from stored balances and turnovers, against a plain walk over the days."""

from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from executors.store.daily import daily_balances, spells
from executors.values import names
from tests.ledger import Ledger, side

START = date(2026, 1, 20)
MOVES = st.lists(
    st.tuples(st.integers(0, 80), st.sampled_from("ab"), st.sampled_from("xy"), st.integers(-4, 6)), min_size=1
)


def days_below_zero(moves, last):
    held, found = Counter(), set()
    for offset in range(last + 1):
        for day, key, change in moves:
            held[key] += change * (day == offset)
        found |= {(key, START + timedelta(offset)) for key, balance in held.items() if balance < 0}
    return found


def days_of(reader, found, last_day):
    return {
        (tuple(names(reader, [id_])[id_] for id_ in spell.key[2:]), spell.since + timedelta(offset))
        for spell in found
        for offset in range(((spell.until or last_day) - spell.since).days + 1)
    }


@settings(derandomize=True, max_examples=15, deadline=None)
@given(MOVES, st.integers(0, 90))
def test_no_day_below_zero_is_missed(moves, last):
    books, last_day = Ledger(), START + timedelta(last)
    for offset, name, warehouse, change in moves:
        for own in (side("41.01", abs(change), item=name, warehouse=warehouse), side("51", bank_account=name)):
            books.post(str(START + timedelta(offset)), *(own, "000")[:: 1 if change > 0 else -1], abs(change))
    with TemporaryDirectory() as folder, books.reader(Path(folder)) as reader:
        items = reader.short_items(["41.01"], last_day)
        stock = daily_balances(reader, ["41.01"], last_day, ("item", "warehouse"), lambda own: [own("item").in_(items)])
        bank = daily_balances(reader, ["51"], last_day, ("bank_account",))
        short, overdrawn = (
            spells(reader, stock, lambda day: -day.quantity),
            spells(reader, bank, lambda day: -day.amount),
        )
        assert days_of(reader, short, last_day) == days_below_zero([(m[0], m[1:3], m[3]) for m in moves], last)
        assert days_of(reader, overdrawn, last_day) == days_below_zero([(m[0], m[1:2], m[3]) for m in moves], last)
