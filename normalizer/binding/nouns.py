"""A dimension's noun: beside a name it tells the name's kind; by itself it may name the rows or what is counted."""

import re

from normalizer.contracts import Dimension
from normalizer.lexicon import lexicon
from normalizer.spans.names import Match, Mention
from normalizer.terms import NAME, Mode, Term, Terms, joined, kind_at

_COLLECTIVE = ("номенклатура", "ассортимент", "товар", "продукция", "контрагент", "клиент", "покупатель", "поставщик")
_SHOWN = ("customer", "supplier", "party", "contract", "item", "article", "warehouse", "person")
_BETWEEN = ("at_us", "distinct", "in_units", "our")
_SUMMED = ("goods", "services", "expense", "materials", "acct", "accountable", "fixed_assets", "bank")
"""«Сколько товаров» and «сколько расходов» ask for a sum, where «сколько клиентов» asks for a count."""


def join_nouns_to_names(terms: Terms) -> Terms:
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
            and (term.preposition is None or noun.kind == "warehouse" or term.tokens[0].is_any("инн"))
        ):
            dimensions = _named_by(noun)
            mention: Mention = name.value
            fitting = tuple(match for match in mention.matches if match.dimension in dimensions)
            follows_well = noun is previous or noun.kind in ("warehouse", "acct", "item_group")
            if fitting and follows_well:
                result.pop()
                term = joined(
                    name,
                    noun,
                    value=mention._replace(
                        matches=fitting, is_inflected=mention.is_inflected or not noun.can_be("nomn")
                    ),
                )
        result.append(term)
    return result


def join_mentions(terms: Terms) -> Terms:
    """With no «и» between them, a second mention narrows the first («стаканы на 400 мл») or goes on with it."""
    result: Terms = []
    for term in terms:
        previous = result[-1] if result and not term.pause else None
        if (
            previous
            and term.kind == NAME
            and previous.kind in ("ordinary", "sole_trader")
            and _is_a_mark(previous, term)
        ):
            term = joined(term, result.pop())  # «обычная Пенка» is the one whose whole name that is
        elif previous and (match := _common(previous, term)):
            term = joined(result.pop(), term, value=previous.value._replace(matches=(match,)))
        result.append(term)
    return result


def _is_a_mark(word: Term, name: Term) -> bool:
    """«ИП» before a name with initials is a part of it."""
    return word.kind == "ordinary" or (name.value.is_marked and word.text.lower() == "ип" and not name.preposition)


def _common(first: Term, second: Term) -> Match | None:
    if not first.kind == second.kind == NAME:
        return None
    one, other = first.value.matches[0], second.value.matches[0]
    ids = tuple(sorted(set(one.ids) & set(other.ids)))
    is_one = one.dimension is other.dimension and (one.dimension is Dimension.ITEM or one.ids == other.ids)
    return Match(one.dimension, one.fit, ids) if ids and is_one else None


def drop_wider_mentions(terms: Terms) -> Terms:
    """«Продажи сиропов, карамель и ваниль отдельно» is of those two, unless «и» lists them beside the rest."""
    named = [(index, term) for index, term in enumerate(terms) if term.kind == NAME and term.mode is not Mode.EXCLUDED]
    if len(named) < 2 or any(term.kind in ("of_them", "share", "compare") for term in terms):
        return terms
    (first, wide), (second, _) = named[:2]
    is_listed = any(term.kind in ("and", "but", "or", "how_much", "apart") for term in terms[first:second])
    is_listed |= len(named) == 2 and any(term.kind == "apart" for term in terms)
    ids = set(wide.value.matches[0].ids)
    is_wider = all(ids > set(term.value.matches[0].ids) for _, term in named[1:])
    if not is_wider or is_listed:
        return terms
    # «Какой сироп…» still names the rows.
    rows = [wide.but(kind="item", value=None)] if kind_at(terms, first - 1) == "which" else []
    return [*terms[:first], *rows, *terms[first + 1 :]]


def _named_by(noun: Term) -> tuple[Dimension, ...]:
    wider = {"firm": (Dimension.COUNTERPARTY,), "goods": (Dimension.ITEM_GROUP,), "item": (Dimension.ITEM_GROUP,)}
    return (*lexicon().stands_for.get(noun.kind, ()), *wider.get(noun.kind, ()))


def mark_groupings(terms: Terms) -> Terms:
    stands_for = lexicon().stands_for
    result: Terms = []
    for index, term in enumerate(terms):
        before = [each for each in terms[max(index - 3, 0) : index] if each.kind not in _BETWEEN]
        # In «какую сумму поставщики вернули» the question word has a noun of its own.
        is_cut_off = term.pause or (any(token.word.likely("NOUN") for token in term.absorbed) and not term.preposition)
        lead = before[-1] if before and not is_cut_off else None
        lead_kind = lead.kind if lead else None
        if term.kind in stands_for and term.group != "grammar" and term.mode is Mode.PLAIN:
            continues = lead_kind == "and" and index > 1 and _goes_on(result[-2], term)
            if lead_kind in ("how_much", "count") and (_is_countable(term, lead_kind) or _is_declined(lead)):
                term = term.but(mode=Mode.COUNTED)
            elif _is_led(term, lead_kind) or continues or _is_to_be_shown(term) or _asks_for_rows(term, lead):
                term = term.but(mode=Mode.GROUPED)
        result.append(term)
    return result


def _goes_on(grouping: Term, term: Term) -> bool:
    """«По контрагентам и договорам», «в разрезе контрагентов и договоров»."""
    in_genitive = term.group == "dimension" and term.can_be("gent") and grouping.can_be("gent", "plur")
    return grouping.mode is Mode.GROUPED and (term.can_be("datv") or in_genitive)


def _is_led(term: Term, lead: str | None) -> bool:
    """«В разрезе складов», «по каждому складу»; but «разбивка реализации» names what is broken down."""
    is_figure = term.kind == "sale_document" and not term.preposition and term.can_be("gent", "sing")
    return lead == "each" or (lead == "by" and not is_figure)


def _is_to_be_shown(term: Term) -> bool:
    """«С указанием поставщиков»."""
    return term.kind in _SHOWN and any(token.form == "указанием" for token in term.absorbed[-1:])


def _is_declined(lead: Term | None) -> bool:
    """«Скольким сотрудникам», «у скольких клиентов»."""
    return lead is not None and lead.tokens[0].form in ("скольким", "скольких", "сколькими")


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
    if re.fullmatch("по.+н(о|ая|ую|ый|ой)", term.tokens[0].form):  # «постатейно»
        return True
    if term.kind in ("receivable", "payable"):
        return term.is_animate and term.can_be("anim", "plur") and term.preposition in (None, "по")
    if term.group == "subject" and term.kind not in ("sale_document", "payment_document", "expense"):
        return False
    if lead and lead.kind == "which" and not lead.tokens[0].is_any("который"):
        return term.is_plural or term.group == "dimension" or term.kind == "bank"
    if term.preposition == "на" and term.is_plural and term.group == "dimension" and lead:
        return lead.kind in ("breakdown", "to_us") and term.can_be("accs")  # «разбей на кварталы»
    if (
        term.preposition != "по"
        or term.kind in ("expense", "sale_document")
        or (is_all and term.kind in ("firm", "company", "acct"))
    ):
        return False
    return term.can_be("datv", "plur") or term.tokens[-1].is_any(*_COLLECTIVE)
