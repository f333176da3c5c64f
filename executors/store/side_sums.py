"""Monthly turnovers of the accounts that are kept by counterparty or by item, for an ОСВ by those."""

from datetime import date
from functools import cache
from typing import Any

from sqlalchemy import (
    Connection,
    Insert,
    Integer,
    Select,
    Text,
    bindparam,
    func,
    insert,
    literal_column,
    select,
    type_coerce,
    union_all,
)

from executors.store import schema
from executors.store.access import PAY_ACCOUNTS
from executors.store.accounts import Chart

_CODE, _SINCE = bindparam("code", type_=Text), bindparam("since", type_=schema.Day)


def summed_accounts(chart: Chart) -> list[str]:
    """Accounts of pay are left out, so that the sums need no mask."""
    pay = chart.codes(*PAY_ACCOUNTS)
    return [
        code
        for code, account in chart.accounts.items()
        if code not in pay and {"counterparty", "item"}.intersection(account.subconto).difference(account.turnover_only)
    ]


def derive_side_sums(connection: Connection, chart: Chart, since: date) -> None:
    posted = connection.execute(select(schema.turnover.c.dt_account, schema.turnover.c.kt_account).distinct())
    for code in sorted({code for pair in posted for code in pair}.intersection(summed_accounts(chart))):
        connection.execute(_adding_account(), {"code": code, "since": since})


@cache
def _adding_account() -> Insert:
    row = union_all(_side("dt_", "debit"), _side("kt_", "credit")).subquery().c
    key = [row[name] for name in ("day", "organization", *schema.SIDE_SUM_SUBCONTO)]
    sums = select(_CODE, *key, *(func.sum(row[name]) for name in schema.SIDE_SUMS)).group_by(*key)
    return insert(schema.side_sum).from_select(schema.side_sum.c.keys(), sums)


def _side(prefix: str, side: str) -> Select[Any]:
    posting = schema.posting.c
    own = {f"{side}_amount": posting.amount, f"{side}_quantity": posting[prefix + "quantity"]}
    return select(
        (type_coerce(posting.day, Integer) // 100 * 100 + 1).label("day"),
        posting.organization,
        *(posting[prefix + name].label(name) for name in schema.SIDE_SUM_SUBCONTO),
        *(own.get(name, literal_column("0")).label(name) for name in schema.SIDE_SUMS),
    ).where(posting[prefix + "account"] == _CODE, posting.day >= _SINCE)
