"""Postings seen one side at a time, which is how balances and account reports read them."""

from collections.abc import Callable, Collection, Sequence
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, FromClause, Select, case, null, select

from executors.store.accounts import Chart

Narrow = Callable[[Callable[[str], ColumnElement[Any]]], Sequence[ColumnElement[bool]]]
"""Gives conditions for one part of a union, from a function that finds that part's column by its plain name."""


def balance_changes(
    postings: FromClause,
    chart: Chart,
    codes: Collection[str],
    subconto: Sequence[str],
    days: tuple[date, date],
    narrow: Narrow = lambda column: (),
) -> list[Select[Any]]:
    """The debit and the credit select of: organization, account, *subconto, amount, quantity (debit less credit)."""

    def changes(prefix: str, sign: int) -> Select[Any]:
        account = postings.c[prefix + "account"]

        def column(name: str) -> ColumnElement[Any]:
            if name == "organization":
                return postings.c.organization
            without_balance = [code for code in codes if name in chart.accounts[code].turnover_only]
            own = postings.c[prefix + name]
            return case((account.in_(without_balance), null()), else_=own) if without_balance else own

        return select(
            *(column(name).label(name) for name in ("organization", "account", *subconto)),
            (postings.c.amount * sign).label("amount"),
            (postings.c[prefix + "quantity"] * sign).label("quantity"),
        ).where(account.in_(codes), postings.c.day.between(*days), *narrow(column))

    return [changes("dt_", 1), changes("kt_", -1)]
