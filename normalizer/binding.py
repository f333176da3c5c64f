"""Local rules that join neighbouring terms. Each is written once for all dimensions; beyond them order is ignored."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NamedTuple

from normalizer.contracts import Dimension, Quantity
from normalizer.lexicon import lexicon
from normalizer.spans.names import Mention
from normalizer.spans.numbers import number_at
from normalizer.terms import ACCOUNT, NAME, NUMBER, PURPOSE, RATE, THRESHOLD, TIME, UNIT, Mode, Term, kind_at, text_of
from normalizer.tokens import Pause, Token

Terms = list[Term]
_COMPARATORS = {"more": ">", "less": "<", "at_least": ">=", "at_most": "<=", "exactly": "="}
_DAYS_IN = {"day": 1, "week": 7, "month": 30, "quarter": 90, "year": 365}
_SCOPES = {"exclude": Mode.EXCLUDED, "include": Mode.INCLUDED, "only": Mode.ONLY}
_ADJECTIVES = ("which", "each", "all", "our", "most", "least", "distinct", "last", "first", "new")
_ADDED_WITH = ("contributions", "tax", "ndfl", "till", "deposit", "return", "interest", "advance")
_VAT_RATES = (0, 5, 7, 10, 18, 20, 22)
_COLLECTIVE = ("номенклатура", "ассортимент", "товар", "продукция", "контрагент", "клиент", "покупатель", "поставщик")
_SUMMED = ("goods", "services", "expense", "materials", "acct", "accountable", "fixed_assets", "bank")
"""«Сколько товаров» and «сколько расходов» ask for a sum, where «сколько клиентов» asks for a count."""


class Limit(NamedTuple):
    of: Quantity
    op: str
    value: Decimal
    unit: str | None = None  # the concept that followed the number


def bind(terms: Sequence[Term]) -> Terms:
    rules: tuple[Callable[[Terms], Terms], ...] = (
        _purposes,
        _drop_harmless,
        _prepositions,
        _rates,
        _thresholds,
        _subtractions,
        _negations,
        _nouns_before_names,
        _restricted,
        _scopes,
        _groupings,
    )
    bound = list(terms)
    for rule in rules:
        bound = rule(bound)
    return [term.but(is_first=True) for term in bound[:1]] + bound[1:]


def _joined(first: Term, *others: Term, **changes: object) -> Term:
    tokens = sorted({token for term in (first, *others) for token in term.tokens}, key=lambda token: token.start)
    leading = min((first, *others), key=lambda term: term.tokens[0].start)
    preposition = leading.preposition or first.preposition
    return first.but(**{"tokens": tuple(tokens), "pause": leading.pause, "preposition": preposition} | changes)


def _purposes(terms: Terms) -> Terms:
    """«С назначением аренда за май»: the rest of the clause is text to look for, whatever its words mean."""
    for index, term in enumerate(terms):
        if term.kind == "purpose_words":
            end = next((place for place in range(index + 2, len(terms)) if terms[place].pause), len(terms))
            quoted = [each for each in terms[index + 1 : end] if each.tokens[0].quoted]
            said = [
                token
                for each in quoted or terms[index + 1 : end]
                if each.kind not in ("purpose_words", "being")
                for token in each.tokens
            ]
            if words := [token for token in said if not token.is_any("слово", "текст", "указать", "написать", "который", "упоминаться", "содержать")]:
                rest = terms[terms.index(quoted[-1]) + 1 if quoted else end :]
                return [
                    *terms[:index],
                    term.but(kind=PURPOSE, tokens=(*term.tokens, *words), value=text_of(words)[:200]),
                    *rest,
                ]
    return terms


def _rates(terms: Terms) -> Terms:
    """«Со ставкой 20», «по ставке 10%», «с НДС 22%»."""
    result: Terms = []
    for term in terms:
        previous = result[-1] if result and not term.pause else None
        number = number_at(term.tokens, 0) if term.kind in (NUMBER, ACCOUNT) and not term.preposition else None
        if previous and previous.kind in ("vat_rate", "with_vat", "vat") and number and number.value in _VAT_RATES:
            result[-1] = _joined(previous, term, kind=RATE, value=str(number.whole))
        elif not (previous and previous.kind == RATE and term.kind in ("in_percent", "interest")):
            result.append(term)
    return result


def _drop_harmless(terms: Terms) -> Terms:
    kept: Terms = []
    pause = Pause.NONE
    absorbed: list[Token] = []
    for index, term in enumerate(terms):
        following = terms[index + 1] if index + 1 < len(terms) else None
        points = following and following.kind in ("customer", "supplier", "party", "goods", "item", "document")
        is_interjection = (
            term.kind in ("not", "no", "and") and (index == 0 or term.pause) and following and following.pause
        )
        # «не был ли», «нет ли»: a polite question, not a negation.
        is_polite = term.kind in ("not", "no") and any(
            each.tokens[0].form == "ли" for each in terms[index + 1 : index + 3]
        )
        is_stressed = term.tokens[0].is_any("самый") and following is not None and following.kind in ("first", "last")
        if term.tokens[0].is_any("этот", "тот") and len(term.tokens) == 1 and points:
            kept.append(term.but(kind="pronoun", pause=max(pause, term.pause)))
        elif (term.group == "harmless" and term.kind != "asking") or is_interjection or is_polite or is_stressed:
            if kind_at(kept, len(kept) - 1) == "preposition" and term.tokens[-1].word.likely("NOUN", "NPRO"):
                pause = max(pause, kept.pop().pause)
            pause = max(pause, term.pause)
            absorbed += term.tokens
            continue
        else:
            kept.append(term.but(pause=max(pause, term.pause), absorbed=tuple(absorbed)))
        pause, absorbed = Pause.NONE, []
    return kept


def _prepositions(terms: Terms) -> Terms:
    """A preposition marks the next term, and its noun if that is an adjective."""
    result: Terms = []
    waiting: Term | None = None
    for term in terms:
        if term.kind == "preposition":
            waiting = term.but(pause=max(term.pause, waiting.pause)) if waiting else term
            continue
        previous = result[-1] if result else None
        if waiting and not term.pause:
            word = waiting.tokens[0].form
            term = term.but(preposition={"во": "в", "со": "с", "ко": "к"}.get(word, word), pause=waiting.pause)
        elif previous and not term.pause and term.kind != TIME and _is_modifier(previous):
            term = term.but(preposition=previous.preposition)
        result.append(term)
        waiting = None
    return result


def _is_modifier(term: Term) -> bool:
    return term.kind in _ADJECTIVES or (
        term.group != "harmless" and term.kind not in (TIME, NAME, "whom") and term.tokens[-1].word.likely("ADJF")
    )


def _thresholds(terms: Terms) -> Terms:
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
            if found := _limit(terms, place, _COMPARATORS[term.kind]):
                result.append(_joined(term, *terms[index + 1 : found[1]], kind=THRESHOLD, value=found[0]))
                index = found[1]
                continue
        elif term.kind == NUMBER and term.preposition == "от" and (found := _limit(terms, index, ">=")):
            limit, index = found
            upper = _limit(terms, index + 1, "<=") if kind_at(terms, index) == "at_most" else None
            if upper and index == found[1] and limit.unit is None:  # «от 300 до 360 тысяч»
                scale = terms[index + 1].value.scale if term.value.scale == 1 and limit.value < 1000 else 1
                factor = _DAYS_IN.get(upper[0].unit or "", scale)
                limit = upper[0]._replace(op=">=", value=limit.value * factor)
            result.append(term.but(kind=THRESHOLD, value=limit, preposition=None))
            continue
        result.append(term)
        index += 1
    return result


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
    if unit and unit.kind in _DAYS_IN and (unit.preposition is None or not has_number):
        return Limit(Quantity.AGE, op, value * _DAYS_IN[unit.kind], unit.kind), index + 1
    if not has_number or (unit and unit.tokens[0].is_any("раз")):
        return None
    if unit and not unit.preposition and unit.kind in ("in_money", "in_percent", "interest", "in_units", UNIT):
        kind = {"interest": "in_percent", UNIT: "in_units"}.get(unit.kind, unit.kind)
        return Limit(Quantity.FIGURE, op, value, kind), index + (unit.kind != UNIT)
    return Limit(Quantity.FIGURE, op, value), index


def _subtractions(terms: Terms) -> Terms:
    """Between two nouns «минус» takes away."""
    return [
        term.but(kind="exclude")
        if term.tokens[-1].form == "минус"
        and not term.preposition
        and 0 < index < len(terms) - 1
        and _can_be_listed(terms[index - 1])
        and _can_be_listed(terms[index + 1])
        and not terms[index + 1].preposition
        else term
        for index, term in enumerate(terms)
    ]


def _negations(terms: Terms) -> Terms:
    """«не оплатили» becomes a concept of its own, which a reading must account for like any other."""
    result: Terms = []
    for term in terms:
        if result and result[-1].kind == "not" and not term.pause and term.group in ("subject", "qualifier", "trouble"):
            term = _joined(term, result.pop(), kind=f"not_{term.kind}")
        elif result and result[-1].kind == "not" and not term.pause and term.kind == NAME:
            result[-1] = result[-1].but(kind="exclude")
        result.append(term)
    return result


def _nouns_before_names(terms: Terms) -> Terms:
    """«по группе освещение», «на складе Южный»: the noun tells the name's dimension."""
    result: Terms = []
    for term in terms:
        previous = result[-1] if result and not term.pause else None
        noun, name = (previous, term) if term.kind == NAME else (term, previous)
        if (
            noun
            and name
            and name.kind == NAME
            and noun.group == "dimension"
            and (term.preposition is None or noun.kind == "warehouse")
        ):
            dimensions = _named_by(noun)
            mention: Mention = name.value
            fitting = tuple(match for match in mention.matches if match.dimension in dimensions)
            follows_well = noun is previous or noun.kind in ("warehouse", "acct", "item_group")
            if fitting and follows_well:
                result.pop()
                term = _joined(
                    name,
                    noun,
                    value=mention._replace(
                        matches=fitting, is_inflected=mention.is_inflected or not noun.can_be("nomn")
                    ),
                )
        result.append(term)
    return result


def _named_by(noun: Term) -> tuple[Dimension, ...]:
    wider = {"firm": (Dimension.COUNTERPARTY,), "goods": (Dimension.ITEM_GROUP,), "item": (Dimension.ITEM_GROUP,)}
    return (*lexicon().stands_for.get(noun.kind, ()), *wider.get(noun.kind, ()))


def _restricted(terms: Terms) -> Terms:
    """Marks the rest of a sentence after «только по …» or «кроме …», where no unknown word may be passed over."""
    result: Terms = []
    is_open = False
    for index, term in enumerate(terms):
        is_open &= term.pause is not Pause.SENTENCE
        result.append(term.but(follows_only=is_open))
        is_phrase = index + 1 < len(terms) and terms[index + 1].preposition is not None
        is_open |= (term.kind == "only" and is_phrase) or (
            term.kind == "exclude"
            and not term.tokens[0].is_any("без")
            or len(term.tokens) > 1
            and term.kind == "exclude"
        )
    return result


def _scopes(terms: Terms) -> Terms:
    """«без», «кроме», «включая» and «только» govern the list that follows; «не считай» may follow its list."""
    result: Terms = []
    index = 0
    while index < len(terms):
        term = terms[index]
        mode = _SCOPES.get(term.kind) or (Mode.EXCLUDED if term.kind == "exclude_around" else None)
        members, end = _listed(terms, index + 1, mode) if mode else ([], index + 1)
        if mode and members and not (term.kind == "exclude_around" and members[0].pause):
            members[0] = members[0].but(pause=min(term.pause, Pause.COMMA))
            result += [member.but(mode=mode) for member in members]
            index = end
            continue
        if term.kind == "exclude_around" and result and _can_be_listed(result[-1]) and not term.pause:
            place = len(result) - 1
            while place > 1 and result[place - 1].kind == "and" and _can_be_listed(result[place - 2]):
                place -= 2
            result[place:] = [each.but(mode=Mode.EXCLUDED) for each in result[place:] if each.kind != "and"]
        elif term.preposition == "с" and term.kind in _ADDED_WITH and term.can_be("ablt"):
            result.append(term.but(mode=Mode.INCLUDED))
        elif term.kind != "only":
            result.append(term)
        index += 1
    return result


def _can_be_listed(term: Term) -> bool:
    is_concept = term.is_concept and not term.is_verb and term.kind != "why"
    return is_concept or term.kind in (NAME, ACCOUNT, "pronoun")


def _listed(terms: Terms, index: int, mode: Mode) -> tuple[Terms, int]:
    members: Terms = []
    while index < len(terms) and _can_be_listed(terms[index]):
        member, index = terms[index], index + 1
        following = terms[index] if index < len(terms) and not terms[index].pause else None
        if mode is not Mode.ONLY and following and _can_be_listed(following):
            if member.kind == "cost" and following.kind in ("goods", "sale"):  # «себестоимости товаров»
                member, index = _joined(member, following), index + 1
            elif member.kind in ("pay", "expense", "sale", "customer", "party") and not member.can_be("nomn", "sing"):
                member, index = _joined(following, member, preposition=None), index + 1  # «без продаж Вектору»
                if member.kind == NAME and terms[index - 2].kind == "expense":
                    articles = tuple(each for each in member.value.matches if each.dimension is Dimension.ARTICLE)
                    member = member.but(value=member.value._replace(matches=articles or member.value.matches))
        members.append(member)
        step = kind_at(terms, index) in ("and", "or")
        if index + step >= len(terms) or not (step or terms[index].pause is Pause.COMMA):
            break
        candidate = terms[index + step]
        # «без услуг и прибыль» starts another question, where «без услуг и возвратов» goes on.
        in_same_case = (
            candidate.kind in (NAME, ACCOUNT) or candidate.can_be("gent") or not candidate.tokens[0].word.in_dictionary
        )
        if (
            not _can_be_listed(candidate)
            or not (in_same_case or member.can_be("accs"))
            or candidate.preposition != member.preposition
        ):
            break
        index += step
    return members, index


def _groupings(terms: Terms) -> Terms:
    stands_for = lexicon().stands_for
    result: Terms = []
    for index, term in enumerate(terms):
        before = [each for each in terms[max(index - 2, 0) : index] if each.kind not in ("at_us", "distinct")]
        lead = before[-1] if before and not term.pause else None
        lead_kind = lead.kind if lead else None
        if term.kind in stands_for and term.group != "grammar" and term.mode is Mode.PLAIN:
            continues = lead_kind == "and" and index > 1 and result[-2].mode is Mode.GROUPED and term.can_be("datv")
            if lead_kind in ("how_much", "count") and _is_countable(term, lead_kind):
                term = term.but(mode=Mode.COUNTED)
            elif lead_kind in ("by", "each") or continues or _asks_for_rows(term, lead):
                term = term.but(mode=Mode.GROUPED)
        result.append(term)
    return result


def _is_countable(term: Term, lead: str) -> bool:
    is_thing = term.kind not in ("receivable", "payable") or term.can_be("anim")
    return (
        is_thing
        and term.preposition is None
        and term.can_be("gent", "plur")
        and ((lead == "count" and term.kind != "goods") or term.kind not in _SUMMED)
    )


def _asks_for_rows(term: Term, lead: Term | None) -> bool:
    is_all = lead is not None and lead.kind == "all"
    if term.kind in ("receivable", "payable"):
        return term.can_be("anim", "plur") and term.preposition in (None, "по")
    if term.group == "subject" and term.kind not in ("sale_document", "payment_document", "expense"):
        return False
    if lead and lead.kind == "which" and not lead.tokens[0].is_any("который"):
        return term.is_plural or term.group == "dimension"
    if (
        term.preposition != "по"
        or term.kind in ("expense", "sale_document")
        or (is_all and term.kind in ("firm", "company", "acct"))
    ):
        return False
    return term.can_be("datv", "plur") or term.tokens[-1].is_any(*_COLLECTIVE)
