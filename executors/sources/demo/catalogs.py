"""Entering catalog rows: the firms' own, and counterparties with their contracts."""

from typing import Any, NamedTuple

from executors.sources.chart import standard_account, with_parents
from executors.sources.demo import names
from executors.sources.demo.books import Books, Desk
from executors.sources.demo.dice import Dice
from executors.store.records import Entity, Kind, PartyForm, Side

_ACCOUNTS = """000 01.01 02.01 08.04.2 19.01 19.03 19.04 19.09 20.01 26 41.01 44.01 50.01 51 55.03 60.01 60.02 62.01
    62.02 62.Р 67.01 67.02 68.01 68.02 68.04.1 68.12 68.90 69.09 69.11 70 71.01 75.02 76.АВ 80.09 84.01 90.01.1 90.02.1
    90.03 90.07.1 90.08.1 90.09 91.01 91.02 91.09 99.01.1 57.01 76.09 76.ВА 94"""
_LEGAL_FORMS = {
    "ООО": "Общество с ограниченной ответственностью",
    "АО": "Акционерное общество",
    "ПАО": "Публичное акционерное общество",
    "ИП": "Индивидуальный предприниматель",
}
_INN_WEIGHTS = (3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8)


class Deal(NamedTuple):
    """A counterparty under one contract."""

    party: str
    contract: str
    number: str
    days: int | None

    def side(self, account: str, settlement: str | None = None) -> Side:
        return Side(account, counterparty=self.party, contract=self.contract, settlement=settlement)

    @property
    def fields(self) -> dict[str, Any]:
        return {"counterparty": self.party, "contract": self.contract}


def add_own_catalogs(books: Books) -> None:
    firms = (names.TRADER, names.WORKSHOP)
    books.written += map(standard_account, sorted({code for own in _ACCOUNTS.split() for code in with_parents(own)}))
    books.written += (_legal_entity(books, Kind.ORGANIZATION, firm.key, firm.name) for firm in firms)
    for firm in firms:
        books.written += (_bank_account(books, firm, bank, "40702", bank) for bank in firm.banks)
    books.written.append(_bank_account(books, names.TRADER, names.DEPOSIT, "42104", names.MAIN_BANK))
    for kind, values in (
        (Kind.ITEM_GROUP, list(names.Group)),
        (Kind.WAREHOUSE, list(names.Warehouse)),
        (Kind.ARTICLE, list(names.Article)),
        (Kind.CASH_ITEM, list(names.CashItem)),
        (Kind.PERSON, [employee.name for firm in firms for employee in firm.staff]),
        (Kind.ASSET, [names.VAN.name, names.FORKLIFT.name]),
    ):
        books.written += (Entity(kind, str(value), str(value)) for value in values)
    for name in (names.OWNER, names.MAIN_BANK, names.SECOND_BANK):
        add_party(books, name)


def add_party(books: Books, name: str) -> str:
    books.written.append(_legal_entity(books, Kind.COUNTERPARTY, name, name))
    return name


def add_contract(desk: Desk, party: str, number: str, days: int | None, signed: str | None = None) -> Deal:
    key = f"{desk.firm.key}/{party}/{number}"
    dice = Dice(desk.books.seed, key)
    signed = signed or f"{dice.between(10, 28)}.{dice.between(2, 11):02}.{dice.between(2021, 2023)}"
    name = f"№ {number} от {signed}"
    desk.books.written.append(
        Entity(Kind.CONTRACT, key, name, owner=party, organization=desk.firm.key, number=number, payment_days=days)
    )
    return Deal(party, key, number, days)


def add_deal(desk: Desk, name: str, number: str, days: int | None, signed: str | None = None) -> Deal:
    """A new counterparty with its first contract."""
    return add_contract(desk, add_party(desk.books, name), number, days, signed)


def add_twins(desk: Desk, name: str, twin_name: str, number: str, kpp_end: str = "01001") -> tuple[Deal, Deal]:
    """Two cards with one ИНН, each with a contract. Another end of the КПП makes the second a branch."""
    first = _legal_entity(desk.books, Kind.COUNTERPARTY, name, name)
    twin = first._replace(key=twin_name, name=twin_name, kpp=f"{first.kpp:.4}{kpp_end}")
    desk.books.written += (first, twin)
    return add_contract(desk, name, number, 10, "15.01.2024"), add_contract(desk, twin_name, number, 10, "15.01.2024")


def add_service(books: Books, name: str, group: str | None = None, unit: str | None = None) -> str:
    books.written.append(Entity(Kind.ITEM, name, name, item_group=group, unit=unit, is_service=True))
    return name


def _legal_entity(books: Books, kind: Kind, key: str, name: str) -> Entity:
    short, _, rest = name.partition(" ")
    full_name = f"{_LEGAL_FORMS[short]} {rest}" if short in _LEGAL_FORMS else name
    # No region has the code 96, so a number passes its checksum and still belongs to nobody.
    # The factor shares no divisor with ten, so it scatters the serial numbers without ever repeating one.
    digits = f"96{next(books.tax_serials) * 3_718_427 % 10**7:07}5"
    if short in _LEGAL_FORMS and short != "ИП":
        inn, kpp = _with_check_digit(digits[:9]), digits[:4] + "01001"
        return Entity(kind, key, name, full_name, inn=inn, kpp=kpp, form=PartyForm.COMPANY)
    form = PartyForm.SOLE_TRADER if short == "ИП" else PartyForm.INDIVIDUAL
    return Entity(kind, key, name, full_name, inn=_with_check_digit(_with_check_digit(digits)), form=form)


def _with_check_digit(digits: str) -> str:
    weighted = zip(digits, _INN_WEIGHTS[-len(digits) :], strict=True)
    return digits + str(sum(int(digit) * weight for digit, weight in weighted) % 11 % 10)


def _bank_account(books: Books, firm: names.Firm, label: str, series: str, bank: str) -> Entity:
    key = firm.account_in(label)
    number = f"{series}810{Dice(books.seed, key).digits(12)}"
    return Entity(Kind.BANK_ACCOUNT, key, f"{number}, {bank}", organization=firm.key, number=number)
