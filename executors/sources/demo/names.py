"""The invented firms, their people and their fixed catalogs. Any likeness to real ones is chance."""

from enum import StrEnum
from typing import NamedTuple


class Group(StrEnum):
    COFFEE = "Кофе"
    TEA = "Чай"
    SYRUPS = "Сиропы и топпинги"
    GROCERY = "Бакалея"
    TABLEWARE = "Посуда и упаковка"
    TRAINING = "Обучение"
    REPAIRS = "Ремонт и обслуживание"


class Warehouse(StrEnum):
    MAIN = "Оптовый склад"
    SHOP = "Магазин на Набережной"


class Article(StrEnum):
    WAGES = "Оплата труда"
    CONTRIBUTIONS = "Страховые взносы"
    RENT = "Аренда помещений"
    UTILITIES = "Коммунальные услуги"
    DELIVERY = "Транспортные расходы"
    ADVERTISING = "Реклама"
    TELECOM = "Связь и интернет"
    SOFTWARE = "Программное обеспечение"
    SECURITY = "Охрана"
    LEGAL = "Юридические услуги"
    REPAIRS = "Ремонт помещений"
    SUBCONTRACT = "Услуги субподрядчиков"
    TRAVEL = "Командировочные расходы"
    HOUSEHOLD = "Хозяйственные расходы"
    DEPRECIATION = "Амортизация"
    BANK_FEES = "Расходы на услуги банков"
    INTEREST_PAID = "Проценты к уплате"
    INTEREST_EARNED = "Проценты к получению"
    OWNER_HELP = "Финансовая помощь учредителя"


class CashItem(StrEnum):
    CUSTOMERS = "Оплата от покупателей"
    RETAIL = "Розничная выручка"
    SUPPLIERS = "Оплата поставщикам"
    RENT = "Оплата аренды"
    SERVICES = "Оплата работ и услуг"
    ASSETS = "Приобретение основных средств"
    WAGES = "Выплата заработной платы"
    TAXES = "Налоги и взносы"
    IMPREST = "Расчёты с подотчётными лицами"
    BANK_FEES = "Комиссии банка"
    LOAN_TAKEN = "Получение кредитов и займов"
    LOAN_REPAID = "Погашение кредитов и займов"
    INTEREST_PAID = "Выплата процентов по кредитам"
    INTEREST_EARNED = "Проценты по депозитам"
    DEPOSITS = "Размещение и возврат депозитов"
    DIVIDENDS = "Выплата дивидендов"
    TRANSFERS = "Внутреннее перемещение денежных средств"
    OWNER_HELP = "Поступления от учредителя"


class Employee(NamedTuple):
    name: str
    salary: int  # roubles a month in 2024
    account: str


class Asset(NamedTuple):
    name: str
    cost: int  # kopecks
    life: int  # months
    account: str  # where its depreciation goes


class Firm(NamedTuple):
    key: str
    name: str
    prefix: str  # of document numbers
    pays_vat: bool
    banks: tuple[str, ...]  # the first makes all the payments
    staff: tuple[Employee, ...]

    def account_in(self, bank: str) -> str:
        return f"{self.key}/{bank}"

    @property
    def main_account(self) -> str:
        return self.account_in(self.banks[0])


MAIN_BANK = 'ПАО "Полесьебанк"'
SECOND_BANK = 'АО "Банк Верхоречье"'
DEPOSIT = "Депозит"
OWNER = "Верещагин Глеб Аркадьевич"
ACCOUNTANT = "Лаврентьева Нина Борисовна"
MANAGER = "Шубина Алла Романовна"
BUYER = "Гордеев Тимур Маратович"
STOREKEEPER = "Мельник Степан Егорович"

TRADER = Firm(
    "trader",
    'ООО "Арабеска"',
    "0000",
    True,
    (MAIN_BANK, SECOND_BANK),
    (
        Employee("Корнилов Вадим Юрьевич", 160_000, "26"),
        Employee(ACCOUNTANT, 115_000, "26"),
        Employee(MANAGER, 95_000, "44.01"),
        Employee(BUYER, 88_000, "44.01"),
        Employee(STOREKEEPER, 64_000, "44.01"),
        Employee("Ярцева Полина Денисовна", 56_000, "44.01"),
    ),
)
WORKSHOP = Firm(
    "workshop",
    'ООО "Мокко-Сервис"',
    "МС00",
    False,
    (SECOND_BANK,),
    (
        Employee("Рябцев Кирилл Олегович", 85_000, "26"),
        Employee("Тарханов Руслан Ринатович", 72_000, "20.01"),
        Employee("Дёмина Вера Львовна", 58_000, "20.01"),
    ),
)

VAN = Asset("Фургон для доставки", 252_000_000, 84, "44.01")
FORKLIFT = Asset("Погрузчик вилочный", 138_000_000, 60, "44.01")

# Parts of the names of the counterparties and brands that a larger scale adds.
_HEADS = """Аро Бел Вер Гран Дар Евро Зла Ист Кам Лум Мир Нор Оми При Рос Сол Тер Уни Фло Эко
    Аль Бри Вол Гел Дель Кор Лав Мон Орт Сиб""".split()
_MIDDLES = "ва ге ди ко ла ме ни по ри са те фи ло ма ну ре ти ка до зе би ве ли со".split()
_TAILS = """лис нта рон вель дор мар нея стан трис форт лан дия вит рос тек нор мед льта кс рия
    бор гард зар кон лект мир план строн тон фест""".split()
_WORDS = len(_HEADS) * len(_MIDDLES) * len(_TAILS)
_STRIDE = 7919  # a prime, so neighbours sound unlike and no word comes twice


def coined(index: int) -> str:
    """A made-up word, different for each index. They last to a scale of 800, and after that are numbered."""
    lap, place = divmod(index, _WORDS)
    word, place = "", place * _STRIDE
    for parts in (_HEADS, _MIDDLES, _TAILS):
        place, digit = divmod(place, len(parts))
        word += parts[digit]
    return f"{word}-{lap + 1}" if lap else word


def trademark(index: int) -> str:
    """For suppliers and brands. It is taken from the far end of the words, so that no customer is its namesake."""
    return coined(_WORDS - index)
