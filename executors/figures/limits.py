"""What the books cannot know. A condition that they cannot test is refused or named, and never read as zero."""

from dataclasses import replace
from datetime import date

from sqlalchemy import select

from executors.figures import measures
from executors.figures.compile import has_rows, open_debt, sums, total
from executors.figures.frame import Frame, Keep, having
from executors.figures.measures import FORMULAS, credit, debit, owed_by_us
from executors.figures.reads import CATALOG_FIELDS
from executors.figures.terms import Article, Balance, Terms, Trade, of
from executors.figures.variants import fitted, source_knows
from executors.problems import Problem
from executors.problems.answers import AnswerProblem
from executors.problems.figures import FigureProblem
from executors.store import schema
from executors.store.records import Detail
from executors.store.trade import Loose
from executors.values import roubles
from normalizer.contracts import MEASURES, Dimension, Measure, Query, misfit
from normalizer.contracts.catalogue import ON_AN_ACCOUNT

D, M = Dimension, Measure
PARTY = (D.COUNTERPARTY, D.CONTRACT, D.PARTY_FORM)
GOODS = (D.ITEM, D.WAREHOUSE, D.UNIT, D.ITEM_KIND)
VAT = frozenset({M.VAT_CHARGED, M.VAT_DEDUCTIBLE, M.VAT_PAYABLE})
OVERDUE = {M.OVERDUE_RECEIVABLES: M.RECEIVABLES, M.OVERDUE_PAYABLES: M.PAYABLES}
_ON_TAX_ACCOUNT = frozenset({M.TAXES_MOVED, M.TAX_ACCOUNT_PAID, M.TAX_ACCOUNT_BALANCE})
_NAMED_BY_ARTICLE = {M.BANK_FEES: Article.BANK_FEES, M.INTEREST_INCOME: Article.INTEREST}


def used_dimensions(query: Query) -> list[Dimension]:
    thresholds = [each.per for each in query.thresholds if each.of == "figure"]
    used = [*query.group_by, *(each.dimension for each in query.filters), *thresholds, query.per]
    return list(dict.fromkeys(filter(None, used)))


def has_documents(measure: Measure, frame: Frame) -> bool:
    """Purchases and debts name their settlement document even in a journal that lists no documents."""
    own = MEASURES[measure].is_balance or measure in (M.PURCHASES, M.PURCHASE_PRICE)
    return own or source_knows(frame, Detail.DOCUMENTS)


def check(measure: Measure, query: Query, frame: Frame) -> None:
    used = used_dimensions(query)
    for detail, lacks in (
        (Detail.INVOICES, measure is M.UNPAID_INVOICES and not source_knows(frame, Detail.INVOICES)),
        (Detail.DOCUMENTS, D.DOCUMENT in used and not has_documents(measure, frame)),
        (Detail.UNITS, D.UNIT in used and not source_knows(frame, Detail.UNITS)),
    ):
        if lacks:
            raise Problem(AnswerProblem.NO_DETAIL, detail=detail.value)
    _check_taxes(measure, query, frame)
    if (amount := untold(measure, frame)) and not has_rows(frame, FORMULAS[measure].terms):
        raise Problem(FigureProblem.ONLY_UNTOLD, measure=measure.value, amount=roubles(amount))
    if measure in _NAMED_BY_ARTICLE and not frame.shape.articles([_NAMED_BY_ARTICLE[measure]]):
        unnamed = (
            credit(of("91.01"), measures.MONEY) if measure is M.INTEREST_INCOME else debit(of("91.02"), measures.MONEY)
        )
        if has_rows(frame.unfiltered(), (unnamed,)):
            raise Problem(FigureProblem.NO_DIMENSION, dimension=D.ARTICLE.value)
    for dimension in used:
        if not _is_kept(measure, dimension, frame):
            raise Problem(FigureProblem.NO_DIMENSION, dimension=dimension.value, offers=_nearest(query, dimension))


def untold(measure: Measure, frame: Frame) -> int:
    """No filter can be tested on these postings either, so all of them count."""
    terms = FORMULAS[measure].untold
    return total(frame.unfiltered(), terms) if terms else 0


def unkept(query: Query, frame: Frame) -> list[Dimension]:
    """Of the analytics that a base may switch off, those that a row could open into and these books do not keep."""
    measure, used = query.measures[0], used_dimensions(query)
    optional = [D.BANK_ACCOUNT, D.PERSON, *[D.CONTRACT] * (D.COUNTERPARTY in used), *[D.WAREHOUSE] * (D.ITEM in used)]
    if measure in ON_AN_ACCOUNT:  # its rows open into documents only, and a no would take all the account's postings
        optional = []
    own = (each for each in optional if each in MEASURES[measure].dimensions and each not in used)
    lacking = [each for each in own if not _is_kept(measure, each, frame)]
    return lacking if has_documents(measure, frame) else [*lacking, D.DOCUMENT]


def _nearest(query: Query, lacking: Dimension) -> list[Query]:
    """Where money has no cash-flow items, the other account of each posting still tells what it was for."""
    by_purpose = query.but(group_by=tuple(D.PURPOSE if each is lacking else each for each in query.group_by))
    fits = lacking is D.CASH_ITEM and lacking not in used_dimensions(by_purpose) and not misfit(by_purpose)
    return [by_purpose] if fits else []


def _is_kept(measure: Measure, dimension: Dimension, frame: Frame) -> bool:
    """Whether each source of these days ever records the dimension for this measure."""
    terms = fitted(measure, frame)[0].terms
    if dimension is D.ITEM_KIND:
        return measure in (M.PURCHASES, M.PURCHASE_PRICE) or _tells_services(frame)
    if dimension not in (*schema.SUBCONTO, *CATALOG_FIELDS):
        return True
    if isinstance(terms[0], Balance):
        return _is_kept_in_balances(terms, dimension, frame)
    spans = [span for span in frame.reader.spans if span.organization in frame.organizations]
    touched = [span for span in spans if span.first_day <= frame.last and frame.first <= span.last_day]
    on_accounts = frame.without(*(frame.filtered_by - {D.ACCOUNT, D.CORR_ACCOUNT}))
    for source in {span.source_id for span in touched}:
        own = [span for span in frame.reader.spans if span.source_id == source]
        first, last = min(span.first_day for span in own), max(span.last_day for span in own)
        whole = replace(on_accounts, organizations=tuple(span.organization for span in own), first=first, last=last)
        if not _ever(whole.keeping(having(dimension)), terms) and _ever(whole, terms):
            return False
    return True


def _ever(frame: Frame, terms: Terms) -> bool:
    """`has_rows` over a source's whole length. A no takes long to find, and holds until the books change."""
    key = (_ever, terms, frame.shape, frame.keeps, frame.first, frame.last)
    return frame.reader.remembered(key, lambda: has_rows(frame, terms))


def _tells_services(frame: Frame) -> bool:
    """A sale of no item, or of one that the source does not describe, must not be taken for goods."""
    reader, entity = frame.reader, frame.reader.entities.c

    def undescribed() -> frozenset[int]:
        items = select(entity.id).where(entity.kind == D.ITEM, entity.is_service.is_(None))
        return frozenset(row.id for row in reader.rows(items))

    untold = reader.remembered(_tells_services, undescribed)
    sold = frame.unfiltered().keeping(Keep(D.ITEM, untold))
    return _is_kept(M.REVENUE, D.ITEM, frame) and not (untold and has_rows(sold, (measures.REVENUE,)))


def _is_kept_in_balances(terms: Terms, dimension: Dimension, frame: Frame) -> bool:
    holder = CATALOG_FIELDS[dimension][0] if dimension in CATALOG_FIELDS else dimension
    chart = frame.reader.chart.accounts
    codes = [code for term in terms if isinstance(term, Balance) for code in frame.codes(term.accounts, D.ACCOUNT)]
    with_balance = [code for code in codes if holder not in chart[code].turnover_only]
    ever = _all_time(frame)

    def posted(accounts: list[str], within: Frame) -> bool:
        return bool(accounts) and _ever(within, (debit(of(*accounts)), credit(of(*accounts))))

    if not posted(with_balance, ever.keeping(having(holder))):
        return not posted(codes, ever)
    if holder == dimension:
        return True
    entity = frame.reader.entities.c
    is_told = select(entity.id).where(entity.kind == holder, entity[CATALOG_FIELDS[dimension][1]].is_not(None))
    return bool(frame.reader.rows(is_told.limit(1)))


def _all_time(frame: Frame) -> Frame:
    return replace(frame.unfiltered(), first=date.min, last=date.max)


def _check_taxes(measure: Measure, query: Query, frame: Frame) -> None:
    if measure in VAT and len(exempt := without_vat(frame)) == len(frame.organizations):
        raise Problem(FigureProblem.VAT_NOT_CHARGED, organizations=exempt)
    by_tax = D.TAX in used_dimensions(query)
    if measure not in _ON_TAX_ACCOUNT and not (by_tax and measure in (M.TAXES_PAID, M.TAXES_OWED)):
        return
    so_far = replace(frame.unfiltered(), first=date.min)
    moves = (debit(measures.TAX_ACCOUNT), credit(measures.TAX_ACCOUNT))
    if measure is M.TAXES_PAID and has_rows(so_far, moves):
        plain = tuple(each for each in query.filters if each.dimension in (D.ORGANIZATION, D.TAX))
        moved = Query(measures=(M.TAXES_MOVED,), when=query.when, filters=plain, group_by=(D.TAX,))
        whole = moved.but(measures=(measure,), filters=tuple(query.filters_on(D.ORGANIZATION)), group_by=())
        raise Problem(FigureProblem.TAX_PAID_IN_ONE_SUM, offers=[moved, whole])
    if measure is M.TAXES_OWED and query.filters_on(D.TAX) and total(so_far, (owed_by_us(measures.TAX_ACCOUNT),)):
        others = tuple(each for each in query.filters if each.dimension is not D.TAX)
        raise Problem(FigureProblem.TAX_OWED_IN_ONE_SUM, offers=[query.but(filters=others)])
    if measure in _ON_TAX_ACCOUNT and not _ever(_all_time(frame), moves):
        raise Problem(FigureProblem.NO_TAX_ACCOUNT)


def without_vat(frame: Frame) -> list[str]:
    """The names of the organisations that are on the simplified regime and charged no VAT in these days."""
    exempt, charged = [], (credit(of("68.02")),)
    for id_ in frame.organizations:
        own, name = replace(frame.unfiltered(), organizations=(id_,)), frame.reader.organizations[id_]
        ever = _all_time(own)
        proposed = "simplified" if _ever(ever, (credit(of("68.12")),)) else "general"
        is_simplified = frame.options.tax_regimes.get(name, proposed) == "simplified"
        if is_simplified and not (_ever(ever, charged) and has_rows(own, charged)):
            exempt.append(name)
    return exempt


def loose_vat(measure: Measure, used: list[Dimension], frame: Frame) -> Dimension | None:
    """A used dimension that the VAT of some counted line could not be tied to."""
    formula = FORMULAS[measure]
    term = formula.terms[0]
    if not isinstance(term, Trade) or term.value == "cost":
        return None
    if term.returns and not source_knows(frame, Detail.DOCUMENTS):
        return D.DOCUMENT
    goods = GOODS if term.is_sale else (*GOODS, D.ITEM_GROUP, D.ARTICLE, D.ACCOUNT)
    asked = [*used, D.ITEM] if formula.per_unit or term.returns else used
    lost = _loose(frame, (term,), asked, {Loose.VAT_FROM_PARTY: PARTY, Loose.VAT_FROM_ITEM: goods})
    on_both = [each for each in (D.ITEM_GROUP, D.VAT_RATE) if each in used and term.is_sale]
    return lost or next((each for each in on_both if _vat_strays(frame, term, each)), None)


def _vat_strays(frame: Frame, term: Trade, dimension: Dimension) -> bool:
    """90.01 and 90.03 both keep the group and the rate, but on some days only one of them may have it filled in."""
    lines = frame.without(dimension).keeping(_marked(Loose.VAT_FROM_ITEM), Keep(dimension, frozenset({None})))
    gross, net = (sums(replace(lines, with_vat=with_vat), (term,), [D.DAY]) for with_vat in (True, False))
    # Revenue with no rate bears no VAT, so only a group can be missing from the revenue alone.
    lone_revenue = dimension is D.ITEM_GROUP and any(gross[day].amount == net[day].amount != 0 for day in gross)
    return lone_revenue or any(net[day].amount and not gross[day].amount for day in gross)


def _marked(flag: Loose) -> Keep:
    return Keep("loose", frozenset(value for value in range(2 ** len(Loose)) if value & flag))


def loose_cost(measure: Measure, used: list[Dimension], frame: Frame) -> Dimension | None:
    if not any(isinstance(term, Trade) and term.value == "cost" for term in FORMULAS[measure].terms):
        return None
    # Cost that lost its customer is not among that customer's lines, so the filter on the customer is lifted.
    return _loose(frame.without(*PARTY), FORMULAS[M.COST_OF_SALES].terms, used, {Loose.COST_FROM_PARTY: PARTY})


def _loose(
    frame: Frame, terms: Terms, used: list[Dimension], lost: dict[Loose, tuple[Dimension, ...]]
) -> Dimension | None:
    for flag, dimensions in lost.items():
        touched = next((each for each in used if each in dimensions), None)
        if touched and has_rows(frame.keeping(_marked(flag)), terms):
            return touched
    return None


def has_no_terms(measure: Measure, frame: Frame) -> bool:
    """Whether the measure asks what is overdue of a debt that has no payment term at all."""
    term = FORMULAS[measure].terms[0]
    return isinstance(term, Balance) and term.overdue and {key[0] for key in open_debt(term, frame)} == {None}
