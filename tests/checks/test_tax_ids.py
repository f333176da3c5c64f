import pytest

from normalizer.contracts import Check
from tests.checks.deals import Deals, ask, text_of
from tests.checks.surveyed import NotRunError, by_name, during, seen

# No region has the code 96, so these belong to nobody.
CARDS = {
    "Верный": ("9600000016", "company"),
    "ИП Верный": ("960000001751", "sole_trader"),
    "Опечатка": ("9600000018", "company"),
    "ИП Опечатка": ("960000001761", "sole_trader"),
    "Короткий": ("960000001", "company"),
    "Пустой": (None, "company"),
    "Нули": ("0000000000", "company"),
    "Частное лицо": (None, "individual"),
    "Неизвестно кто": (None, None),
    "Example GmbH": (None, "company"),
    "Валютный": ("123456789", "company"),
}


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    books = Deals()
    for name, (inn, form) in CARDS.items():
        books.entity("counterparty", name, inn=inn, form=form)
        books.sale("2026-03-01", 100, party=name)
    books.entity("contract", "В юанях", owner="Валютный", currency="CNY")
    books.entity("counterparty", "Без расчётов", form="company")
    books.purchase("2026-04-01", 100, party="Пустой")
    with books.reader(tmp_path_factory.mktemp("tax_ids")) as reader:
        yield reader


def test_bad_tax_id_fires(reader):
    found = by_name(seen(reader, Check.BAD_TAX_ID))
    assert set(found) == {"Опечатка", "ИП Опечатка", "Короткий", "Пустой", "Нули"}
    assert "ИНН 9600000018 не проходит проверку контрольного числа" in found["Опечатка"].text
    assert "10 цифр" in found["Короткий"].text
    assert "не указан ИНН" in found["Нули"].text


def test_a_period_takes_those_with_settlements_in_it(reader):
    assert set(by_name(seen(reader, Check.BAD_TAX_ID, during("2026-04-01", "2026-04-30")))) == {"Пустой"}


def test_the_reply_names_no_money(tmp_path):
    books = Deals()
    books.entity("counterparty", "Пустой", form="company")
    books.sale("2026-03-01", 100, party="Пустой")
    _, worded = ask(books, tmp_path, checks=(Check.BAD_TAX_ID,))
    assert "1 замечание" in text_of(worded)
    assert "₽" not in text_of(worded)


def test_a_journal_has_no_tax_ids_to_check(tmp_path):
    books = Deals(journal=True, details=())
    books.sale("2026-03-01", 100)
    with books.reader(tmp_path) as reader, pytest.raises(NotRunError, match="no_detail"):
        seen(reader, Check.BAD_TAX_ID)
