"""Answers from one account's imported card, where the whole books cannot give one."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from sqlalchemy import select

from executors.contracts import Notice, Options, Raw
from executors.contracts.reports import AccountReport
from executors.figures.answer import answer_measure
from executors.figures.measures import FORMULAS
from executors.figures.terms import Balance, Pair, Term
from executors.payroll_bar import barred
from executors.problems import Problem
from executors.problems.answers import AnswerProblem
from executors.problems.reports import ReportProblem
from executors.quantities import Run, minding_quantities
from executors.store.accounts import within
from executors.store.cards import HeldCard
from executors.store.coverage import ONE_DAY
from executors.store.reader import Reader
from normalizer.contracts import TIME, Dimension, Filter, Measure, Period, Query, What, misfit
from normalizer.contracts.support import REPORTS

D = Dimension
_OUTSIDE = (
    *(AnswerProblem.NO_BOOKS, AnswerProblem.NO_DATA, AnswerProblem.NO_OPENING, AnswerProblem.OLD_BOOKS),
    *(AnswerProblem.NO_ACCOUNT, AnswerProblem.UNKNOWN_ID),
)
_LACKS = (AnswerProblem.DAYS_MISSING, ReportProblem.BALANCES_UNKNOWN, AnswerProblem.ONLY_CARDS)


def minding_cards(run: Run, query: Query, reader: Reader, options: Options) -> Raw:
    """The whole books answer if they can. A card answers in their place, and never together with them."""
    cards = [card for card in reader.cards if _is_asked(card.organization, query)]
    if not cards or query.what is What.ABOUT:
        return run(query, reader, options)
    firms = {id_ for id_ in reader.organizations if _is_asked(id_, query)}
    try:
        whole = run(query, reader, options)
    except Problem as problem:
        if problem.code not in _OUTSIDE:
            raise
        if answer := _from_cards(run, query, reader, options, cards, firms):
            return answer
        if firms:
            raise
        offers = [_card_of(card) for card in cards]
        raise Problem(AnswerProblem.ONLY_CARDS, cards=_described(cards), offers=offers) from problem
    if others := [card for card in cards if card.organization not in firms]:
        whole.notices.append(
            Notice(code=AnswerProblem.ONLY_CARDS, params={"cards": _described(others)}, leaves_out=True)
        )
    if any(notice.code in _LACKS for notice in whole.notices):
        answer = _from_cards(run, query, reader, options, cards, firms)
        if answer and not any(notice.leaves_out for notice in answer.notices):
            return answer
    return whole


def _is_asked(organization: int, query: Query) -> bool:
    return all(each.among or (organization in each.ids) != each.exclude for each in query.filters_on(D.ORGANIZATION))


def _described(cards: Sequence[HeldCard]) -> list[tuple[str, str, tuple[date, date]]]:
    return [(card.name, card.account, card.days) for card in cards]


def _card_of(card: HeldCard) -> Query:
    filters = (
        Filter(dimension=D.ACCOUNT, codes=(card.account,)),
        Filter(dimension=D.ORGANIZATION, ids=(card.organization,)),
    )
    return Query(what=What.ACCOUNT_CARD, when=Period(start=card.days[0], end=card.days[1]), filters=filters)


def _from_cards(
    run: Run, query: Query, reader: Reader, options: Options, cards: Sequence[HeldCard], firms: set[int]
) -> Raw | None:
    """From the cards of one account, if every organisation asked about has one."""
    if any(each.among for each in query.filters):
        return None
    asked = firms | {card.organization for card in cards}
    own = query.but(filters=tuple(each for each in query.filters if each.dimension is not D.ORGANIZATION))
    answers = []
    for account in sorted({card.account for card in cards}):
        chosen = [card for card in cards if card.account == account]
        if {card.organization for card in chosen} != asked or not (fit := _fitted(own, account)):
            continue
        try:
            raw = _answer(run, fit[0], reader, options, chosen)
        except Problem as problem:
            if problem.code is AnswerProblem.NO_OPENING:
                raise Problem(AnswerProblem.CARD_OPENING, account=account, offers=[_card_of(chosen[0])]) from problem
            if problem.code not in _OUTSIDE and not firms:
                raise
            continue
        params = {"account": account, "is_whole": fit[1]}
        raw.notices.append(Notice(code=AnswerProblem.FROM_CARD, params=params, leaves_out=not fit[1]))
        raw.offers = [each.but(filters=(*each.filters, *query.filters_on(D.ORGANIZATION))) for each in raw.offers]
        if raw.scope:
            raw.scope.all_organizations = asked == {
                *reader.organizations,
                *(card.organization for card in reader.cards),
            }
        answers.append(raw)
    return min(answers, key=lambda raw: sum(notice.leaves_out for notice in raw.notices), default=None)


def _fitted(query: Query, account: str) -> tuple[Query, bool] | None:
    """The query as this account's card can answer it, and whether that is all of the answer."""
    codes = query.chosen_codes(D.ACCOUNT)
    is_chosen = bool(codes) and all(within(code, account) for code in codes)
    if query.what in REPORTS:
        return (query, True) if is_chosen else None
    formulas = [FORMULAS[measure] for measure in query.measures]
    terms = [term for each in formulas for term in (*each.terms, *each.over)]
    if query.what is not What.MEASURE or not all(isinstance(term, Pair | Balance) for term in terms):
        return None
    if {Measure.NET_PROFIT, Measure.NET_PROFITABILITY}.intersection(query.measures):
        return None  # an open month's is read from other accounts
    inside = [_is_inside(term, account) for term in terms]
    if is_chosen or all(inside):
        return query, True
    if any(inside) and all(isinstance(term, Pair) and term.sign > 0 for term in terms):
        return query, False
    narrowed = query.but(filters=(*query.filters, Filter(dimension=D.ACCOUNT, codes=(account,))))
    shares = all(any(within(code, account) for code in _own_accounts(term)) for term in terms)
    return (narrowed, False) if shares and not codes and not misfit(narrowed) else None


def _own_accounts(term: Term) -> tuple[str, ...]:
    return term.own.parents if isinstance(term, Pair) else term.accounts.parents if isinstance(term, Balance) else ()


def _is_inside(term: Term, account: str) -> bool:
    sides = [_own_accounts(term), term.other.parents if isinstance(term, Pair) else ()]
    return any(side and all(within(code, account) for code in side) for side in sides)


def _answer(run: Run, query: Query, reader: Reader, options: Options, cards: Sequence[HeldCard]) -> Raw:
    """A card's opening balance is one sum, so unless it is zero, no part of the account has a known balance."""
    view, account = reader.through(cards), cards[0].account
    turnover = view.turnovers.c
    opened = any(
        view.scalar(
            select(turnover.amount).where(
                turnover.organization == card.id, turnover.day == card.days[0] - ONE_DAY, turnover.amount != 0
            )
        )
        for card in cards
    )
    if opened and not _is_of_whole_account(query, account):
        view = reader.through(
            [replace(card, spans=tuple(replace(span, has_opening=False) for span in card.spans)) for card in cards]
        )
    # Side figures and next questions would reach for other accounts.
    if query.what is What.MEASURE:
        run = partial(minding_quantities, _bare)
        run = run if reader.access.payroll else partial(barred, run)
    raw = run(query, view, options)
    raw.evidence = []
    if opened and isinstance(raw.summary, AccountReport):
        raw.summary.expanded = raw.summary.total
    return raw


def _bare(query: Query, reader: Reader, options: Options) -> Raw:
    return answer_measure(query, reader, options, bare=True)


def _is_of_whole_account(query: Query, account: str) -> bool:
    terms = [term for measure in query.measures for term in FORMULAS[measure].terms if isinstance(term, Balance)]
    is_netted = all(
        not term.expanded
        and (not term.accounts.parents or within(account, *term.accounts.parents))
        and not any(within(code, account) for code in term.accounts.without)
        for term in terms
    )
    is_unfiltered = all(each == Filter(dimension=D.ACCOUNT, codes=(account,)) for each in query.filters)
    is_plain = TIME.issuperset(query.group_by) and not query.thresholds and query.per is None
    return query.what is not What.TRIAL_BALANCE and is_netted and is_unfiltered and is_plain
