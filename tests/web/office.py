"""An invented office: two organisations, two employees whose pay is secret, and users with different rights."""

import pytest

from assistant import users
from assistant.db import open_database
from assistant.service import Assistant
from assistant.settings import load_settings
from assistant.users import Kind, User
from executors.store.database import writing
from tests.assistant.books import company, install, sell
from tests.ledger import FIRM, side

OTHER_FIRM, STRANGER = "Запас ООО", 'ООО "Можжевельник"'
PASSWORD = "длинный пароль"
CHIEF = User("chief")
CLERK = User("clerk", {FIRM: FIRM}, payroll=False)
PAY = {"Тихонова Вера": 411, "Громов Илья": 523}


def books_with_pay():
    books = company()
    sell(books, "2026-11-15", STRANGER, 7777, organization=OTHER_FIRM)
    accrual = books.document("payroll", "2026-11-30", amount=sum(PAY.values()), posted=True)
    for person, pay in PAY.items():
        owed = side("70", person=person)
        books.post("2026-11-30", side("26", article="Оплата труда"), owed, pay, accrual, text=f"Оклад, {person}")
        payout = books.document("bank_out", "2026-12-04", amount=pay, purpose=f"За ноябрь, {person}")
        books.post("2026-12-04", owed, "51", pay, payout, text=f"Выплата, {person}")
    return books


def with_users(change, *arguments):
    engine = open_database(load_settings().assistant_url())
    with writing(engine) as connection:
        result = change(connection, *arguments)
    engine.dispose()
    return result


def bearer(user):
    return {"Authorization": f"Bearer {with_users(users.issue, user, Kind.TOKEN)}"}


@pytest.fixture
def office(home):
    install(books_with_pay(), home)
    for user in (CHIEF, CLERK):
        with_users(users.add, user, PASSWORD)
    with Assistant(load_settings()) as opened:
        yield opened
