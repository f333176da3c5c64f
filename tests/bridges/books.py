"""An invented firm across a year end: a closed December, a closed January and an open February."""

from tests.figures.asking import days
from tests.figures.firm import BANK, TILL, article, buy, goods, party, sell
from tests.ledger import Ledger, side

DECEMBER, JANUARY = days("2025-12-01", "2025-12-31"), days("2026-01-01", "2026-01-31")
FEBRUARY, WINTER = days("2026-02-01", "2026-02-28"), days("2025-12-01", "2026-02-28")


def busy_firm(**coverage):
    books = Ledger("2025-12-01", **coverage)

    def post(at, *postings):
        for debit, credit, amount in postings:
            books.post(at, debit, credit, amount, books.document("other", at))

    post("2025-11-30", (BANK, "000", 50_000), ("000", "84.01", 50_000))
    buy(books, "2025-12-02", "Липа", goods("Стол", 30), 30_000, 6600)
    buy(books, "2025-12-03", "Ясень", article("26", "Аренда"), 3000, 660)
    sell(books, "2025-12-05", "Клён", "Стол", 10, 24_400, 4400, 10_000)
    post("2025-12-10", (party("60.01", "Липа"), BANK, 36_600))
    post("2025-12-31T23:59:59", ("90.08.1", "26", 3000), ("90.09", "99.01.1", 7000), ("99.01.1", "68.04.1", 1750))
    reformation = [("90.01.1", "90.09", 24_400), ("90.09", "90.02.1", 10_000), ("90.09", "90.03", 4400)]
    post("2025-12-31T23:59:59", *reformation, ("90.09", "90.08.1", 3000), ("99.01.1", "84.01", 5250))

    sell(books, "2026-01-12", "Клён", "Стол", 1, 2440, 440, 1000)
    sell(books, "2026-01-13", "Вяз", "Стол", 3, 6100, 1100, 3000)
    buy(books, "2026-01-14", "Ясень", article("26", "Аренда"), 3500, 770)
    post(
        "2026-01-20",
        (article("44.01", "Реклама"), party("60.01", "Ясень"), 900),
        (BANK, party("62.02", "Вяз"), 1220),
        (side("76.АВ", counterparty="Вяз"), "68.02", 220),
        (article("91.02", "Уступка долга"), party("62.01", "Клён"), 20_000),
        (party("76.13", "Фактор"), article("91.01", "Уступка долга"), 19_800),
        (BANK, party("76.13", "Фактор"), 19_800),
        (TILL, BANK, 700),
        ("84.01", party("75.02", "Липа"), 4000),
        (party("75.02", "Липа"), BANK, 2500),
        ("99.09", BANK, 50),
    )
    # Advertising stays on 44.
    post("2026-01-31T23:59:59", ("90.08.1", "26", 3500), ("99.01.1", "90.09", 500), ("99.01.1", "91.09", 200))

    sell(books, "2026-02-03", "Вяз", "Стол", 2, 4880, 880, 2000)
    return books
