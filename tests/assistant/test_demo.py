import pytest

from assistant import demo
from assistant.service import Assistant
from assistant.settings import load_settings
from executors.store.records import SourceKind
from tests.assistant.books import broken, company


@pytest.fixture
def builds(monkeypatch):
    """The days for which a demo was built. A tiny ledger stands in for the generator, which has its own tests."""
    days = []

    def tiny(today, progress):
        days.append(str(today))
        return company().batch(SourceKind.DEMO)

    monkeypatch.setattr(demo, "demo_batch", tiny)
    return days


def test_it_is_rebuilt_only_for_a_new_day_or_version(builds, home, monkeypatch):
    demo.prepare_demo(load_settings())
    demo.prepare_demo(load_settings())
    monkeypatch.setenv("SALDO_TODAY", "2026-12-26")
    demo.prepare_demo(load_settings())
    monkeypatch.setattr(demo, "VERSION", "next")
    latest = demo.prepare_demo(load_settings())
    assert builds == ["2026-12-25", "2026-12-26", "2026-12-26"]
    assert list((home / "demo").iterdir()) == [latest.home]


def test_it_ignores_the_settings_of_real_books(builds, home, tmp_path, monkeypatch):
    monkeypatch.setenv("SALDO_DATABASE_URL", f"sqlite:///{tmp_path / 'real.sqlite'}")
    monkeypatch.setenv("SALDO_CUSTOMER_PAYMENT_DAYS", "5")
    with Assistant(demo.prepare_demo(load_settings())) as assistant:
        assert assistant.holdings().is_demo and assistant.settings.customer_payment_days is None
    assert not (tmp_path / "real.sqlite").exists()
    assert [path.name for path in home.iterdir()] == ["demo"]


def test_a_build_that_failed_is_tried_again(builds, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(RuntimeError):
        patch.setattr("executors.store.load.derive", broken)
        demo.prepare_demo(load_settings())
    demo.prepare_demo(load_settings())
    assert len(builds) == 2
