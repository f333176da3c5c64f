"""An invented company's names, a fixed date, and a one-line notation for what a message was taken to mean."""

from datetime import date
from functools import cache

from normalizer.context import Context
from normalizer.contracts import Dimension, Instant, Name, Query, State
from normalizer.dialogue.followup import remember
from normalizer.names import NameIndex
from normalizer.understand import understand

D = Dimension
TODAY = date(2026, 11, 18)  # a Wednesday
CUSTOMER, SUPPLIER = {"is_customer": True}, {"is_supplier": True}
_CATALOG = {
    "main": (D.ORGANIZATION, 'ООО "Кедровник"', {}),
    "minor": (D.ORGANIZATION, 'ООО "Пихта-Сервис"', {}),
    "zarnitsa": (D.COUNTERPARTY, 'ООО "Зарница"', CUSTOMER | {"inn": "7700000016"}),
    "zarnitsa_plus": (D.COUNTERPARTY, 'ООО "Зарница Плюс"', CUSTOMER),
    "kalibr": (D.COUNTERPARTY, "Калибр АО", SUPPLIER),
    "barkhan": (D.COUNTERPARTY, 'ООО "Бархан"', CUSTOMER | SUPPLIER),
    "mill": (D.COUNTERPARTY, 'ООО "Тихая заводь"', CUSTOMER),
    "utes_llc": (D.COUNTERPARTY, "Утёс ООО", CUSTOMER),
    "utes_jsc": (D.COUNTERPARTY, "Утёс АО", CUSTOMER),
    "trader": (D.COUNTERPARTY, "ИП Желудев Пётр Ильич", CUSTOMER),
    "latin": (D.COUNTERPARTY, "Brimfold LLC", SUPPLIER),
    "april": (D.COUNTERPARTY, 'ООО "Апрель"', CUSTOMER),
    "record": (D.COUNTERPARTY, 'ООО "Чемпион"', CUSTOMER),
    "depot": (D.COUNTERPARTY, 'ООО "Лесоторговая база Кинешма"', SUPPLIER),
    "plywood": (D.ITEM, "Фанера берёзовая 10 мм", {"unit": "шт"}),
    "nails_50": (D.ITEM, "Гвозди строительные 50 мм", {"unit": "кг"}),
    "nails_90": (D.ITEM, "Гвозди строительные 90 мм", {"unit": "кг"}),
    "timber": (D.ITEM_GROUP, "Пиломатериалы", {}),
    "hangar": (D.WAREHOUSE, "Заречный склад", {}),
    "rent": (D.ARTICLE, "Аренда", {}),
    "clerk": (D.PERSON, "Лопухина Вера Олеговна", {}),
}
ID = {key: id_ for id_, key in enumerate(_CATALOG, 1)}
_KEY = {id_: key for key, id_ in ID.items()}
_PLAIN_PARTS = "review chain topic order limit offset aggregate per with_vat unit their_figure".split()


@cache
def names():
    return NameIndex(Name(ID[key], kind, name, **more) for key, (kind, name, more) in _CATALOG.items())


def context(today=TODAY, **more):
    return Context(today, names(), **more)


def ask(conversation, rows=(), **more):
    """The understanding of the last message; « / » separates the messages."""
    state = State()
    for message in conversation.split(" / "):
        understanding = understand(message, context(state=state, **more))
        state = remember(state, understanding, rows)
    return understanding


def only(conversation, **more):
    (fragment,) = ask(conversation, **more).fragments
    return fragment


def meaning(conversation, **more):
    """Each fragment's query in brief, or `?reason` for one that has none."""
    fragments = ask(conversation, **more).fragments
    return " | ".join(brief(each.query) if each.query else f"?{each.doubt.reason}" for each in fragments)


def dates(when):
    """`^` marks the start of a day. The current year is left out."""
    if isinstance(when, Instant):
        return ("^" if when.at_start else "@") + _day(when.day)
    return f"{_day(when.start) if when.start else ''}-{_day(when.end)}"


def brief(query):
    parts = [query.what] if query.what != "measure" else []
    parts += [*query.measures, *query.checks]
    parts += [dates(query.when)] if query.when else []
    parts += ["vs", dates(query.versus)] if query.versus else []
    parts += sorted(map(_filter, query.filters))
    parts += [f"{each.of}{each.op}{each.value.normalize():f}/{each.per}" for each in query.thresholds]
    parts += [f"by:{each}" for each in query.group_by]
    parts += [f"#{query.lookup.number}"] if query.lookup else []
    parts += [f"{name}:{value}" for name in _PLAIN_PARTS if (value := getattr(query, name)) != getattr(Query(), name)]
    return " ".join(parts)


def _day(day):
    return f"{day:%d.%m}" if day.year == TODAY.year else f"{day:%d.%m.%y}"


def _filter(each):
    if each.among:
        values = f"({brief(each.among)})"
    elif each.codes:
        values = f"{each.dimension}={','.join(each.codes)}"
    else:
        values = ",".join(f"document{id_}" if each.dimension is D.DOCUMENT else _KEY[id_] for id_ in each.ids)
    return "!" * each.exclude + values


def table(text):
    """Lines of `message -> expectation`, as test parameters."""
    return [tuple(part.strip() for part in line.split(" -> ")) for line in text.strip().splitlines()]
