"""The small firm's trade: it looks after cafés' machines and trains their staff. It stays small at any scale."""

from collections.abc import Sequence

from executors.sources.demo import money, selling, sums
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.catalogs import Deal, add_contract, add_deal, add_service
from executors.sources.demo.customers import Customer, Habit, pay_day_offset
from executors.sources.demo.days import FIRST_DAY, demand, price, working
from executors.sources.demo.names import Group

COURSE = "Курс бариста"
# Name, group, unit, roubles for one, the most in one job.
_SERVICES = (
    ("Техническое обслуживание кофемашины", Group.REPAIRS, "шт", 8500, 8),
    ("Ремонт кофемашины", Group.REPAIRS, "шт", 21_000, 3),
    ("Настройка кофемолки", Group.REPAIRS, "шт", 3200, 9),
    (COURSE, Group.TRAINING, "ч", 2400, 32),
)
_JOBS_A_DAY = 0.72


def workshop(desk: Desk, wholesale_customers: Sequence[Customer]) -> Story:
    for name, group, unit, _, _ in _SERVICES:
        add_service(desk.books, name, group, unit)
    shared = [customer for customer in wholesale_customers[:13] if customer.deal.days and customer.frequency > 4]
    clients = [(add_contract(desk, each.deal.party, f"С-{n}", 10), each.habit) for n, each in enumerate(shared, 1)]
    clients += [
        (add_deal(desk, 'ООО "Коворкинг Чердак"', "С-21", 10), Habit.UNEVEN),
        (add_deal(desk, "ИП Вяземская Инга Эдуардовна", "С-22", None), Habit.PROMPT),
    ]
    walk_in = add_deal(desk, "Прохоров Захар Данилович", "С-23", None)
    yield working(FIRST_DAY)
    while True:
        for _ in range(desk.dice.about(_JOBS_A_DAY * (1 + demand(desk.day)) / 2)):
            desk.books.run(_job(desk, *desk.dice.pick(clients)))
        if desk.dice.chance(2):
            sale = selling.ship(desk, walk_in, [_work(desk, most=1)])
            selling.collect(desk, walk_in, sale, sums.gross(sale.lines), place=money.TILL)
        yield working(desk.day, 1)


def _work(desk: Desk, most: int | None = None) -> selling.Sold:
    name, group, _, roubles, usual_most = desk.dice.pick(_SERVICES)
    units = desk.dice.between(1, most or usual_most)
    return selling.service(desk, name, group, units, units * (price(roubles, desk.day) // 5000 * 5000))


def _job(desk: Desk, deal: Deal, habit: Habit) -> Story:
    work = _work(desk)
    invoice = selling.bill(desk, deal, [work.line])
    if deal.days:
        sale = selling.ship(desk, deal, [work], invoice)
        yield working(desk.day, pay_day_offset(desk, deal, habit))
        selling.collect(desk, deal, sale, sums.gross(sale.lines), invoice)
    else:
        advance = selling.take_advance(desk, deal, invoice)
        yield working(desk.day, desk.dice.between(2, 9))
        selling.ship(desk, deal, [work], invoice, advance)
