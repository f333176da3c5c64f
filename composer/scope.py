"""What exactly was counted: a query's conditions in words, and the scope line under every answer."""

from itertools import groupby

from composer import formats, periods
from composer.contracts import Asked
from composer.wording import measures
from composer.wording.dimensions import value_cases, value_text
from executors.contracts import Scope
from normalizer.contracts import (
    CODES,
    MEASURES,
    Dimension,
    Filter,
    Instant,
    Measure,
    Order,
    Period,
    Quantity,
    Query,
    Threshold,
    Unit,
)

D = Dimension
OLD_COPY_DAYS = 2
NAMES_SHOWN = 5
PERCENTAGES = frozenset(measure for measure, each in MEASURES.items() if each.is_ratio and not each.has_vat)  # no price

_PROPER_NAMES = (D.ORGANIZATION, D.COUNTERPARTY, D.PERSON)
_SIGNS = {">": "больше", ">=": "не меньше", "<": "меньше", "<=": "не больше", "=": "ровно"}
_WHERE_MONEY_IS = {
    "bank": "на счетах в банках",
    "currency": "на валютных счетах",
    "till": "в кассе",
    "deposit": "на депозитах",
    "transit": "в пути",
}
_ORDERS = {
    Order.LARGEST: "по убыванию",
    Order.SMALLEST: "по возрастанию",
    Order.LATEST: "от поздних к ранним",
    Order.EARLIEST: "от ранних к поздним",
    Order.GROWTH: "по величине роста",
    Order.DECLINE: "по величине снижения",
}
_SOURCES = {
    "base": "данные на",
    "journal": "журнал проводок по",
    "postings": "отчёт по проводкам по",
    "card": "карточка счёта по",
    "demo": "вымышленные данные на",
}


def scope_line(asked: Asked, scope: Scope, said: str = "") -> str:
    """«Обе организации, 01.11–30.11.2026, счёт 90.01, данные на 24.12.2026», with no full stop.

    Conditions that the text `said` already states are not repeated.
    """
    query = asked.query
    told = [each for each in query.filters if each.dimension is not D.ORGANIZATION or each.among]
    accounts = [code for code in scope.accounts if code not in query.chosen_codes(D.ACCOUNT)]
    when = periods.exact(scope.when) if scope.when else ""
    parts = [
        _organizations(scope),
        f"{when} против {periods.exact(query.versus).replace('на ', 'остатка на ', 1)}" if query.versus else when,
        f"{'счёт' if len(accounts) == 1 else 'счета'} {formats.listed(accounts)}" if accounts else "",
        *(each for each in conditions(asked.about(query.but(filters=tuple(told)))) if each not in said),
        _freshness(scope),
    ]
    return formats.capitalized(", ".join(part for part in parts if part))


def conditions(asked: Asked) -> list[str]:
    """Every filter and threshold as a phrase that can follow a noun: «по складу «Северный»», «без учёта услуг»."""
    return [*_filters(asked), *_selections(asked)]


def described(template: str, asked: Asked, when: Period | Instant | None) -> str:
    """A title or a sentence with the conditions and dates put in at its «…», or else at its end."""
    template, query = measures.narrowed(template, asked.query)
    template, asked = _with_party(template, asked.about(query))
    before, _, after = template.partition("…")
    selections = "; ".join(_selections(asked))
    told = formats.spaced(before.strip(), *_filters(asked), periods.phrase(when), selections and f"({selections})")
    return told + after


def page(query: Query) -> str:
    """Which rows, in what order: «первые 5 по убыванию». Empty for all of them in the usual order."""
    order = _ORDERS[query.order] if query.order else ""
    first = query.offset + 1
    if query.limit is None:
        return formats.spaced(order, f"со строки {first}" if query.offset else "")
    if query.limit == 1:
        return formats.spaced(f"{first}-я строка", order)
    rows = f"строки {first}–{query.offset + query.limit}" if query.offset else f"первые {query.limit}"
    return formats.spaced(rows, order)


def entry_name(dimension: Dimension, name: str) -> str:
    """A firm or a person stands bare; other names need quotes to be told from the sentence."""
    return formats.name(name) if dimension in _PROPER_NAMES else formats.quoted(name)


def _organizations(scope: Scope) -> str:
    count = len(scope.organizations)
    if scope.all_organizations and count > 1:
        return "обе организации" if count == 2 else f"все организации ({count})"
    return formats.listed(formats.name(name) for name in scope.organizations.values() if name)


def _freshness(scope: Scope) -> str:
    text = f"{_SOURCES[scope.source]} {formats.day(scope.data_to)}"
    if scope.age_days < OLD_COPY_DAYS:
        return text
    done = "копия обновлялась" if scope.source in ("base", "demo") else "файл загружен"
    return f"{text} ({done} {formats.day_count(scope.age_days)} назад)"


def _with_party(template: str, asked: Asked) -> tuple[str, Asked]:
    """«Долг покупателя ООО «Пример»» reads better than «долг покупателей по покупателю ООО «Пример»»."""
    query = asked.query
    chosen = next((each for each in query.filters_on(D.COUNTERPARTY) if each.ids and not each.exclude), None)
    slot = measures.PARTY_SLOT.search(template)
    if chosen and slot:
        # An ellipsis in a name must not be read as the template's mark.
        named = f"{slot[2] if len(chosen.ids) == 1 else slot[1]} {_values(chosen, asked)}".replace("…", "...")
        before, after = (
            measures.PARTY_SLOT.sub(r"\1", part) for part in (template[: slot.start()], template[slot.end() :])
        )
        rest = tuple(each for each in query.filters if each is not chosen)
        return before + named + after, asked.about(query.but(filters=rest))
    return measures.PARTY_SLOT.sub(r"\1", template), asked


def _filters(asked: Asked) -> list[str]:
    plain = [each for each in asked.query.filters if not each.among]
    first = (D.ACCOUNT, D.CORR_ACCOUNT, D.MONEY_KIND)
    plain.sort(key=lambda each: (each.exclude, each.dimension not in first, each.dimension is D.ORGANIZATION))
    return [phrase for each in plain if (phrase := _filter(each, asked))]


def _filter(each: Filter, asked: Asked) -> str:
    dimension = each.dimension
    if dimension in CODES:
        cases = [value_cases(dimension, code) for code in each.codes]
        if each.exclude:
            return f"без учёта {formats.listed(case.genitive for case in cases)}"
        if dimension is D.MONEY_KIND and asked.query.measures == (Measure.CASH,):
            return formats.listed(_WHERE_MONEY_IS[code] for code in each.codes)
        return f"по {formats.listed(case.dative for case in cases)}"
    if dimension is D.ORGANIZATION and all(asked.names.get(id_) == "" for id_ in each.ids) and not each.exclude:
        return ""
    single = len(each.ids or each.codes) == 1
    noun = measures.noun(asked.query, dimension)
    if dimension is D.CORR_ACCOUNT and not each.exclude:
        start = f"в корреспонденции со {'счётом' if single else 'счетами'}"
    elif each.exclude:
        start = f"без учёта {noun.of_one if single else noun.of_many}"
    else:
        start = f"по {noun.by_one if single else noun.by_many}"
    return f"{start} {_values(each, asked)}"


def _values(each: Filter, asked: Asked) -> str:
    if each.codes:
        return formats.listed(value_text(each.dimension, code) for code in each.codes)
    is_document = each.dimension is D.DOCUMENT
    names = {id_: formats.document(ref) for id_, ref in asked.documents.items()} if is_document else asked.names
    known = [names[id_] for id_ in each.ids if id_ in names]
    shown = [entry_name(each.dimension, name) for name in known[:NAMES_SHOWN]]
    if not shown:
        return "из списка"
    more = len(each.ids) - len(shown)
    return formats.listed([*shown, f"ещё {more}"] if more else shown)


def _selections(asked: Asked) -> list[str]:
    """Conditions that need a clause of their own: other queries and thresholds."""
    query = asked.query
    phrases = [_among(each, each.among, asked) for each in query.filters if each.among]
    ordered = sorted(query.thresholds, key=lambda each: (each.of, each.per))
    for (of, per), bounds in groupby(ordered, key=lambda each: (each.of, each.per)):
        limits = " и ".join(f"{_SIGNS[each.op]} {_bound(each, query)}" for each in bounds)
        if of is Quantity.FIGURE:
            what = "с количеством" if query.unit is Unit.QUANTITY else "с суммой"
            what = "со значением" if _is_percentage(query) else what
            whom = "замечаниям" if query.all_checks() and per is D.DOCUMENT else measures.noun(query, per).by_many
            phrases.append(f"только по {whom} {what} {limits}")
        else:
            phrases.append(f"{'с давностью' if of is Quantity.AGE else 'с просрочкой'} {limits}")
    return phrases


def _among(each: Filter, inner: Query, asked: Asked) -> str:
    noun = measures.noun(inner, each.dimension)
    start = f"без учёта {noun.of_many}" if each.exclude else f"только по {noun.by_many}"
    figure = described(measures.WORDS[inner.measures[0]].title, asked.about(inner), inner.when)
    if inner.limit or inner.offset:
        return f"{start} из списка: {figure}, {page(inner)}"
    return f"{start}, по которым есть {figure}"


def _is_percentage(query: Query) -> bool:
    return bool(PERCENTAGES.intersection(query.measures[:1]))


def _bound(threshold: Threshold, query: Query) -> str:
    value = threshold.value
    if threshold.of is not Quantity.FIGURE:
        return f"{formats.number(value)}{formats.NBSP}дн."
    if not value:
        return "ноль" if threshold.op == "=" else "нуля"
    if query.unit is Unit.QUANTITY:
        return formats.number(value)
    return formats.percent(value) if _is_percentage(query) else formats.money(value)
