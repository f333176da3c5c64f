"""«По прибыли, а не по выручке», «не кто нам, а кому мы»: what is not meant adds nothing to what is.

A denied stretch goes only if all of it has a counterpart in the rest. Otherwise «не» excludes or negates.
"""

from normalizer.lexicon import lexicon
from normalizer.terms import NAME, NUMBER, TIME, UNKNOWN, Mode, Term, Terms, kind_at, last_sentence
from normalizer.tokens import Pause

_LONGEST_CONTRAST = 5
_PARTIES = (NAME, "customer", "supplier", "person", "bank")
_SIDES = ("we", "to_us", "from_us", "at_us", "our", "pronoun", "whom", "who")
_EMPTY = ("asking", "all", "what", "how_much")


def drop_contrasts(terms: Terms) -> Terms:
    result: Terms = []
    index = 0
    while index < len(terms):
        if end := _end_of_leading(terms, index) or (result and _end_of_trailing(terms, index)):
            if end < len(terms):
                # «…? Не начисления, а выплаты» ends with a word about the question before it.
                is_afterword = result and end == len(terms) - 1 and terms[end].is_concept
                pause = Pause.NONE if is_afterword else max(terms[index].pause, _own_pause(terms, end))
                denied = [term for term in terms[index:end] if term.kind not in ("not", "but")]
                is_leading = kind_at(terms, end - 1) == "but"
                meant = _with_elided(denied, terms[end:], result) if is_leading else terms[end:]
                terms = [*terms[:end], meant[0].but(pause=pause), *meant[1:]]
            index = end
            continue
        result.append(terms[index])
        index += 1
    return result


def _with_elided(denied: Terms, meant: Terms, before: Terms) -> Terms:
    """«Не кому мы должны, а кто нам» keeps its verb, and in «не сотрудники нам, а мы им» the pronoun is they."""
    if _shares_noun(denied, meant):
        return [*meant, *(term.but(pause=Pause.NONE) for term in denied[1:])]
    if not any(term.kind in _SIDES for term in denied):
        return meant
    party = next((term for term in denied if term.kind in _PARTIES), None)
    if party and party.kind == NAME:
        party = party.but(value=party.value._replace(is_inflected=True))
    if party:
        meant = [term.but(kind=party.kind, value=party.value) if term.kind == "pronoun" else term for term in meant]
    if any(term.group == "subject" for term in (*before, *meant)):
        return meant
    return [*meant, *(term.but(pause=Pause.NONE) for term in denied if term.group == "subject")]


def _shares_noun(denied: Terms, meant: Terms) -> bool:
    """«Не начисленная зарплата, а выплаченная»."""
    first, *rest = [term for term in meant if term.kind != "only"] or meant
    has_noun = any(term.group == "subject" and term.tokens[0].word.likely("NOUN") for term in rest)
    are_attributes = all(term.is_concept and term.tokens[0].word.likely("PRTF", "ADJF") for term in (denied[0], first))
    return are_attributes and len(denied) > 1 and denied[1].group == "subject" and not has_noun


def _own_pause(terms: Terms, index: int) -> Pause:
    return Pause.NONE if kind_at(terms, index - 1) == "but" else terms[index].pause


def _end_of_leading(terms: Terms, index: int) -> int | None:
    """«Не X, а …»: where the part that is meant begins."""
    if terms[index].kind != "not":
        return None
    stop = _stop(terms, index)
    is_answered = kind_at(terms, stop) == "but" and terms[stop].tokens[0].form == "а" and stop + 1 < len(terms)
    if not is_answered or terms[stop].pause is Pause.SENTENCE:
        return None
    ends = (place for place in range(stop + 2, len(terms)) if terms[place].pause is Pause.SENTENCE)
    denied, meant = terms[index + 1 : stop], terms[stop + 1 : next(ends, None)]
    return stop + 1 if _is_contrast(denied, meant) or (denied and _shares_noun(denied, meant)) else None


def _end_of_trailing(terms: Terms, index: int) -> int | None:
    """«…, а не X» and «…, не X»."""
    start = index + (terms[index].kind == "but")
    if kind_at(terms, start) != "not" or not (start > index or terms[index].pause is Pause.COMMA):
        return None
    stop = _stop(terms, start)
    before = terms[:index]
    is_denied = any(_is_contrast(terms[start + 1 : stop], meant) for meant in (last_sentence(before), before))
    return stop if is_denied else None


def _stop(terms: Terms, start: int) -> int:
    start += kind_at(terms, start + 1) == "what"  # «не то, что …»
    ends = (place for place in range(start + 1, len(terms)) if terms[place].pause or terms[place].kind == "but")
    return next(ends, len(terms))


def _is_contrast(denied: Terms, meant: Terms) -> bool:
    if len(denied) == 1 and denied[0].is_verb and any(each.kind == "only" for each in meant[:1]):
        return True  # «не начислили, а именно заплатили»
    if len(denied) == 1 and denied[0].tokens[0].word.likely("PRTS", "VERB") and _has_rival(denied[0], meant):
        return denied[0].kind == "accrue"  # «уплачено, а не начислено»; but «начислено, а не уплачено» is a debt
    if not 0 < len(denied) <= _LONGEST_CONTRAST or denied[0].is_verb or denied[0].tokens[0].word.likely("PRTS"):
        return False
    if denied[0].kind in (*_SIDES, *_EMPTY, *_PARTIES) and any(term.kind in _SIDES for term in denied):
        # «а не мы покупателям», «не кто нам задолжал», «не Бублик нам, а мы ему»
        is_named = any(term.kind in (NAME, "pronoun") for term in meant)
        are_plain = all(
            t.is_concept or t.kind in (*_SIDES, *_EMPTY, "not") or (t.kind == NAME and is_named) for t in denied
        )
        if are_plain and (len(denied) == 1 or any(term.kind in _SIDES for term in meant)):
            return True
    return all(term.kind in (*_SIDES, *_EMPTY) or _has_counterpart(term, meant) for term in denied)


def read_widening(terms: Terms) -> Terms:
    """«По всем товарам, не только кофе», «всех, а не только троих». In «не только кофе, но и чай» both are meant."""
    index = next((place for place, term in enumerate(terms[:-1]) if term.kind == "beyond"), None)
    if index is None:
        return terms
    named, rest = terms[index + 1], [*terms[:index], *terms[index + 2 :]]
    if [term.kind for term in terms[index + 2 : index + 4]] == ["but", "and"]:
        return [*terms[:index], named, terms[index + 3].but(pause=Pause.NONE), *terms[index + 4 :]]
    if named.kind not in (NAME, NUMBER) or all(term.kind != "all" for term in rest):
        return terms
    undone = terms[index].but(value=named.value) if named.kind == NAME else terms[index].but(kind="no_top")
    nouns = (place for place, term in enumerate(rest) if term.kind in ("goods", "item"))
    said_of_all = {place for place in nouns if kind_at(rest, place - 1) == "all"}
    return [*(term for place, term in enumerate(rest) if place not in said_of_all), undone.but(pause=Pause.NONE)]


def drop_unwanted_rows(terms: Terms) -> Terms:
    """«Без расшифровки по клиентам» asks for no such rows, and in a follow-up takes away those alone."""
    result: Terms = []
    for term in terms:
        is_named = term.preposition == "по" and term.group == "dimension" and not term.pause
        if is_named and kind_at(result, len(result) - 1) == "no_rows":
            result[-1] = result[-1].but(value=lexicon().stands_for.get(term.kind, ()))
        else:
            result.append(term)
    return result


def drop_unwanted_rivals(terms: Terms) -> Terms:
    """«Кредитовый оборот, дебетовый не нужен»: what is no part of the figure cannot be left out of it."""
    wanted = [term for term in terms if term.mode is not Mode.EXCLUDED]
    return [
        term.but(mode=Mode.PLAIN) if term.mode is Mode.ONLY and _has_rival(term, terms) else term
        for term in terms
        if term.mode is not Mode.EXCLUDED or not _has_rival(term, wanted)
    ]


def _has_rival(term: Term, others: Terms) -> bool:
    kinds = {each.kind for each in others}
    return term.kind not in kinds and not kinds.isdisjoint(lexicon().rivals.get(term.kind, ()))


def _has_counterpart(term: Term, meant: Terms) -> bool:
    known, word = lexicon(), term.tokens[-1].word
    if _has_rival(term, meant):
        return True
    if term.kind == NAME:
        own = term.value.matches[0]
        others = (each.value.matches[0] for each in meant if each.kind == NAME)
        return any(each.dimension is own.dimension and set(each.ids).isdisjoint(own.ids) for each in others)
    if term.kind == UNKNOWN:
        return term.tokens[0].is_any("конец", "начало") and any(each.kind == TIME for each in meant)
    if term.kind == TIME:
        periods = [each.value for each in meant if each.kind == TIME]
        return bool(periods) and all(each.unit == term.value.unit != "range" for each in periods)
    if dimensions := known.values.get(term.kind):
        return any(not dimensions.keys().isdisjoint(known.values.get(each.kind, ())) for each in meant)
    if word.likely("PRTF"):
        return any(each.is_concept and each.tokens[-1].word.likely("PRTF") for each in meant)
    if term.group == "dimension":
        return any(each.group == "dimension" and each.preposition == term.preposition for each in meant)
    return term.group == "subject" and not term.is_verb and any(each.group == "subject" for each in meant)
