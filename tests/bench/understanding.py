"""How long understanding takes, in CPU time: `python -m tests.bench.understanding`."""

import random
import statistics
import time
from itertools import cycle, islice

from normalizer.context import Context
from normalizer.contracts import Dimension, Name
from normalizer.names import NameIndex
from normalizer.understand import understand, warm_up
from tests.normalizer import test_names, test_numbers, test_questions
from tests.normalizer.asking import TODAY, names, table

CATALOG_SIZE = 50_000
LENGTHS = (500, 1000, 2000, 4000)
SYLLABLES = "ба ве го ду жи за ки ло му не пра ро сту тех фи хо цен ша эль юг мар лин дор вит кон".split()
TRADES = ("Строй", "Торг", "Сервис", "Групп", "Плюс", "Снаб", "Торговый дом", "Компания", "", "", "", "")
GOODS = "Гвозди Фанера Доска Брус Краска Труба Уголок Плитка Шуруп Клей Профиль Сетка Петля Замок Грунт Лак".split()
SORTS = "строительные белый оцинкованный берёзовая усиленный матовый садовый мебельный".split()
SHAPES = {
    "questions": "Какая выручка за май по Зарнице? Кто нам должен? ",
    "one sentence": "выручка и прибыль за май без услуг по месяцам и ",
    "story": "Вчера смотрели отчёт, оплата прошла, а долг висит. ",
    "names": "Зарница Бархан гвозди фанера Апрель ",
    "numbers": "51 60.01 300к 12 мая 2025 сто двадцать ",
    "typos": "выручкка сентбярь дебеторка зюзябра ",
    "one code": "№1-а/",
    "prepositions": "между с по на не без ",
    "Latin": "dshexrf pf vfq select from ",
}


def big_catalog():
    """The tests' names among invented ones, in which each common word has thousands of bearers."""
    rng = random.Random(1)

    def coined():
        return "".join(rng.choices(SYLLABLES, k=rng.randint(3, 4))).capitalize()

    catalog = list(names().by_id.values())
    for _ in range(CATALOG_SIZE):
        party = f"{rng.choice(('ООО', 'АО', 'ИП'))} {coined()} {rng.choice(TRADES)}"
        item = f"{rng.choice(GOODS)} {rng.choice(SORTS)} {coined()} {rng.randint(1, 500)} мм"
        catalog.append(Name(len(catalog) + 1, Dimension.COUNTERPARTY, party, is_customer=True))
        catalog.append(Name(len(catalog) + 1, Dimension.ITEM, item, unit="шт"))
    return catalog


def messages():
    tables = (test_questions.DIRECTION, test_questions.SHAPES, test_questions.SEVERAL, test_questions.SYMPTOMS)
    tables += (test_questions.REFUSALS, test_names.OTHERS, test_numbers.THRESHOLDS, test_numbers.ACCOUNTS)
    return [message for each in tables for message, _ in table(each)] + [
        f"продажи {words} за май" for words, _ in table(test_names.CUSTOMERS)
    ]


def milliseconds(message, index):
    start = time.process_time()
    understand(message, Context(TODAY, index))
    return (time.process_time() - start) * 1000


def report(title, index):
    times = sorted((milliseconds(message, index), message) for message in messages())
    median, p95 = statistics.median(each for each, _ in times), times[len(times) * 95 // 100][0]
    print(f"{title}: {len(times)} messages, median {median:.1f} ms, p95 {p95:.1f} ms, slowest {times[-1][0]:.0f} ms")


def main():
    warm_up()
    report("small catalog", names())
    print(f"ms for a text of {LENGTHS} characters:")
    for shape, piece in SHAPES.items():
        texts = ["".join(islice(cycle(piece), length)) for length in LENGTHS]
        times = [min(milliseconds(text, names()) for _ in range(2)) for text in texts]
        print(f"  {shape:14}" + "".join(f"{each:8.0f}" for each in times))
    catalog, start = big_catalog(), time.process_time()
    index = NameIndex(catalog)
    print(f"index of {len(catalog):,} names: {time.process_time() - start:.1f} s")
    report("big catalog", index)


if __name__ == "__main__":
    main()
