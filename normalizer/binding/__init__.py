"""Local rules that join neighbouring terms. Each is written once for all dimensions; beyond them order is ignored."""

from collections.abc import Sequence

from normalizer.binding import asides, contrasts, neighbours, nouns, scopes, small_words, unwanted, values
from normalizer.terms import Term, Terms

_RULES = (
    values.read_purposes,
    small_words.drop_harmless,
    asides.read_orders,
    small_words.attach_prepositions,
    neighbours.settle_words,
    unwanted.read_unwanted,
    asides.drop_slips,
    asides.drop_what_is_known,
    values.read_rates,
    values.read_thresholds,
    scopes.read_subtractions,
    contrasts.read_widening,
    contrasts.drop_unwanted_rows,
    contrasts.drop_contrasts,
    small_words.read_sums,
    small_words.negate,
    nouns.join_nouns_to_names,
    nouns.join_mentions,
    scopes.read_tax_lists,
    scopes.mark_restricted,
    scopes.apply_scopes,
    contrasts.drop_unwanted_rivals,
    neighbours.read_the_rest,
    nouns.drop_wider_mentions,
    nouns.mark_groupings,
    asides.drop_conditionals,
    asides.drop_purposes,
)


def bind(terms: Sequence[Term]) -> Terms:
    bound = list(terms)
    for rule in _RULES:
        bound = rule(bound)
    return [term.but(is_first=True) for term in bound[:1]] + bound[1:]
