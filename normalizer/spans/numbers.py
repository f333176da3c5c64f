"""Numbers in digits and words: «352 654,55», «300к», «миллион двести тысяч», «двадцать пятого»."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from normalizer.tokens import Token


def _numbered(words: str, values: Sequence[int]) -> dict[str, int]:
    return {word: value for each, value in zip(words.split(), values, strict=True) for word in each.split("/")}


_SMALL = (*range(1, 20), *range(20, 100, 10))
_CARDINALS = _numbered(
    """один два/двое/пара три/трое четыре/четверо пять/пятеро шесть/шестеро семь/семеро восемь девять десять/десятеро
    одиннадцать двенадцать тринадцать четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать двадцать
    тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто сто двести триста четыреста пятьсот шестьсот
    семьсот восемьсот девятьсот""",
    (*_SMALL, *range(100, 1000, 100)),
)
_ORDINALS = _numbered(
    """первый второй третий четвертый пятый шестой седьмой восьмой девятый десятый одиннадцатый двенадцатый тринадцатый
    четырнадцатый пятнадцатый шестнадцатый семнадцатый восемнадцатый девятнадцатый двадцатый тридцатый сороковой
    пятидесятый шестидесятый семидесятый восьмидесятый девяностый""",
    _SMALL,
)
_ROMAN = _numbered("i ii iii iv", range(1, 5))
_SETS = _numbered(
    "тройка четверка пятерка шестерка семерка восьмерка десятка/десяток двадцатка", (*range(3, 9), 10, 20)
)
_SCALES = _numbered(
    "тысяча/тыс/тыща/тысч/косарь/тр миллион/млн/лям/лимон/мульт/кк миллиард/млрд/ярд", (10**3, 10**6, 10**9)
)
_SLANG = {"сотка": 100_000, "полтинник": 50_000, "полмиллиона": 500_000, "полляма": 500_000}
_SUFFIXES = frozenset("й го е м му ое ый ой ий ом ого ем ю я х ти ми ая".split())
NUMBER_WORDS = {*_CARDINALS, *_ORDINALS, *_ROMAN, *_SETS, *_SCALES, *_SLANG, "полтора"}
COMPARING = frozenset("больше более меньше менее свыше выше ниже дороже дешевле крупнее ровно > < = ≥ ≤".split())
MEASURING = ("рубль", "руб", "р", "₽", "штука", "шт", "кг")
_TOO_LARGE = 10**12


class Number(NamedTuple):
    value: Decimal
    end: int
    is_ordinal: bool = False
    is_set: bool = False  # «десятка»: the first ten
    scale: int = 1  # of its last word, which «от 300 до 360 тыс» shares

    @property
    def whole(self) -> int | None:
        return int(self.value) if self.value == int(self.value) and self.scale == 1 else None


def _lookup(token: Token, table: dict[str, int]) -> int | None:
    return next((table[key] for key in token.keys if key in table), None)


def number_at(tokens: Sequence[Token], start: int) -> Number | None:
    if start >= len(tokens):
        return None
    first = tokens[start]
    if not first.form[0].isdigit() and first.key_set.isdisjoint(NUMBER_WORDS):
        return None
    if start and first.gap in (" -", " −") and tokens[start - 1].form in COMPARING:
        return None  # a threshold has no sign, and «больше -500» must not lose it
    for table, flags in ((_ROMAN, {"is_ordinal": True}), (_SETS, {"is_set": True})):
        if value := _lookup(first, table):
            return Number(Decimal(value), start + 1, **flags)
    if value := _lookup(first, _SLANG):
        return Number(Decimal(value), start + 1, scale=1000)

    total, group, scale, end = Decimal(0), Decimal(0), 1, start
    while end < len(tokens):
        token = tokens[end]
        if end > start and token.pause:
            break
        after_digits = end > start and tokens[end - 1].form[0].isdigit()
        if after_digits and (token.dashed or token.glued) and token.form in _SUFFIXES:
            return Number(total + group, end + 1, is_ordinal=token.form not in ("х", "ти", "ми"))
        multiplier = 1000 if after_digits and _is_k(tokens, end) else _lookup(token, _SCALES)
        if multiplier and (scale == 1 or (multiplier < scale and group)):
            total, group, scale = total + (group or 1) * multiplier, Decimal(0), multiplier
        elif group and token.form == "с" and end + 1 < len(tokens) and tokens[end + 1].form == "половиной":
            group, end = group + Decimal("0.5"), end + 1
        elif (part := _part(token, _scaled(tokens, end + 1))) is not None and (
            end == start or _continues(part, group, token, after_digits)
        ):
            if end > start and token.form[0].isdigit() and not (_scaled(tokens, end + 1) or 100 <= part < 1000):
                break
            group += part
            if _lookup(token, _ORDINALS):
                return Number(total + group, end + 1, is_ordinal=True)
        else:
            break
        end += 1
    if scale == 10**6 and group >= 100 and not (end < len(tokens) and tokens[end].is_any(*MEASURING)):
        group *= 1000  # «миллион двести»
    return Number(total + group, end, scale=scale) if end > start and total + group < _TOO_LARGE else None


def _part(token: Token, is_scaled: bool) -> Decimal | None:
    digits = re.sub(r"\s", "", token.form).replace(",", ".")
    if not is_scaled and re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{3}){1,3}", digits):
        # «100.000» and «1.500.000» are groups of thousands, but «150.500» may be either.
        return Decimal(digits.replace(".", "")) if digits.endswith("000") or digits.count(".") > 1 else None
    if re.fullmatch(r"[0-9]{1,12}(\.[0-9]{1,3})?", digits):
        return Decimal(digits)
    if token.is_any("полтора"):
        return Decimal("1.5")
    value = _lookup(token, _ORDINALS) or _lookup(token, _CARDINALS)
    return Decimal(value) if value else None


def _continues(part: Decimal, group: Decimal, token: Token, after_digits: bool) -> bool:
    """«сто двадцать пять» is one number, and «пять два» is two."""
    if after_digits:
        return False
    if not group:
        return True
    room = 100 if group % 100 == 0 else 10 if group % 10 == 0 and group % 100 >= 20 else 0
    return part < room and token.form.isalpha()


def _is_k(tokens: Sequence[Token], index: int) -> bool:
    """«300к», but not the «к» of «д62 к90» or «30 к прошлому году»."""
    token = tokens[index]
    return (
        token.form in ("к", "т")
        and (token.glued or index + 1 == len(tokens))
        and not (index + 1 < len(tokens) and tokens[index + 1].glued and tokens[index + 1].form[0].isdigit())
    )


def _scaled(tokens: Sequence[Token], index: int) -> bool:
    return index < len(tokens) and _lookup(tokens[index], _SCALES) is not None
