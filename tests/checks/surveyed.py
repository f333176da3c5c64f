"""One check run on a ledger that many tests share, with each finding's subject and words at hand."""

from dataclasses import dataclass
from datetime import date

from composer.wording.checks import WORDS
from executors.checks.survey import survey
from executors.contracts import Options
from executors.contracts.findings import Finding
from executors.contracts.limits import Limits
from executors.values import names
from normalizer.contracts import Instant, Period, Query, What
from tests.ledger import TODAY


class NotRunError(Exception):
    """Its message is the code of the reason."""


@dataclass
class Seen:
    finding: Finding
    name: str
    text: str


def on(day):
    return Instant(day=date.fromisoformat(day))


def during(start, end):
    return Period(start=date.fromisoformat(start), end=date.fromisoformat(end))


def seen(reader, check, when=None, payment_days=None, **limits):
    query = Query(what=What.CHECK, checks=(check,), when=when or Instant(day=TODAY))
    done = survey(query, [check], reader, Options(TODAY, payment_days, limits=Limits(**limits)))
    if reason := done.reasons[check]:
        raise NotRunError(reason.code)
    words, found = WORDS[check], []
    for each in done.found:
        known = names(reader, [*(row.id for row in each.concerns()), *each.contracts])
        text = f"{words.why(each, known)}. {words.fix(each, known)} {words.unless(each)}".replace("\u00a0", " ")
        assert "Проверьте" in text
        found.append(Seen(each, known.get(each.subject, each.subject), text))
    return found


def by_name(found):
    named = {each.name: each for each in found}
    assert len(named) == len(found)
    return named
