"""Files compared with one tiny ledger, whose March is worked out here."""

import json
from collections import Counter
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.commands.group import Saldo
from composer.wording.reconcile import causes, reconciliation_reply
from composer.wording.reconcile.data import reconciliation_data
from executors.contracts.reconcile import Cause, Mismatch, Verdict
from executors.reconcile.answer import reconcile
from executors.reconcile.match import amount_cause, numbers
from executors.store.reader import reading
from normalizer.contracts.support import misfit
from tests.ledger import FIRM, TODAY, Ledger, side
from tests.reconcile.papers import ACCOUNT, FIRM_INN, INNS, act_rows, balance_rows, saved, statement_text

MAPLE, ASH = INNS
PAYMENTS = [(5, 41, MAPLE, 1250, "Оплата"), (12, 42, MAPLE, 300, "Аванс"), (20, 7, ASH, -480, "За аренду")]
ACT = [
    (2, "Приход (15 от 02.03.2026)", -2000),
    (5, "Оплата (41 от 05.03.2026)", 1250),
    (12, "Оплата (42 от 12.03.2026)", 300),
]
BALANCE = [
    ("62", 600, 2000, 1550),
    ("62.01", 600, 2000, 1250),
    (MAPLE, 600, 2000, 1250),
    ("№ 1", 600, 2000, 1250),
    ("62.02", 0, 0, 300),
    (MAPLE, 0, 0, 300),
    ("№ 2", 0, 0, 300),
]


def ledger(**options):
    books = Ledger(**options)
    books.entity("organization", FIRM, inn=FIRM_INN)
    books.entity("bank_account", "Основной", number=ACCOUNT, organization=FIRM)
    for name, inn in INNS.items():
        books.entity("counterparty", name, inn=inn)
    bank = side("51", bank_account="Основной", cash_item="Прочее")
    debt, advance = (side(code, counterparty=MAPLE, contract=own) for code, own in (("62.01", "№ 1"), ("62.02", "№ 2")))

    def enter(kind, day, debit, credit, amount, **fields):
        books.post(day, debit, credit, amount, books.document(kind, day, amount=amount, **fields))

    books.post("2026-01-10", bank, "80", 1000)
    books.post("2026-01-10", debt, "90.01.1", 600)
    enter("sale", "2026-03-02", debt, "90.01.1", 2000, number="0000-000015")
    enter("bank_in", "2026-03-05", bank, debt, 1250, incoming_number="41")
    enter("bank_in", "2026-03-12", bank, advance, 300, incoming_number="42")
    enter("bank_out", "2026-03-20", side("60.01", counterparty=ASH), bank, 480, incoming_number="7")
    enter("bank_in", "2026-04-01", bank, debt, 777, incoming_number="43")
    books.document("bank_in", "2026-03-25", amount=999, counterparty=MAPLE, posted=False)
    return books


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("reconcile")


@pytest.fixture(scope="module")
def compared(folder):
    engine = ledger().load(folder)

    def compare(content, organization=None):
        path = folder / "file"
        path.write_bytes(content.encode("cp1251")) if isinstance(content, str) else saved(path, content)
        with reading(engine) as reader:
            result = reconcile(path, reader, TODAY, organization)
        reply = reconciliation_reply("file", result)
        opens = [each for block in reply.blocks if block.table for each in block.table.opens if each]
        assert not any(misfit(each.query) for each in opens)
        assert json.dumps(reconciliation_data("file", result))
        return result.parts[0]

    yield compare
    engine.dispose()


def told(part):
    assert part.comparison.remainder == 0
    return [(each.what, each.cause, each.gap) for each in part.comparison.differences]


def test_files_that_agree(compared):
    general = [("51", 1000, 1550, 480), ("60", 0, 480, 0), BALANCE[0], ("80", -1000, 0, 0), ("90", -600, 0, 2000)]
    for content in (
        statement_text(1000, PAYMENTS),
        act_rows(-600, ACT),
        act_rows(0, ACT[2:], contract="поставки № 2 от 01.01.2026"),
        act_rows(600, [(day, text, -amount) for day, text, amount in ACT], author=FIRM, other=MAPLE),
        balance_rows(BALANCE),
        balance_rows([BALANCE[0], (MAPLE, 600, 2000, 1550)], levels=["Контрагенты"]),
        balance_rows(general, None, ()),
    ):
        assert compared(content).verdict is Verdict.EQUAL


@pytest.mark.parametrize(
    ("payments", "expected"),
    [
        ([*PAYMENTS, (31, 9, "Банк", -35, "Комиссия")], [(Mismatch.NOT_IN_BOOKS, Cause.BANK_FEE, -35)]),
        ([*PAYMENTS, (25, 9, MAPLE, 999, "")], [(Mismatch.NOT_IN_BOOKS, Cause.UNPOSTED, 999)]),
        ([*PAYMENTS, (31, 43, MAPLE, 777, "")], [(Mismatch.DATE, Cause.OTHER_PERIOD, 777)]),
        (PAYMENTS[:2], [(Mismatch.NOT_IN_FILE, Cause.THEY_LACK_IT, 480)]),
        ([(5, 41, MAPLE, 1520, ""), *PAYMENTS[1:]], [(Mismatch.AMOUNT, Cause.SWAPPED_DIGITS, 270)]),
        ([(5, 41, MAPLE, -1250, ""), *PAYMENTS[1:]], [(Mismatch.AMOUNT, Cause.WRONG_SIDE, -2500)]),
        ([(6, 41, MAPLE, 1250, ""), *PAYMENTS[1:]], [(Mismatch.DATE, Cause.OTHER_DAY, 0)]),
        ([(5, 41, ASH, 1250, ""), *PAYMENTS[1:]], [(Mismatch.PARTY, Cause.OTHER_PARTY, 0)]),
        ([(5, 1, MAPLE, 1000, ""), (5, 2, MAPLE, 250, ""), *PAYMENTS[1:]], []),
    ],
)
def test_a_statements_differences(compared, payments, expected):
    assert told(compared(statement_text(1000, payments))) == expected


def test_a_payment_entered_twice(tmp_path):
    books = ledger()
    again = books.document("bank_out", "2026-03-21", amount=480, incoming_number="7")
    books.post("2026-03-21", side("60.01", counterparty=ASH), side("51", bank_account="Основной"), 480, again)
    (tmp_path / "file").write_text(statement_text(1000, PAYMENTS), encoding="utf-8")
    with books.reader(tmp_path) as reader:
        [part] = reconcile(tmp_path / "file", reader, TODAY).parts
    assert told(part) == [(Mismatch.DOUBLED_IN_BOOKS, Cause.ENTERED_TWICE, 480)]
    assert part.comparison.differences[0].document.day == date(2026, 3, 21)


def test_postings_without_documents_are_matched_by_their_sum(tmp_path):
    books = ledger()
    for amount in range(1, 15):
        books.post("2026-03-28", side("62.01", counterparty=MAPLE), "90.01.1", amount)
    with books.reader(tmp_path) as reader:
        parts = [
            reconcile(saved(tmp_path / "file", act_rows(-600, rows)), reader, TODAY).parts[0]
            for rows in ([*ACT, (28, "Приход", -50), (28, "Приход", -55)], [*ACT, (28, "Приход", -104)])
        ]
    assert [(part.verdict, part.comparison.gap) for part in parts] == [(Verdict.EQUAL, 0), (Verdict.DIFFERS, -1)]


def test_a_short_statement_is_compared_and_its_remainder_stated(compared):
    part = compared(statement_text(1000, [*PAYMENTS, (30, 8, ASH, -50, "")], listed=slice(3)))
    assert (part.verdict, part.comparison.differences, part.comparison.remainder) == (Verdict.DIFFERS, [], -50)
    assert [each.code for each in part.warnings] == ["reconcile_documents_short"]


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(
    st.integers(999, 1001),
    st.lists(
        st.tuples(
            st.sampled_from([5, 6, 12, 20, 31]),
            st.sampled_from([7, 41, 42, 43]),
            st.sampled_from([MAPLE, ASH, "Банк"]),
            st.sampled_from([1250, 300, -480, 777, 950, -300]),
            st.just(""),
        ),
        max_size=6,
    ),
)
def test_the_differences_always_add_up_to_the_gap(compared, opening, payments):
    gaps = [gap for *_, gap in told(compared(statement_text(opening, payments)))]
    assert sum(gaps) == opening + sum(each[3] for each in payments) - 2070


def test_an_acts_sides_mirror_ours(compared):
    part = compared(act_rows(-500, [(2, "Приход (15 от 02.03.2026)", Decimal("-1639.34")), ACT[1], ACT[1]]))
    assert part.totals["opening"] == -500
    assert told(part) == [
        (Mismatch.OPENING, Cause.EARLIER_PERIOD, -100),
        (Mismatch.AMOUNT, Cause.VAT, Decimal("-360.66")),
        (Mismatch.DOUBLED_IN_FILE, Cause.ENTERED_TWICE, -1250),
        (Mismatch.NOT_IN_FILE, Cause.THEY_LACK_IT, 300),
    ]


def test_a_trial_balance_differs_at_its_lowest_level(compared):
    renamed = [(label.replace("№ 2", "№ 2/А"), *sums) for label, *sums in BALANCE]
    assert told(compared(balance_rows(renamed))) == [(Mismatch.NAME, Cause.RENAMED, 0)]
    unsold = [(label, opening, 0, credit) for label, opening, _, credit in BALANCE]
    part = compared(balance_rows(unsold))
    assert told(part) == [(Mismatch.AMOUNT, Cause.ONE_DOCUMENT, -2000)]
    [found] = part.comparison.differences
    assert (found.account, found.labels, found.document.number) == ("62.01", [MAPLE, "№ 1"], "0000-000015")
    moved = [*BALANCE[:3], ("№ 1", 500, 2000, 1250), ("№ 3", 100, 0, 0), *BALANCE[4:]]
    assert Counter(cause for _, cause, _ in told(compared(balance_rows(moved)))) == {Cause.MOVED: 2}


def test_analytics_that_have_turnovers_only(compared):
    lines = [("51", 1000, 1550, 480), ("Основной", 1000, 1550, 480), ("Прочее", 0, 1550, 480)]
    rows = balance_rows(lines, "51", ("Банковские счета", "Статьи движения денежных средств"))
    rows[-2][5] = ""
    assert compared(rows).verdict is Verdict.EQUAL


def test_what_the_books_cannot_answer_keeps_the_files_own_totals(compared):
    for content, code in (
        (statement_text(1000, PAYMENTS, account="40702810100000000099"), "unknown_bank_account"),
        (statement_text(1000, PAYMENTS).replace("2026", "2023"), "not_covered"),
        (act_rows(0, ACT, author="Бук ООО"), "unknown_party"),
        (act_rows(0, ACT, other="Бук ООО"), "whose"),
        (act_rows(0, ACT, contract="№ 9"), "unknown_contract"),
        ([["Бук ООО"], *balance_rows(BALANCE)[1:]], "whose"),
    ):
        part = compared(content)
        assert (part.verdict, part.problem.code) == (Verdict.NOT_COMPARED, f"reconcile_{code}")
        assert 1550 in part.totals.values()


def test_without_opening_balances_only_turnovers_are_compared(tmp_path):
    with ledger(has_opening=False).reader(tmp_path) as reader:
        result = reconcile(saved(tmp_path / "file", act_rows(-5, ACT)), reader, TODAY)
    text = reconciliation_reply("file", result).text
    assert "по оборотам сходится" in text
    assert "Сверены только обороты" in text


def test_the_command_exits_by_the_verdict(compared, folder, monkeypatch, capsys):
    monkeypatch.setenv("SALDO_HOME", str(folder))
    monkeypatch.setenv("SALDO_TODAY", str(TODAY))
    for rows, code in ((act_rows(-600, ACT), 0), (act_rows(-600, ACT)[:-1], 2), (act_rows(-600, ACT[:2]), 1)):
        capsys.readouterr()
        assert Saldo({}).run(["reconcile", str(saved(folder / "file", rows)), "--json"]) == code
    data = json.loads(capsys.readouterr().out)
    assert (data["kind"], data["period"]) == ("reconciliation_act", {"from": "2026-03-01", "to": "2026-03-31"})
    assert data["totals"] == {"opening": "-600.00", "debit": "1250.00", "credit": "2000.00", "closing": "-1350.00"}
    assert [(each["difference"], each["in_books"]["amount"]) for each in data["differences"]] == [("300.00", "300.00")]


def test_numbers_slips_and_their_words():
    assert numbers("0000-000194", "КЛ00-000194", "00194", "194", "б/н", None) == {"194"}
    assert amount_cause(12_500, 125_000) is Cause.SLIPPED_COMMA
    assert (set(causes.CAUSES), set(causes.MISMATCHES)) == (set(Cause), set(Mismatch))
