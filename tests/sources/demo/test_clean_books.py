"""Without planted mistakes the books are such as a careful accountant keeps."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal

import pytest

from executors.sources.demo.names import Article
from executors.store.records import Account, DocumentKind, Entity, Kind, LinkRole, Side

MONTH_ENDS = [date(2024, 1, 31), date(2024, 12, 31), date(2025, 6, 30), date(2025, 12, 31), date(2026, 11, 30)]
TRADE = (DocumentKind.SALE, DocumentKind.RETAIL_SALE, DocumentKind.SALE_RETURN, DocumentKind.PURCHASE)


def assert_never_negative(books, accounts=("41", "50", "51", "55")):
    held = Counter()
    for posting, side, sign in books.sides(*accounts):
        if "same_day" in posting.document and side.account != "51":
            continue  # a look-alike's dip, which nets to zero by the evening
        key = (posting.organization, side.account, side.bank_account, side.item, side.warehouse)
        held[key] += sign * posting.amount
        held[key, "units"] += sign * side.quantity
        assert held[key] >= 0 and held[key, "units"] >= 0, posting
        assert not side.item or (held[key] == 0) == (held[key, "units"] == 0), posting


def assert_daily_takings(books, today):
    days = {date(2024, 1, 1) + timedelta(n) for n in range((today - date(2024, 1, 1)).days)}
    assert {posting.at.date() for posting in books.postings if posting.credit.account == "90.01.1"} == days
    paid = (p for p in books.postings if p.debit.account in ("50.01", "51") and p.credit.account.startswith("62"))
    assert {posting.at.date() for posting in paid} == days


def test_ten_more_years_keep_money_stock_and_daily_sales(generate):
    books = generate(date(2036, 1, 1), scale=0.2, mistakes=False)
    assert_never_negative(books)
    assert_daily_takings(books, date(2036, 1, 1))


def test_the_usual_company_pays_its_way(clean, planted):
    assert_never_negative(clean)
    assert_never_negative(planted, ("51", "55"))
    assert_daily_takings(planted, date(2026, 12, 25))
    assert not any(side.article == Article.OWNER_HELP for _, side, _ in planted.sides("91.01"))


@pytest.mark.parametrize(("seed", "scale"), [(2, 0.05), (4, 4)])
def test_other_seeds_and_scales_never_overdraw(generate, seed, scale):
    books = generate(date(2024, 8, 1), seed=seed, scale=scale)
    assert_never_negative(books)
    assert_daily_takings(books, date(2024, 8, 1))


def test_money_and_stock_move_in_time_order(clean):
    for organization in ("trader", "workshop"):
        times = [p.at for p, _, _ in clean.sides("41", "5") if p.document.startswith(f"{organization}/")]
        assert times == sorted(times)


def test_opening_balances_add_up(clean):
    assert clean.balances("000") == {}
    assert {posting.at.date() for posting, _, _ in clean.sides("000")} == {date(2023, 12, 31)}


@pytest.mark.parametrize("day", MONTH_ENDS)
def test_an_ended_month_is_closed(clean, day):
    assert clean.balances("20 26 44", "article", through=day) == {}
    assert clean.balances("08 19 62.Р 68.90 71 75", "counterparty", "settlement", "person", through=day) == {}
    for account in ("90", "91"):
        parts = clean.balances(account, through=day)
        for organization in ("trader", "workshop"):
            assert sum(amount for key, amount in parts.items() if key[0] == organization) == 0
    assert (clean.balances("90 91 99", through=day) == {}) == (day.month == 12)


def test_the_running_month_is_open(clean):
    closings = [document.at for document in clean.documents.values() if document.kind is DocumentKind.CLOSING]
    assert max(closings).isoformat() == "2026-11-30T23:59:59"
    assert all((at + timedelta(seconds=1)).strftime("%d %T") == "01 00:00:00" for at in closings)


@pytest.mark.parametrize("day", MONTH_ENDS)
def test_settlements_are_on_their_proper_side_and_offset(clean, day):
    accounts = defaultdict(set)
    for key, amount in clean.balances("60 62.0", "contract", "settlement", through=day).items():
        organization, account, contract, _ = key
        assert (amount > 0) == (account in ("60.02", "62.01")), key
        assert abs(amount) > 1000, key
        accounts[organization, contract].add(account)
    assert {len(held) for held in accounts.values()} == {1}


@pytest.mark.parametrize("day", MONTH_ENDS)
def test_vat_on_advances_matches_the_open_advances(clean, day):
    expected = {}
    for (organization, _, payment), amount in clean.balances("62.02", "settlement", through=day).items():
        if organization == "trader":
            rate = 22 if clean.documents[payment].at.year >= 2026 else 20
            vat = (Decimal(-amount) * rate / (100 + rate)).quantize(1, ROUND_HALF_UP)
            expected[organization, "76.АВ", payment] = vat
    assert clean.balances("76.АВ", "settlement", through=day) == expected


def test_lines_agree_with_postings(clean):
    posted, vat = defaultdict(Counter), Counter()
    for posting in clean.postings:
        debit, credit = posting.debit, posting.credit
        if credit.account == "90.01.1":
            posted[posting.document].update(gross=abs(posting.amount), units=abs(credit.quantity))
        elif credit.account == "60.01":
            posted[posting.document].update(gross=posting.amount, units=debit.quantity)
        if debit.account == "90.03" or debit.account.startswith("19"):
            vat[posting.document] += abs(posting.amount)
    trade = [document for document in clean.documents.values() if document.kind in TRADE and document.posted]
    assert {document.kind for document in trade} == set(TRADE)
    for document in trade:
        assert posted[document.key]["gross"] == document.amount == sum(line.net + line.vat for line in document.lines)
        assert vat[document.key] == document.vat == sum(line.vat for line in document.lines)
        assert posted[document.key]["units"] == sum(line.quantity for line in document.lines) or document.lines[0].text


def test_vat_follows_the_year_and_the_regime(clean):
    rates = defaultdict(set)
    for document in clean.documents.values():
        if document.kind is DocumentKind.SALE and document.posted:
            rates[document.organization, document.at.year].update(line.vat_rate for line in document.lines)
    assert rates["trader", 2025] == {"10", "20"}
    assert rates["trader", 2026] == {"10", "22"}
    assert rates["workshop", 2026] == {"none"}
    taxes = {(posting.organization, side.account) for posting, side, _ in clean.sides("68.02", "68.04", "68.12")}
    assert taxes == {("trader", "68.02"), ("trader", "68.04.1"), ("workshop", "68.12")}


def test_profit_tax_is_a_quarter_of_the_2025_profit(clean):
    def profit(*others):
        sides = clean.sides("99")
        year = [(p, sign) for p, _, sign in sides if p.organization == "trader" and p.at.year == 2025]
        return sum(-sign * p.amount for p, sign in year if {p.debit.account, p.credit.account} & set(others))

    assert profit("90.09", "91.09") > 500_000_000
    assert abs(profit("90.09", "91.09") // 4 + profit("68.04.1")) <= 50


def test_every_taxed_sale_and_purchase_has_its_vat_invoice(clean):
    reversed_ = {link.target for d in clean.documents.values() for link in d.links if link.role is LinkRole.REVERSES}
    documents = [d for d in clean.documents.values() if d.posted and d.key not in reversed_]
    invoices = (d for d in documents if d.kind in (DocumentKind.VAT_INVOICE_OUT, DocumentKind.VAT_INVOICE_IN))
    invoiced = {link.target: d.vat for d in invoices for link in d.links if link.role is LinkRole.BASIS}
    taxed = {d.key: d.vat for d in documents if d.kind in (DocumentKind.SALE, DocumentKind.PURCHASE) and d.vat}
    assert taxed.items() <= invoiced.items()


def test_subconto_follow_the_chart_and_refer_to_known_things(planted):
    chart = {record.code: record for record in planted.records if isinstance(record, Account)}
    known = {(record.kind, record.key) for record in planted.records if isinstance(record, Entity)}
    known |= {("settlement", key) for key in planted.documents}
    for posting, side, _ in planted.sides(""):
        filled = {name: getattr(side, name) for name in Side._fields[2:] if getattr(side, name)}
        assert filled.keys() <= set(chart[side.account].subconto), posting
        assert all(pair in known for pair in filled.items() if pair[0] in (*Kind, "settlement")), posting
        if side.account.startswith(("19", "41", "60", "62", "71", "76")):
            assert filled.keys() == set(chart[side.account].subconto), posting
    assert {link.target for d in planted.documents.values() for link in d.links} <= planted.documents.keys()
