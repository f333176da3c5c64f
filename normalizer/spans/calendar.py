"""One day, month, quarter, season or year, with its year if that is said. An impossible date raises ValueError."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from normalizer.moments import ONE_DAY, Moment, add_months, shifted, whole
from normalizer.spans.numbers import COMPARING, MEASURING, NUMBER_WORDS, number_at
from normalizer.tokens import Pause, Token


def _indexed(words: str, start: int = 1) -> dict[str, int]:
    return {word: number for number, each in enumerate(words.split(), start) for word in each.split("/")}


MONTHS = _indexed(
    """январь/январский/янв февраль/февральский/фев/февр март/мартовский/мар апрель/апрельский/апр май/майский
    июнь/июньский/июн июль/июльский/июл август/августовский/авг сентябрь/сентябрьский/сен/сент/сентяб
    октябрь/октябрьский/окт ноябрь/ноябрьский/ноя/нояб декабрь/декабрьский/дек"""
)
WEEKDAYS = _indexed("понедельник вторник среда четверг пятница суббота воскресенье", 0)
_SEASONS = _indexed("весна/весной/весенний лето/летом/летний осень/осенью/осенний зима/зимой/зимний")
_DAYS = _indexed("позавчера вчера/вчерашний сегодня/сегодняшний/седня завтра/завтрашний послезавтра", -2)
_NOW = ("сейчас", "щас", "счас", "ща", "ныне")
_STEPS = _indexed(
    """позапрошлый прошлый/прошедший/минувший/предыдущий/истекший/предшествующий/прошл/=том/=тот/=того/=той
    этот/текущий/нынешний/данный/отчетный следующий/будущий""",
    -2,
)
UNITS = {
    **dict.fromkeys(("день", "дн", "сутки"), "day"),
    **dict.fromkeys(("неделя", "нед"), "week"),
    **dict.fromkeys(("месяц", "мес"), "month"),
    **dict.fromkeys(("квартал", "кв", "кварт"), "quarter"),
    **dict.fromkeys(("полугодие", "полугод"), "half"),
    **dict.fromkeys(("год", "г", "гг", "=лет"), "year"),
}
_RECENT = ("последний", "крайний", "прошедший", "минувший", "истекший")
_PARTS_OF_YEAR = {"quarter": 3, "half": 6}
_PRESENT = ("текущий", "данный", "настоящий", "нынешний")
_SAME = ("аналогичный", "соответствующий")
_FIRST_BARE_YEAR = 2010
_CUMULATIVE_FROM = 6
"""«За 9 месяцев» runs from January; fewer months than this are the last ones."""
TIME_WORDS = {
    *MONTHS,
    *WEEKDAYS,
    *_SEASONS,
    *_DAYS,
    *_NOW,
    *_STEPS,
    *UNITS,
    *_SAME,
    *"начало конец полгода назад прошлогодний".split(),
}
_OPENING_WORDS = {*TIME_WORDS, *NUMBER_WORDS, *_RECENT, *_PRESENT}.union(
    "годовой =выходные =выходных аппг yoy тот такой q утро вечер".split()
)
"""A moment or its edge starts with one of these or with a digit, so most words need no second look."""

Found = tuple[Moment, int] | None


@dataclass(frozen=True)
class Calendar:
    tokens: Sequence[Token]
    today: date
    _moments: dict[int, Found] = field(default_factory=dict)

    def is_word(self, index: int, *words: str) -> bool:
        return index < len(self.tokens) and self.tokens[index].is_any(*words)

    def follows(self, index: int, *words: str) -> bool:
        return self.is_word(index, *words) and not self.tokens[index].pause

    def lookup(self, index: int, table: dict[str, int]) -> int | None:
        keys = self.tokens[index].keys if index < len(self.tokens) else ()
        return next((table[key] for key in keys if key in table), None)

    def unit(self, index: int) -> str | None:
        if index >= len(self.tokens) or self.tokens[index].pause is Pause.SENTENCE:
            return None
        return next((UNITS[key] for key in self.tokens[index].keys if key in UNITS), None)

    def may_open(self, index: int) -> bool:
        if index >= len(self.tokens):
            return False
        return self.tokens[index].form[0].isdigit() or not self.tokens[index].key_set.isdisjoint(_OPENING_WORDS)

    def moment(self, index: int) -> Found:
        if not self.may_open(index):
            return None
        if index not in self._moments:  # every lead-in before a date asks for it again
            kinds = (self._same, self._counted, self._day, self._part_of_year, self._relative, self._year_alone)
            self._moments[index] = next(filter(None, (kind(index) for kind in kinds)), None)
        return self._moments[index]

    def year(self, index: int, after_month: bool) -> tuple[int, int] | None:
        if index >= len(self.tokens) or (after_month and self.tokens[index].pause):
            return None
        if number := number_at(self.tokens, index):
            named = self.unit(number.end) == "year" and not self.is_word(number.end, "=лет")
            value = int(number.value) if number.value % 1 == 0 else 0
            is_amount = (
                value < _FIRST_BARE_YEAR
                or self.follows(number.end, *MEASURING)
                or (index > 0 and self.tokens[index - 1].form in COMPARING)
            )
            if is_amount and value > 99 and not (named or number.is_ordinal):
                return None  # «больше 2000», «на 2025 рублей»
            if 1990 <= value <= 2099 and (number.scale == 1 or number.is_ordinal):
                return value, number.end + named
            is_last = number.end == len(self.tokens) or bool(self.tokens[number.end].pause)
            is_short = (
                named
                or (is_last and 20 <= value <= self.today.year % 100)
                or (number.is_ordinal and value >= 20 and self.lookup(number.end, MONTHS) is None)
            )
            return (
                (2000 + value, number.end + named)
                if 10 <= value <= 60 and is_short and (named or after_month)
                else None
            )
        step = self.lookup(index, _STEPS)
        if step is not None and after_month and self.tokens[index].word.can_be("gent"):
            unit = self.unit(index + 1)
            if unit == "year" or (unit is None and not self._noun_follows(index + 1)):
                return self.today.year + step, index + 1 + bool(unit)
        return None

    def _noun_follows(self, index: int) -> bool:
        token = self.tokens[index] if index < len(self.tokens) else None
        return bool(token and not token.pause and token.word.likely("NOUN") and token.word.can_be("gent", "sing"))

    def _dated(self, build: Callable[[int], Moment], end: int) -> Found:
        """With the year that follows, or else the latest occurrence that has begun."""
        if year := self.year(end, after_month=True):
            return build(year[0]), year[1]
        for latest in (self.today.year, self.today.year - 1):
            with suppress(ValueError):  # 29 February is not in every year
                if (moment := build(latest)).first and moment.first <= self.today:
                    return replace(moment, open_year=True), end
        raise ValueError("neither year has this date")

    def _day(self, index: int) -> Found:
        form = self.tokens[index].form
        if (step := self.lookup(index, _DAYS)) is not None:
            end = index + 1 + self.follows(index + 1, "день", "число")
            return whole("day", self.today + timedelta(days=step)), end
        if self.is_word(index, *_NOW):
            return replace(whole("day", self.today), edge="end"), index + 1
        if self.is_word(index, *_PRESENT) and self.follows(index + 1, "момент", "дата", "время"):
            return replace(whole("day", self.today), edge="end"), index + 2
        if self.is_word(index, "=выходные", "=выходных"):
            sunday = self.today - timedelta(days=(self.today.weekday() + 1) % 7)
            return Moment(sunday - ONE_DAY, sunday, "range"), index + 1
        if (weekday := self.lookup(index, WEEKDAYS)) is not None and self.tokens[index].word.can_be("sing"):
            after = index + 1 + self.follows(index + 1, "на")
            if self.unit(after + 1) == "week" and (week := self._relative(after)):  # «в среду на прошлой неделе»
                return whole("day", week[0].last - timedelta(days=6 - weekday)), week[1]
            return whole("day", self.today - timedelta(days=(self.today.weekday() - weekday) % 7)), index + 1
        if iso := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", form):
            return whole("day", date(*map(int, iso.groups()))), index + 1
        if full := re.fullmatch(r"(\d\d?)[./](\d\d?)[./](\d\d|\d{4})", form):
            year = int(full[3]) + (2000 if len(full[3]) == 2 else 0)
            return whole("day", date(year, int(full[2]), int(full[1]))), index + 1 + (self.unit(index + 1) == "year")
        pair = "".join(token.gap + token.form for token in self.tokens[index : index + 2]).lstrip()
        if coded := re.fullmatch(r"(?P<m>\d\d)/(?P<y>20\d\d)|(?P<year>20\d\d)-(?P<month>0\d|1[0-2])", pair):
            return whole(
                "month", date(int(coded["y"] or coded["year"]), int(coded["m"] or coded["month"]), 1)
            ), index + 2
        if monthly := re.fullmatch(r"(\d\d?)\.(\d{4})", form):
            return whole("month", date(int(monthly[2]), int(monthly[1]), 1)), index + 1
        if (short := re.fullmatch(r"([0-3]?\d)\.(0\d|1[0-2])", form)) and int(short[1]) <= 31:
            return self._dated(lambda year: whole("day", date(year, int(short[2]), int(short[1]))), index + 1)
        number = number_at(self.tokens, index)
        if not number or not (day := number.whole) or number.is_set or day > 99:
            return None
        if (month := self.lookup(number.end, MONTHS)) and not self.tokens[number.end].pause:
            named = self.tokens[number.end].word
            if (
                named.can_be("gent")
                or not named.in_dictionary
                or (len(self.tokens[number.end].form) <= 4 and month not in (3, 5, 6, 7))
            ):
                return self._dated(lambda year: whole("day", date(year, month, day)), number.end + 1)
        if self.follows(number.end, "число") and day <= 31:
            inside = self.today if day <= self.today.day else add_months(self.today, -1)
            return whole("day", inside.replace(day=day)), number.end + 1
        return None

    def _part_of_year(self, index: int) -> Found:
        if month := self.lookup(index, MONTHS):
            end = index + 1 + self.follows(index + 1, "=месяц", "=месяце", "=месяца")
            return self._dated(lambda year: whole("month", date(year, month, 1)), end)
        if (season := self.lookup(index, _SEASONS)) and not self.is_word(index, "=лет"):
            # A winter is named by the year in which it ends.
            if season == 4 and (year := self.year(index + 1, after_month=True)):
                year = (self.follows(year[1], str(year[0] + 1)) and self.year(year[1], after_month=True)) or year
                return _months(date(year[0] - 1, 12, 1), 3), year[1]
            return self._dated(lambda year: _months(date(year, season * 3, 1), 3), index + 1)
        number, end, unit = number_at(self.tokens, index), index, None
        if number:
            end, unit = number.end + 1, self.unit(number.end)
        elif self.is_word(index, "q") and (number := number_at(self.tokens, index + 1)):
            end, unit = number.end, "quarter"
        if number and unit == "month" and (nth := number.whole) and self._is_numbered(index, number.end):
            return self._dated(lambda year: whole("month", date(year, nth, 1)), end)
        if number and unit in ("quarter", "half") and (place := number.whole):
            if index and self.is_word(index - 1, "за") and self.is_word(number.end, "=квартала"):
                return None  # «за 2 квартала» is a length, but from when?
            if not number.is_ordinal and self.tokens[index].form.isalpha() and not self.is_word(index, "q"):
                return None  # «два квартала» is a length
            length = 3 if unit == "quarter" else 6
            return self._dated(lambda year: whole(unit, date(year, place * length, 1)), end)
        if self.unit(index) == "half":
            return self._dated(lambda year: whole("half", date(year, 1, 1)), index + 1)
        return None

    def _is_numbered(self, index: int, unit: int) -> bool:
        """«За 10 месяц» and «за 40 неделю» name one of them, where «за 10 месяцев» counts."""
        digits = self.tokens[index].form
        is_several = digits.isdecimal() and (digits[-1] != "1" or digits == "11")
        return is_several and self.is_word(unit, "=месяц", "=месяце", "=неделю", "=неделе", "=неделя")

    def _counted(self, index: int) -> Found:
        """«последние 30 дней», «9 месяцев», «полгода», «две недели назад»."""
        is_recent = self.is_word(index, *_RECENT)
        is_first = self.is_word(index, "=первые")
        position = index + (is_recent or is_first)
        number = number_at(self.tokens, position)
        count, position = (number.whole, number.end) if number else (1, position)
        if number and not is_recent and self.is_word(position, "=последних", "=последние") and self.unit(position + 1):
            is_recent, position = True, position + 1  # «два последних года»
        unit = self.unit(position)
        if self.is_word(position, "полгода") and not number:
            count, unit = 6, "month"
            is_recent = is_recent or not self.year(position + 1, after_month=True)
        if (
            not unit
            or not count
            or count > 1000
            or (number and number.is_ordinal)
            or self._is_numbered(index, position)
        ):
            return None
        if not number and self.tokens[position].word.likely("plur") and not self.is_word(position, "полгода", "сутки"):
            return None
        if self.follows(position + 1, "назад", "=ранее", "=раньше"):
            then = shifted(self.today, unit, -count)
            return Moment(then, then, unit, back=count, same=True), position + 2
        said_year = self.year(position + 1, after_month=True)
        position += is_first and not said_year and self.follows(position + 1, "=года")
        if (
            unit == "month"
            and number
            and count <= 12
            and not is_recent
            and (count >= _CUMULATIVE_FROM or said_year or is_first)
        ):
            return self._dated(lambda year: _months(date(year, 1, 1), count), position + 1)
        is_length = number and (unit in ("day", "week", "month") or (unit == "year" and count < 10))
        if self.is_word(index, "последний", "крайний") or is_length or (count > 1 and is_recent):
            if is_first or said_year or self.lookup(position + 1, MONTHS):
                return None
            return Moment(
                shifted(self.today, unit, -count) + ONE_DAY, self.today, "range", is_vague=not is_recent
            ), position + 1
        return None

    def _relative(self, index: int) -> Found:
        if self.is_word(index, "годовой"):
            return whole("year", self.today), index + 1
        if self.is_word(index, "прошлогодний"):
            if part := index + 1 < len(self.tokens) and self._part_of_year(index + 1):
                return part[0].in_year(self.today.year - 1), part[1]
            return replace(whole("year", add_months(self.today, -12)), back=1), index + 1
        step = self.lookup(index, _STEPS)
        if step is None:
            return None
        if (unit := self.unit(index + 1)) and not self.tokens[index].word.likely("plur"):
            moment = replace(whole(unit, shifted(self.today, unit, step)), back=-step)
            return moment, index + 2
        # «прошлым летом», «в прошлую пятницу», «в этом ноябре»: the latest one that is over, or has begun.
        is_named = any(
            self.lookup(index + 1, table) is not None for table in (MONTHS, _SEASONS, WEEKDAYS, {"=выходные": 0})
        )
        if step in (0, -1) and is_named and (found := self.moment(index + 1)):
            moment, end = found
            if step and moment.last >= self.today:
                moment = moment.moved("year" if moment.open_year else "week", -1)
            elif not step and moment.unit == "month" and moment.open_year:
                moment = moment.in_year(self.today.year)
            elif not step and moment.unit == "day" and moment.last.weekday() > self.today.weekday():
                moment = moment.moved("week", 1)
            return moment, end
        return None

    def _same(self, index: int) -> Found:
        """«тот же квартал прошлого года», «аналогичный период 2025», «год к году», «предыдущий период»."""
        if self.tokens[index].form[0].isdigit():
            return None
        a_year_ago = Moment(self.today, self.today, "year", back=1, same=True).moved("year", -1)
        if self.is_word(index, "аппг", "yoy"):
            return replace(a_year_ago, back=1), index + 1
        if self.unit(index) == "year" and self.follows(index + 1, "к") and self.unit(index + 2) == "year":
            return replace(a_year_ago, back=1, is_base=True), index + 3
        if self.lookup(index, _STEPS) == -1 and self.follows(index + 1, "период"):
            return replace(a_year_ago, unit="range", back=1), index + 2
        noun = index + 1 if self.is_word(index, *_SAME) else index + 2
        if noun == index + 2 and not (self.is_word(index, "тот", "этот", "такой") and self.follows(index + 1, "же")):
            return None
        if not (self.unit(noun) or self.is_word(noun, "период", "время", "дата")):
            return None
        if year := self.year(noun + 1, after_month=True):
            return replace(a_year_ago, back=self.today.year - year[0]), year[1]
        if self.unit(noun + 1) == "year" and self.follows(noun + 2, "назад", "=ранее"):
            return replace(a_year_ago, back=1), noun + 3
        return None

    def _year_alone(self, index: int) -> Found:
        if year := self.year(index, after_month=False):
            return whole("year", date(year[0], 1, 1)), year[1]
        return None

    def elliptic(self, index: int, unit: str) -> Found:
        """«…в том году, а в этом»: the unit is the one said before."""
        number = number_at(self.tokens, index)
        if number and number.is_ordinal and unit in _PARTS_OF_YEAR and number.value <= 12 // _PARTS_OF_YEAR[unit]:
            month = int(number.value) * _PARTS_OF_YEAR[unit]
            is_alone = number.end >= len(self.tokens) or not self._agrees(number.end)
            return self._dated(lambda year: whole(unit, date(year, month, 1)), number.end) if is_alone else None
        step = self.lookup(index, _STEPS)
        if step is None or (index + 1 < len(self.tokens) and self._agrees(index + 1)):
            return None
        return replace(whole(unit, shifted(self.today, unit, step)), back=-step), index + 1

    def _agrees(self, index: int) -> bool:
        return not self.tokens[index].pause and self.tokens[index].word.likely("NOUN", "ADJF")


def _months(first: date, count: int) -> Moment:
    return Moment(first, add_months(first, count) - ONE_DAY, "range")
