"""Many conversations at once against a real server on loopback: `python -m tests.bench.load [SECONDS [PEOPLE]]`.

Each person has a login of their own, every other one is restricted, and each reads an answer before asking again.
It exits with 1 on any error or lost turn.
"""

import random
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import count, cycle
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import httpx
from sqlalchemy import select

from assistant.db import open_database
from assistant.db.schema import turn
from assistant.demo import prepare_demo
from assistant.settings import Settings
from assistant.users import User
from executors.store.database import open_books, snapshot
from executors.store.reader import reading
from tests.bench.serving import add_user, environment, serving

TODAY = date(2026, 12, 25)
PAUSE_SECONDS = (10, 30)
TALKS = (
    ("выручка за ноябрь", "а за октябрь?", "по покупателям"),
    ("кто нам должен", "кому мы должны", "сколько денег на счетах"),
    ("расходы по статьям за 3 квартал", "чистая прибыль по месяцам", "топ 5 товаров за год"),
    ("осв по 60 счету за ноябрь", "карточка 51 за ноябрь", "покажи хвосты по поставщикам"),
)


def add_people(settings, people):
    """Returns their tokens."""
    with reading(books := open_books(settings.books_url())) as reader:
        firm = next(iter(reader.entities_by_id(reader.organizations).values()))
    books.dispose()
    rights = (), ({firm.key: firm.name}, False)
    return [add_user(settings, User(f"person{number}", *rights[number % 2])) for number in range(people)]


def converse(url, token, seed, until):
    """Returns the faults, each turn's seconds, and the trace ids."""
    dice, faults, seconds, traces = random.Random(seed), [], [], []
    messages = cycle([message for talk in dice.sample(TALKS, len(TALKS)) for message in talk])
    with httpx.Client(base_url=url, headers={"Authorization": f"Bearer {token}"}, timeout=120, trust_env=False) as http:
        time.sleep(dice.uniform(0, PAUSE_SECONDS[0]))
        for number in count():
            asked = {"session_id": "talk", "message_id": str(number), "message": next(messages)}
            started = time.monotonic()
            try:
                answer = http.post("/api/assistant/message", json=asked).raise_for_status().json()
                traces.append(answer["debug"]["trace_id"])
                if answer["reply_type"] != "factual":
                    faults.append(f"{answer['reply_type']}: {asked['message']}")
            except httpx.HTTPError as error:
                faults.append(repr(error))
            seconds.append(time.monotonic() - started)
            time.sleep(max(0, min(dice.uniform(*PAUSE_SECONDS), until - time.monotonic())))
            if time.monotonic() >= until:
                break
        if (kept := history(http)) != traces:
            faults.append(f"the conversation holds {len(kept)} turns of {len(traces)}, or in another order")
    return faults, seconds, traces


def history(http, **page):
    found = http.get("/api/conversations/talk", params=page).json()
    earlier = history(http, before=found["before"]) if found.get("before") else []
    return earlier + [each["response"]["debug"]["trace_id"] for each in found.get("turns", ())]


def main(duration=300, people=50):
    with TemporaryDirectory() as folder:
        settings = prepare_demo(Settings.model_construct(home=Path(folder), today=TODAY))
        tokens = add_people(settings, people)
        with serving(environment(home=settings.home, today=TODAY)) as (url, _), ThreadPoolExecutor(people) as pool:
            until = time.monotonic() + duration
            talks = list(pool.map(lambda seed: converse(url, tokens[seed], seed, until), range(people)))
        with snapshot(database := open_database(settings.assistant_url())) as connection:
            logged = set(connection.scalars(select(turn.c.trace_id)))
        database.dispose()
    faults, seconds, traces = ([each for part in parts for each in part] for parts in zip(*talks, strict=True))
    lost, cuts = len(seconds) - len(logged.intersection(traces)), quantiles(seconds, n=20)
    print(f"{people} conversations, {duration} s: {len(seconds)} turns, {len(faults)} errors, {lost} lost")
    print(f"p50 {cuts[9]:.2f} s, p95 {cuts[18]:.2f} s, longest {max(seconds):.2f} s")
    for fault, times in Counter(faults).most_common(10):
        print(times, fault)
    return 1 if faults or lost else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
