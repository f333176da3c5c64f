from datetime import date

import pytest

from executors.contracts.findings import Severity
from executors.store.records import Link, LinkRole
from normalizer.contracts import Check
from tests.checks.deals import Deals, ask, text_of
from tests.checks.surveyed import NotRunError, by_name, during, seen


def _cards(books):
    for name, inn, kpp, deleted in [
        ("twin", "7700000001", "770001001", False),
        ("TWIN", "7700000001", "770001001", False),
        ("owing", "770000000002", None, False),
        ("prepaid", "770000000002", "", False),
        ("head office", "7700000003", "770001001", False),
        ("branch", "7700000003", "540001001", False),
        ("merged", "7700000004", "770001001", False),
        ("merged away", "7700000004", "770001001", True),
        *((f"blank {each}", "", None, False) for each in "12"),
        *((f"zeros {each}", "0000000000", None, False) for each in "12"),
    ]:
        books.entity("counterparty", name, inn=inn, kpp=kpp, deleted=deleted)
    for key, inn in (("first", "7700000005"), ("second", "7700000006")):
        books.entity("counterparty", "namesake", key, inn=inn)
    books.sale("2026-03-01", 100, party="twin")
    books.sale("2026-03-01", 900, party="owing")
    books.money_in("2026-03-02", 600, party="prepaid")


def _receipt(books, party, day, number="17", dated="2026-03-01", **fields):
    incoming = {"incoming_number": number, "incoming_day": date.fromisoformat(dated)}
    key = books.document("purchase", day, amount=1200, counterparty=party, **incoming, **fields)
    if fields.get("posted", True):
        books.post(day, "26", books.place("60.01", key, party), 1200, key)
    return key


def _payment(books, party, day, to=None, amount=500, purpose="По счёту 5", links=()):
    key = books.document("bank_out", day, amount=amount, counterparty=party, purpose=purpose, links=links)
    books.post(day, books.place("60.01" if to else "60.02", to or key, party), "51", amount, key)
    return key


def _receipts(books):
    for party in ("entered twice", "rent", "unposted copy", "other number"):
        _receipt(books, party, "2026-03-02")
    _receipt(books, "entered twice", "2026-04-05")
    _receipt(books, "rent", "2026-04-02", dated="2026-04-01")
    _receipt(books, "unposted copy", "2026-03-03", posted=False)
    _receipt(books, "other number", "2026-03-03", number="18")
    wrong = books.place("60.01", _receipt(books, "re-entered", "2026-03-02"), "re-entered")
    books.post("2026-03-03", "26", wrong, -1200, books.document("manual", "2026-03-03"))
    _receipt(books, "re-entered", "2026-03-04")


def _payments(books):
    def paid_once(party, debt=500):
        receipt = books.purchase("2026-05-01", debt, party=party)
        _payment(books, party, "2026-05-30", receipt)
        return receipt

    def deliver(party, *advances):
        receipt = books.purchase("2026-07-01", 500 * len(advances), party=party)
        for each in advances:
            books.post("2026-07-01", books.place("60.01", receipt, party), books.place("60.02", each, party), 500)

    for party in ("paid twice", "days apart", "other purpose", "bounced", "used up", "reversed"):
        paid_once(party)
    _payment(books, "paid twice", "2026-06-02")
    _payment(books, "days apart", "2026-06-03")
    _payment(books, "other purpose", "2026-05-31", purpose="По счёту 6")
    _payment(books, "bounced", "2026-06-01")
    books.money_in("2026-05-31", 500, "60.01", party="bounced")
    deliver("used up", _payment(books, "used up", "2026-05-31"))
    books.money_out("2026-06-05", -500, to=_payment(books, "reversed", "2026-05-31"), party="reversed")
    _payment(books, "gone red", "2026-05-31", paid_once("gone red"))
    _payment(books, "instalments", "2026-05-31", paid_once("instalments", 1000))
    deliver("prepaid in halves", *(_payment(books, "prepaid in halves", day) for day in ("2026-05-30", "2026-05-31")))
    whole = books.document("invoice", "2026-05-01", amount=1000)
    for day in ("2026-05-30", "2026-05-31"):
        own = books.document("invoice", "2026-05-01", amount=500)
        _payment(books, "two invoices", day, links=(Link(LinkRole.INVOICE, own),))
        _payment(books, "one large invoice", day, links=(Link(LinkRole.INVOICE, whole),))
        books.money_in(day, 800, party="customer")


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    books = Deals()
    for fill in (_cards, _receipts, _payments):
        fill(books)
    with books.reader(tmp_path_factory.mktemp("books")) as opened:
        yield opened


@pytest.fixture(scope="module")
def payments(reader):
    return by_name(seen(reader, Check.DUPLICATE_PAYMENT))


def test_duplicate_counterparty_fires(reader):
    found = by_name(seen(reader, Check.DUPLICATE_COUNTERPARTY))
    assert (found["twin"].finding.severity, found["twin"].finding.amount) == (Severity.MEDIUM, 0)
    assert "у карточек «twin» и «TWIN» одни и те же ИНН 7700000001 и КПП 770001001" in found["twin"].text
    assert (found["owing"].finding.severity, found["owing"].finding.amount) == (Severity.HIGH, 600)
    assert [each.balance for each in found["owing"].finding.documents] == [900, -600]


def test_branches_namesakes_blank_ids_and_merged_cards_are_no_duplicates(reader):
    assert set(by_name(seen(reader, Check.DUPLICATE_COUNTERPARTY))) == {"twin", "owing"}


@pytest.mark.parametrize(
    ("debt", "advances", "total"), [(900, [600], 600), (500, [600], 600), (900, [600, 400], 1000), (0, [600], 600)]
)
def test_a_stale_advance_on_a_twin_card_is_counted_once(tmp_path, debt, advances, total):
    books = Deals()
    for name in ("owed", "prepaid"):
        books.entity("counterparty", name, inn="770000000002")
    books.purchase("2026-03-01", debt, party="owed")
    for place, amount in enumerate(advances):
        books.money_out("2026-03-02", amount, party="prepaid", contract=f"№ {place}")
    books.money_out("2026-03-02", 70, party="stranger")
    result, _ = ask(books, tmp_path, checks=(Check.DUPLICATE_COUNTERPARTY, Check.STALE_SUPPLIER_ADVANCE))
    assert (result.summary.count, result.summary.total) == (2 if debt else 3, total + 70)


def _debt_beside_a_twin():
    books = Deals()
    for name in ("owing", "paying"):
        books.entity("counterparty", name, inn="770000000002")
    books.entity("contract", "№ 1", "owing№ 1", owner="owing", payment_days=30)
    books.sale("2026-03-01", 900, party="owing")
    return books


@pytest.mark.parametrize("only", [{}, {"counterparty": "owing"}])
@pytest.mark.parametrize(("paid", "late"), [(900, []), (600, [300])])
def test_what_a_twin_card_holds_is_not_late_and_is_counted_once(tmp_path, paid, late, only):
    books = _debt_beside_a_twin()
    books.money_in("2026-03-02", paid, party="paying")
    result, worded = ask(books, tmp_path, only=only, checks=(Check.LATE_DEBT, Check.DUPLICATE_COUNTERPARTY))
    assert [each.amount for each in result.items if each.check is Check.LATE_DEBT] == late
    assert result.summary.total == 900
    told = "оплата 600,00 ₽, которая числится на карточке «paying» с тем же ИНН, из долга уже вычтена"
    assert (told in text_of(worded)) == bool(late)


def test_an_advance_under_a_twins_live_contract_is_only_named(tmp_path):
    books = _debt_beside_a_twin()
    books.money_in("2026-11-02", 50, "62.01", to=books.sale("2026-11-01", 50, party="paying"), party="paying")
    books.money_in("2026-12-01", 600, party="paying")
    result, worded = ask(books, tmp_path, checks=(Check.LATE_DEBT,))
    assert result.summary.total == 900
    assert "на карточке «paying» с тем же ИНН числится оплата" in text_of(worded)


def test_a_twins_payment_covers_neither_another_organisations_debt_nor_two_debts(tmp_path):
    books = _debt_beside_a_twin()
    books.money_in("2026-03-02", 900, party="paying", organization="Другая")
    books.money_in("2026-03-02", 500, party="paying", contract="№ 2")
    books.entity("contract", "№ 3", "paying№ 3", owner="paying", payment_days=30)
    books.sale("2026-03-01", 400, party="paying", contract="№ 3")
    result, _ = ask(books, tmp_path, checks=(Check.LATE_DEBT,))
    assert [each.amount for each in result.items] == [800]


def test_duplicate_receipt_fires(reader):
    found = by_name(seen(reader, Check.DUPLICATE_RECEIPT))["entered twice"]
    assert (found.finding.amount, found.finding.culprit.day) == (1200, date(2026, 4, 5))
    assert "документ поставщика № 17 от 01.03.2026 на 1 200,00 ₽ проведён дважды" in found.text


@pytest.mark.parametrize("party", ["rent", "unposted copy", "other number", "re-entered"])
def test_like_receipts_are_no_duplicates(reader, party):
    assert party not in by_name(seen(reader, Check.DUPLICATE_RECEIPT))


def test_a_duplicate_belongs_to_the_period_of_the_copy(reader):
    assert seen(reader, Check.DUPLICATE_RECEIPT, during("2026-03-01", "2026-03-31")) == []
    assert len(seen(reader, Check.DUPLICATE_RECEIPT, during("2026-04-01", "2026-04-30"))) == 1
    assert seen(reader, Check.DUPLICATE_RECEIPT, during("2026-05-01", "2026-05-31")) == []
    assert list(by_name(seen(reader, Check.DUPLICATE_PAYMENT, during("2026-06-01", "2026-06-30")))) == ["paid twice"]


def test_duplicate_payment_fires(payments):
    assert {name: (each.finding.amount, each.finding.severity) for name, each in payments.items()} == {
        "paid twice": (500, Severity.HIGH),
        "gone red": (500, Severity.HIGH),
        "customer": (800, Severity.HIGH),
        "used up": (500, Severity.LOW),
    }
    assert payments["paid twice"].finding.culprit.day == date(2026, 6, 2)
    assert "верните переплату" in payments["customer"].text


@pytest.mark.parametrize(
    "party",
    [
        "days apart",
        "other purpose",
        "bounced",
        "reversed",
        "instalments",
        "prepaid in halves",
        "two invoices",
        "one large invoice",
    ],
)
def test_like_payments_are_no_duplicates(payments, party):
    assert party not in payments


def test_a_journal_shows_twin_receipts_by_their_text_and_never_calls_duplicates_clean(tmp_path):
    books = Deals(journal=True, details=())
    for day, number in (("2026-03-02", "7/А"), ("2026-03-03", "8"), ("2026-04-04", "7/А")):
        place = books.place("60.01", books.document("purchase", day))
        books.post(day, "26", place, 900, text=f"Уборка по вх.д. {number} от 01.03.2026")
    with books.reader(tmp_path) as reader:
        [found] = seen(reader, Check.DUPLICATE_RECEIPT)
        assert [(each.day.month, each.amount) for each in found.finding.documents] == [(3, 900), (4, 900)]
        for check in (Check.DUPLICATE_COUNTERPARTY, Check.DUPLICATE_RECEIPT, Check.DUPLICATE_PAYMENT):
            with pytest.raises(NotRunError, match="no_detail"):
                seen(reader, check, during("2026-03-01", "2026-03-31"))
