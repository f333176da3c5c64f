"""Words that take a value after them: thresholds, VAT rates, the text of a purpose."""

from decimal import Decimal
from typing import NamedTuple

from normalizer.contracts import Quantity
from normalizer.lexicon import lexicon
from normalizer.spans.numbers import number_at
from normalizer.terms import (
    ACCOUNT,
    DOCUMENT_NUMBER,
    NUMBER,
    PURPOSE,
    RATE,
    THRESHOLD,
    UNIT,
    Term,
    Terms,
    joined,
    kind_at,
    text_of,
)

_COMPARATORS = {"more": ">", "less": "<", "at_least": ">=", "at_most": "<=", "exactly": "="}
_DAYS_IN = {"day": 1, "week": 7, "month": 30, "quarter": 90, "year": 365}
_COUNTED = ("most", "least", "customer", "supplier", "party")  # «от пяти крупнейших»
_VAT_RATES = (0, 5, 7, 10, 18, 20, 22)


class Limit(NamedTuple):
    of: Quantity
    op: str
    value: Decimal
    unit: str | None = None  # the concept that followed the number


def read_purposes(terms: Terms) -> Terms:
    """«С назначением аренда за май»: the rest of the clause is text to look for, whatever its words mean."""
    for index, term in enumerate(terms):
        if term.kind == "purpose_words":
            end = next((place for place in range(index + 2, len(terms)) if terms[place].pause), len(terms))
            has_number = any(each.kind == DOCUMENT_NUMBER for each in terms[index + 1 : end])
            # It asks for a document's purpose, and searches for none: «назначение платежа № 5», «…назначение и…».
            if (has_number and not terms[index + 1].tokens[0].quoted) or kind_at(terms, index + 1) in ("and", None):
                return [*terms[:index], term.but(kind="lines"), *terms[index + 1 :]]
            quoted = [each for each in terms[index + 1 : end] if each.tokens[0].quoted]
            said = [
                token
                for each in quoted or terms[index + 1 : end]
                if each.kind not in ("purpose_words", "being")
                for token in each.tokens
            ]
            if words := [
                token
                for token in said
                if not token.is_any("слово", "текст", "указать", "написать", "который", "упоминаться", "содержать")
            ]:
                rest = terms[terms.index(quoted[-1]) + 1 if quoted else end :]
                return [
                    *terms[:index],
                    term.but(kind=PURPOSE, tokens=(*term.tokens, *words), value=text_of(words)[:200]),
                    *rest,
                ]
    return terms


def read_rates(terms: Terms) -> Terms:
    """«Со ставкой 20», «по ставке 10%», «с НДС 22%»."""
    result: Terms = []
    for term in terms:
        previous = result[-1] if result and not term.pause else None
        number = number_at(term.tokens, 0) if term.kind in (NUMBER, ACCOUNT) and not term.preposition else None
        if previous and previous.kind in ("vat_rate", "with_vat", "vat") and number and number.value in _VAT_RATES:
            result[-1] = joined(previous, term, kind=RATE, value=str(number.whole))
        elif not (previous and previous.kind == RATE and term.kind in ("in_percent", "interest")):
            result.append(term)
    return result


def read_thresholds(terms: Terms) -> Terms:
    result: Terms = []
    index = 0
    while index < len(terms):
        term, following = terms[index], kind_at(terms, index + 1)
        if term.kind == ACCOUNT and _is_count(terms, index) and (number := number_at(term.tokens, 0)):
            terms[index] = term = term.but(kind=NUMBER, value=number)
        if term.kind in _COMPARATORS:
            place = index + 1 + (following == "than")
            if kind_at(terms, place) == ACCOUNT and (number := number_at(terms[place].tokens, 0)):
                terms[place] = terms[place].but(kind=NUMBER, value=number)
            found = _limit(terms, place, _COMPARATORS[term.kind])
            is_of_age = term.tokens[-1].is_any("=старше", "=моложе", "=дольше")  # and so never of a sum
            if found and not (is_of_age and found[0].of is Quantity.FIGURE):
                result.append(joined(term, *terms[index + 1 : found[1]], kind=THRESHOLD, value=found[0]))
                index = found[1]
                continue
        elif _is_lower_bound(term) and following not in _COUNTED and (found := _limit(terms, index, ">=")):
            limit, index = found
            upper = _limit(terms, index + 1, "<=") if kind_at(terms, index) == "at_most" else None
            if upper and index == found[1] and limit.unit is None:  # «от 300 до 360 тысяч»
                scale = terms[index + 1].value.scale if term.value.scale == 1 and limit.value < 1000 else 1
                if limit.value * scale > upper[0].value:  # «от 500 до 2 млн»
                    scale //= 1000
                factor = _DAYS_IN.get(upper[0].unit or "", scale)
                limit = upper[0]._replace(op=">=", value=limit.value * factor)
            result.append(term.but(kind=THRESHOLD, value=limit, preposition=None))
            index += 2 * (kind_at(terms, index) == "and" and kind_at(terms, index + 1) == "more")  # «от 100 и выше»
            continue
        result.append(term)
        index += 1
    return result


def _is_lower_bound(term: Term) -> bool:
    """Not «от третьих лиц», nor «от одной фирмы»."""
    is_number = term.kind == NUMBER and not term.value.is_ordinal and term.text.lower() not in ("одной", "одного")
    return is_number and term.preposition == "от"


def _is_count(terms: Terms, index: int) -> bool:
    following = terms[index + 1] if index + 1 < len(terms) else None
    counts = (
        following is not None
        and following.preposition is None
        and following.kind in (*_DAYS_IN, UNIT, "in_percent", "in_units", "interest", "most")
    )
    in_range = terms[index].preposition == "от" or (
        kind_at(terms, index - 1) in lexicon().documents and not terms[index].preposition
    )
    return not terms[index].value.is_certain and (
        counts or in_range or kind_at(terms, index - 1) in ("top", "last", "first")
    )


def _limit(terms: Terms, index: int, op: str) -> tuple[Limit, int] | None:
    value = Decimal(1)
    if has_number := kind_at(terms, index) == NUMBER:
        value, index = terms[index].value.value, index + 1
    unit = terms[index] if index < len(terms) and not terms[index].pause else None
    if unit and op != "=" and not has_number and unit.text.lower() in ("полгода", "полугода") and not unit.preposition:
        return Limit(Quantity.AGE, op, value * 6 * _DAYS_IN["month"], "month"), index + 1  # an age, and no period
    if unit and unit.kind in _DAYS_IN and (unit.preposition is None or not has_number):
        return Limit(Quantity.AGE, op, value * _DAYS_IN[unit.kind], unit.kind), index + 1
    if not has_number or (unit and unit.tokens[0].is_any("раз")):
        return None
    if unit and not unit.preposition and unit.kind in ("in_money", "in_percent", "interest", "in_units", UNIT):
        kind = {"interest": "in_percent", UNIT: "in_units"}.get(unit.kind, unit.kind)
        return Limit(Quantity.FIGURE, op, value, kind), index + (unit.kind != UNIT)
    return Limit(Quantity.FIGURE, op, value), index
