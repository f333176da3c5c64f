import os

import pytest

from tests.ledger import TODAY

pytest_plugins = ["tests.postgres", "tests.shortcuts"]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


def pytest_sessionfinish(session):
    if hasattr(session.config, "workerinput"):  # pytest-xdist's main process counts for all its workers
        return
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        reporter.write_line("\nSkipped tests are not allowed in this run.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the developer's own settings, books or clock."""
    for name in [name for name in os.environ if name.startswith("SALDO_")]:
        monkeypatch.delenv(name)
    folder = tmp_path / "saldo-home"
    monkeypatch.setenv("SALDO_HOME", str(folder))
    monkeypatch.setenv("SALDO_TODAY", str(TODAY))
    return folder
