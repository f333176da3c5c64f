"""Accounts of the chart: «счёт 51», «на 76ав», «д62 к90», «по кредиту 60.01»."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from normalizer.spans.numbers import number_at
from normalizer.terms import ACCOUNT, Term, text_of
from normalizer.tokens import Token

_ROOTS = frozenset(
    """000 001 002 003 004 005 006 007 008 009 010 011 012 01 02 03 04 05 07 08 09 10 11 14 15 16 19
    20 21 23 25 26 28 29 40 41 42 43 44 45 46 50 51 52 55 57 58 59 60 62 63 66 67 68 69 70 71 73 75
    76 77 79 80 81 82 83 84 86 90 91 94 96 97 98 99""".split()
)
_LETTERED = frozenset({"ав", "ва", "от", "на", "р", "к", "н"})
_ACCOUNT_WORDS = ("счет", "сч", "субсчет")
_REPORT_WORDS = ("осв", "оборотка", "ведомость", "карточка", "анализ", "оборот", "сальдо", "проверить", "закрыться")
_DEBIT, _CREDIT = ("дебет", "дт", "д"), ("кредит", "кт", "к")
_SIZES = frozenset({"мм", "см", "м", "мл", "л", "гр", "кг", "вт"})
_LAST_DAY = 31
_FIRST_SPELLED = 10  # «второй счёт» is a row of the last answer


class AccountRef(NamedTuple):
    code: str
    side: Literal["debit", "credit"] | None
    is_certain: bool  # it cannot be a date or a count


def account_spans(tokens: Sequence[Token]) -> Iterator[tuple[int, Term]]:
    previous_end, was_certain = -2, False
    for index in range(len(tokens)):
        if not (found := _code(tokens, index)):
            continue
        code, end = found
        start, is_named = index, False
        if index and tokens[index - 1].is_any(*_ACCOUNT_WORDS) and previous_end != index:
            start, is_named = index - 1, True
        elif end < len(tokens) and tokens[end].is_any(*_ACCOUNT_WORDS) and not tokens[end].pause:
            end, is_named = end + 1, True
        side = _side(tokens, start)
        start -= bool(side)
        before = [token for token in tokens[max(start - 2, 0) : start] if not token.is_any("по", "и")]
        after_report = bool(before) and before[-1].is_any(*_REPORT_WORDS)
        in_list = start == previous_end or (start == previous_end + 1 and tokens[start - 1].is_any("и", "с"))
        in_list &= was_certain or not ("." in code and _may_be_date_or_count(code))  # «за 01.05–15.05»
        is_named |= tokens[index].form.isalpha() and ("." in code or int(code[:2]) <= _LAST_DAY)
        # «26-й» with no noun after it is no date, which would be «26-е».
        is_named |= (
            end == index + 2
            and tokens[end - 1].form in ("й", "му")
            and not tokens[index - 1].is_any("за")
            and not _has_noun(tokens, end)
        )
        is_certain = is_named or bool(side) or after_report or in_list or not _may_be_date_or_count(code)
        has_preposition = start > 0 and tokens[start - 1].is_any("на", "по", "с", "со", "в")
        if not is_named and end < len(tokens) and tokens[end].form in _SIZES:
            continue  # «гвозди 70 мм»
        if is_certain or has_preposition or "." in code or int(code) > _LAST_DAY:
            is_certain |= (
                "." in code and start > 0 and tokens[start - 1].is_any("по") and not _opens_range(tokens, start)
            )
            previous_end, was_certain = end, is_certain
            yield start, Term(ACCOUNT, tuple(tokens[start:end]), AccountRef(code, side, is_certain))


def _code(tokens: Sequence[Token], index: int) -> tuple[str, int] | None:
    form, end = tokens[index].form, index + 1
    if form.isdigit() and re.search(r"\b20\d\d-\d\d\b|\b\d\d/20\d\d\b", text_of(tokens[max(index - 1, 0) : index + 2])):
        return None  # a month: «2025-05», «05/2025»
    if re.fullmatch(r"\d\d\d?(\.\d\d?){0,2}", form):
        root, *rest = form.split(".")
        if len(rest) == 2 and len(rest[1]) == 2:
            return None  # a date with a short year
        code = ".".join([root, *(part.zfill(2) for part in rest[:1]), *rest[1:]])
        number = number_at(tokens, index)
        end = number.end if number and number.is_ordinal else end  # «62-й»
    elif form.isalpha() and (spelled := _spelled(tokens, index)):
        code, end = spelled
        root = code.partition(".")[0]
    else:
        return None
    if end < len(tokens) and tokens[end].form in _LETTERED and "." not in code:
        letters = tokens[end]
        starts_next = end + 1 < len(tokens) and tokens[end + 1].glued
        if (letters.glued or letters.form in ("ав", "ва")) and root in ("76", "62", "41") and not starts_next:
            code, end = f"{code}.{letters.form.upper()}", end + 1
    return (code, end) if root in _ROOTS else None


def _spelled(tokens: Sequence[Token], index: int) -> tuple[str, int] | None:
    """«Шестидесятый», «по двадцать шестому», «счёт пятьдесят один», «шестьдесят ноль два»."""
    number = number_at(tokens, index)
    if not number or not number.whole or (index and number_at(tokens, index - 1) and not tokens[index].pause):
        return None
    code, end = f"{number.whole:02}", number.end
    following = tokens[end] if end < len(tokens) and not tokens[end].pause else None
    if following and following.is_any("ноль") and (part := number_at(tokens, end + 1)) and 0 < (part.whole or 0) < 10:
        return f"{code}.{part.whole:02}", part.end
    is_led = index > 0 and tokens[index - 1].is_any(*_ACCOUNT_WORDS, *_DEBIT[:2], *_CREDIT[:2])
    if not number.is_ordinal:
        is_measured = following is not None and following.word.can_be("NOUN", "gent") and not following.is_any(*_CREDIT)
        return (code, end) if is_led and number.whole >= _FIRST_SPELLED and not is_measured else None
    # «По двадцать шестому» is no date, which would be «по двадцать шестое».
    last = tokens[end - 1].word
    is_placed = last.can_be("masc", "loct") and index > 0 and tokens[index - 1].form == "на"
    stands_alone = (last.can_be("masc", "datv") or is_placed) and not _has_noun(tokens, end)
    is_named = is_led or stands_alone or (following is not None and following.is_any(*_ACCOUNT_WORDS))
    return (code, end) if number.whole > _LAST_DAY or (is_named and number.whole >= _FIRST_SPELLED) else None


def _has_noun(tokens: Sequence[Token], index: int) -> bool:
    return index < len(tokens) and not tokens[index].pause and tokens[index].word.likely("NOUN", "ADJF", "UNKN")


def _side(tokens: Sequence[Token], start: int) -> Literal["debit", "credit"] | None:
    if not start:
        return None
    word = tokens[start - 1]
    if word.form == "к" and not (
        tokens[start].glued or any(each.is_any(*_DEBIT) for each in tokens[max(start - 4, 0) : start])
    ):
        return None
    return "debit" if word.is_any(*_DEBIT) else "credit" if word.is_any(*_CREDIT) else None


def _may_be_date_or_count(code: str) -> bool:
    root, _, rest = code.partition(".")
    if not rest:
        return not root.startswith("0")
    return int(root) <= _LAST_DAY and rest.isdigit() and 1 <= int(rest) <= 12


def _opens_range(tokens: Sequence[Token], start: int) -> bool:
    return any(token.is_any("с", "со") for token in tokens[max(start - 4, 0) : start])
