"""Whatever is precomputed gives what the postings and trade lines themselves do, after partial loads too."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from random import Random

import pytest
from sqlalchemy import select

from executors.contracts import Options
from executors.figures import readings, reads, table
from executors.figures.compile import ask_of_entries, has_rows, sums
from executors.figures.facts import COMPARE
from executors.figures.frame import Frame, Keep
from executors.figures.measures import FORMULAS, REVENUE
from executors.figures.reads import Rows
from executors.store.load import load
from executors.store.reader import EVERYTHING, Access, reading
from executors.store.records import Kind
from executors.store.rollups import Cut
from normalizer.contracts import MEASURES, TIME, Dimension, Filter, Instant, Period, Query, Threshold
from tests.figures.asking import answer, rows
from tests.ledger import FIRM, TODAY, Ledger, side

FIRST, LAST = date(2026, 1, 1), date(2026, 7, 20)
RELOADED = date(2026, 5, 9), date(2026, 6, 14)
QUIET_MONTH = 3
FLOWS = """revenue returns cost_of_sales gross_profit purchases purchase_price expenses bank_fees receipts payments
customer_payments taxes_paid debit_turnover credit_turnover"""


def trading(random, deals, first, last):
    books = Ledger(str(FIRST), str(LAST))
    books.entity("item", "Доставка", is_service=True, unit="рейс")
    books.entity("item", "Лейка", is_service=False, unit="шт")
    for number in range(deals):
        day = first + timedelta(random.randint(0, (last - first).days))
        if day.month == QUIET_MONTH:
            continue
        firm, party = (FIRM, "Дуб ООО")[number % 2], random.choice([None, *"АБВГДЕЖЗ"])
        kind = random.choice(["sale"] * 4 + ["sale_return", "purchase", "purchase_correction", "other", "other"])
        document, sign = books.document(kind, str(day), firm), -1 if kind == "sale_return" else 1
        owing = {"counterparty": party, "contract": party and party + random.choice("12")}
        bank = side("51", bank_account=random.choice(["Основной", "Запасной"]), cash_item=random.choice("ЮЯ"))
        for _ in range(random.randint(1, 3)):
            item, group = random.choice(["Доставка", "Лейка", "Ведро", None]), random.choice(["Сад", "Дом"])
            units, customer = sign * random.randint(0, 3), side("62.01", settlement=document, **owing)
            stock = side("41.01", units, item=item, warehouse=random.choice(["Склад", "Двор"]))
            pairs = [(stock, side("60.01", **owing)), ("19.03", side("60.01", **owing))]
            if kind.startswith("sale"):
                pairs = [
                    (customer, side("90.01.1", units, item=item, item_group=group)),
                    (side("90.02.1", item_group=group), stock),
                    (side("90.03", item_group=group), "68.02"),
                ]
            elif kind == "other":
                pairs = [
                    (bank, side("62.01", **owing)),
                    (side(random.choice(["60.01", "76.41"]), **owing), bank),
                    (side("91.02", article=random.choice(["Услуги банка", "Курсовые разницы"])), bank),
                    (side("68.02", tax_payment=random.choice(["tax", "penalty"])), bank),
                ]
            for debit, credit in random.sample(pairs, random.randint(1, len(pairs))):
                books.post(str(day), debit, credit, sign * random.randint(0, 9) * 10, document, firm)
    return books


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    random = Random(3)
    engine = trading(random, 260, FIRST, LAST).load(tmp_path_factory.mktemp("rollups"))
    load(engine, trading(random, 60, *RELOADED).batch(replaces=RELOADED))
    yield engine
    engine.dispose()


def any_day(random):
    day = FIRST + timedelta(random.randint(-5, 240))
    return random.choice([day, day, day.replace(day=1), day.replace(day=1) - timedelta(1)])


def test_a_balance_on_any_day_is_the_sum_of_the_postings_up_to_it(engine):
    random, subconto = Random(1), ("counterparty", "contract", "item", "warehouse", "settlement", "cash_item")
    with reading(engine) as reader:
        postings, chart = [row._mapping for row in reader.rows(select(reader.postings))], reader.chart.accounts
        for day in (any_day(random) for _ in range(30)):
            names, plain = random.sample(subconto, random.randint(0, 4)), Counter()
            for row, (prefix, sign) in ((row, way) for row in postings for way in (("dt_", 1), ("kt_", -1))):
                account = chart[row[prefix + "account"]]
                kept = (None if name in account.turnover_only else row[prefix + name] for name in names)
                key, counts = (row["organization"], account.code, *kept), sign * (row["day"] <= day)
                plain[key, "amount"] += row["amount"] * counts
                plain[key, "quantity"] += row[prefix + "quantity"] * counts
            held = reader.rows(select(reader.balances(chart, day, names)))
            stored = {(row[:-2], name): getattr(row, name) for row in held for name in ("amount", "quantity")}
            assert Counter(stored) == plain, (day, names)


def any_reading(reader, random):
    measure = random.choice(FLOWS.split())
    dimensions = sorted(MEASURES[measure].dimensions - TIME)
    by = [*random.sample(dimensions, random.randint(0, 1)), *random.choice([[], [], [], ["week"], ["quarter"]])]
    keeps = []
    if (kind := random.choice([*dimensions, *["counterparty"] * 4])) in dimensions and kind in tuple(Kind):
        ids = [None, *(row.id for row in reader.catalog(Kind(kind)))]
        keeps = [Keep(kind, frozenset(random.choices(ids, k=2)), exclude=random.random() < 0.5)]
    first, last = sorted((any_day(random), any_day(random)))
    frame = Frame(reader, Options(TODAY), tuple(reader.organizations), first, last, last, tuple(keeps))
    frame = replace(frame, with_vat=random.random() < 0.5, is_dated=True)
    return frame, FORMULAS[measure].terms, list(map(Dimension, by)), MEASURES[measure].has_quantity


@pytest.mark.parametrize("access", [EVERYTHING, Access(frozenset({1}), payroll=False)])
def test_rollups_give_what_postings_and_lines_do(engine, access, monkeypatch):
    random, smallest, used = Random(2), reads._smallest, set()

    def noting(*arguments):
        used.add(rows := smallest(*arguments))
        return rows

    with reading(engine, access) as reader:
        for frame, terms, by, quantities in (any_reading(reader, random) for _ in range(70)):
            found = []
            for choose in (noting, lambda *_: Rows.OWN):
                monkeypatch.setattr(reads, "_smallest", choose)
                tallies = sums(frame, terms, by, quantities)
                own = {key: tally._replace(quantity=tally.quantity * quantities) for key, tally in tallies.items()}
                found.append((own, has_rows(frame, terms)))
            assert found[0] == found[1], (terms, by, frame.keeps, frame.first, frame.last)
    assert used >= {*Cut, Rows.OWN, Rows.POSTED_DAYS, Rows.TURNOVERS, Rows.PAYMENT_SUMS}
    assert access.payroll or Rows.LOOKED_UP in used


@pytest.mark.parametrize("access", [EVERYTHING, Access(frozenset({1}), payroll=False)])
def test_entries_added_up_in_sql_are_the_sums_of_postings_and_lines(engine, access, monkeypatch):
    random, smallest, used = Random(5), reads._smallest, set()
    with reading(engine, access) as reader:
        documents = [row.id for row in reader.rows(select(reader.documents.c.id))]
        for number in range(48):
            frame, terms, _, _ = any_reading(reader, random)
            by = random.choice(["counterparty", "contract", "document", "item"])
            frame = replace(frame, is_dated=number % 4 > 1)
            if number % 4 == 0:
                terms = FORMULAS[random.choice(["debit_turnover", "credit_turnover"])].terms
            elif number % 8 == 1:
                terms, frame = FORMULAS["gross_profit"].terms, replace(frame.unfiltered(), with_vat=False)
            elif number % 3 == 0:
                terms, frame = (REVENUE,), frame.unfiltered().keeping(Keep("document", frozenset(documents[number::9])))
            monkeypatch.setattr(reads, "_smallest", lambda *given: used.add(found := smallest(*given)) or found)
            entries = {id_: tuple(own) for id_, *own in ask_of_entries(frame, terms, by, select)}
            monkeypatch.setattr(reads, "_smallest", lambda *_: Rows.OWN)
            plain = {id_: (each.amount, each.first, each.last) for (id_,), each in sums(frame, terms, [by]).items()}
            width = 3 if frame.is_dated else 1
            assert entries == {id_: own[:width] for id_, own in plain.items() if own[0]}, (terms, by, frame.keeps)
    assert used >= {Rows.SIDE_SUMS, Rows.POSTED_DAYS, Cut.DOCUMENT_AND_DAY}


def any_query(random, **parts):
    measure = random.choice(["revenue", "revenue", "purchases", "customer_payments", "receivables", "debit_turnover"])
    day = LAST - timedelta(random.randrange(90))
    return Query(
        measures=[measure],
        when=Instant(day=day) if MEASURES[measure].is_balance else Period(start=FIRST, end=day),
        filters=[Filter(dimension="account", codes=["62"])] * (measure == "debit_turnover"),
        with_vat=measure == "revenue" or None,
        **parts,
    )


def test_a_list_read_as_its_leaders_is_the_list_read_whole(engine, monkeypatch):
    random, leaders, folded = Random(4), table.leaders, []

    def noting(query, frame):
        folded.append((head := leaders(query, frame)) and head.others)
        return head

    with reading(engine) as reader:
        for _ in range(50):
            query = any_query(
                random,
                group_by=[random.choice(["counterparty", "document"])],
                order=random.choice([None, "largest", "smallest", "latest", "earliest"]),
                limit=random.choice([None, 1, 3, 6, 500]),
                offset=random.choice([0, 0, 2]),
            )
            if query.measures == ("receivables",) and query.order in table.BY_DATE:
                continue
            answers = []
            for read_head in (noting, lambda *_: None):
                monkeypatch.setattr(table, "leaders", read_head)
                answers.append(answer(reader, query, page_rows=4))
            assert answers[0] == answers[1], query
    assert sum(map(bool, folded)) > 25


def test_overdue_debts_taken_from_the_reading_of_all_open_items_are_those_read_alone(engine):
    random, terms, late = Random(8), FORMULAS["overdue_receivables"].terms, {}
    with reading(engine) as reader:
        for day in (LAST - timedelta(random.randrange(180)) for _ in range(8)):
            frame = Frame(
                reader, Options(TODAY, customer_payment_days=20), tuple(reader.organizations), FIRST, day, day
            )
            alone = dict(ask_of_entries(frame, terms, "counterparty", select))
            assert {id_: each.amount for (id_,), each in sums(frame, terms, ["counterparty"]).items()} == alone
            assert sums(frame, terms)[()].amount == sum(alone.values())
            late |= alone
    assert None in late and len(late) > 5


def test_a_count_made_in_sql_is_the_count_of_the_rows(engine, monkeypatch):
    random, count = Random(6), readings._count
    with reading(engine) as reader:
        for _ in range(16):
            parts = {
                "aggregate": random.choice(["count", "average"]),
                "per": random.choice(["counterparty", "document"]),
            }
            query, answers = any_query(random, **parts), []
            for read_count in (count, lambda *_: None):
                monkeypatch.setattr(readings, "_count", read_count)
                answers.append(answer(reader, query))
            assert answers[0] == answers[1], query
            assert answers[0].summary.totals[0].value


def test_a_threshold_keeps_the_rows_that_pass_it(engine):
    random = Random(7)
    with reading(engine) as reader:
        for op in [*COMPARE] * 2:
            query = any_query(random, group_by=[per := random.choice(["counterparty", "document"])])
            named = [row for row in rows(answer(reader, query, page_rows=500)) if row[0]]
            bound = random.choice(named)[1] + (0 if op == "=" else random.choice([0, Decimal("0.001")]))
            limited = query.but(thresholds=(Threshold(op=op, value=bound, per=per),))
            assert rows(answer(reader, limited, page_rows=500)) == [row for row in named if COMPARE[op](row[1], bound)]
