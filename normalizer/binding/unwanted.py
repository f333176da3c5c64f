"""«… не нужен» as a sentence of its own: it waves off another figure, or leaves out a part of the one that is asked."""

from normalizer.lexicon import lexicon
from normalizer.terms import Mode, Term, Terms, last_sentence, names_subject
from normalizer.tokens import Pause

_DEBTS = ("debt", "receivable", "payable")
_KINDRED = ((*_DEBTS, "owe", "overdue"), ("sale", "revenue", "sale_document"), ("pay", "out", "in", "spend"))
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
    """«Продажи ИП не нужны. Какая выручка?» is the revenue without them. Empty where the sentence names no part."""
    if len(sentence) != 2 or sentence[0].group != "subject" or sentence[1].kind not in lexicon().values:
        return []
    whole = next((place for place, term in enumerate(rest) if _are_kindred(sentence[0], term)), None)
    values = lexicon().values
    has_own_part = any(values.get(term.kind, {}).keys() & values[sentence[1].kind].keys() for term in rest)
    if whole is None or has_own_part:
        return []
    end = next((place for place in range(whole + 1, len(rest)) if rest[place].pause is Pause.SENTENCE), len(rest))
    return [*rest[:end], sentence[1].but(mode=Mode.EXCLUDED, pause=Pause.NONE), *rest[end:]]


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
