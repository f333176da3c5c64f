"""A query or a doubt on one line, in the schema's own codes, for those who mend the normalizer."""

from collections.abc import Iterable, Mapping

from normalizer.contracts import Binding, Dimension, Doubt, Filter, Fragment, Instant, Lookup, Period, Query, Threshold

_BLANK = Query()
_BARE = ("what", "measures", "when", "filters")
_MOST_NAMES = 4


def query_line(query: Query, names: Mapping[int, str]) -> str:
    """«revenue 2026-05-01..2026-05-31 counterparty=[ООО "Пример"] group_by=item»."""
    parts = ((part, value) for part, value in query if value != getattr(_BLANK, part))
    return " ".join(("" if part in _BARE else f"{part}=") + _written(value, names) for part, value in parts)


def doubt_line(doubt: Doubt, names: Mapping[int, str]) -> str:
    about = f"({query_line(doubt.about, names)})" if doubt.about else ""
    return " ".join(filter(None, (f"? {doubt.reason}", doubt.detail, *(f"«{each}»" for each in doubt.words), about)))


def outcome_line(fragment: Fragment, names: Mapping[int, str]) -> str:
    return doubt_line(fragment.doubt, names) if fragment.doubt else query_line(fragment.query or _BLANK, names)


def bindings_line(bindings: Iterable[Binding]) -> str:
    return "; ".join(f"{each.words} → {each.field}" for each in bindings)


def _written(value: object, names: Mapping[int, str]) -> str:
    match value:
        case tuple():
            return (" " if isinstance(value[0], Filter) else ",").join(_written(each, names) for each in value)
        case Period():
            return f"{value.start or ''}..{value.end}"
        case Instant():
            return f"@{value.day}{'(at_start)' if value.at_start else ''}"
        case Filter():
            return f"{value.dimension}{'≠' if value.exclude else '='}[{_values(value, names)}]"
        case Threshold():
            return f"{value.of}{value.op}{value.value}/{value.per}"
        case Lookup():
            return ",".join(f"{part}:{text}" for part, text in value if text)
        case Query():
            return f"({query_line(value, names)})"
    return str(value)


def _values(each: Filter, names: Mapping[int, str]) -> str:
    if each.among:
        return query_line(each.among, names)
    known = {} if each.dimension is Dimension.DOCUMENT else names  # documents have ids of their own
    values = [*each.codes, *(known.get(id_, f"#{id_}") for id_ in each.ids)]
    return "; ".join(values[:_MOST_NAMES]) + (f"; +{len(values) - _MOST_NAMES}" if values[_MOST_NAMES:] else "")
