"""A result's totals in words: the whole answer where nothing is grouped, and the frame of a list where something is."""

from composer import formats, periods, scope
from composer.contracts import Asked, Block, Worded
from composer.wording import measures
from composer.wording.figures import amounts, asides, table
from executors.contracts.figures import Amount, Column, FigureSummary, Scale
from normalizer.contracts import MEASURES, Instant, Measure, Period, Unit

AFTER_CLOSE = frozenset({Measure.NET_PROFIT, Measure.NET_PROFITABILITY})
_UNDEFINED = {
    Scale.QUANTITY: "общего количества нет, потому что единицы измерения разные или неизвестны",
    Scale.PRICE: "единой цены нет, потому что единицы измерения несопоставимы или количество равно нулю",
    Scale.PERCENT: "рассчитать нельзя, потому что база расчёта равна нулю",
}


def word_totals(asked: Asked, summary: FigureSummary) -> Worded:
    """A sentence and a block for each thing asked."""
    pairs = list(zip(summary.columns, summary.totals, strict=True))
    blocks = []
    for column, total in pairs:
        if summary.versus:
            title, shown = amounts.title(asked, column), table.comparison(asked, column, total)
            blocks.append(Block(title=heading(title, asked), table=shown))
        else:
            title, _ = amounts.stated(asked, column, total)
            blocks.append(Block(title=heading(title, asked), figure=amounts.figure(column, total)))
    sentences = [_total_sentence(asked, summary, column, total) for column, total in pairs]
    if asked.query.unit is Unit.BOTH and not summary.versus:
        sentences = [
            _with_quantity(sentence, *quantity) for sentence, quantity in zip(sentences[::2], pairs[1::2], strict=True)
        ]
    return Worded(
        " ".join(sentences),
        [line for column in summary.columns for line in asides.lines(asked, summary, column)],
        blocks,
        gist="; ".join(_total_clause(asked, column, total) for column, total in pairs),
    )


def word_nothing(asked: Asked, summary: FigureSummary) -> Worded:
    """A true zero is said in words, with no figure."""
    query = asked.query
    # A threshold that nothing passes does not mean that nothing happened.
    is_selection = query.thresholds or any(each.among for each in query.filters)
    words = [measures.WORDS[measure] for measure in query.measures]
    templates = dict.fromkeys(f"{each.title} …: ничего не найдено" if is_selection else each.nothing for each in words)
    clauses = [scope.described(template, asked, query.when) for template in templates]
    likewise = [f"{formats.capitalized(periods.phrase(query.versus))} — тоже."] if query.versus else []
    blocks = [Block(title=heading(each.title, asked)) for each in words]
    lead = " ".join([*map(formats.sentence, clauses), *likewise])
    return Worded(lead, asides.instead(asked, summary), blocks, gist="; ".join(clauses))


def heading(title: str, asked: Asked) -> str:
    """A block's title names the filters. Its dates and thresholds are in the block's scope."""
    query = asked.query
    plain = query.but(filters=tuple(each for each in query.filters if not each.among), thresholds=())
    return formats.capitalized(scope.described(title, asked.about(plain), None))


def _total_clause(asked: Asked, column: Column, total: Amount) -> str:
    """«выручка без НДС за май 2026 года — 1 000,00 ₽»."""
    title, value = amounts.stated(asked, column, total)
    subject = scope.described(title, asked, days_of(asked, asked.query.when, column.measure))
    if total.value is None:
        return f"{subject}: {_UNDEFINED.get(column.scale, 'нет данных')}"
    return f"{subject} — {value}"


def _total_sentence(asked: Asked, summary: FigureSummary, column: Column, total: Amount) -> str:
    text = formats.sentence(_total_clause(asked, column, total) + asides.brackets(asked, summary, column))
    return formats.spaced(text, _compared(asked, summary, column, total))


def _with_quantity(sentence: str, column: Column, total: Amount) -> str:
    if total.value is None:
        return sentence
    return formats.sentence(f"{sentence[:-1]}, количество — {amounts.value_text(column, total.value, total.unit)}")


def _compared(asked: Asked, summary: FigureSummary, column: Column, amount: Amount) -> str:
    """«Это на 100,00 ₽ (10,00 %) больше, чем за апрель 2026 года (1 000,00 ₽).»"""
    if summary.versus is None or (amount.value is None and amount.base is None):
        return ""
    when = periods.phrase(days_of(asked, summary.versus, column.measure))
    base = amounts.value_text(column, amount.base, amount.unit)
    difference = amounts.difference_text(column, amount)
    if not difference or (amount.difference and amounts.sides(column)):
        return formats.sentence("; ".join(filter(None, [f"{when} — {base}", difference])))
    return f"Это {difference}, {'чем' if amount.difference else 'сколько'} {when} ({base})."


def days_of(asked: Asked, when: Period | Instant | None, measure: Measure) -> Period | Instant | None:
    """The dates of one measure's total: a series of balances ends in its last, and net profit at the last close."""
    if not isinstance(when, Period):
        return when
    if MEASURES[measure].is_balance:
        return Instant(day=when.end)
    end = asked.closed_to if measure in AFTER_CLOSE else None
    return when.but(end=end) if end and (when.start or end) <= end < when.end else when
