"""Sums, dates and account codes as cells hold them. Where a spelling has two readings, the column decides."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from typing import Any
from unicodedata import normalize

from executors.problems.files import FileProblem
from executors.sources.chart import is_standard

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\ufeff]")


class BadCell(Exception):
    def __init__(self, code: FileProblem) -> None:
        self.code = code


def text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return " ".join(_INVISIBLE.sub("", normalize("NFC", str(cell))).split())


_NOT_DIGITS = re.compile(r"[\s'’]|₽|руб\.?|р\.")
_NUMBER = {
    mark: re.compile(rf"(\d+|[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+)(?:[{mark}](\d+))?")
    for mark, group in ((",", "."), (".", ","))
}
_LARGEST = 10**13
_EXACT_IN_A_FLOAT = 10**11


def _unsigned(cell: str) -> tuple[int, str]:
    bare = _NOT_DIGITS.sub("", cell).replace("−", "-").replace("–", "-")
    negative = re.fullmatch(r"-(.+)|(.+)-|\((.+)\)", bare)
    return (-1, negative[negative.lastindex or 0]) if negative else (1, bare.removeprefix("+"))


def decimal_mark(cells: Iterable[Any], padded: bool = False) -> str | None:
    """The mark that a column's text numbers prove to be decimal.

    1C pads every quantity to three decimals, so in a `padded` column a mark that all cells have is decimal too.
    """
    distinct = set(cells)
    numbers = {_unsigned(cell)[1] for cell in distinct if isinstance(cell, str)} - {""}
    readings = [[mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(number)] for number in numbers]
    proven = {marks[0] for marks in readings if len(marks) == 1}
    if not proven and padded and all(isinstance(cell, str) for cell in distinct):
        proven = {mark for mark in _NUMBER if all(mark in number for number in numbers)}
    return proven.pop() if len(proven) == 1 else None


def scaled(cell: Any, places: int, mark: str | None) -> int:
    """The number in units of its last decimal place. A blank is zero."""
    if cell == "":
        return 0
    if type(cell) is float and abs(cell) < _EXACT_IN_A_FLOAT:  # nearly every sum of a spreadsheet, so tried first
        units: float = cell * 10**places
        if abs(units - round(units)) < 0.1:
            return round(units)
    if isinstance(cell, str):
        value = _spelled(cell, mark)
    elif isinstance(cell, int | float) and not isinstance(cell, bool):
        value = Decimal(str(cell))
    else:
        raise BadCell(FileProblem.BAD_NUMBER)
    if not abs(value) < _LARGEST:
        raise BadCell(FileProblem.BAD_NUMBER)
    exact = value.scaleb(places)
    rounded = exact.to_integral_value(ROUND_HALF_UP)
    # Float noise is far smaller than this: «1,234» is no sum in roubles and kopecks.
    if isinstance(cell, str) and places == 2 and abs(exact - rounded) > Decimal("0.05"):
        raise BadCell(FileProblem.AMBIGUOUS_NUMBER)
    return int(rounded)


def _spelled(cell: str, mark: str | None) -> Decimal:
    sign, number = _unsigned(cell)
    if number in ("", "-", "—"):
        return Decimal(0)
    readings = {
        each: Decimal(f"{re.sub('[.,]', '', match[1])}.{match[2] or 0}") * sign
        for each, pattern in _NUMBER.items()
        if (match := pattern.fullmatch(number))
    }
    if len(set(readings.values())) == 1:
        return readings.popitem()[1]
    if mark in readings:
        return readings[mark]
    raise BadCell(FileProblem.AMBIGUOUS_NUMBER if readings else FileProblem.BAD_NUMBER)


_TIME = r"(?:,?[ T](\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)?(?: ?([AP])M)?)?"
_DAY_FIRST = re.compile(r"(\d{1,2})([./-])(\d{1,2})\2(\d{4}|\d\d)(?: ?г\.?)?" + _TIME)
_YEAR_FIRST = re.compile(r"(\d{4})([./-])(\d{1,2})\2(\d{1,2})" + _TIME)
_AS_1C_WRITES = re.compile(r"(\d\d)\.(\d\d)\.(\d{4}) (\d\d?):(\d\d):(\d\d)")  # nearly every date, so tried first
_YEARS = range(1990, 2100)


def month_comes_first(cells: Iterable[Any]) -> bool | None:
    """What the column's dates such as 03/04/2026 mean, if some of them can be read only one way."""
    dates = [
        match
        for cell in set(cells)
        if str(cell)[2:3] != "." and (match := _DAY_FIRST.fullmatch(text(cell))) and match[2] != "."
    ]
    day_first, month_first = (any(int(match[part]) > 12 for match in dates) for part in (1, 3))
    return None if day_first == month_first else month_first


def moment(cell: Any, month_first: bool | None = False) -> datetime:
    try:
        if isinstance(cell, datetime):
            at = (cell + timedelta(milliseconds=500)).replace(microsecond=0)  # a cell holds a fraction of a day
        elif isinstance(cell, date):
            at = datetime.combine(cell, time.min)
        elif as_1c := _AS_1C_WRITES.fullmatch(str(cell)):
            day, month, year, hour, minute, second = map(int, as_1c.groups())
            at = datetime(year, month, day, hour, minute, second)
        elif re.fullmatch(r"\d{5}([.,]\d+)?", spelled := text(cell)):  # a date cell that has lost its format
            at = datetime(1899, 12, 30) + timedelta(seconds=round(float(spelled.replace(",", ".")) * 86400))
        else:
            at = _spelled_moment(spelled, month_first)
    except (ValueError, OverflowError) as error:
        raise BadCell(FileProblem.BAD_DATE) from error
    if at.year not in _YEARS:
        raise BadCell(FileProblem.BAD_DATE)
    return at


def _spelled_moment(spelled: str, month_first: bool | None) -> datetime:
    if match := _YEAR_FIRST.fullmatch(spelled):
        year, month, day = int(match[1]), int(match[3]), int(match[4])
    elif match := _DAY_FIRST.fullmatch(spelled):
        day, month, year = int(match[1]), int(match[3]), int(match[4]) + (2000 if len(match[4]) == 2 else 0)
        if match[2] != "." and month_first is None and day != month:
            raise BadCell(FileProblem.AMBIGUOUS_DATE)
        if match[2] != "." and month_first:
            day, month = month, day
    else:
        raise BadCell(FileProblem.BAD_DATE)
    hour, minute, second = (int(part or 0) for part in match.group(5, 6, 7))
    if match[8]:
        hour = hour % 12 + (12 if match[8] == "P" else 0)
    return datetime(year, month, day, hour, minute, second)


_CODE = re.compile(r"(\d{2,3}|[А-ЯЁ]{2,4})(\.[0-9А-ЯЁA-Z]{1,3}){0,3}")
_MONTH = re.compile("ЯНВ|ФЕВ|МАР|АПР|МАЙ|ИЮН|ИЮЛ|АВГ|СЕН|ОКТ|НОЯ|ДЕК")  # a spreadsheet took 02.01 for a date
_CYRILLIC = str.maketrans("ABCEHKMOPTX", "АВСЕНКМОРТХ")
_LAST_OFF_BALANCE = 12


def account_code(cell: Any, one_sided: bool) -> str:
    """A spreadsheet that takes a code for a number drops its zeros: 01.01 is 1.01, 68.90 is 68.9, 001 is 1."""
    code = text(cell).upper().translate(_CYRILLIC)
    if number := re.fullmatch(r"(\d{1,2})(?:[.,](\d{1,2}))?", code):
        head, tail = int(number[1]), number[2]
        off_balance = one_sided and head <= _LAST_OFF_BALANCE and not number[1].startswith("0")
        code = f"{head:03}" if off_balance or head == 0 else f"{head:02}"
        if tail and int(tail):
            padded = f"{code}.{tail:0<2}"
            code = padded if not isinstance(cell, str) or is_standard(padded) else f"{code}.{tail}"
    if code and (not _CODE.fullmatch(code) or _MONTH.search(code)):
        raise BadCell(FileProblem.BAD_ACCOUNT)
    return code
