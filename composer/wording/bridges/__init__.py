"""Why a figure moved, in words: the figures, then the largest parts. What is listed always adds up."""

from collections.abc import Callable, Iterator
from decimal import Decimal

from composer import formats, labels, periods
from composer.contracts import Asked, Block, Repeated, Worded
from composer.wording import measures
from composer.wording.bridges import parts
from composer.wording.bridges.table import beside_title, table
from composer.wording.figures import amounts, totals, word_figures
from composer.wording.phrases import signed
from executors.contracts import RetrievalResult, Summary
from executors.contracts.bridges import Beside, BridgeSummary, Line, Part, Shape
from executors.contracts.figures import Amount
from normalizer.contracts import Measure, What

NAMED_PARTS = 6
NAMED_BALANCES = 10
NAMED_ARTICLES = 3
_CASH_FLOWS = (Line.RECEIPTS, Line.PAYMENTS)
_SPENT = (Line.OVERHEADS, Line.OTHER_EXPENSES, Line.OTHER_NET)
_ALWAYS_NAMED = (Line.NOT_CLOSED, Line.NOT_CARRIED, Line.VAT_IN_SUMS, Line.OPEN_RESULT)
"""These correct the other parts, which would mislead without them."""


def word_bridge(asked: Asked, result: RetrievalResult) -> Worded:
    summary = result.summary
    assert isinstance(summary, BridgeSummary) and result.scope is not None
    column, page = summary.figure.columns[0], [item for item in result.items if isinstance(item, Part)]
    plain = asked.about(asked.query.but(what=What.MEASURE, measures=(column.measure,), group_by=()))
    worded = word_figures(plain, result.model_copy(update={"summary": summary.figure, "items": []}))
    counted = worded.counted or plain
    if summary.cash:
        worded.counted = counted = counted.about(counted.query.but(when=result.scope.when))
        change = _cash_change(counted, summary.cash)
        worded.lead, worded.gist = f"{worded.lead} {formats.sentence(change)}", f"{worded.gist}, {change}"
    worded.details[:0] = _details(counted, summary, page)
    if summary.total_rows > len(page):
        worded.details.append(
            Repeated(f"В таблице строк: {len(page)} из {formats.number(summary.total_rows)}; итог посчитан по всем.")
        )
    figure = None if summary.cash else worded.blocks[0].figure
    shown = table(counted, summary, page) if page or summary.beside else None
    worded.blocks = [Block(title=_title(counted, summary), figure=figure, table=shown)]
    return worded


def _title(asked: Asked, summary: BridgeSummary) -> str:
    if summary.cash:
        return totals.heading("от прибыли к деньгам", asked)
    title, _ = amounts.stated(asked, summary.figure.columns[0], summary.figure.totals[0])
    if asked.query.versus:
        return f"{totals.heading(amounts.title(asked, summary.figure.columns[0]), asked)}: из чего сложилась разница"
    return f"{totals.heading(title, asked)}: составляющие"


def _cash_change(asked: Asked, cash: Amount) -> str:
    change = cash.difference or Decimal(0)
    moved = f"стало {'больше' if change > 0 else 'меньше'} на {formats.money(abs(change))}"
    text = f"денег {periods.phrase(asked.query.when)} {moved if change else 'не прибавилось и не убавилось'}"
    if cash.value is None or cash.base is None:
        return text
    return f"{text}: было {formats.money(cash.base)}, стало {formats.money(cash.value)}"


def _details(asked: Asked, summary: BridgeSummary, page: list[Part]) -> Iterator[str]:
    is_statement = summary.shape is Shape.MADE_OF and bool(summary.lines)
    named = [line for line in summary.lines if line.effect] if is_statement else _named(summary, page)
    has_revenue = any(part.line is Line.REVENUE for part in named)
    shown = (each for each in summary.beside if not (has_revenue and each.column.measure is Measure.REVENUE))
    figures = "; ".join(_beside(asked, summary, each) for each in shown)
    is_profit = any(each.column.measure is Measure.GROSS_PROFIT for each in summary.beside)
    if summary.shape is Shape.RATIO:
        yield formats.sentence(f"это отношение двух величин: {figures}")
        return
    if summary.shape is Shape.CASH_MOVED:
        if flows := _sums(asked, summary, [line for line in summary.lines if line.line in _CASH_FLOWS]):
            yield formats.sentence(f"между этими датами: {flows}")
    elif figures and not is_profit:
        yield formats.sentence(figures)
    if listed := _listed(asked, summary, named):
        yield _heading(asked, summary)
        yield from (Repeated(f"• {line}{'.' if place == len(listed) else ';'}") for place, line in enumerate(listed, 1))
    if is_profit:
        yield formats.sentence(f"промежуточные итоги: {figures}")
        spent = [part for part in page if part.line in _SPENT and part.effect < 0]
        if largest := sorted(spent, key=lambda part: part.effect)[:NAMED_ARTICLES]:
            articles = (f"{parts.article(part)} — {formats.money(-part.effect)}" for part in largest)
            yield formats.sentence(f"самые крупные статьи расходов: {'; '.join(articles)}")


def _named(summary: BridgeSummary, page: list[Part]) -> list[Part]:
    moving = [part for part in page if part.effect]
    most = NAMED_BALANCES if summary.cash else NAMED_PARTS
    is_short = len(moving) <= most + 1 and not summary.rest
    return [part for at, part in enumerate(moving) if is_short or at < most or part.line in _ALWAYS_NAMED]


def _heading(asked: Asked, summary: BridgeSummary) -> str:
    if summary.cash:
        gap = summary.explained
        if not gap:
            return "Деньги изменились ровно на сумму прибыли, остальное взаимно погасилось:"
        return f"Расхождение — {formats.money(abs(gap))}. Что добавило денег (+) и что их забрало (−):"
    by = labels.grouping(asked.query.but(filters=(), group_by=(summary.dimension,))) if summary.dimension else ""
    both = amounts.sides(summary.figure.columns[0])
    signs = f"(плюс — {both.words[0]})" if both else ""
    if summary.shape is Shape.MADE_OF:
        return formats.spaced("Состав" if by else "Из чего складывается", by, signs) + ":"
    return formats.spaced("Разница" if by else "Из чего сложилась разница", by, signs) + ", начиная с крупного:"


def _listed(asked: Asked, summary: BridgeSummary, named: list[Part]) -> list[str]:
    lines = [_part(asked, summary, part) for part in named]
    if rest := summary.explained - sum(part.effect for part in named):
        # VAT is taken out of all the other rows, so it follows them.
        at = len(lines) - any(part.line is Line.VAT_IN_SUMS for part in named)
        lines.insert(at, f"всё остальное вместе: {_effect(summary, rest)}")
    return lines


def _part(asked: Asked, summary: BridgeSummary, part: Part) -> str:
    """A cost that fell has a positive effect, so its own sums come first and the effect is called one."""
    own, name, effect = part.amounts[0], parts.entry(asked.query, summary, part), _effect(summary, part.effect)
    if summary.shape is not Shape.MOVED or own.value is None or own.base is None:
        return f"{name}: {effect}"
    return f"{name}: {formats.money(own.value)} против {formats.money(own.base)}, влияние {effect}"


def _effect(summary: BridgeSummary, effect: Decimal) -> str:
    is_plain_sum = summary.shape is Shape.MADE_OF and not summary.lines
    return formats.money(effect) if is_plain_sum else signed(effect)


def _sums(asked: Asked, summary: BridgeSummary, own: list[Part]) -> str:
    named = ((parts.entry(asked.query, summary, part), part.amounts[0].value or Decimal(0)) for part in own)
    return "; ".join(f"{name} — {formats.money(value)}" for name, value in named)


def _beside(asked: Asked, summary: BridgeSummary, each: Beside) -> str:
    own, column = each.amount, each.column
    if not asked.query.versus:
        is_loss = bool(own.value and own.value < 0 and measures.WORDS[column.measure].negative)
        return f"{beside_title(asked, summary, each, is_loss)} — {amounts.stated(asked, column, own)[1]}"
    value, base = (amounts.value_text(column, side, own.unit) for side in (own.value, own.base))
    base = base if base[0].isdigit() else f"«{base}»"
    return f"{beside_title(asked, summary, each)} — {value} против {base}"


WORDERS: dict[type[Summary], Callable[[Asked, RetrievalResult], Worded]] = {BridgeSummary: word_bridge}
