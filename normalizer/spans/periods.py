"""Periods with their prepositions: «за май», «с 10 по 21 августа», «на конец квартала», «с начала года»."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from normalizer.moments import MONTHS_IN, ONE_DAY, Moment, whole
from normalizer.spans.calendar import MONTHS, WEEKDAYS, Calendar, Found
from normalizer.spans.numbers import number_at
from normalizer.spans.parts import part_of
from normalizer.terms import BAD_DATE, TIME, Term
from normalizer.tokens import Token

_EARLIEST, _LATEST = date(1950, 1, 1), date(2150, 1, 1)
_BEFORE_ELLIPSIS = ("против", "с", "со", "к", "ко", "и", "чем", "от", "относительно")
_NEARBY = 15
_DURING = ("за", "в", "во")
_LEADS = (
    ("по", "состояние", "на"),
    ("по", "итог"),
    ("в", "течение"),
    ("на", "протяжение"),
    ("за", "период"),
    ("в", "период"),
    ("начиная",),
)
_LEADS_FIRST = tuple(lead[0] for lead in _LEADS)


def period_spans(tokens: Sequence[Token], today: date, last_unit: str | None = None) -> Iterator[tuple[int, Term]]:
    calendar = Calendar(tokens, today)
    last_unit = next(
        (unit for index in range(len(tokens)) if (unit := calendar.unit(index)) in ("quarter", "half")), last_unit
    )
    ending_at: dict[int, Moment] = {}
    for start in range(len(tokens)):
        try:
            found = _period(calendar, start, last_unit)
            found = found and (
                _in_other_year(calendar, start, found, ending_at) or _narrowed(calendar, *found) or found
            )
            if (
                found
                and not _EARLIEST < (found[0].first or today) <= max(found[0].last, found[0].first or today) < _LATEST
            ):
                raise ValueError("out of the calendar")
            if found and found[0].first and found[0].first > found[0].last:
                raise ValueError("ends before it starts")
        except (ValueError, OverflowError):
            yield start, Term(BAD_DATE, tuple(tokens[start : _date_end(calendar, start)]))
            continue
        if found:
            moment, end = found
            last_unit = moment.unit if moment.unit != "range" and end not in ending_at else last_unit
            ending_at.setdefault(end, moment)
            yield start, Term(TIME, tuple(tokens[start:end]), moment)


def _in_other_year(calendar: Calendar, start: int, found: tuple[Moment, int], ending_at: dict[int, Moment]) -> Found:
    """In «за май 2024 и 2025» the second year stands for its May."""
    before, (year, end) = ending_at.get(start - 1), found
    if not before or not calendar.is_word(start - 1, "и", "или", "против") or not number_at(calendar.tokens, start):
        return None
    is_dated_part = before.unit != "year" and not (before.open_year or before.back or before.same)
    return (before.in_year(year.last.year), end) if is_dated_part and year.unit == "year" else None


def _narrowed(calendar: Calendar, outer: Moment, index: int) -> Found:
    """«За 2025 год с мая», «за октябрь после 15 числа»: the second date is looked for inside the first."""
    if outer.unit not in MONTHS_IN or outer.edge or outer.same or not outer.first:
        return None
    if not calendar.follows(index, "с", "со", "после", "до") or not (
        calendar.lookup(index + 1, MONTHS) or number_at(calendar.tokens, index + 1)
    ):
        return None
    if not (found := _period(Calendar(calendar.tokens, min(outer.last, calendar.today)), index, None)):
        return None
    inner, end = found
    first = outer.first if inner.edge else inner.first
    is_inside = first is not None and outer.first <= first <= inner.last <= outer.last
    is_relative = any(calendar.unit(place) for place in range(index, end))  # «до 30 дней», «с мая этого года»
    return (Moment(first, inner.last, "range"), end) if is_inside and not is_relative else None


def _date_end(calendar: Calendar, start: int) -> int:
    end = start + 1
    while end < len(calendar.tokens) and not calendar.tokens[end].pause:
        is_part = calendar.lookup(end, MONTHS) or calendar.unit(end) or number_at(calendar.tokens, end)
        if not (is_part or calendar.tokens[end].form[0].isdigit() or calendar.is_word(end, "по", "до")):
            break
        end += 1
    return end


def _period(calendar: Calendar, start: int, last_unit: str | None) -> Found:
    for lead in _LEADS if calendar.is_word(start, *_LEADS_FIRST) else ():
        if all(calendar.is_word(start + offset, word) for offset, word in enumerate(lead)):
            after = start + len(lead)
            if lead[-1] == "на":
                return _period(calendar, after - 1, None)
            return _range(calendar, after) or _stretch(calendar, after, bare_unit=True)
    today, following = calendar.today, start + 1
    if (
        calendar.is_word(start, "за")
        and calendar.follows(following, "весь")
        and calendar.follows(start + 2, "время", "история", "период")
    ):
        return Moment(None, today, "range"), start + 3 + calendar.follows(
            start + 3, "работа", "учет", "база", "сотрудничество"
        )
    if calendar.is_word(start, "когда") and calendar.follows(following, "нибудь", "либо"):
        return Moment(None, today, "range"), start + 2
    origin = following + calendar.follows(following, "самый")
    if calendar.is_word(start, "с") and calendar.follows(origin, "=начала") and not _edge(calendar, origin):
        return Moment(None, today, "range"), origin + 1 + calendar.follows(
            origin + 1, "работа", "учет", "сотрудничество"
        )
    if found := _range(calendar, start):
        return found
    if calendar.is_word(start, "на", "к", "под") and (
        found := _edge(calendar, following) or _stretch(calendar, following)
    ):
        moment, end = found
        is_point = moment.unit == "day" and not moment.edge and not moment.same
        # «на сегодня» is now, even on the first of a month.
        return (replace(moment, edge="at" if moment.last != today else "end") if is_point else moment), end
    if calendar.is_word(start, "на") and last_unit == "week" and following == len(calendar.tokens) - 1:
        return calendar.elliptic(following, last_unit)  # «а на прошлой?»
    if calendar.is_word(start, *_DURING):
        following += calendar.follows(following, "весь", "целый")
        # «в месяц» is a rate, not a period.
        found = _edge(calendar, following) or _stretch(calendar, following, calendar.is_word(start, "за"))
        if (
            found
            and found[0].edge
            and (calendar.is_word(following, "=начале", "=конце") or calendar.is_word(start, "за"))
        ):
            return _third(found[0], 0 if found[0].edge == "start" else 2), found[1]
        if calendar.is_word(following, "середина") and (month := calendar.moment(following + 1)):
            return _third(month[0], 1), month[1]
        found = found or _short_year(calendar, following)
        if not found and last_unit and following < len(calendar.tokens):
            found = calendar.elliptic(following, last_unit)
        return found
    if calendar.is_word(start, "по", "до") and (found := _edge(calendar, following) or calendar.moment(following)):
        moment, end = found
        if calendar.is_word(start, "по") and calendar.tokens[following].word.can_be("datv"):
            return found
        last = _until(moment, is_exclusive=calendar.is_word(start, "до") and moment.unit != "day")
        return Moment(last, last, "day", "end"), end + calendar.follows(end, "включительно")
    if calendar.is_word(start, "после") and (found := calendar.moment(following)):
        return Moment(found[0].last + ONE_DAY, max(today, found[0].last + ONE_DAY), "range"), found[1]
    if calendar.is_word(start, "конец") and start > 1 and calendar.is_word(start - 2, "начало"):
        return _edge(calendar, start)
    found = _stretch(calendar, start)
    if (
        not found
        and last_unit
        and start
        and calendar.is_word(start - 1, *_BEFORE_ELLIPSIS)
        and not _is_aside(calendar, start)
    ):
        return calendar.elliptic(start, last_unit)
    is_last = start == len(calendar.tokens) - 1 and start > 0 and calendar.tokens[start - 1].word.likely("NOUN")
    if not found and last_unit == "quarter" and is_last and calendar.tokens[start].word.likely("Anum"):
        return calendar.elliptic(start, last_unit)  # «…отличаются от расходов второго»
    if not found and calendar.follows(start + 1, "и") and calendar.unit(start + 3) == "quarter":
        return calendar.elliptic(start, "quarter")  # «второго и третьего кварталов»
    is_of_this = calendar.is_word(start, "=года", "=месяца", "=квартала", "=недели")
    if not found and is_of_this and start and calendar.tokens[start - 1].word.can_be("NOUN"):
        return whole(calendar.unit(start) or "year", today), start + 1  # «крупнейшие платежи года»
    return found


def _is_aside(calendar: Calendar, index: int) -> bool:
    """«С этим понятно» compares nothing."""
    return calendar.is_word(index, "=этим") and calendar.follows(index + 1, "понятно", "ясно", "весь", "разобраться")


def _short_year(calendar: Calendar, index: int) -> Found:
    """«За двадцать пятый», «в двадцать четвёртом»: a day would be neuter."""
    number = number_at(calendar.tokens, index)
    if not number or not number.is_ordinal or not 21 <= number.value <= calendar.today.year % 100:
        return None
    is_masculine = calendar.tokens[number.end - 1].form.endswith(("ый", "ой", "ий", "ом", "ем"))
    is_alone = number.end == len(calendar.tokens) or not calendar.tokens[number.end].word.likely("NOUN")
    return (whole("year", date(2000 + int(number.value), 1, 1)), number.end) if is_masculine and is_alone else None


def _stretch(calendar: Calendar, index: int, bare_unit: bool = False) -> Found:
    """One moment, or two joined by a dash: «окт-ноя», «10–15 мая»."""
    if not calendar.may_open(index):
        return None
    if joined := _joined(calendar, index, lambda at: at < len(calendar.tokens) and calendar.tokens[at].dashed, 0):
        return joined
    found = calendar.moment(index)
    if not found and bare_unit and (unit := calendar.unit(index)):
        return replace(whole(unit, calendar.today), is_vague=unit != "year"), index + 1
    return found


def _range(calendar: Calendar, start: int) -> Found:
    if not calendar.is_word(start, "с", "со", "от", "между"):
        return None
    nearby = calendar.tokens[max(start - _NEARBY, 0) : start + _NEARBY]
    if calendar.is_word(start, "между") and any(token.is_any("разница", "различие") for token in nearby):
        return None
    closers = ("и",) if calendar.is_word(start, "между") else ("по", "до")
    if joined := _joined(calendar, start + 1, lambda at: calendar.follows(at, *closers), 1):
        return joined[0], joined[1] + calendar.follows(joined[1], "включительно")
    found = _edge(calendar, start + 1) or calendar.moment(start + 1)
    if not found or not calendar.is_word(start, "с", "со") or found[0].same:
        return None
    moment, end = found
    # «с октябрём» compares; only «с октября» runs up to today.
    words = [token.word for token in calendar.tokens[start + 1 : end] if token.word.tags]
    if any(word.can_be("ablt") and not word.can_be("gent") for word in words) or not moment.first:
        return None
    if calendar.tokens[end - 1].form in ("м", "ым") and calendar.tokens[end - 1].is_attached:  # «с 2024-м»
        return None
    if start and calendar.tokens[start - 1].is_any("сравнение", "сравнить", "сопоставить"):
        return None
    first = moment.last + ONE_DAY if moment.edge == "end" and moment.unit != "day" else moment.first
    unit = moment.unit if moment.edge == "start" and moment.last >= calendar.today else "range"
    last = moment.last if unit != "range" else max(calendar.today, first)
    return Moment(first, last, unit), end


def _joined(calendar: Calendar, index: int, joins: Callable[[int], bool], gap: int) -> Found:
    left = _edge(calendar, index) or calendar.moment(index)
    number = None if left else number_at(calendar.tokens, index)
    middle = left[1] if left else number.end if number else None
    if middle is None or not joins(middle):
        return None
    right = _edge(calendar, middle + gap) or calendar.moment(middle + gap)
    if not right:
        return None
    closing, end = right
    if left:
        opening = left[0]
    elif number and number.whole and closing.unit == "day":  # «с 1 по 22 декабря»
        opening = replace(whole("day", closing.last.replace(day=number.whole)), open_year=closing.open_year)
    elif number and number.whole and closing.unit == "quarter":  # «с 1 по 3 квартал»
        opening = whole("quarter", date(closing.last.year, number.whole * 3, 1))
        opening = replace(opening, open_year=closing.open_year)
    else:
        return None
    if calendar.lookup(index, WEEKDAYS) is not None and opening.last > closing.last:
        opening = opening.moved("week", -1)  # «с понедельника по пятницу», said on a Wednesday
    if opening.open_year:
        opening = opening.in_year(closing.last.year)
        if opening.first and opening.first > closing.last and opening.first.month != closing.last.month:
            opening = opening.moved("year", -1)
        elif closing.open_year and (opening.moved("year", 1).first or date.max) <= calendar.today:
            # «с 1 по 30 ноября», said in the middle of it: the range has begun, though its last day has not.
            opening, closing = opening.moved("year", 1), closing.moved("year", 1)
    elif closing.open_year and left:
        closing = closing.in_year(opening.last.year)
        if opening.first and opening.first > closing.last:
            closing = closing.moved("year", 1)
    return Moment(opening.first, _until(closing, is_exclusive=False), "range", open_year=closing.open_year), end


def _third(moment: Moment, place: int) -> Moment:
    """«В начале», «в середине» and «в конце» of a period."""
    first = moment.first or moment.last
    length = ((moment.last - first).days + 1) // 3
    last = moment.last if place == 2 else first + timedelta(days=length * (place + 1) - 1)
    return Moment(first + timedelta(days=length * place), max(last, first), "range")


def _until(moment: Moment, is_exclusive: bool) -> date:
    if moment.first and (moment.edge == "start" or (is_exclusive and moment.edge is None)):
        return moment.first - ONE_DAY
    return moment.last


def _edge(calendar: Calendar, index: int) -> Found:
    """«начало года», «конец III квартала», «конец дня 1 июля»."""
    if part := part_of(calendar, index):
        return part
    is_start = calendar.is_word(index, "начало", "утро")
    if not is_start and not calendar.is_word(index, "конец", "вечер"):
        return None
    closing = index + 2 + calendar.follows(index + 2, "на")
    if (
        is_start
        and calendar.follows(index + 1, "и")
        and calendar.follows(closing, "конец")
        and (end := _edge(calendar, closing))
    ):
        return replace(end[0], edge="start"), index + 1  # «на начало и конец ноября»
    found = (calendar.unit(index + 1) == "day" and calendar.moment(index + 2)) or _stretch(calendar, index + 1, True)
    return found and (replace(found[0], edge="start" if is_start else "end"), found[1])
