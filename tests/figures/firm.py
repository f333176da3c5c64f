"""An invented firm with a closed March and an open April, small enough to count by hand."""

from executors.store.records import Line, Link, LinkRole, PartyForm, TaxPayment
from tests.ledger import Ledger, kopecks, side

BANK = side("51", bank_account="Основной", cash_item="Расчёты")
TILL = side("50.01", cash_item="Наличные")
CLOSE = "2026-03-31T23:59:59"


def party(account, name, document=None):
    return side(account, counterparty=name, contract=f"Договор: {name}", settlement=document)


def article(account, name):
    return side(account, article=name)


def goods(item, quantity, account="41.01"):
    return side(account, quantity, item=item, warehouse="Склад")


def sell(books, at, customer, item, quantity, gross, vat, cost, kind="sale", **fields):
    sale = books.document(kind, at, counterparty=customer, amount=abs(gross), **fields)
    group = "Работы" if item == "Сборка" else "Мебель"
    revenue = side("90.01.1", quantity, item=item, item_group=group, vat_rate="22")
    books.post(at, party("62.01", customer, sale), revenue, gross, sale)
    books.post(at, side("90.03", item_group=group, vat_rate="22"), "68.02", vat, sale)
    if cost:
        books.post(at, side("90.02.1", item_group=group), goods(item, quantity), cost, sale)
    return sale


def buy(books, at, supplier, bought, net, vat):
    purchase = books.document("purchase", at, counterparty=supplier, amount=net + vat)
    input_vat = side("19.03", counterparty=supplier)
    books.post(at, bought, party("60.01", supplier, purchase), net, purchase)
    books.post(at, input_vat, party("60.01", supplier, purchase), vat, purchase)
    books.post(at, "68.02", input_vat, vat, purchase)
    return purchase


def firm(**coverage):
    books = Ledger("2026-03-01", **coverage)

    def post(at, debit, credit, amount, kind="other", **fields):
        books.post(at, debit, credit, amount, books.document(kind, at, amount=amount, **fields))

    for name, form in (("Клён", "company"), ("ИП Дубов", "sole_trader"), ("Ясень", "company"), ("Липа", "company")):
        books.entity("counterparty", name, form=PartyForm(form))
        books.entity("contract", f"Договор: {name}", owner=name, payment_days=10)
    books.entity("item_group", "Мебель")
    books.entity("item", "Стол", unit="шт", is_service=False, item_group="Мебель")
    books.entity("item", "Кромка", unit="м", is_service=False, item_group="Мебель")
    books.entity("item", "Сборка", is_service=True)

    eve = "2026-02-28"
    for debit, amount in (
        (BANK, 100_000),
        (TILL, 5000),
        (side("01.01", asset="Станок"), 60_000),
        (side("08.04.2", asset="Пресс"), 7000),
        (goods("Клей", 3, "10.01"), 300),
        (goods("Полка", 2, "43"), 800),
        (side("45.01", 1, item="Стол", counterparty="Клён"), 900),
        (party("58.03", "Ясень"), 4000),
    ):
        books.post(eve, debit, "000", amount)
    books.post(eve, "000", side("02.01", asset="Станок"), 10_000)
    books.post(eve, "000", "84.01", 168_000)

    tables = buy(books, "2026-03-02", "Липа", goods("Стол", 20), 20_000, 4400)
    buy(books, "2026-03-03", "Липа", goods("Кромка", 100), 1000, 220)
    buy(books, "2026-03-25", "Ясень", article("26", "Аренда"), 3000, 660)
    first = sell(books, "2026-03-05", "Клён", "Стол", 10, 24_400, 4400, 10_000, number="1")
    sell(books, "2026-03-25T09:00", "ИП Дубов", "Стол", 4, 12_200, 2200, 4000, number="2")
    sell(books, "2026-03-25T15:00", "Клён", "Сборка", 0, 6100, 1100, 0, number="3")
    sell(books, "2026-03-26", "ИП Дубов", "Стол", -1, -3050, -550, -1000, kind="sale_return", number="4")
    sell(books, "2026-04-01", "Клён", "Кромка", 50, 1220, 220, 500, number="5")

    invoice = books.document(
        "invoice", "2026-03-04", counterparty="Клён", amount=24_400, lines=(Line("Стол", 0, 0, 0),)
    )
    paid = (Link(LinkRole.INVOICE, invoice, kopecks(20_000)),)
    post("2026-03-10", BANK, party("62.01", "Клён", first), 20_000, "bank_in", links=paid)
    ivanov, petrov = side("70", person="Иванов"), side("71.01", person="Петров")
    fee = article("91.02", "Расходы на услуги банков")
    for day, debit, credit, amount in (
        (11, TILL, party("62.02", "Ясень"), 2000),
        (12, party("62.02", "Ясень"), BANK, 500),
        (12, party("60.01", "Липа", tables), BANK, 15_000),
        (13, party("60.02", "Ясень"), BANK, 1200),
        (14, BANK, party("60.02", "Ясень"), 200),
        (15, TILL, BANK, 3000),
        (15, "55.03", BANK, 10_000),
        (16, BANK, party("66.01", "Липа"), 30_000),
        (17, party("66.01", "Липа"), BANK, 5000),
        (18, article("91.02", "Проценты к уплате"), party("66.02", "Липа"), 400),
        (19, party("66.02", "Липа"), BANK, 250),
        (19, fee, BANK, 100),
        (20, BANK, article("91.01", "Проценты к получению"), 60),
        (20, petrov, TILL, 700),
        (21, article("26", "Хозяйственные"), side("71.01", person="Сидоров"), 150),
        (22, article("44.01", "Оплата труда"), ivanov, 5000),
        (22, ivanov, "68.01", 650),
        (22, article("44.01", "Взносы"), "69.09", 1500),
        (23, ivanov, BANK, 4000),
        (24, "68.01", "68.90", 650),
        (24, "68.90", BANK, 900),
        (24, article("91.02", "Пени"), side("68.02", tax_payment=TaxPayment.PENALTY), 30),
        (27, "84.01", party("75.02", "Липа"), 8000),
        (28, party("75.02", "Липа"), BANK, 6000),
    ):
        post(f"2026-03-{day}", debit, credit, amount)
    for debit, credit, amount in (
        (article("44.01", "Амортизация"), side("02.01", asset="Станок"), 1000),
        ("90.07.1", "44.01", 7500),
        ("90.08.1", "26", 3150),
        ("90.09", "99.01.1", 8850),
        ("99.01.1", "91.09", 470),
        ("99.01.1", "68.04.1", 2095),
    ):
        post(CLOSE, debit, credit, amount, "closing")
    return books
