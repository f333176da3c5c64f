"""The range of goods, and what the warehouses hold of it at moving average cost."""

from collections import Counter
from dataclasses import dataclass, field
from math import ceil

from executors.sources.demo.books import Books
from executors.sources.demo.names import Group, Warehouse, trademark
from executors.sources.demo.sums import UNIT, share
from executors.store.records import Entity, Kind, Side

# Name, unit, cost in roubles, markup in percent, units in a usual order line, popularity.
_RANGE = {
    Group.COFFEE: (
        ("Кофе в зёрнах Бразилия Сантос", "кг", 980, 42, 90, 10),
        ("Кофе в зёрнах Колумбия Супремо", "кг", 1240, 44, 60, 7),
        ("Кофе в зёрнах Эфиопия Сидамо", "кг", 1420, 48, 45, 6),
        ("Кофе в зёрнах Кения АА", "кг", 1780, 50, 25, 3),
        ("Эспрессо-смесь Утренняя", "кг", 860, 40, 130, 12),
        ("Кофе молотый для турки 250 г", "упак", 265, 52, 140, 4),
        ("Кофе без кофеина 500 г", "упак", 720, 46, 40, 2),
    ),
    Group.TEA: (
        ("Чай чёрный Ассам", "кг", 840, 55, 50, 5),
        ("Чай чёрный Эрл Грей", "кг", 930, 55, 45, 4),
        ("Чай зелёный Сенча", "кг", 1060, 58, 35, 4),
        ("Улун молочный", "кг", 1540, 62, 25, 3),
        ("Матча 100 г", "упак", 410, 65, 70, 3),
        ("Сбор травяной Таёжный 200 г", "упак", 190, 60, 100, 2),
    ),
    Group.SYRUPS: (
        ("Сироп Карамель 1 л", "шт", 310, 45, 120, 5),
        ("Сироп Ваниль 1 л", "шт", 310, 45, 100, 4),
        ("Сироп Лесной орех 1 л", "шт", 335, 45, 70, 3),
        ("Топпинг шоколадный 1 кг", "шт", 280, 42, 70, 2),
    ),
    Group.GROCERY: (
        ("Молоко ультрапастеризованное 3,2%", "л", 74, 27, 720, 7),
        ("Сливки 10%", "л", 168, 28, 220, 3),
        ("Сахар порционный 5 г", "кор", 620, 32, 40, 3),
        ("Сахар тростниковый", "кг", 175, 34, 110, 2),
    ),
    Group.TABLEWARE: (
        ("Стакан бумажный 250 мл", "упак", 165, 38, 260, 5),
        ("Стакан бумажный 400 мл", "упак", 220, 38, 200, 4),
        ("Крышка для стакана 90 мм", "упак", 120, 40, 220, 4),
        ("Чашка фарфоровая для капучино", "шт", 240, 60, 70, 2),
        ("Питчер стальной 600 мл", "шт", 690, 62, 16, 1),
    ),
}


@dataclass(eq=False)
class Good:
    name: str
    group: Group
    unit: str
    cost: int
    markup: int
    usual: int
    popularity: int
    brand: int  # 0 is the basic range; a larger scale repeats it under other brands
    units: Counter[Warehouse] = field(default_factory=Counter)
    value: Counter[Warehouse] = field(default_factory=Counter)
    reserved: int = 0
    ordered: int = 0

    @property
    def free(self) -> int:
        return self.units[Warehouse.MAIN] - self.reserved

    def vat(self, main_rate: int | None) -> int | None:
        return 10 if self.group is Group.GROCERY else main_rate

    def side(self, warehouse: Warehouse, units: int) -> Side:
        return Side("41.01", units * UNIT, item=self.name, warehouse=warehouse)

    def put(self, warehouse: Warehouse, units: int, cost: int) -> None:
        self.units[warehouse] += units
        self.value[warehouse] += cost

    def take(self, warehouse: Warehouse, units: int) -> int:
        """Returns their cost. The last unit takes all the cost that is left."""
        cost = share(self.value[warehouse], units, self.units[warehouse])
        self.put(warehouse, -units, -cost)
        return cost


def brands(scale: float) -> int:
    return ceil(scale / 3)


def add_goods(books: Books) -> list[Good]:
    goods = [
        Good(f"{name} {trademark(brand * 6)}" if brand else name, group, unit, cost, markup, usual, popularity, brand)
        for brand in range(brands(books.scale))
        for group, rows in _RANGE.items()
        for name, unit, cost, markup, usual, popularity in rows
    ]
    books.written += (
        Entity(
            Kind.ITEM, good.name, good.name, item_group=good.group, unit=good.unit, is_service=False, number=str(code)
        )
        for code, good in enumerate(goods, 10_001)
    )
    return goods
