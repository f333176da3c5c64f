from datetime import date, datetime
from decimal import Decimal

import pytest

from executors.sources.odata.base import open_odata
from executors.sources.onec.catalogs import CONTRACTS, COUNTERPARTIES, CURRENCIES, PEOPLE, CatalogReader, party_form
from executors.sources.onec.chart import ACCOUNTS, SUBCONTO_KINDS, BaseChart
from executors.sources.onec.documents import DocumentMapper
from executors.sources.onec.start import Activity, first_days
from executors.store.records import Line, Link, LinkRole, PartyForm, Posting, Side, TaxPayment
from tests.fakes.onec import PASSWORD, USER, serving
from tests.fakes.onec_books import EMPTY, Books, composite, guid

A, B, C = map(guid, "abc")


def chart(books):
    return BaseChart(books.sets[ACCOUNTS], books.sets[SUBCONTO_KINDS])


def test_the_layout_goes_by_kind_in_slot_order():
    accounts = {account.code: account for account in chart(Books()).accounts.values()}
    assert accounts["41.01"].subconto == ("item", "warehouse")
    assert (accounts["51"].subconto, accounts["51"].turnover_only) == (("bank_account", "cash_item"), ("cash_item",))
    assert [code for code, account in accounts.items() if account.off_balance] == ["002"]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (
            ("41.01", (A, "Catalog_Номенклатура"), (B, "Document_Партия"), (C, "Catalog_Склады")),
            {"item": A, "warehouse": C},
        ),
        (("62.01", (A, COUNTERPARTIES), (EMPTY, CONTRACTS), None), {"counterparty": A}),
        (("75.01", (A, PEOPLE)), {"person": A}),
        (("75.01", (A, COUNTERPARTIES)), {"counterparty": A}),
        (("91.02", None, (A, "Catalog_ОсновныеСредства")), {"asset": A}),
        (("68.02", ("ПениСам", "ВидыПлатежейВГосБюджет")), {"tax_payment": TaxPayment.PENALTY}),
        (("90.03", None, ("НДС20_120", "СтавкиНДС")), {"vat_rate": "20/120"}),
        (("90.03", None, ("БезНДС", "СтавкиНДС")), {"vat_rate": "none"}),
    ],
)
def test_subconto(given, expected):
    books = Books()
    posting = chart(books).posting(
        books.post("2026-01-10", given, None, Decimal("-0.07"), КоличествоDr=Decimal("1.005"))
    )
    assert (posting.debit, posting.credit, posting.amount) == (Side(given[0], 1005, **expected), None, -7)


@pytest.mark.parametrize(
    ("name", "full_name", "legal", "form"),
    [
        ("Ряхов П. П. ИП", "", "ФизическоеЛицо", PartyForm.SOLE_TRADER),
        ("Ряхов П. П.", "Индивидуальный предприниматель Ряхов Пётр", "ФизическоеЛицо", PartyForm.SOLE_TRADER),
        ("Ипатьев Филипп", "", "ФизическоеЛицо", PartyForm.INDIVIDUAL),
        ("ИП Групп ООО", "", "ЮридическоеЛицо", PartyForm.COMPANY),
    ],
)
def test_party_form(name, full_name, legal, form):
    assert (
        party_form({"Description": name, "НаименованиеПолное": full_name, "ЮридическоеФизическоеЛицо": legal}) is form
    )


def test_catalogs():
    books, accounts = Books(), "Catalog_БанковскиеСчета"
    rouble, yuan = books.add(CURRENCIES, "руб.", Code="643")[0], books.add(CURRENCIES, "CNY", Code="156")[0]
    bank, own = books.add("Catalog_Банки", 'АО "Таёжный"')[0], composite("Owner", books.firm)
    books.add(accounts, "Основной", Банк_Key=bank, ВалютаДенежныхСредств_Key=rouble, **own)
    books.add(accounts, "40702156, АО «ТАЕЖНЫЙ»", Банк_Key=bank, ВалютаДенежныхСредств_Key=yuan, **own)
    books.add(accounts, "Чужой", **composite("Owner", (A, COUNTERPARTIES)))
    books.add(CONTRACTS, "Архив", IsFolder=True)
    books.add(CONTRACTS, "Без срока", УстановленСрокОплаты=False, СрокОплаты="30")
    books.add(CONTRACTS, "В день отгрузки", УстановленСрокОплаты=True, СрокОплаты="0")
    books.add(PEOPLE, "Ряхов Пётр", ИНН="540100000000")
    with serving(books) as server, open_odata(server.url, USER, PASSWORD, 10) as base:
        read = CatalogReader(base, base.published()).entities
        assert [(found.name, found.currency) for found in read(accounts)] == [
            ('Основной, АО "Таёжный"', None),
            ("40702156, АО «ТАЕЖНЫЙ»", "CNY"),
        ]
        assert [(found.name, found.payment_days) for found in read(CONTRACTS)] == [
            ("Без срока", None),
            ("В день отгрузки", 0),
        ]
        assert [(found.name, found.inn) for found in read(PEOPLE)] == [("Ряхов Пётр", None)]
        assert "$select=Ref_Key,Description,DeletionMark,IsFolder&" in server.requests[-1]


def document(name, mapper=None, **fields):
    row = {"Ref_Key": guid("self"), "Number": "7  ", "Date": "2026-03-02T10:00:00"}
    return (mapper or DocumentMapper()).document(f"Document_{name}", row | fields)


@pytest.mark.parametrize(("included", "total"), [(True, 122), (False, 100)])
def test_lines_are_net_of_vat(included, total):
    line = {"Номенклатура": "Доставка", "Номенклатура_Type": "Edm.String", "Сумма": total, "СуммаНДС": 22}
    invoice = document("СчетНаОплатуПокупателю", СуммаВключаетНДС=included, Товары=[line | {"СтавкаНДС": "НДС22"}])
    assert (invoice.number, invoice.vat, invoice.lines) == ("7", 2200, (Line(None, 0, 10000, 2200, "22", "Доставка"),))


def test_sums_in_a_currency_are_never_taken_for_roubles():
    fields = {"ВалютаДокумента_Key": A, "СуммаДокумента": 50, "Товары": [{"Сумма": 50}]}
    purchase = document("ПоступлениеТоваровУслуг", DocumentMapper(foreign_currencies={A}), **fields)
    assert (purchase.amount, purchase.vat, purchase.lines) == (None, None, ())


def test_a_payment_split_between_lines():
    lines = [
        {"Сделка": A, "СчетНаОплату_Key": B, "СуммаПлатежа": 10, "ДоговорКонтрагента_Key": guid("first")},
        {"Сделка": "", "СчетНаОплату_Key": B, "СуммаПлатежа": 5, "ДоговорКонтрагента_Key": guid("second")},
    ]
    fields = {"РасшифровкаПлатежа": lines, "ДатаВходящегоДокумента": "0001-01-01T00:00:00"}
    payment = document("ПоступлениеНаРасчетныйСчет", **fields, **composite("Контрагент", (C, COUNTERPARTIES)))
    assert payment.links == (Link(LinkRole.SETTLES, A, 1000), Link(LinkRole.INVOICE, B, 1500))
    assert (payment.counterparty, payment.contract, payment.incoming_day) == (C, None, None)


@pytest.mark.parametrize(("catalog", "parties"), [(PEOPLE, (None, A)), ("Catalog_БанковскиеСчета", (None, None))])
def test_a_payee_is_not_always_a_counterparty(catalog, parties):
    order = document("РасходныйКассовыйОрдер", Основание="На бензин", **composite("Контрагент", (A, catalog)))
    assert (order.counterparty, order.person, order.purpose) == (*parties, "На бензин")


@pytest.mark.parametrize(
    ("postings", "expected"),
    [
        pytest.param("a 2024-12-31 000, a 2025-02-10 80, b 2025-06-09 80", ("2025-01-01", "2025-01-01"), id="new firm"),
        pytest.param("a 2024-12-31 000, b 2023-06-09 80", ("2025-01-01", "2023-06-01"), id="older firm"),
        pytest.param("a 2025-03-09 80, a 2025-03-10 80, a 2025-08-01 000", ("2025-03-01", "2025-03-01"), id="transit"),
        pytest.param("a 2022-04-04 80, a 2024-12-31 000, a 2024-12-31 000", ("2025-01-01", "2025-01-01"), id="stray"),
        pytest.param("a 2024-12-31 000, a 2024-12-31 000, a 2025-01-09 000", ("2025-01-01", "2025-01-01"), id="late"),
        pytest.param("a 0209-01-01 80, a 2025-05-20 80", ("2025-05-01", "2025-05-01"), id="junk"),
    ],
)
def test_where_the_books_start(postings, expected):
    activity = Activity()
    for organization, day, credit in map(str.split, postings.split(",")):
        activity.add(Posting(organization, datetime.fromisoformat(day), None, 1, Side("51"), Side(credit), 100))
    assert tuple(map(str, first_days(activity, "ab", date(2026, 12, 25)).values())) == expected
