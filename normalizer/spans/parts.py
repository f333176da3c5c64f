"""A numbered part of a longer period: «вторая декада мая», «последний квартал 2025 года», «первые 10 дней мая»."""

from dataclasses import replace
from datetime import timedelta

from normalizer.moments import MONTHS_IN, ONE_DAY, Moment, add_months, moment_of, whole
from normalizer.spans.calendar import Calendar, Found
from normalizer.spans.numbers import number_at

_DAYS_OF = {"половина": 15, "декада": 10, "неделя": 7, "день": 1}
_DAYS_IN_MONTH = 30


def part_of(calendar: Calendar, index: int) -> Found:
    number = number_at(calendar.tokens, index)
    if not (calendar.is_word(index, "последний") or (number and number.is_ordinal)):
        return None
    noun, place = (number.end, int(number.value)) if number else (index + 1, None)
    count = 1
    if (several := number_at(calendar.tokens, noun)) and several.whole and calendar.unit(several.end):
        count, noun = several.whole, several.end
    days, months = calendar.lookup(noun, _DAYS_OF), MONTHS_IN.get(calendar.unit(noun) or "")
    if not (days or months) or not (found := _entire(calendar, noun + 1)):
        return None
    entire, end = found
    if days and (entire.unit == "month" or (entire.unit in MONTHS_IN and calendar.unit(noun))):
        if calendar.is_word(noun, "половина", "декада"):  # these have fixed starts, and the last takes the odd day
            place = _checked(place, _DAYS_IN_MONTH // days) or _DAYS_IN_MONTH // days
        return replace(_days(entire, days * count, place), open_year=entire.open_year), end
    length = MONTHS_IN.get(entire.unit, 0)
    if calendar.is_word(noun, "половина") and length % 2 == 0:
        months = length // 2
    if not months or months * count >= length or not entire.first:
        return None
    months *= count
    first = add_months(
        entire.first, months * (place - 1) if _checked(place, length // months) and place else length - months
    )
    part = moment_of(Moment(first, add_months(first, months) - ONE_DAY, "range").period())
    return replace(part, open_year=entire.open_year), end


def _entire(calendar: Calendar, index: int) -> Found:
    if calendar.follows(index, "=года", "=квартала", "=месяца"):
        return whole(calendar.unit(index) or "year", calendar.today), index + 1
    return None if index < len(calendar.tokens) and calendar.tokens[index].pause else calendar.moment(index)


def _checked(place: int | None, parts: int) -> int | None:
    if place is not None and not 1 <= place <= parts:
        raise ValueError("the period has no such part")
    return place


def _days(entire: Moment, length: int, place: int | None) -> Moment:
    """With no place, the last ones."""
    start = entire.first or entire.last
    total = (entire.last - start).days + 1
    _checked(length, total)
    skipped = total - length if place is None else length * (place - 1)
    _checked(skipped + 1, total)
    first = start + timedelta(days=skipped)
    last = first + timedelta(days=length - 1)
    if length == 1:
        return whole("day", first)
    return Moment(first, entire.last if (entire.last - last).days < 2 else last, "range")
