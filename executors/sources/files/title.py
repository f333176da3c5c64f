"""What a report says of itself above its header: whose it is, of which account and days, and with what filter."""

import re
from dataclasses import dataclass
from datetime import date

from executors.sources.files import cells
from executors.sources.files.captions import party_form
from executors.sources.files.kinds import Found, caption
from executors.store.calendar import month_end
from executors.store.coverage import Days

_MONTHS = ("январ", "феврал", "март", "апрел", "ма[йя]", "июн", "июл", "август", "сентябр", "октябр", "ноябр", "декабр")
_NAME = re.compile(r"(?i)карточка|отч[её]т по проводкам|оборотно|журнал проводок")
_ACCOUNT = re.compile(r"(?i:сч[её]т[ау]?):? ((?:\d{2,3}|[А-Я]{2,3})(?:\.[0-9А-Я]{1,3})*)(?!\w)")
_PERIOD = re.compile(r"(?:\bза\b|период:)(?: период:?)? (.+)")
_ONE_ORGANIZATION = re.compile(r"(?i:отбор: ?организация равно)(?!.* (?:И|ИЛИ) )(.*)")


@dataclass(frozen=True)
class Title:
    organization: str | None
    account: str | None
    days: Days | None
    is_filtered: bool  # by anything but the organisation


def read_title(found: Found) -> Title:
    lines = [line for row in found.sheet.rows[: found.index] if (line := cells.text(" ".join(map(cells.text, row))))]
    named = [at for at, line in enumerate(lines) if _NAME.match(line)]
    own = lines[named[-1] :] if named else []
    # A note may stand where the organisation does, so only a name with a legal form is taken for one.
    above = lines[named[-1] - 1] if named and named[-1] else ""
    filters = [line for line in lines if caption(line).startswith("отбор:")]
    account = _ACCOUNT.search(own[0]) if own else None
    periods = (days for line in own if (said := _PERIOD.search(line.casefold())) and (days := spelled_days(said[1])))
    return Title(
        above if party_form(above) else None,
        account[1] if account else None,
        next(periods, None),
        not all(map(_ONE_ORGANIZATION.fullmatch, filters)),
    )


def spelled_days(text: str) -> Days | None:
    """«3 квартал 2026 г.», «Январь 2025 г. - Май 2026 г.», «01.02.2026 - 28.02.2026»."""
    try:
        ends = [_one_period(part.strip()) for part in re.split(r"\s*[-–—]\s*| по ", text.casefold().removeprefix("с "))]
    except ValueError:
        return None
    return (ends[0][0], ends[-1][1]) if len(ends) <= 2 and ends[0][0] <= ends[-1][1] else None


def _one_period(text: str) -> Days:
    if day := re.fullmatch(r"(\d\d?)\.(\d\d)\.(\d{4})(?: ?г\.?)?", text):
        return (date(int(day[3]), int(day[2]), int(day[1])),) * 2
    if not (match := re.fullmatch(r"(?:(\d\d?) )?(?:([а-я]+) )?(\d{4})(?: ?г\.?| года?)?", text)):
        raise ValueError(text)
    count, word, year = int(match[1] or 0), match[2] or "", int(match[3])
    if month := next((at for at, stem in enumerate(_MONTHS, 1) if re.match(stem, word)), None):
        if count:
            return (date(year, month, count),) * 2
        first, last = month, month
    elif length := {"квартал": 3, "полугодие": 6}.get(word):
        first, last = (count - 1) * length + 1, count * length
    else:
        first, last = 1, count if word.startswith("месяц") else 0 if word or count else 12
    return date(year, first, 1), month_end(date(year, last, 1))
