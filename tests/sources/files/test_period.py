from datetime import date

import pytest

from executors.problems import Problem
from executors.sources.files.importing import read_journal
from executors.sources.files.period import find_period
from tests.sources.files.journals import NOW, january, leg, row, save_csv


def period(folder, rows, stated=(None, None)):
    found = find_period(read_journal(save_csv(folder / "a.csv", rows)).entries, NOW.date(), stated)
    return str(found.first_day), str(found.last_day), found.has_opening


def costs(*days):
    return [row(day, "26", "60.01", 1) for day in days]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (january(), ("2026-01-01", "2026-01-20", True)),
        ([row("05.03.2024", leg("41.01", quantity=1), "000", ""), *january()], ("2026-01-01", "2026-01-20", True)),
        ([*january(), row("22.01.2026", "60.01", "000", 5)], ("2026-01-01", "2026-01-22", True)),
        ([row("10.03.2026", "60.01", "000", 5), *costs("12.03.2026")], ("2026-03-10", "2026-03-12", False)),
        ([row("10.03.2026", "75.01", "80.09", 5), *costs("12.03.2026")], ("2026-03-01", "2026-03-12", True)),
        ([*costs("10.03.2026"), row("12.03.2026", "75.01", "80.09", 5)], ("2026-03-10", "2026-03-12", False)),
        (costs("12.01.2026", "29.01.2026"), ("2026-01-01", "2026-01-29", False)),
        (costs("13.01.2026", "29.01.2026"), ("2026-01-13", "2026-01-29", False)),
        ([*costs("02.03.2026"), row("30.03.2026", "90.09", "99.01.1", 1)], ("2026-03-01", "2026-03-31", False)),
        (costs("01.12.2026", "10.12.2026", "15.02.2027"), ("2026-12-01", "2026-12-10", False)),
    ],
)
def test_the_days_that_a_journal_covers(tmp_path, rows, expected):
    assert period(tmp_path, rows) == expected


def test_a_stated_period_widens_the_days_but_cannot_narrow_them(tmp_path):
    march = date(2026, 3, 1), date(2026, 3, 31)
    assert period(tmp_path, costs("10.03.2026"), march) == ("2026-03-01", "2026-03-31", False)
    with pytest.raises(Problem, match="file_outside_period"):
        period(tmp_path, costs("10.03.2026", "02.04.2026"), march)
