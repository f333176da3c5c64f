import json

import pytest

from assistant.evaluate import score
from assistant.rehearsal import rehearsing
from assistant.settings import Settings
from tests.assistant.books import ASH, MAPLE, company, install
from tests.ledger import TODAY
from web.cli import saldo

NOVEMBER = {"start": "2026-11-01", "end": "2026-11-30"}
NOW = {"day": str(TODAY)}


def revenue(when=NOVEMBER, **parts):
    return {"measures": ["revenue"], "when": when, **parts}


def of(*names):
    return [{"dimension": "counterparty", "names": list(names)}]


def check(name):
    return {"what": "check", "checks": [name], "when": NOW}


def line(turns, expect, **more):
    return json.dumps({"turns": turns.split(" / "), "expect": expect, **more})


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    home, ledger = tmp_path_factory.mktemp("eval"), company()
    ledger.post("2026-11-20", "71.01", "50.01", 300)
    install(ledger, home)
    with rehearsing(Settings.model_construct(home=home, today=TODAY)) as opened:
        yield opened


@pytest.mark.parametrize(
    ("turns", "expect", "verdict"),
    [
        ("выручка за октябрь / а за ноябрь", [revenue()], "right"),
        ("выручка за 2026 год", [revenue({"start": "2026-01-01", "end": "2026-12-31"})], "right"),
        ("кто нам должен", [{"measures": ["receivables"], "when": NOW}], "right"),
        ("выручка за ноябрь", [revenue(filters=of(ASH))], "right"),  # written otherwise, and the same figure
        ("выручка за ноябрь", [revenue(filters=of(MAPLE))], "wrong"),
        ("выручка за март", [revenue({"start": "2026-04-01", "end": "2026-04-30"})], "wrong"),  # zeros prove nothing
        ("выручка за ноябрь", [revenue(group_by=["counterparty"])], "wrong"),
        ("выручка за ноябрь", [revenue(versus={"start": "2026-10-01", "end": "2026-10-31"})], "wrong"),
        ("выручка за ноябрь", [revenue(), {"measures": ["cash"], "when": NOW}], "wrong"),
        ("выручка за ноябрь", "abstain", "wrong"),
        ("выручка по менеджерам", "abstain", "right"),
        ("выручка за 2019 год", "abstain", "right"),
        ("выручка за ноябрь бармаглот", [revenue()], "abstained"),
        ("проверь кассу", [check("negative_till")], "right"),
        ("есть ли двойные оплаты", [check("negative_till")], "wrong"),
        ("проверь кассу", [check("duplicate_payment")], "wrong"),
        ("выручка", [revenue(NOW)], "invalid"),
        ("выручка", [revenue(filters=of("Никто"))], "invalid"),
        ("выручка", [{"measures": ["joy"]}], "invalid"),
        ("выручка", [], "invalid"),
    ],
)
def test_verdicts(books, turns, expect, verdict):
    assert score("here", line(turns, expect).encode(), books).verdict == verdict


def test_a_part_must_be_declined_aloud(books):
    def verdict(text):
        return score("here", line(text, [revenue()], partial=True).encode(), books).verdict

    assert verdict("какая выручка за ноябрь? и какой прогноз на будущий год?") == "right"
    assert verdict("выручка за ноябрь") == "wrong"


def test_the_command(home, tmp_path, capsys):
    install(company(), home)
    file = tmp_path / "set.jsonl"
    lines = [line("выручка за ноябрь", [revenue()]), "", line("выручка за октябрь", [revenue(filters=of(ASH))]), "{"]
    file.write_text("\n".join(lines), "utf-8")
    assert saldo.run(["eval", str(file), "--show"]) == 1
    shown = capsys.readouterr().out
    assert "НЕВЕРНО set.jsonl:3" in shown and "ОШИБКА РАЗМЕТКИ set.jsonl:4" in shown
    assert f"ожидалось: revenue 2026-11-01..2026-11-30 counterparty=[{ASH}]" in shown
    assert "вопросов 2, верно 1 (50,0%)" in shown
    file.write_text(lines[0], "utf-8")
    assert saldo.run(["eval", str(file), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["right"] == 1
