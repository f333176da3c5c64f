import json

import pytest

from assistant.commands.group import Saldo
from tests.assistant.books import install
from tests.checks.deals import Deals


def check(capsys, *arguments):
    code = Saldo({}).run(["check", *arguments])
    printed = capsys.readouterr()
    return code, (printed.out + printed.err).replace("\u00a0", " ")


def test_a_severe_finding_is_printed_and_exits_with_one(home, capsys, monkeypatch):
    books = Deals()
    books.money_in("2026-01-15", 2000, party="Ива")
    for amount, party in enumerate(("Вяз", "Бук", "Тис", "Граб"), 700):
        books.money_in("2026-06-01", amount, "62.01", party=party)
    install(books, home)

    code, text = check(capsys)
    assert code == 1 and "4) Покупатель Вяз — красное сальдо в расчётах, 700,00 ₽" in text
    code, text = check(capsys, "июнь", "--json")
    report = json.loads(text)
    assert (code, report["severe"], report["when"]) == (1, True, {"start": "2026-06-01", "end": "2026-06-30"})
    assert [each["amount"] for each in report["findings"]][:4] == ["703.00", "702.00", "701.00", "700.00"]
    assert [each["number"] for each in report["checks"]] == list(range(1, 41))

    code, text = check(capsys, "2026-05")
    assert code == 0 and "зависшие авансы покупателей: 2 000,00 ₽" in text
    monkeypatch.setenv("SALDO_CUSTOMER_ADVANCE_DAYS", "365")
    assert "2 000,00" not in check(capsys, "2026-05")[1]


def test_without_books_it_could_not_run(capsys):
    code, text = check(capsys, "--json")
    assert (code, json.loads(text)["ok"]) == (2, False)


def test_a_period_that_is_not_understood_is_named(capsys):
    code, text = check(capsys, "2026-13")
    assert code == 2 and "«2026-13»" in text


@pytest.mark.parametrize("value", ["-1", "полгода", "99999999"])
def test_a_bad_threshold_is_named_with_its_cure(capsys, monkeypatch, value):
    monkeypatch.setenv("SALDO_RESIDUE_DAYS", value)
    assert check(capsys) == (2, "Настройка SALDO_RESIDUE_DAYS задана неверно. Ожидается целое число от 0 до 10000.\n")
