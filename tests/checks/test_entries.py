from datetime import date

import pytest

from executors.contracts.findings import Severity
from executors.problems import Problem
from executors.store.records import Link, LinkRole
from normalizer.contracts import Check
from tests.checks.found import Firms
from tests.ledger import side

DAY = "2026-05-12"
OWED = side("60.01", counterparty="Клён", contract="№ 1")
NO_CONTRACT = side("60.01", counterparty="Клён")


def enter(books, firm, debit, credit, amount, kind="manual", day=DAY, text="По справке", **header):
    document = books.document(kind, day, firm, title="Операция", **header)
    books.post(day, debit, credit, amount, document, firm, text)
    return document


def reverse(books, firm, debit, credit, amount, **rest):
    links = (Link(LinkRole.REVERSES, enter(books, firm, debit, credit, amount, **rest)),)
    enter(books, firm, debit, credit, -amount, day="2026-07-02", links=links)


def opening(books):
    for firm, capital in (("unequal", 900), ("equal", 1000)):
        books.post("2024-12-31", "51", "000", 1000, organization=firm)
        books.post("2024-12-31", "000", "80.09", capital, organization=firm)
    books.post(DAY, "000", "57.01", 60, organization="transit")
    books.post(DAY, "57.02", "000", 60, organization="transit")


def subconto(books):
    enter(books, "empty", "19.04", NO_CONTRACT, 300, "purchase")
    enter(books, "empty", "19.04", NO_CONTRACT, 200, "purchase", day="2026-06-01")
    enter(books, "no article", "91.02", "51", 80, "bank_out")
    enter(books, "reformation", side("91.02", article="Банк"), "51", 80, "bank_out")
    enter(books, "reformation", "91.09", "91.02", 80, "closing")
    enter(books, "analytic off", side("41.01", item="Болт"), OWED, 80, "purchase")
    books.post("2024-12-31", "000", NO_CONTRACT, 80, organization="opening")
    enter(books, "set-off", "62.01", NO_CONTRACT, 80, "debt_adjustment")
    enter(books, "set-off", NO_CONTRACT, OWED, 80, "debt_adjustment")
    reverse(books, "reversed", "91.02", "51", 80)


def pairs(books):
    for day in (DAY, "2026-06-01"):
        enter(books, "wrong pair", "51", "90.01.1", 500, "bank_in", day)
    for debit, credit in (("50.01", "90.01.1"), ("91.02", "51"), ("51", "91.01"), ("76.АВ", "68.02")):
        enter(books, "lawful pairs", debit, credit, 500, "other")
    enter(books, "lawful pairs", "68.02", "68.90", 500)
    reverse(books, "reversed", "26", "51", 500)
    reverse(books, "reversed", "68.02", "19.04", 90)
    enter(books, "manual vat", "68.02", "19.04", 90)


def manual(books):
    enter(books, "two signs", "26", "76.09", 300_000, day="2026-06-30")
    enter(books, "mirrored", "26", "76.09", 512, day="2026-06-30")
    enter(books, "mirrored", "76.09", "26", 512, day="2026-07-02")
    enter(books, "one sign", "26", "76.09", 300_000, day="2026-05-16")
    enter(books, "rent", "26", "76.09", 300_000, day="2026-06-30", text="Аренда за июнь")
    enter(books, "dividends", "84.01", "75.02", 300_000, day="2026-06-30")
    enter(books, "month close", "90.08.1", "26", 300_000, "closing", day="2026-06-30", text="")
    enter(books, "off balance", "002", None, 300_000, day="2026-06-30")
    for number in range(40):
        enter(books, "stranger", "26", "76.09", 11, day=f"2026-{number % 8 + 1:02}-10", author="Первый")
    enter(books, "stranger", "26", "73.02", 77, author="Второй")


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    books = Firms()
    for part in (opening, subconto, pairs, manual):
        part(books)
    books.document("sale", DAY, "draft", 1220, posted=False, counterparty="Вяз", title="Реализация", number="7")
    books.document("sale", DAY, "no draft", 1220, posted=False, deleted=True)
    for kind in ("invoice", "manual", "closing"):
        books.document(kind, DAY, "no draft", 1220, posted=False)
    with books.checker(tmp_path_factory.mktemp("entries")) as run:
        yield run


def test_opening_account_fires(check):
    [(found, words)] = check(Check.OPENING_ACCOUNT, "unequal")
    assert (found.severity, found.amount) == (Severity.HIGH, 100)
    assert "кредитовое сальдо 100,00 ₽" in words


def test_transit_through_the_opening_account_puts_no_money_at_stake(check):
    [(found, _)] = check(Check.OPENING_ACCOUNT, "transit")
    assert (found.severity, found.amount, [each.amount for each in found.documents]) == (Severity.LOW, 0, [60])


def test_empty_subconto_fires(check):
    [(found, words)] = check(Check.EMPTY_SUBCONTO, "empty")
    assert (found.amount, found.since, len(found.documents)) == (500, date(2026, 5, 12), 2)
    assert "на счёте 60.01 не заполнено субконто «Договоры»: всего на 500,00 ₽" in words
    [(_, words)] = check(Check.EMPTY_SUBCONTO, "no article")
    assert "«Прочие доходы и расходы»" in words


def test_unposted_document_fires(check):
    [(found, words)] = check(Check.UNPOSTED_DOCUMENT, "draft")
    assert (found.severity, found.amount) == (Severity.MEDIUM, 1220)
    assert "Реализация 7 от 12.05.2026 на 1 220,00 ₽, контрагент Вяз" in words


def test_a_period_holds_only_its_own_events(check):
    assert check(Check.UNPOSTED_DOCUMENT, "draft", since="2026-06-01") == []
    assert check(Check.UNPOSTED_DOCUMENT, "draft", day="2026-05-11") == []
    [(found, _)] = check(Check.FORBIDDEN_PAIR, "wrong pair", since="2026-06-01")
    assert found.amount == 500


def test_forbidden_pair_fires(check):
    [(found, words)] = check(Check.FORBIDDEN_PAIR, "wrong pair")
    assert (found.accounts, found.amount, len(found.documents)) == (["51", "90.01.1"], 1000, 2)
    assert "минуя счёт 62" in words


def test_manual_vat_is_only_doubted(check):
    [(found, words)] = check(Check.FORBIDDEN_PAIR, "manual vat")
    assert (found.severity, found.amount) == (Severity.LOW, 90)
    assert "записи регистров НДС" in words


@pytest.mark.parametrize(
    ("firm", "signs"),
    [
        ("two signs", ["period_end", "round"]),
        ("mirrored", ["period_end", "mirrored"]),
        ("stranger", ["rare_pair", "rare_author"]),
    ],
)
def test_suspicious_manual_entry_fires(check, firm, signs):
    [(found, words)] = check(Check.SUSPICIOUS_MANUAL_ENTRY, firm)
    assert (found.severity, found.params["signs"]) == (Severity.LOW, signs)
    assert "Проверьте" in words
    assert "Второй" not in words


@pytest.mark.parametrize(
    ("which", "firm"),
    [
        (Check.OPENING_ACCOUNT, "equal"),
        *((Check.EMPTY_SUBCONTO, each) for each in ("reformation", "analytic off", "opening", "set-off", "reversed")),
        (Check.UNPOSTED_DOCUMENT, "no draft"),
        *((Check.FORBIDDEN_PAIR, each) for each in ("lawful pairs", "reversed")),
        *(
            (Check.SUSPICIOUS_MANUAL_ENTRY, each)
            for each in ("one sign", "rent", "dividends", "month close", "off balance", "reversed")
        ),
    ],
)
def test_exceptions(check, which, firm):
    assert check(which, firm) == []


def test_a_bare_journal_cannot_be_checked(tmp_path):
    books = Firms(details=())
    books.post(DAY, "26", "60.01", 10)
    with books.checker(tmp_path) as run:
        for which in (Check.EMPTY_SUBCONTO, Check.UNPOSTED_DOCUMENT, Check.SUSPICIOUS_MANUAL_ENTRY):
            with pytest.raises(Problem):
                run(which)
