import io
import os
import socket
import tomllib

import pytest

from tests.fakes.onec import LEDGER, PASSWORD, USER, serving
from tests.fakes.onec_books import Books, trading_books
from web.cli import saldo


@pytest.fixture
def onec():
    with serving(trading_books()) as server:
        yield server


@pytest.fixture
def run(capsys, monkeypatch):
    def run(command, *typed, **settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"SALDO_{name.upper()}", value)
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(line + "\n" for line in typed)))
        return saldo.run([command]), "".join(capsys.readouterr()).replace("\u00a0", " ")

    return run


@pytest.fixture
def doctor(run, onec):
    login = {"onec_url": onec.url, "onec_user": USER, "onec_password": PASSWORD}
    return lambda **changed: run("doctor", **login | changed)


def test_with_nothing_set_up_it_says_how_to_begin(run):
    code, said = run("doctor")
    assert code == 0 and "saldo init" in said and "Данные ещё не загружены" in said


def test_init_retries_saves_privately_and_syncs_and_the_doctor_then_follows_the_books(run, onec, home):
    home.mkdir()
    config = home / "config.toml"
    config.write_text("# наш срок\ncustomer_payment_days = 9\n", "utf-8")
    code, said = run("init", "сервер", onec.url + "/ru_RU/", USER, "не тот", "да", "", "", PASSWORD)
    assert code == 0 and "начиная с http://" in said and "не приняла" in said and "Проводок: 4" in said
    assert PASSWORD not in said
    saved = config.read_text("utf-8")
    login = {"onec_url": onec.url, "onec_user": USER, "onec_password": PASSWORD}
    assert saved.startswith("# наш срок") and tomllib.loads(saved) == {"customer_payment_days": 9, **login}
    assert os.name == "nt" or config.stat().st_mode & 0o777 == 0o600

    code, said = run("doctor")
    assert code == 0 and "совпадают с 1С по 6 счетам" in said and "обновлена сегодня" in said
    assert said.endswith("Ошибок нет.\n")

    onec.books.post("2026-09-10", "51", "000", 0.01)
    code, said = run("doctor", today="2026-12-30")
    assert code == 0 and "расходятся с 1С по 2 счетам" in said and "5 дней назад" in said
    assert "кредиту счёта 000 за всё время в копии — 5 000,00 ₽, а в 1С — 5 000,01 ₽" in said

    onec.books = Books("Чужая ООО")
    onec.books.post("2026-09-10", "51", "000", 1)
    assert run("doctor")[0] == 1


def test_init_saves_nothing_that_would_not_work(run, onec, home):
    code, said = run("init", onec.url, USER, "не тот")
    assert code == 1 and "Настройки не сохранены" in said
    code, said = run("init", onec.url, USER, PASSWORD, onec_password="прежний")
    assert code == 1 and "SALDO_ONEC_PASSWORD важнее" in said
    assert not (home / "config.toml").exists()


def test_each_missing_set_is_named_with_its_loss(doctor, onec):
    onec.without = {"Document_СчетФактураВыданный", "Document_ОперацияБух"}
    code, said = doctor()
    assert code == 0 and "документ «СчетФактураВыданный». Нельзя проверить счета-фактуры" in said
    assert "Не опубликованы документы: ОперацияБух." in said and "«Состав»" in said
    onec.without.add(LEDGER)
    code, said = doctor()
    assert code == 1 and "регистр бухгалтерии «Хозрасчетный»" in said and "СчетФактураВыданный" in said


def test_all_forbidden_sets_are_named_at_once(doctor, onec):
    onec.fail("rights", "КассовыйОрдер")
    code, said = doctor()
    assert code == 1 and "документ «ПриходныйКассовыйОрдер» и документ «РасходныйКассовыйОрдер»" in said


def test_a_fault_on_the_way_is_named_and_the_rest_is_not_called_good(doctor, onec):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        cases = [
            ({"onec_url": f"http://127.0.0.1:{closed.getsockname()[1]}/books"}, "Не удалось подключиться"),
            ({"onec_url": onec.url + "2"}, "Публиковать стандартный интерфейс OData"),
            ({"onec_url": "сервер"}, "неверный адрес"),
            ({"onec_password": "не тот"}, "не приняла"),
        ]
        for changed, cause in cases:
            code, said = doctor(**changed)
            assert code == 1 and cause in said and "[не проверено]" in said and "приняты" not in said
