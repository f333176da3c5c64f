"""Who buys from the wholesaler, how much, and how promptly they pay."""

from datetime import date
from enum import Enum
from typing import NamedTuple

from executors.sources.demo.books import Desk
from executors.sources.demo.catalogs import Deal, add_contract, add_party
from executors.sources.demo.days import FIRST_DAY
from executors.sources.demo.names import coined


class Habit(Enum):
    """The least and the most days between the due day and the payment."""

    PROMPT = (-6, -1)
    UNEVEN = (-4, 9)
    LATE = (12, 50)
    CHRONIC = (70, 170)


class Customer(NamedTuple):
    deal: Deal  # with no term, the customer pays in advance
    frequency: int
    size: int  # percent of a usual order line
    habit: Habit
    since: date
    until: date


# Name, days to pay, frequency, size, habit.
_REGULARS = (
    ('ООО "Пенка"', 30, 12, 190, Habit.PROMPT),
    ('ООО "Пенка Экспресс"', 14, 5, 90, Habit.UNEVEN),
    ('АО "Гостиница Приозёрная"', 45, 7, 170, Habit.UNEVEN),
    ('ООО "Бублик"', 21, 9, 130, Habit.PROMPT),
    ('ООО "Лакомка"', 30, 7, 140, Habit.LATE),
    ('ООО "Аврора"', 14, 5, 100, Habit.PROMPT),
    ('АО "Аврора"', 30, 3, 150, Habit.UNEVEN),
    ('ООО "Жаворонок"', None, 7, 100, Habit.PROMPT),
    ('ООО "Кардамон"', 21, 6, 110, Habit.UNEVEN),
    ('ООО "Старая мельница"', 14, 4, 100, Habit.CHRONIC),
    ('ООО "Вендинг Профи"', 30, 8, 180, Habit.PROMPT),
    ('ООО "Корица"', None, 5, 80, Habit.PROMPT),
    ('ООО "Пилигрим"', 14, 4, 90, Habit.LATE),
    ('АО "Санаторий Сосновка"', 30, 3, 130, Habit.PROMPT),
    ('ООО "Самовар"', 10, 4, 80, Habit.UNEVEN),
    ("ИП Нестерова Ирина Валерьевна", 7, 5, 55, Habit.UNEVEN),
    ("ИП Хабибуллин Марат Рустамович", None, 4, 60, Habit.PROMPT),
    ("ИП Зотов Леонид Макарович", 14, 3, 50, Habit.LATE),
    ('ООО "Марципан"', 21, 5, 110, Habit.PROMPT),
    ('ООО "Фонтанка"', 14, 4, 100, Habit.UNEVEN),
    ('ООО "Брусника"', 21, 6, 120, Habit.PROMPT),
    ('ООО "Полустанок"', None, 4, 80, Habit.PROMPT),
    ('ООО "Антресоль"', 14, 5, 100, Habit.LATE),
    ("Ушакова Лидия Семёновна", None, 1, 8, Habit.PROMPT),
)
_SINCE = {'ООО "Брусника"': date(2025, 3, 3), 'ООО "Полустанок"': date(2025, 9, 1), 'ООО "Антресоль"': date(2026, 2, 2)}
_UNTIL = {'ООО "Марципан"': date(2025, 10, 31), 'ООО "Фонтанка"': date(2024, 11, 29)}


def add_customers(desk: Desk) -> list[Customer]:
    """The regulars, and at a larger scale as many more like them as it takes."""
    customers = []
    for index in range(round(len(_REGULARS) * max(desk.books.scale, 1))):
        model, days, frequency, size, habit = _REGULARS[index % len(_REGULARS)]
        name = model if index < len(_REGULARS) else f'ООО "{coined(index)}"'
        since = _SINCE.get(model)
        signed = f"{since:%d.%m.%Y}" if since else None
        deal = add_contract(desk, add_party(desk.books, name), f"{index + 11}-ОПТ", days, signed)
        customers.append(Customer(deal, frequency, size, habit, since or FIRST_DAY, _UNTIL.get(model, date.max)))
    return customers


def pay_day_offset(desk: Desk, deal: Deal, habit: Habit) -> int:
    """Days from a sale to its payment."""
    return max((deal.days or 0) + desk.dice.between(*habit.value), 1)
