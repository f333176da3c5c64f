"""The two firms set going, and their books written day by day."""

from collections.abc import Iterator
from datetime import date

from executors.sources.demo import treasury
from executors.sources.demo.assets import buy_forklift
from executors.sources.demo.books import Books, Desk
from executors.sources.demo.catalogs import add_own_catalogs
from executors.sources.demo.closing import close_month
from executors.sources.demo.customers import add_customers
from executors.sources.demo.days import FIRST_DAY, month_end
from executors.sources.demo.lookalikes import plant_lookalikes
from executors.sources.demo.mistakes import plant_mistakes
from executors.sources.demo.names import TRADER, WORKSHOP
from executors.sources.demo.opening import open_money, open_trader
from executors.sources.demo.overheads import OVERHEADS, imprest, overhead
from executors.sources.demo.payroll import payroll
from executors.sources.demo.shop import shop, shop_range
from executors.sources.demo.stock import add_goods
from executors.sources.demo.supply import add_suppliers, supply
from executors.sources.demo.taxes import TaxCalendar
from executors.sources.demo.wholesale import wholesale
from executors.sources.demo.workshop import workshop
from executors.sources.progress import Progress, Stage
from executors.store.records import Record


def company_records(today: date, seed: int, scale: float, mistakes: bool, progress: Progress) -> Iterator[Record]:
    """Catalogs first, then a day at a time. Only that day's records and the unfinished stories are in memory."""
    books = Books(seed, scale)
    trader, small = Desk(books, TRADER, TRADER.key), Desk(books, WORKSHOP, WORKSHOP.key)
    _set_going(trader, small, mistakes)
    yield from books.take_written()
    calendars = [(desk, TaxCalendar(desk)) for desk in (trader, small)]
    total = (today - FIRST_DAY).days
    for done in range(1, total + 1):
        books.next_day()
        if books.day == month_end(books.day):
            for desk, calendar in calendars:
                close_month(desk)
                calendar.after_close()
        yield from books.take_written()
        progress(Stage.GENERATING, done, total)


def _set_going(trader: Desk, small: Desk, mistakes: bool) -> None:
    """A story enters its catalog rows before it first waits, so all of them precede the first document."""
    books = trader.books
    add_own_catalogs(books)
    goods, customers = add_goods(books), add_customers(trader)
    suppliers = add_suppliers(trader, goods)
    stories = [wholesale(trader, customers, goods), shop(trader, shop_range(goods)), workshop(small, customers)]
    stories += (supply(trader, supplier) for supplier in suppliers)
    stories += (story(trader) for story in (imprest, buy_forklift, treasury.loan, treasury.deposits))
    for desk in (trader, small):
        stories += (overhead(desk, cost) for cost in OVERHEADS[desk.firm.key])
        stories += (story(desk) for story in (payroll, treasury.gather_money, treasury.bank_fees, treasury.dividends))
    for story in stories:
        books.run(story)
    if mistakes:
        plant_mistakes(books)
    plant_lookalikes(books)
    open_trader(trader, goods, customers, suppliers)
    open_money(small, 96_248_035)
