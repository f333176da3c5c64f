"""Pronouns and «второй из них» as the names that they stand for."""

from collections.abc import Sequence

from normalizer.contracts import TIME as UNITS_OF_TIME
from normalizer.contracts import Dimension, State
from normalizer.spans.names import Fit, Match, Mention
from normalizer.terms import NAME, NUMBER, TIME, Mode, Term, kind_at

D = Dimension
REFERRED = (D.COUNTERPARTY, D.PERSON, D.ITEM, D.ITEM_GROUP, D.ARTICLE, D.WAREHOUSE, D.ASSET, D.ORGANIZATION)
_OF_A_DOCUMENT = ("paid", "not_paid", "postings", "lines", "posted", "document", "waybill", "close", "not_close")
_SOMEBODY = ("who", "whom", "customer", "supplier", "party", "person", "bank", "firm", "sole_trader")
_THINGS = ("loan", "deposit", "tax", "vat", "wages")
_DATIVE = ("=ему", "=ей", "=им")
_PLURAL = ("=они", "=их", "=им", "=них", "=ними", "=эти", "=этим", "=этих")


def with_referents(terms: Sequence[Term], state: State) -> list[Term] | None:
    """None if there is nothing to refer to."""
    result: list[Term] = []
    for index, term in enumerate(terms):
        if place := _place(terms, index, state):
            match = _row(state, place)
        elif term.kind == "pronoun" and has_own_antecedent(terms, index):
            continue
        elif term.kind == "pronoun":
            match = _referent(terms, state, is_plural=term.tokens[0].is_any(*_PLURAL))
        else:
            is_spent = term.kind == "of_them" and index and _place(terms, index - 1, state)
            result += [] if is_spent else [term]
            continue
        if match is None and state.queries and _is_the_figure(term, terms):
            continue
        if match is None:
            return None
        result.append(as_name(term, match))
    return _with_shown_document(_with_shown_top(result, state), state)


def _with_shown_top(terms: list[Term], state: State) -> list[Term]:
    """«Давай десять», said of a table whose rows are not dates."""
    said = [term for term in terms if term.kind not in ("asking", "show", "but", "again", "top", "lines")]
    is_count = [(term.kind, term.preposition) for term in said] == [(NUMBER, None)] and said[0].tokens[0].start > 0
    rows = state.queries[-1].group_by if state.queries and not state.pending else ()
    return [said[0].but(kind="top"), *said] if is_count and rows and UNITS_OF_TIME.isdisjoint(rows) else terms


def _is_the_figure(pronoun: Term, terms: Sequence[Term]) -> bool:
    """«Почему она упала?», «из чего он сложился?», said of the last answer."""
    is_subject = pronoun.kind == "pronoun" and pronoun.tokens[0].is_any("=он", "=она", "=они", "=ее", "=его")
    return (
        is_subject
        and not pronoun.preposition
        and all(
            term.kind in ("why", TIME) or term.mode is Mode.GROUPED or not (term.is_concept or term.kind == NAME)
            for term in terms
        )
    )


def as_name(pronoun: Term, match: Match) -> Term:
    return pronoun.but(kind=NAME, value=Mention((match,), is_inflected=not pronoun.can_be("nomn"), is_marked=True))


def has_own_antecedent(terms: Sequence[Term], index: int) -> bool:
    """«Бублик, сколько он должен», «последняя накладная, что в ней», «кто перестал брать и сколько они давали»."""
    pronoun = terms[index]
    if pronoun.mode not in (Mode.PLAIN, Mode.ONLY):
        return False
    if any(term.kind in (NAME, *_SOMEBODY) or (term.is_concept and term.is_animate) for term in terms[:index]):
        return True
    # A thing is named in an earlier clause, and nobody is paid by it or owes it.
    clause = max((place for place in range(index + 1) if _opens_clause(terms[place])), default=0)
    is_somebody = pronoun.preposition in ("от", "у", "перед") or (
        not pronoun.preposition and pronoun.tokens[0].is_any(*_DATIVE)
    )
    return not is_somebody and any(
        term.group in ("subject", "dimension") and not term.is_verb and _may_agree(pronoun, term)
        for term in terms[:clause]
    )


def _opens_clause(term: Term) -> bool:
    return bool(term.pause) or term.kind in ("and", "but") or term.tokens[0].gap.strip() in ("—", "–")


def _may_agree(pronoun: Term, noun: Term) -> bool:
    """«Амортизация, начисленная по нему» is of something else."""
    is_feminine = all(token.word.likely("femn") for token in noun.tokens if token.word.likely("NOUN"))
    return not (is_feminine and noun.can_be("NOUN") and pronoun.tokens[0].is_any("=нему", "=него", "=он", "=нем"))


def with_things(terms: Sequence[Term], earlier: Sequence[Term]) -> list[Term]:
    """«…по кредитам и сколько процентов по ним»: the pronoun repeats the noun that had its preposition."""
    things = {term.preposition: term.kind for term in earlier if term.kind in _THINGS and term.preposition}
    if any(term.kind == NAME for term in earlier):
        return list(terms)
    return [
        term.but(kind=things[term.preposition]) if term.kind == "pronoun" and term.preposition in things else term
        for term in terms
    ]


def _place(terms: Sequence[Term], index: int, state: State) -> int | None:
    term, following = terms[index], kind_at(terms, index + 1)
    if term.is_plural or not (term.kind in ("first", "last") or (term.kind == NUMBER and term.value.is_ordinal)):
        return None
    if following == NUMBER or any(token.is_any("самый") for token in term.absorbed):
        return None  # «первую пятёрку», «а самая первая?»
    stands_alone = not any(
        each.is_concept and each.group != "dimension" for each in terms[index + 1 : index + 2] if not each.is_verb
    )
    is_pointing = following == "of_them" or (
        stands_alone
        and len(term.tokens) == 1
        and term.tokens[0].form.isalpha()
        and (bool(state.rows) or len(terms) < 3)
    )
    return {"first": 1, "last": -1}.get(term.kind) or int(term.value.value) if is_pointing else None


def _row(state: State, place: int) -> Match | None:
    rows = [row for row in state.rows if row.place == (max(each.place for each in state.rows) if place < 0 else place)]
    return Match(rows[0].dimension, Fit.WHOLE, (rows[0].id,)) if rows else None


def _referent(terms: Sequence[Term], state: State, is_plural: bool) -> Match | None:
    is_of_document = any(
        term.kind in _OF_A_DOCUMENT or (term.kind == "pronoun" and term.preposition == "за" and term.can_be("accs"))
        for term in terms
    )
    for dimension in (D.DOCUMENT, *REFERRED) if is_of_document else REFERRED:
        for query in reversed(state.queries):
            if ids := query.chosen_ids(dimension):
                return Match(dimension, Fit.WHOLE, tuple(ids), are_all_meant=is_plural)
        if match := _shown(state, dimension, is_plural):
            return match
    return None


def _shown(state: State, dimension: Dimension, is_plural: bool) -> Match | None:
    """The one that the last answer showed, or all of a top."""
    shown = [row for row in state.rows if row.dimension is dimension]
    is_card = bool(state.queries) and (state.queries[-1].lookup or state.queries[-1].what in ("document", "chain"))
    ids = list(dict.fromkeys(row.id for row in (shown[:1] if is_card and dimension is D.DOCUMENT else shown)))
    is_whole_list = bool(state.queries) and state.queries[-1].limit is not None
    if len(ids) == 1 or (ids and is_plural and is_whole_list):
        return Match(dimension, Fit.WHOLE, tuple(ids), are_all_meant=is_plural)
    return None


def _with_shown_document(terms: list[Term], state: State) -> list[Term]:
    """«Покажи проводки» and «оплачена?», said of the document that is on the screen."""
    asks = [term for term in terms if term.kind in _OF_A_DOCUMENT[:4]]
    is_bare = all(term in asks or term.group in ("grammar", "harmless") or term.kind == "balance" for term in terms)
    match = _shown(state, D.DOCUMENT, is_plural=False) if asks and is_bare else None
    return [*terms, as_name(asks[0], match)] if match else terms
