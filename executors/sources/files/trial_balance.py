"""An ОСВ, general or of one account."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.problems.reconcile import ReconcileProblem
from executors.sources.chart import is_standard, standard_account
from executors.sources.files.cells import BadCell, account_code, decimal_mark, text
from executors.sources.files.kinds import Found, caption
from executors.sources.files.outline import Outline, Tree
from executors.sources.files.printed import Line, Sums, TrialBalance, must_agree, sum_in, total
from executors.sources.files.sheets import Row
from executors.sources.files.title import read_title
from executors.sources.files.xlsx import restore_cells
from executors.store.accounts import within

_GROUPS = ("сальдонаначало", "оборот", "сальдонаконец")
_SIDES = (("дебет", "дт"), ("кредит", "кт"))
_MONEY = ("", "бу", "сумма")
_NOT_A_LEVEL = re.compile(r"|(суб)?счет(,.*)?|наименование(счета)?|код|период|субконто")


class _Row(NamedTuple):
    number: int
    label: Any
    figures: tuple[int, ...]

    @property
    def sums(self) -> Sums:
        each = self.figures
        return Sums(each[0] - each[1], each[2], each[3], each[4] - each[5])


@dataclass
class _Account:
    code: str
    row: _Row
    analytics: list[_Row] = field(default_factory=list)


def read_trial_balance(found: Found) -> TrialBalance:
    sheet, header = found.sheet, found.index
    width = max(map(len, sheet.rows))
    for row in sheet.rows:
        row.extend([""] * (width - len(row)))
    title = read_title(found)
    if title.days is None:
        raise Problem(ReconcileProblem.NO_PERIOD)
    if title.is_filtered:
        raise Problem(ReconcileProblem.FILTERED)

    figures, below = _figure_columns(sheet.rows, header)
    captions = list(map(caption, sheet.rows[header]))
    label = next((at for at, each in enumerate(captions) if each.startswith(("счет", "субсчет", "субконто"))), None)
    label = next((at for at, each in enumerate(captions) if each), 0) if label is None else label
    indicator = next((at for at, each in enumerate(captions) if each.startswith("показатели")), None)
    restore_cells(sheet, [label], figures)
    first = below
    while first < len(sheet.rows) and not any(re.search(r"\d", text(sheet.rows[first][at])) for at in figures):
        if caption(sheet.rows[first][label]).startswith("итого") or text(sheet.rows[first][label])[:1].isdigit():
            break
        first += 1
    heads = [sheet.rows[at][label] for at in dict.fromkeys((header, *range(below - 1, first)))]
    levels = [text(head) for head in heads if not _NOT_A_LEVEL.fullmatch(caption(head))]

    mark = decimal_mark(row[at] for row in sheet.rows[first:] for at in figures)
    kept = {
        number: row
        for number, row in enumerate(sheet.rows[first:], first + 1)
        if indicator is None or caption(row[indicator]) in _MONEY
    }
    try:
        rows, totals = _body(kept, label, figures, mark, len(sheet.rows))
        accounts = _accounts(rows, totals.number, bool(levels), title.account)
    except Problem as problem:
        if any(min(pair) <= label <= max(pair) for pair in zip(figures[::2], figures[1::2], strict=True)):
            raise Problem(ReconcileProblem.MISPLACED_COLUMNS, row=header + 1) from problem
        raise
    tops = [each for each in accounts if not _parent(each, accounts)]
    lines = [line for each in accounts for line in _lines(each, accounts, len(levels))]
    counted = [each for each in tops if each.row.number < totals.number]
    _check(totals, total(each.row.sums for each in counted))
    account = tops[0].code if len(tops) == 1 and (levels or title.account) else None if tops else title.account
    above = [text(cell) for row in sheet.rows[:header] for cell in row if text(cell)]
    return TrialBalance(
        title.organization,
        above,
        title.days,
        account,
        levels,
        len(rows),
        lines,
        totals.figures,
        len(kept) < len(sheet.rows) - first,
    )


def _figure_columns(rows: Sequence[Row], header: int) -> tuple[list[int], int]:
    """The six columns, and the index of the row after their captions. A group's caption is over one of its two."""
    top = list(map(caption, rows[header]))
    own = [[at for at, each in enumerate(top) if each.startswith(group)] for group in _GROUPS]
    # The sides are usually named a row below, but each group's caption may name its own.
    below = next((at for at in range(header, len(rows)) if any(_names_debit(cell) for cell in rows[at])), header)
    sides = [[at for at, cell in enumerate(rows[below]) if caption(cell).endswith(names)] for names in _SIDES]
    places = sorted(sides[0] + sides[1])
    columns = []
    for group in own:
        is_own = [at for at in places if at in group]
        start = places.index(is_own[0]) // 2 * 2 if is_own else 0
        pair = is_own if len(is_own) == 2 else places[start : start + 2]
        columns += [at for side in sides for at in side if at in pair]
    if not len(columns) == len(set(columns)) == len(places) == 6 or any(at not in sides[0] for at in columns[::2]):
        raise Problem(ReconcileProblem.BAD_HEADER, row=header + 1)
    return columns, below + 1


def _names_debit(cell: Any) -> bool:
    return caption(cell).endswith(_SIDES[0])


def _body(rows: dict[int, Row], label: int, figures: list[int], mark: str | None, last: int) -> tuple[list[_Row], _Row]:
    """The rows and their «Итого». After it come off-balance accounts, signatures and notes."""
    body: list[_Row] = []
    totals: _Row | None = None
    for number, cells in rows.items():
        name = caption(cells[label])
        has_figures = any(re.search(r"\d", text(cells[at])) for at in figures)
        if not (name or has_figures) or name.startswith(("оборотыза", "итогоразвернут")):
            continue
        if totals and (name.startswith("итого") or not has_figures or not _code(cells[label], True)):
            continue
        row = _Row(number, cells[label], tuple(sum_in(cells[at], number, mark) for at in figures))
        if name.rstrip(":") == "итого":
            totals = row
        else:
            body.append(row)
    if totals is None:
        raise Problem(ReconcileProblem.CUT, row=last, lacks="Итого")
    return body, totals


def _code(label: Any, off_balance: bool) -> str | None:
    spelled = re.sub(r", .*", "", text(label)) if isinstance(label, str) else label
    try:
        code = account_code(spelled, off_balance)
    except BadCell:
        return None
    return code if code[:1].isdigit() or is_standard(code.partition(".")[0]) or off_balance else None


def _accounts(rows: Sequence[_Row], totals: int, has_levels: bool, root: str | None) -> list[_Account]:
    """A contract may be called «12», so among analytics a code counts only under the report's own account."""
    accounts: list[_Account] = []
    is_off_balance = root is not None and standard_account(root).off_balance
    for row in rows:
        code = _code(row.label, is_off_balance or row.number > totals)
        is_new = code is not None and all(code != each.code for each in accounts)
        is_own = not (root and accounts) or within(code or "", accounts[0].code)
        if code and is_new and (is_own or not has_levels):
            accounts.append(_Account(code, row))
        elif has_levels and accounts:
            accounts[-1].analytics.append(row)
        elif code:
            raise Problem(ReconcileProblem.ROWS_DISAGREE, row=row.number, label=code)
        elif any(row.figures):
            fault = FileProblem.BAD_ACCOUNT
            raise Problem(ReconcileProblem.BAD_CELL, row=row.number, value=text(row.label), fault=fault)
    for row in rows:
        sums = row.sums
        if sums.opening or sums.closing or not has_levels:  # analytics such as cost items have turnovers only
            must_agree(row.number, sums.closing, sums.opening + sums.debit - sums.credit)
    return accounts


def _parent(account: _Account, accounts: Sequence[_Account]) -> _Account | None:
    above = [each for each in accounts if each is not account and within(account.code, each.code)]
    return max(above, key=lambda each: len(each.code), default=None)


def _lines(account: _Account, accounts: Sequence[_Account], levels: int) -> Iterator[Line]:
    own, rows = account.row.sums, account.analytics
    must_agree(account.row.number, own.closing, own.opening + own.debit - own.credit)
    if children := [
        each for each in accounts if within(each.code, account.code) and _parent(each, accounts) is account
    ]:
        _check(account.row, total(each.row.sums for each in children))
        return
    if not rows:
        yield Line(account.row.number, account.code, (), 0, own)
        return
    whole, turnovers = Outline([row.sums for row in rows]), Outline([_turnover(row.sums) for row in rows])
    for outline, sums in ((whole, own), (turnovers, _turnover(own))):
        for depth in range(levels, 0, -1):
            if (tree := outline.tree(sums, depth)) is not None:
                yield from _own_sums(account.code, account.row, tree, rows, (), depth)
                return
    astray = turnovers.first_astray(levels) if whole.first_astray(levels) is not None else None
    astray = whole.first_astray(levels) if any(row.sums.opening or row.sums.closing for row in rows[1:2]) else astray
    blamed = account.row if astray is None else rows[astray]
    raise Problem(ReconcileProblem.ROWS_DISAGREE, row=blamed.number, label=text(blamed.label))


def _turnover(sums: Sums) -> Sums:
    return sums._replace(opening=0, closing=0)


def _own_sums(
    code: str, row: _Row, tree: Tree, rows: Sequence[_Row], labels: tuple[str, ...], depth: int
) -> Iterator[Line]:
    children = total(rows[index].sums for index, _ in tree)
    if children.opening or children.closing:
        _check(row, children)
    yield Line(row.number, code, labels, depth, row.sums.plus(children, -1))
    for index, below in tree:
        yield from _own_sums(code, rows[index], below, rows, (*labels, text(rows[index].label)), depth)


def _check(row: _Row, parts: Sums) -> None:
    if row.sums != parts:
        raise Problem(ReconcileProblem.ROWS_DISAGREE, row=row.number, label=text(row.label))
