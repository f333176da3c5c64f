"""Harmless words, prepositions and negation: small words that leave a mark on their neighbour and go."""

from normalizer.terms import NAME, TIME, Term, Terms, joined, kind_at
from normalizer.tokens import Pause, Token

_ADJECTIVES = ("which", "each", "all", "our", "most", "least", "distinct", "last", "first", "new")


def drop_harmless(terms: Terms) -> Terms:
    kept: Terms = []
    pause = Pause.NONE
    absorbed: list[Token] = []
    for index, term in enumerate(terms):
        if term.pause is Pause.SENTENCE and kept and pause is not Pause.SENTENCE:
            kept[-1], absorbed = kept[-1].but(trailing=tuple(absorbed)), []
        following = terms[index + 1] if index + 1 < len(terms) else None
        points = following and following.kind in ("customer", "supplier", "party", "goods", "item", "document")
        # In «те покупатели, чей долг…» it points forward.
        points = points and kind_at(terms, index + 2) not in ("which", "who", "whom", "preposition")
        is_interjection = (
            term.kind in ("not", "no", "and") and (not kept or term.pause) and following and following.pause
        )
        # «не был ли», «нет ли»: a polite question, not a negation.
        is_polite = term.kind in ("not", "no") and any(
            each.tokens[0].form == "ли" for each in terms[index + 1 : index + 3]
        )
        is_stressed = term.tokens[0].is_any("самый") and following is not None and following.kind in ("first", "last")
        if term.tokens[0].is_any("этот", "тот") and len(term.tokens) == 1 and points:
            kept.append(term.but(kind="pronoun", pause=max(pause, term.pause)))
        elif (term.group == "harmless" and term.kind != "asking") or is_interjection or is_polite or is_stressed:
            if kind_at(kept, len(kept) - 1) == "preposition" and term.tokens[-1].word.likely("NOUN", "NPRO"):
                pause = max(pause, kept.pop().pause)
            pause = max(pause, term.pause)
            absorbed += term.tokens
            continue
        else:
            kept.append(term.but(pause=max(pause, term.pause), absorbed=tuple(absorbed)))
        pause, absorbed = Pause.NONE, []
    if kept and absorbed and pause is not Pause.SENTENCE:
        kept[-1] = kept[-1].but(trailing=tuple(absorbed))
    return kept


def attach_prepositions(terms: Terms) -> Terms:
    """A preposition marks the next term, and its noun if that is an adjective."""
    result: Terms = []
    waiting: Term | None = None
    for term in terms:
        if term.kind == "preposition":
            waiting = term.but(pause=max(term.pause, waiting.pause)) if waiting else term
            continue
        previous = result[-1] if result else None
        if waiting and not term.pause:
            word = waiting.tokens[0].form
            term = term.but(preposition={"во": "в", "со": "с", "ко": "к"}.get(word, word), pause=waiting.pause)
            term = term.but(absorbed=(*waiting.absorbed, *term.absorbed))
        elif previous and not term.pause and term.kind != TIME and _is_modifier(previous):
            term = term.but(preposition=previous.preposition)
        result.append(term)
        waiting = None
    return result


def _is_modifier(term: Term) -> bool:
    return term.kind in _ADJECTIVES or (
        term.group != "harmless"
        and term.kind not in (TIME, NAME, "whom", "waybill")
        and term.tokens[-1].word.likely("ADJF")
    )


def read_sums(terms: Terms) -> Terms:
    """«…и сумму дивидендов» starts another question, where «количество и сумма» asks for both units."""
    return [
        term.but(kind="and")
        if term.kind == "and_sum"
        and _starts_a_figure(terms[index + 1 : index + 2])
        and not any(each.kind in ("count", "in_units") for each in terms[:index])
        else term
        for index, term in enumerate(terms)
    ]


def _starts_a_figure(following: Terms) -> bool:
    return any(term.group in ("subject", "qualifier") and not term.pause and not term.preposition for term in following)


def negate(terms: Terms) -> Terms:
    """«не оплатили» becomes a concept of its own, which a reading must account for like any other."""
    result: Terms = []
    for index, term in enumerate(terms):
        if result and result[-1].kind == "not" and not term.pause and _is_value(term, terms[index + 1 : index + 2]):
            result[-1] = result[-1].but(kind="exclude")  # «не от покупателей», «все, кто не ИП»
        elif (
            result and result[-1].kind == "not" and not term.pause and term.group in ("subject", "qualifier", "trouble")
        ):
            term = joined(term, result.pop(), kind=f"not_{term.kind}")
        result.append(term)
    return result


def _is_value(term: Term, following: Terms) -> bool:
    if term.group == "dimension" and any(each.kind == NAME and not each.pause for each in following):
        return True  # «не из группы кофе»
    is_party = term.kind in ("customer", "supplier") and term.preposition == "от"
    return is_party or term.kind in (NAME, "sole_trader", "individual", "company")
