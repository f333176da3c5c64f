"""What is answered from cards and reports, alone and beside a journal."""

from dataclasses import replace
from datetime import date

import pytest

from assistant.contracts import Request as Asked
from assistant.service import Assistant
from assistant.settings import load_settings
from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.files.importing import Request, import_journals
from executors.store.database import open_books
from executors.store.reader import Access, reading
from tests.sources.files.journals import BANK, BUYER, HEADER, NOW, PAYMENT, january, leg, row
from tests.sources.files.reports import FIRM, as_csv, card, postings_report
from web.cli import main

FEBRUARY = [row("10.02.2026 9:00:00", leg("51", BANK), leg("62.01", *BUYER), 50, PAYMENT.replace("20.01", "10.02"))]


class Saldo:
    def __init__(self, assistant, engine, folder):
        self.assistant, self.engine, self.folder = assistant, engine, folder

    def load(self, rows, **options):
        request = replace(Request([as_csv(self.folder / "a.csv", rows)], NOW, FIRM), **options)
        return import_journals(self.engine, request).files[0]

    def ask(self, text):
        response = self.assistant.answer(Asked(message=text))
        self.said = response.assistant_reply
        return response.reply_type, next((block.figure.value for block in response.blocks if block.figure), None)


@pytest.fixture
def saldo(tmp_path):
    settings = load_settings()
    engine = open_books(settings.books_url())
    with Assistant(settings) as assistant:
        yield Saldo(assistant, engine, tmp_path)
    engine.dispose()


def test_a_card_answers_for_its_own_account_only_and_says_so(saldo):
    saldo.load(card(opening=100))
    assert saldo.ask("сальдо по счету 62 на 31 января 2026") == ("factual", "2150.61")
    assert "только по карточке счёта 62" in saldo.said
    assert saldo.ask("оплаты от покупателей за январь 2026") == ("partial", "1000.00")
    for question in "выручка за январь 2026", "оборот по дебету 51 за январь 2026", "проверь учет":
        assert saldo.ask(question) == ("empty", None)
        assert "только карточка счёта 62" in saldo.said
    assert saldo.ask("сальдо по счету 62.01 на 31 января 2026") == ("empty", None)
    assert "одной суммой" in saldo.said


def test_overlapping_files_count_each_posting_once(saldo):
    both = [*january()[2:], *FEBRUARY]
    saldo.load(card(rows=both, period="1 квартал 2026 г."))
    saldo.load(card("51", both, period="1 квартал 2026 г."))
    saldo.load([HEADER, *january()])
    assert saldo.load(postings_report()).has_quantities  # the journal's stay
    assert saldo.load(card("51", both, period="1 квартал 2026 г.")).unchanged
    assert saldo.ask("оборот по кредиту 62 за январь 2026") == ("factual", "1000.00")
    assert "карточке" not in saldo.said
    assert saldo.ask("оборот по кредиту 62 за 1 квартал 2026") == ("factual", "1050.00")
    assert saldo.ask("оборот по дебету 51 за 1 квартал 2026") == ("factual", "1050.00")
    assert saldo.ask("поступления денег за 1 квартал 2026") == ("partial", "1000.00")
    assert float(saldo.ask("сколько штук лейки продали в январе 2026")[1]) == 2.5
    with reading(saldo.engine, Access(frozenset())) as stranger:
        assert stranger.cards == []


def test_a_report_that_changes_goods_is_recorded_and_leaves_no_quantities(saldo):
    saldo.load([HEADER, *january()])
    rows = january()[2:]
    rows[0][13] = 1300
    loaded = saldo.load(postings_report(rows))
    assert (loaded.replaced_postings, loaded.noticed.changes, loaded.has_quantities) == (5, 1, False)
    assert saldo.ask("себестоимость продаж за январь 2026") == ("factual", "1300.00")
    assert saldo.ask("сколько штук лейки продали в январе 2026") == ("empty", None)


def test_cards_of_one_account_join_only_where_their_balances_meet(saldo):
    saldo.load(card(rows=FEBRUARY, opening="2150.61", period="Февраль 2026 г."))
    with pytest.raises(Problem) as caught:
        saldo.load(card(opening=99))
    assert caught.value.code is FileProblem.CARDS_DO_NOT_MEET
    saldo.load(card(opening=100))
    saldo.load(card(rows=FEBRUARY * 2, opening="2150.61", period="Февраль 2026 г."))
    assert saldo.ask("сальдо по счету 62 на 28 февраля 2026") == ("factual", "2050.61")


def test_sources_lists_the_files_and_removes_one(saldo, capsys, monkeypatch):
    def sources(*arguments):
        monkeypatch.setattr("sys.argv", ["saldo", "sources", *arguments])
        with pytest.raises(SystemExit) as caught:
            main()
        return caught.value.code, "".join(capsys.readouterr())

    saldo.load([HEADER, *january()], stated=(None, date(2026, 1, 31)))
    saldo.load(postings_report(FEBRUARY, "Февраль 2026 г."))
    saldo.load(card())
    assert "№ 2: 01.02–28.02.2026, отчёт по проводкам, «a.csv»" in sources()[1].replace("\xa0", " ")
    assert "удалены из Saldo: 1 проводка" in sources("--remove", "2")[1].replace("\xa0", " ")
    assert sources("--remove", "2")[0] == 1
    assert saldo.ask("поступления денег за 1 квартал 2026") == ("partial", "1000.00")
    sources("--remove", "1")
    assert saldo.ask("выручка за январь 2026") == ("empty", None)
    assert "ничего не загружено" in sources("--remove", "3")[1]
