"""Hints: what recipes may lean on, though no reading has to account for it."""

from collections.abc import Sequence
from datetime import date

from normalizer.context import Context
from normalizer.contracts import Dimension, Quantity
from normalizer.fragments import is_warehouse
from normalizer.lexicon import lexicon
from normalizer.request import Request
from normalizer.spans.names import Match
from normalizer.terms import Mode, Term, kind_at

D = Dimension
_PICKING = ("last", "first")
_EVENTS = ("in", "pay", "write_off", "supply", "return", "sale", "buy")
_NEW_VAT_RATE = date(2026, 1, 1)
_CASH_LIMIT = 100_000


def hints(request: Request, matches: Sequence[Match], context: Context) -> set[str]:
    holds = _of_wording(request) | _of_dates(request) | _of_accounts(request) | _of_names(request, matches, context)
    return {f"@{hint}" for hint, held in holds.items() if held}


def _of_wording(request: Request) -> dict[str, bool]:
    counted, grouped = request.in_mode(Mode.COUNTED), request.in_mode(Mode.GROUPED)
    pay = request.concepts.get("pay")
    asks_amount = request.says("how_much", "in_money", "in_units") or request.unit is not None
    is_plain = not (
        request.agents or request.names or request.limits or request.excluded or request.says("last", "first", "most")
    )
    return {
        "ranked": request.is_ranked,
        "changed": request.says("grow", "fall"),
        "counted": bool(counted),
        "counted_documents": any(term.kind in lexicon().documents for term in counted)
        or (request.says("count") and not request.names),
        "grouped": bool(grouped),
        "grouped_by_name": any(term.kind not in ("firm", "month", "quarter", "year") for term in grouped),
        "listed": request.says("list", "show", "find"),
        "limited": bool(request.limits),
        "aged": any(limit.of is Quantity.AGE for limit in request.limits),
        "cash_limit": any(limit.value == _CASH_LIMIT and limit.op == ">" for limit in request.limits),
        "asks_who": request.says("who", "whom"),
        "asks_which": request.says("who", "whom", "which"),
        "asks_things": request.says("what"),
        "asks_what": request.says("where_to"),
        "where": request.says("where", "where_to"),
        "asks_amount": asks_amount,
        "asks_sum": request.says("in_money") and not request.limits,
        "whose": any(term.tokens[0].is_any("чей") for term in request.terms) and request.says("at_us"),
        "in_money": request.says("in_money") and not request.says("in_percent"),
        "in_percent": request.says("in_percent") and not request.says("grow", "fall", "compare"),
        "in_units": request.says("in_units") or request.unit is not None,
        "pay_verb": pay is not None and pay.is_verb,
        "yes_or_no": pay is not None and pay.is_verb and not (request.words or request.times or request.limits),
        "plain_payment": pay is not None and pay.tokens[0].is_any("оплата") and len(request.concepts) == 1 and is_plain,
        "entire": any(term.kind == "all" and term.tokens[0].is_any("весь", "полный") for term in request.terms)
        or any(term.kind in ("tax", "wages") for term in request.included),
        "all_done": _asks_if_all(request),
        "at_once": request.says("both_at_once"),
        "beside_debt": _lists_debt_and_advance(request),
        "study": request.says("study"),
        "inspect": request.says("inspect"),
        "to_us": request.says("to_us"),
        "as_list": request.says("list") and not grouped,
        "as_register": any(term.tokens[0].is_any("реестр", "журнал") for term in request.terms) and not grouped,
        "in_store": _is_in_store(request),
        "not_owed": not request.has("owe", "debt"),
        "weighed": request.says("more", "less") and not request.says("who", "whom"),
        "at_warehouse": any(is_warehouse(term) and term.preposition == "на" for term in request.terms),
        "silent": not request.agents,
        "bare": not request.has_subject and not request.has("warehouse") and not _is_in_store(request),
        "number": request.number is not None,
        "sum": request.sum is not None or (request.has_exact_sum and _asks_for_one(request)),
        "purpose": request.purpose is not None,
        "one": _asks_for_one(request),
        **{f"with_{term.kind}": True for term in request.included},
    }


def _lists_debt_and_advance(request: Request) -> bool:
    """«И долг, и выданный аванс» names two things, where «долг по выданным авансам» names one."""
    kinds = [term.kind for term in request.terms if term.kind in ("debt", "advance", "and")]
    return any(set(kinds[place : place + 3 : 2]) == {"debt", "advance"} for place, _ in enumerate(kinds))


def _is_in_store(request: Request) -> bool:
    """«Сколько было на складе 31 октября» is what lay there, not what was sold from it that day."""
    is_place = any(term.value.matches[0].dimension is D.WAREHOUSE for term in request.names)
    return is_place and bool(request.times) and all(moment.unit == "day" for moment in request.times)


def _asks_if_all(request: Request) -> bool:
    """«Все реализации проведены?» asks about those that are not."""
    is_all = any(
        term.kind == "all" and term.tokens[0].is_any("весь") and not term.preposition for term in request.terms
    )
    is_done = any(term.tokens[-1].word.likely("VERB", "PRTS") for term in request.concepts.values())
    return is_all and is_done and request.words <= {"all", "at_us", "we", "but", "asking"}


def _asks_for_one(request: Request) -> bool:
    """«Последняя отгрузка», «найди платёж», «накладная Бублику за май»: one document, not a sum."""
    documents, terms = lexicon().documents, request.terms
    for index, term in enumerate(terms):
        is_invoice = term.kind == "acct" and request.has("posted")
        if not (is_invoice or term.kind in (*documents, *_EVENTS)) or not _is_one(
            term, terms[index - 1] if index else None
        ):
            continue
        is_picked = kind_at(terms, index - 1) in _PICKING or (
            term.kind in documents and request.says(*_PICKING, "most", "least")
        )
        is_paper = (
            term.kind in documents
            and term.kind not in ("sale_document", "document")
            and bool(request.names or request.times)
        )
        if (
            (is_picked or is_paper or request.says("find") or request.has_exact_sum)
            and request.top is None
            and not request.says("list")
            and not request.in_mode(Mode.COUNTED)
        ):
            return True
    return False


def _is_one(noun: Term, before: Term | None) -> bool:
    words = [token.word for token in noun.tokens if token.word.likely("NOUN", "ADJF") or not token.word.in_dictionary]
    if before and before.tokens[-1].word.likely("ADJF"):
        return bool(words) and not before.tokens[-1].word.likely("plur")
    return bool(words) and not (words[0].can_be("plur", "nomn") or words[0].likely("plur"))


def _of_dates(request: Request) -> dict[str, bool]:
    periods = [moment for moment in request.times if moment.edge is None]
    has_verb = any(term.is_verb and term.kind not in ("hang", "balance") for term in request.concepts.values())
    is_since = bool(periods) and all(moment.first and moment.first >= _NEW_VAT_RATE for moment in periods)
    is_before = bool(periods) and all(moment.last < _NEW_VAT_RATE for moment in periods)
    is_out_of_date = (request.rate == "20" and is_since) or (request.rate == "22" and is_before)
    return {
        "dated": bool(request.times),
        "period": any(moment.unit != "day" or moment.edge is None for moment in periods),
        "instant": len(periods) < len(request.times) and len(request.accounts) < 2,
        "flow": has_verb and bool(periods),
        "undated_single": not request.times
        and len(request.accounts) == 1
        and not request.has("turnover", "passed", "postings", "analysis", "in", "out", "get", "write_off"),
        "old_rate": is_out_of_date and not (request.says("how_much", "in_money") or request.has("revenue")),
    }


def _of_accounts(request: Request) -> dict[str, bool]:
    kept = [term for term in request.accounts if term.mode is not Mode.EXCLUDED]
    codes = {term.value.code for term in kept}
    roots = {code.partition(".")[0] for code in codes}
    return {
        "account": bool(kept),
        "debit": bool(kept) and kept[0].value.side == "debit",
        "credit": bool(kept) and kept[0].value.side == "credit",
        "to_account": len(kept) == 1 and kept[0].preposition in ("на", "в"),
        "from_account": len(kept) == 1 and kept[0].preposition in ("с", "из"),
        "cost_account": bool(roots & {"20", "23", "25", "26", "44"}),
        "passing_account": roots == {"000"},
        "advance_vat_account": "76.АВ" in codes,
        "result_account": bool(roots & {"90", "91", "99"}),
        "debt_and_advance_accounts": codes in ({"60.01", "60.02"}, {"62.01", "62.02"})
        and request.says("who", "whom", "both_at_once"),
    }


def _of_names(request: Request, matches: Sequence[Match], context: Context) -> dict[str, bool]:
    """`matches` may end with those of names that the question inherits."""
    barred = [match for term, match in zip(request.names, matches, strict=False) if term.mode is Mode.EXCLUDED]
    kept = [match for match in matches if match not in barred]
    dimensions = {match.dimension for match in kept}

    def named(dimension: Dimension) -> list[int]:
        return [id_ for match in kept if match.dimension is dimension for id_ in match.ids]

    parties = [context.names[id_] for id_ in named(D.COUNTERPARTY)]
    owners = [context.names[owner] for id_ in named(D.CONTRACT) if (owner := context.names[id_].owner)]
    items = [context.names[id_] for id_ in named(D.ITEM)]
    buys, sells = any(each.is_customer for each in parties), any(each.is_supplier for each in parties)
    previous = context.state.queries[-1].measures if context.state.queries else ()
    return dict.fromkeys(dimensions, True) | {
        "party": bool(parties),
        "goods": bool(dimensions & {D.ITEM, D.ITEM_GROUP}),
        "service": bool(items) and all(item.is_service for item in items),
        "customer": buys,
        "supplier": sells,
        "only_customer": buys and not sells,
        "only_supplier": sells and not buys,
        "contract_of_customer": any(each.is_customer and not each.is_supplier for each in owners),
        "contract_of_supplier": any(each.is_supplier and not each.is_customer for each in owners),
        "at_party": bool(parties) and any(term.preposition == "у" for term in request.names),
        "no_names": dimensions <= {D.ORGANIZATION},
        "excluded_names": any(match.dimension in (D.ITEM, D.ARTICLE) for match in barred),
        "excluded_goods": any(match.dimension in (D.ITEM, D.ITEM_GROUP) for match in barred),
        "after_sales": "revenue" in previous
        and not request.agents
        and request.has("pay")
        and len(request.concepts) == 1
        and not parties,
    }
