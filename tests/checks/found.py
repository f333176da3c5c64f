"""One check run by itself on a small ledger, with each finding's wording."""

from contextlib import contextmanager
from datetime import date

from composer.wording.checks import WORDS
from executors.checks.books import open_books
from executors.checks.registry import RULES
from executors.contracts import Options
from executors.store.calendar import month_end
from executors.values import names
from normalizer.contracts import Instant, Period, Query, What
from tests.ledger import FIRM, TODAY, Ledger


class Firms(Ledger):
    """Each case is an organisation of its own, so that one store serves many tests."""

    def close(self, *months, organization=FIRM):
        for month in months:
            day = str(month_end(date.fromisoformat(month + "-01")))
            self.post(day, "62.09", "90.01.1", 1, organization=organization)
            self.post(day, "90.09", "99.01.1", 1, organization=organization)

    @contextmanager
    def checker(self, folder):
        with self.reader(folder) as reader:

            def check(which, firm=FIRM, day=str(TODAY), since=None):
                """The organisation's findings, each with its words."""
                end = date.fromisoformat(day)
                when = Period(start=date.fromisoformat(since), end=end) if since else Instant(day=end)
                books, _ = open_books(Query(what=What.CHECK, checks=(which,), when=when), reader, Options(TODAY))
                found = [each for each in RULES[which].find(books) if reader.organizations[each.organization] == firm]
                return [(each, _worded(reader, each)) for each in found]

            yield check


def _worded(reader, finding):
    words = WORDS[finding.check]
    titles = names(reader, [*(row.id for row in finding.concerns()), *finding.contracts])
    parts = (words.why(finding, titles), words.fix(finding, titles), words.unless(finding) or "")
    return " | ".join(parts).replace("\u00a0", " ")
