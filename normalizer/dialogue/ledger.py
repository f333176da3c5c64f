"""A follow-up about the account or the document just asked about: «а по кредиту?», «лучше анализ счёта», «а 555-я?»."""

from collections.abc import Sequence

from normalizer.contracts import Dimension, Measure, Query, What
from normalizer.spans.accounts import AccountRef
from normalizer.terms import ACCOUNT, DOCUMENT_NUMBER, NUMBER, Mode, Term
from normalizer.tokens import Pause

_REPORTS = ("analysis", "card", "trial_balance")
_REPORT_OF = {"study": "analysis"}
_SIDES = ("debit", "credit")
_SIDE_OF = {Measure.DEBIT_TURNOVER: "debit", Measure.CREDIT_TURNOVER: "credit"}
_ON_ACCOUNT = (*_SIDE_OF, Measure.ACCOUNT_BALANCE, Measure.DEBIT_BALANCE, Measure.CREDIT_BALANCE)
_EMPTY = ("but", "and", "not", "asking", "show", "again")


def with_last_account(terms: Sequence[Term], last: Query) -> list[Term]:
    codes = last.chosen_codes(Dimension.ACCOUNT)
    is_on_account = last.what is not What.CHECK and len(codes) == 1 and set(last.measures) <= set(_ON_ACCOUNT)
    if not is_on_account or not terms:
        return list(terms)
    if any(map(_is_side, terms)) and any(term.kind == "balance" for term in terms):
        return list(terms)  # «остаток по кредиту» is the loan's
    said = [term.but(kind="credit" if _is_side(term) else _REPORT_OF.get(term.kind, term.kind)) for term in terms]
    kinds, first = {term.kind for term in said}, terms[0].but(mode=Mode.PLAIN, preposition=None)
    account = first.but(kind=ACCOUNT, value=AccountRef(codes[0], None, True))
    side = _SIDE_OF.get(last.measures[0]) if last.measures else None
    if side and {"analysis", ACCOUNT} <= kinds and all(term.kind in ("analysis", ACCOUNT, *_EMPTY) for term in said):
        own = account.but(value=account.value._replace(side=side))  # «только в корреспонденции с 51»
        return [first.but(kind="but"), first.but(kind="turnover"), own, *(_joined(term) for term in said)]
    others = {term.kind for term in said if term.is_concept} - {*_REPORTS, *_SIDES, "acct", "turnover", "balance"}
    if kinds.isdisjoint((*_REPORTS, *_SIDES)) or others or ACCOUNT in kinds or "all" in kinds:
        return list(terms)
    if "trial_balance" in kinds and "acct" not in kinds and said[0].kind != "but":
        return list(terms)  # a bare «ОСВ» is the general one
    family = [first.but(kind="turnover")] if side and kinds.isdisjoint((*_REPORTS, "balance")) else []
    return [
        first.but(kind="but"),
        *(_joined(term) for term in said if term.kind not in ("most", "pronoun")),
        *family,
        account,
    ]


def _is_side(term: Term) -> bool:
    return term.kind == "loan" and term.text.lower() in ("кредиту", "кредит")


def _joined(term: Term) -> Term:
    return term.but(pause=Pause.NONE, mode=Mode.PLAIN if term.kind in ("analysis", "acct") else term.mode)


def with_another_number(terms: Sequence[Term], last: Query) -> list[Term]:
    said = [term for term in terms if term.kind not in _EMPTY]
    is_number = [term.kind for term in said] == [NUMBER] and said[0].tokens[0].form.isdigit()
    if not (is_number and last.lookup and last.lookup.number):
        return list(terms)
    return [said[0].but(kind="but"), said[0].but(kind=DOCUMENT_NUMBER, value=said[0].tokens[0].form)]
