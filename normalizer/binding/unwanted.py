"""«… не нужен» as a sentence of its own: it waves off another figure, or leaves out a part of the one that is asked."""

from normalizer.lexicon import lexicon
from normalizer.terms import NAME, UNKNOWN, Mode, Term, Terms, joined, last_sentence, names_subject
from normalizer.tokens import Pause

_DEBTS = ("debt", "receivable", "payable")
_PROFITS = ("gross", "profit", "margin", "markup")
_SALES = ("sale", "revenue", "sale_document", *_PROFITS)
_KINDRED = ((*_DEBTS, "owe", "overdue"), _SALES, ("pay", "out", "in", "spend"))
_COUNTING = ("считать", "учитывать", "включать")


def read_unwanted(terms: Terms) -> Terms:
    for index, order in enumerate(terms):
        if order.kind != "exclude_around" or not index:
            continue
        sentence, later = last_sentence(terms[:index]), terms[index + 1 :]
        if later and later[0].pause is not Pause.SENTENCE:
            continue
        earlier = terms[: index - len(sentence)]
        if narrowed := _without_part(sentence, [*earlier, *later]):
            return read_unwanted(narrowed)
        if _is_another_figure(sentence, order, earlier, later):
            terms = [*earlier, *sentence, order.but(kind="known_already"), *later]
    return terms


def _without_part(sentence: Terms, rest: Terms) -> Terms:
    """«Продажи ИП не нужны. Какая выручка?» is the revenue without them. Empty where the sentence names no part.

    A part told in several words («фанеры за май») is no plain exclusion, so it joins the question to block it.
    """
    (subject, *told), values = sentence, lexicon().values
    parts = [term for term in told if term.kind == NAME or term.kind in values]
    whole = next((place for place, term in enumerate(rest) if _are_kindred(subject, term)), None)
    if subject.group != "subject" or not parts or whole is None or any(_has_own(part, rest) for part in parts):
        return []
    end = next((place for place in range(whole + 1, len(rest)) if rest[place].pause is Pause.SENTENCE), len(rest))
    left_out = told[0].but(mode=Mode.EXCLUDED) if len(told) == 1 else Term(UNKNOWN, joined(*told).tokens)
    return [*rest[:end], left_out.but(pause=Pause.NONE), *rest[end:]]


def _has_own(part: Term, question: Terms) -> bool:
    """«Долг Бублика не нужен. Сколько мы ему должны?» stays with that name, and so does another figure of his."""
    if part.kind == NAME:
        return any(term.kind in (NAME, "pronoun", "overdue", *_PROFITS) for term in question)
    values = lexicon().values
    return any(values.get(term.kind, {}).keys() & values[part.kind].keys() for term in question)


def _is_another_figure(sentence: Terms, order: Term, earlier: Terms, later: Terms) -> bool:
    first = sentence[0]
    if earlier and first.kind == "our" and names_subject(sentence):
        return True  # «Наш долг ему не нужен» is the other direction
    if earlier and first.kind in _DEBTS and not any(_are_kindred(first, term) for term in earlier):
        return True
    # «Долг Бублика не нужен. Какой…» does not ask for the others' debts, where «…не считай» does leave something out.
    is_one_clause = len(sentence) > 1 and not any(term.pause or term.kind == "and" for term in (*sentence[1:], order))
    return bool(later) and is_one_clause and first.group == "subject" and not order.tokens[-1].is_any(*_COUNTING)


def _are_kindred(one: Term, other: Term) -> bool:
    return one.kind == other.kind or any(one.kind in kinds and other.kind in kinds for kinds in _KINDRED)
