"""What an accountant expects to see beside each figure."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from executors.contracts.figures import Aside, Scale, SideFigure
from executors.figures import limits, measures
from executors.figures.compile import sums, total
from executors.figures.frame import Frame, Keep
from executors.figures.measures import FORMULAS, MONEY, credit, debit, own_transfers, revaluation
from executors.figures.readings import Number, plain_number, read, scales_of
from executors.figures.selection import Selection
from executors.figures.table import Table
from executors.figures.terms import ANY, Balance, Terms, minus, of
from executors.figures.variants import closed_part
from executors.store import accounts, coverage
from executors.values import roubles, rounded
from normalizer.contracts import MEASURES, Aggregate, Dimension, Instant, Measure, Unit

A, D, M = Aside, Dimension, Measure
Beside = Measure | tuple[Aside, Terms]
Found = tuple[Aside | Measure, Scale, Number]

_IN, _OUT = debit(MONEY), credit(MONEY)
_OTHER_DEBIT = measures.DEBTS.but(*measures.CUSTOMERS.parents, *accounts.SUPPLIER_ADVANCES)
_OTHER_CREDIT = measures.DEBTS.but(*measures.SUPPLIERS.parents, *accounts.CUSTOMER_ADVANCES)
_OTHER_RECEIVABLES = (A.OTHER_RECEIVABLES, (measures.owed_to_us(_OTHER_DEBIT),))
_OTHER_PAYABLES = (A.OTHER_PAYABLES, (measures.owed_by_us(_OTHER_CREDIT),))
_DEBTS: tuple[Beside, ...] = (M.RECEIVABLES, M.ADVANCES_RECEIVED, M.PAYABLES, M.ADVANCES_ISSUED)
_OF_ONE_PARTY = (*_DEBTS, _OTHER_RECEIVABLES, _OTHER_PAYABLES, M.LOANS, M.LOANS_GIVEN)

BESIDE: dict[Measure, tuple[Beside, ...]] = {
    M.GROSS_PROFIT: (M.REVENUE, M.COST_OF_SALES, M.MARGIN),
    M.MARGIN: (M.GROSS_PROFIT, M.REVENUE),
    M.MARKUP: (M.GROSS_PROFIT, M.COST_OF_SALES),
    M.SALES_PROFITABILITY: (M.SALES_PROFIT, M.REVENUE),
    M.NET_PROFITABILITY: (M.NET_PROFIT,),
    M.EXPENSES: (
        (A.GOODS_COST, (debit(of(*accounts.COST_OF_SALES), measures.NOT_90.but(*accounts.COSTS)),)),
        (A.NOT_SPENDING, measures.NOT_SPENDING),
    ),
    M.DEPRECIATION: ((A.INTANGIBLES, (credit(of("05"), ANY.but("05", "000")),)),),
    M.CASH: ((A.CARD_TAKINGS, (Balance(of("57.03")),)),),
    M.RECEIPTS: ((A.OWN_TRANSFERS, own_transfers(_IN)), (A.REVALUATION, revaluation(_IN))),
    M.PAYMENTS: ((A.OWN_TRANSFERS, own_transfers(_OUT)), (A.REVALUATION, revaluation(_OUT))),
    M.NET_CASH_FLOW: (
        M.RECEIPTS,
        M.PAYMENTS,
        (A.OWN_TRANSFERS, (*own_transfers(_IN), *minus(*own_transfers(_OUT)))),
        (A.REVALUATION, (*revaluation(_IN), *minus(*revaluation(_OUT)))),
        (A.OPENING_ENTRIES, (debit(MONEY, of("000")), *minus(credit(MONEY, of("000"))))),
    ),
    M.CUSTOMER_PAYMENTS: (M.CUSTOMER_REFUNDS, (A.FROM_FACTOR, (debit(MONEY, of("76.13")),))),
    M.SUPPLIER_PAYMENTS: (M.SUPPLIER_REFUNDS, (A.PAID_THROUGH_76, (credit(MONEY, of("76.05", "76.16")),))),
    M.RECEIVABLES: (M.ADVANCES_ISSUED, _OTHER_RECEIVABLES, M.ADVANCES_RECEIVED),
    M.PAYABLES: (M.ADVANCES_RECEIVED, _OTHER_PAYABLES, M.LOANS, M.ADVANCES_ISSUED),
    M.ALL_RECEIVABLES: (M.RECEIVABLES, M.ADVANCES_ISSUED, M.LOANS_GIVEN),
    M.ALL_PAYABLES: (M.PAYABLES, M.ADVANCES_RECEIVED, M.LOANS),
    M.OVERDUE_RECEIVABLES: (M.RECEIVABLES,),
    M.OVERDUE_PAYABLES: (M.PAYABLES,),
    M.SETTLEMENTS: _OF_ONE_PARTY,
    M.STOCK: (M.SHIPPED_GOODS, M.MATERIALS, M.PRODUCTS),
    M.VAT_PAYABLE: (M.VAT_CHARGED, M.VAT_DEDUCTIBLE),
    M.TAXES_ACCRUED: (
        (A.PENALTIES, FORMULAS[M.TAX_PENALTIES].terms),
        M.VAT_DEDUCTIBLE,
    ),
    M.TAXES_PAID: (M.TAX_ACCOUNT_PAID, (A.PENALTIES, (replace(debit(measures.TAXES, MONEY), penalties=True),))),
    M.TAXES_OWED: (M.TAX_ACCOUNT_BALANCE,),
    M.TAX_ACCOUNT_PAID: ((A.PAID_DIRECTLY, (debit(measures.TAXES.but("68.90"), MONEY),)),),
    M.WAGES_ACCRUED: (M.INCOME_TAX_WITHHELD, M.CONTRIBUTIONS),
    M.PAYROLL_COST: (M.WAGES_ACCRUED, M.CONTRIBUTIONS),
    M.ACCOUNTABLE_DEBT: (M.ACCOUNTABLE_OVERSPEND,),
    M.ACCOUNTABLE_OVERSPEND: (M.ACCOUNTABLE_DEBT,),
    M.LOANS: (M.INTEREST_OWED,),
    M.ASSETS_RESIDUAL: (M.ASSETS_COST, M.ASSETS_DEPRECIATION),
    M.ACCOUNT_BALANCE: (M.DEBIT_BALANCE, M.CREDIT_BALANCE),
    M.DEBIT_BALANCE: (M.CREDIT_BALANCE,),
    M.CREDIT_BALANCE: (M.DEBIT_BALANCE,),
}
# A counterparty that sent or got no money may still have settled, and «оплат не было» alone would hide that.
_OTHERWISE_SETTLED: dict[Measure, tuple[Beside, ...]] = {
    M.CUSTOMER_PAYMENTS: (
        (A.PAID_BY_CARD, (credit(of("62").but("62.Р"), of("57.03")),)),
        (A.CEDED, (measures.CEDED_DEBT,)),
        (A.SET_OFF, (credit(of("62"), of("60")),)),
    ),
    M.SUPPLIER_PAYMENTS: ((A.SET_OFF, (debit(of("60"), of("62", "76.13", "57.03")),)),),
}
# Without these the figure cannot be followed, so they are given even at zero.
_EXPLAINED = {M.NET_CASH_FLOW, M.VAT_PAYABLE}
_PLACES = {"bank": A.BANK, "currency": A.BANK, "till": A.TILL, "deposit": A.DEPOSIT, "transit": A.TRANSIT}


def side_figures(selection: Selection, table: Table) -> list[SideFigure]:
    query = selection.query
    figures = list(_parts_of_aggregate(table))
    for measure in query.measures if query.per is None else ():
        frame = selection.frames(measure)[-1]
        found = [*_other_vat(measure, selection, table), *_after_the_day(measure, selection, table)]
        if not query.thresholds and query.unit is not Unit.QUANTITY:
            found += [*_listed(measure, selection, frame), *_particular(measure, selection, frame)]
        for label, scale, number in found:
            is_new = label not in query.measures and (
                isinstance(label, Aside) or all(label != each.label for each in figures)
            )
            if number.value is not None and is_new:
                figures.append(_figure(label, measure, scale, number))
    if not {M.DEBIT_BALANCE, M.CREDIT_BALANCE} <= {each.label for each in figures}:
        # A balance that lies wholly on one side is its own expanded form.
        figures = [each for each in figures if each.of is not M.ACCOUNT_BALANCE or isinstance(each.label, Aside)]
    return figures


def _figure(label: Aside | Measure, measure: Measure, scale: Scale, number: Number) -> SideFigure:
    value = number.value or Decimal(0)
    exact = scale in (Scale.QUANTITY, Scale.COUNT)
    return SideFigure(label=label, of=measure, value=value if exact else rounded(value), scale=scale, unit=number.unit)


def _money(label: Aside | Measure, kopecks: int) -> Found:
    return label, Scale.MONEY, Number(roubles(kopecks))


def _parts_of_aggregate(table: Table) -> Iterator[SideFigure]:
    query, lead = table.query, table.lead
    measure, tally = query.measures[0], lead.tally(lead.tallies)
    scale = Scale.QUANTITY if lead.in_units else Scale.MONEY
    found: list[Found] = []
    if lead.scale is Scale.PRICE:
        found.append((A.QUANTITY, Scale.QUANTITY, plain_number(tally, in_units=True)))
    elif query.per and not (MEASURES[measure].is_balance and query.group_by):
        found.append((A.SUM, scale, plain_number(tally, lead.in_units)))
        if lead.divisor:
            found.append((A.COUNT, Scale.COUNT, Number(Decimal(lead.divisor((), tally)))))
        if query.aggregate is Aggregate.SHARE:
            found.append((A.WHOLE, scale, plain_number(lead.whole(None), lead.in_units)))
    return (_figure(label, measure, own, number) for label, own, number in found if number.value is not None)


def _other_vat(measure: Measure, selection: Selection, table: Table) -> Iterator[Found]:
    column, sides = next(pair for pair in table.by_column() if pair[0].measure is measure)
    if column.with_vat is None or not sides[0].tallies:
        return
    filtered = [Dimension(each) for each in selection.frame.filtered_by]
    is_purchase = measure in (M.PURCHASES, M.PURCHASE_PRICE)
    if column.with_vat != is_purchase and limits.loose_vat(measure, filtered, selection.frame):
        return
    other = read(measure, column.scale, selection.sides[0].frames_with(not column.with_vat), []).number()
    if other != sides[0].number():
        yield A.WITHOUT_VAT if column.with_vat else A.WITH_VAT, column.scale, other


def _after_the_day(measure: Measure, selection: Selection, table: Table) -> Iterator[Found]:
    """«На 1 июля» is that day's start, but some read it as its end."""
    scope, frame = selection.sides[0].scope, selection.frame
    if not (isinstance(scope.when, Instant) and scope.when.at_start) or scope.when.day > scope.data_to:
        return
    if selection.query.thresholds:
        return
    column, sides = next(pair for pair in table.by_column() if pair[0].measure is measure)
    other = read(measure, column.scale, [frame.at(scope.when.day)], []).number()
    if other.value != sides[0].number().value:
        yield A.AT_END_OF_DAY, column.scale, other


def _listed(measure: Measure, selection: Selection, frame: Frame) -> Iterator[Found]:
    entries = BESIDE.get(measure, ())
    if selection.query.chosen_ids(D.COUNTERPARTY):
        entries += _OTHERWISE_SETTLED.get(measure, ())
    is_one_party = measure in _DEBTS and len(selection.query.chosen_ids(D.COUNTERPARTY)) == 1
    if MEASURES[measure].is_balance and D.DOCUMENT in frame.filtered_by:
        return
    plain, has_others = replace(frame, with_vat=False), False
    entries = tuple(each for each in (_OF_ONE_PARTY if is_one_party else entries) if _fits(each, measure, frame))
    for entry in entries:
        if isinstance(entry, tuple):
            found = _money(entry[0], _total(plain, entry[1], entries))
        elif MEASURES[entry].is_balance:
            found = _money(entry, _total(plain, FORMULAS[entry].terms, entries))
        else:
            scale = scales_of(entry, Unit.MONEY)[0]
            found = entry, scale, read(entry, scale, [plain], []).number()
        if found[2].value or (measure in _EXPLAINED and isinstance(entry, Measure)):
            has_others = True
            yield found
    if is_one_party and has_others:
        yield _money(A.NET_OWED_TO_US, total(plain, FORMULAS[M.SETTLEMENTS].terms))


def _fits(entry: Beside, measure: Measure, frame: Frame) -> bool:
    return isinstance(entry, tuple) or (entry is not measure and MEASURES[entry].dimensions >= frame.filtered_by)


def _debt(terms: Terms) -> Balance | None:
    term = terms[0]
    return term if isinstance(term, Balance) and term.expanded and term.key == measures.PARTY_KEY else None


def _total(frame: Frame, terms: Terms, entries: tuple[Beside, ...]) -> int:
    """Many kinds of debt stand beside one figure, so all those of one side are read together, by account."""
    if (term := _debt(terms)) is None:
        return total(frame, terms)
    debts = (_debt(entry[1] if isinstance(entry, tuple) else FORMULAS[entry].terms) for entry in entries)
    same_side = {code for debt in debts if debt and debt.sign == term.sign for code in frame.codes(debt.accounts)}
    together = frame.keeping(Keep(D.ACCOUNT, frozenset(same_side)))
    by_account, codes = sums(together, (replace(term, accounts=ANY),), [D.ACCOUNT]), frame.codes(term.accounts)
    return sum(tally.amount for (code,), tally in by_account.items() if code in codes)


def _particular(measure: Measure, selection: Selection, frame: Frame) -> Iterator[Found]:
    cash = FORMULAS[M.CASH].terms
    if measure is M.CASH and D.MONEY_KIND not in selection.query.group_by:
        places: dict[Aside, int] = dict.fromkeys(_PLACES.values(), 0)
        for (kind,), tally in sums(frame, cash, [D.MONEY_KIND]).items():
            places[_PLACES[kind]] += tally.amount
        held = [_money(label, kopecks) for label, kopecks in places.items() if kopecks]
        yield from held if len(held) > 1 else ()
    if measure is M.NET_CASH_FLOW and MEASURES[M.CASH].dimensions >= frame.filtered_by:
        known = [coverage.balance_days(frame.reader.spans, id_) for id_ in frame.organizations]
        if all(days and frame.last <= days[1] for days in known):
            yield _money(A.OPENING, total(frame.at(frame.first - coverage.ONE_DAY), cash))
            yield _money(A.CLOSING, total(frame, cash))
    end = closed_part(frame) if measure is M.NET_PROFIT else None
    if end and (running := total(replace(frame, first=end + coverage.ONE_DAY), measures.RUNNING_PROFIT)):
        yield _money(A.OPEN_MONTHS, running)
