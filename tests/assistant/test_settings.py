import pytest

from assistant.settings import load_settings
from composer.wording.problems import problem_text
from executors.problems import Problem


def configure(home, text, encoding="utf-8"):
    home.mkdir()
    (home / "config.toml").write_text(text, encoding)


def complaint():
    with pytest.raises(Problem) as caught:
        load_settings().books_url()
    return problem_text(caught.value.code, caught.value.params)


def test_the_environment_wins_over_the_file(home, monkeypatch):
    configure(home, 'onec_user = "Бухгалтер"\nthreads = 2\n[tax_regimes]\n"Пример ООО" = "simplified"', "utf-8-sig")
    monkeypatch.setenv("SALDO_THREADS", "3")
    settings = load_settings()
    assert (settings.onec_user, settings.threads) == ("Бухгалтер", 3)
    assert settings.tax_regimes == {"Пример ООО": "simplified"}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SALDO_TODAY", "25.12.2026"),
        ("SALDO_THREADS", "0"),
        ("SALDO_TAX_REGIMES", "упрощёнка"),
        ("SALDO_DATABASE_URL", "nosuchbase://user:secret@localhost/books"),
        ("SALDO_DATABASE_URL", "sqlite://"),
    ],
)
def test_a_bad_variable_is_named_and_its_value_is_not(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert f"Настройка {name} задана неверно" in complaint() and "secret" not in complaint()


@pytest.mark.parametrize(
    ("text", "encoding", "said"),
    [
        ('threads = "много"', "utf-8", "Настройка threads в файле"),
        ('onec_adress = "x"', "utf-8", "не может быть настройки onec_adress"),
        ("threads = 2\nonec_user = Бухгалтер", "utf-8", "ошибка в строке 2"),
        ('onec_user = "Бухгалтер"', "cp1251", "UTF-8"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(home, text, encoding, said):
    configure(home, text, encoding)
    assert said in complaint() and str(home / "config.toml") in complaint()


def test_an_unusable_folder_is_named(home):
    home.write_text("a file is in the way", "utf-8")
    assert f"папку данных {home}" in complaint()


def test_conversations_are_kept_apart_from_sqlite_books(home, tmp_path, monkeypatch):
    monkeypatch.setenv("SALDO_DATABASE_URL", f"sqlite:///{tmp_path / 'elsewhere.sqlite'}")
    assert load_settings().assistant_url().database == str(home / "assistant.sqlite")
