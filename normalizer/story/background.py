"""What a story tells beside its request: names, dates, and what is to be left out."""

from collections.abc import Sequence

from normalizer.context import Context
from normalizer.contracts import Dimension
from normalizer.dialogue.referents import as_name
from normalizer.lexicon import lexicon
from normalizer.spans.names import PARTIES, Fit, Match
from normalizer.story.dividing import Sentence
from normalizer.terms import NAME, TIME, UNKNOWN, Mode, Term
from normalizer.tokens import Pause

OF_THE_STORY = (*PARTIES, Dimension.WAREHOUSE)


def is_chance_name(term: Term) -> bool:
    """Among so many words, a common one that is only a part of somebody's name is not that name."""
    if term.kind != NAME or term.value.is_marked or term.value.matches[0].dimension not in PARTIES:
        return False
    token = term.tokens[0]
    is_common = token.word.in_dictionary and not token.word.can_be("Surn")
    return is_common and token.text.islower() and term.value.matches[0].fit is not Fit.WHOLE


def without_chance_names(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [[term.but(kind=UNKNOWN) if is_chance_name(term) else term for term in each] for each in sentences]


def names_in(background: Sequence[Sentence]) -> list[Term]:
    """The distinct parties and warehouses that the story is about."""
    found = {
        term.value.matches[0]: term
        for sentence in background
        for term in sentence
        if term.kind == NAME
        and term.value.matches[0].dimension in OF_THE_STORY
        and term.value.matches[0].fit is not Fit.PART
        and term.mode is not Mode.EXCLUDED
        and not (_is_denied(sentence) and term.mode is not Mode.ONLY and not _has_only(sentence, term))
    }
    return list(found.values())


def _is_denied(sentence: Sentence) -> bool:
    return any(term.kind == "exclude_around" or term.mode is Mode.EXCLUDED for term in sentence)


def _has_only(sentence: Sentence, term: Term) -> bool:
    return any(each.mode is Mode.ONLY and each.tokens == term.tokens for each in sentence)


def periods_in(background: Sequence[Sentence], context: Context) -> list[Term]:
    """«Вчера» and «завтра» date the story itself, not the books."""
    times = (term for sentence in background for term in sentence if term.kind == TIME)
    past = (
        term
        for term in times
        if term.value.unit != "day"
        and not term.value.is_vague
        and term.value.first
        and term.value.first <= context.today
    )
    return list({(term.value.first, term.value.last): term for term in past}.values())


def dates_in(background: Sequence[Sentence], context: Context) -> list[Term]:
    """Past days that are named by their date, which «тогда» and «на отчётную дату» may point to."""
    times = (term for sentence in background for term in sentence if term.kind == TIME)
    days = (term for term in times if term.value.unit == "day" and term.value.last < context.today)
    return [term for term in days if len(term.tokens) > 1]


def days_in(background: Sequence[Sentence]) -> list[Term]:
    """«По состоянию на 30 сентября»."""
    times = (term for sentence in background for term in sentence if term.kind == TIME)
    return [term for term in times if term.value.edge == "at" and any(token.form[0].isdigit() for token in term.tokens)]


def goods_in(background: Sequence[Sentence]) -> list[Term]:
    names = (term for sentence in background for term in sentence if term.kind == NAME)
    return [term for term in names if term.value.matches[0].dimension in (Dimension.ITEM, Dimension.ITEM_GROUP)]


def assets_in(background: Sequence[Sentence]) -> list[Match]:
    """The fixed assets that the story names."""
    matches = (
        match for sentence in background for term in sentence if term.kind == NAME for match in term.value.matches
    )
    return list({match for match in matches if match.dimension is Dimension.ASSET and match.fit is not Fit.PART})


def as_named(noun: Term, background: Sequence[Sentence]) -> Term:
    """«По этой группе», «на том складе»: the one name of that kind in the story."""
    if (
        noun.group != "dimension"
        or noun.mode is not Mode.PLAIN
        or not any(token.is_any("этот", "тот") for token in noun.absorbed)
    ):
        return noun
    dimensions = lexicon().stands_for.get(noun.kind, ())
    mentions = (term.value for sentence in background for term in sentence if term.kind == NAME)
    matches = {
        match
        for each in mentions
        for match in each.matches
        if match.dimension in dimensions and match.fit is not Fit.PART
    }
    return as_name(noun, matches.pop()) if len(matches) == 1 else noun


def without_barred(background: Sequence[Sentence]) -> tuple[list[Sentence], list[Term]]:
    """«Бублик я поздравлю сам, его не включай»: the other sentences, and the names that such ones leave out."""
    rest, barred = [], []
    for sentence in background:
        parties = [term for term in sentence if term.kind == NAME and term.value.matches[0].dimension in PARTIES[1:]]
        orders = [term for term in sentence if _leaves_out(term) or _is_barred_pronoun(term)]
        pronouns = [term for term in sentence if term.kind == "pronoun"]
        is_sure = len(parties) == len(orders) == 1 and parties[0].value.matches[0].fit is not Fit.PART
        if (
            is_sure
            and pronouns
            and pronouns[-1].tokens[0].start > parties[0].tokens[0].start
            and not parties[0].is_plural
        ):
            barred.append(parties[0].but(mode=Mode.EXCLUDED, pause=Pause.NONE, preposition=None))
        else:
            rest.append(sentence)
    return rest, barred


def _is_barred_pronoun(term: Term) -> bool:
    return term.kind == "pronoun" and term.mode is Mode.EXCLUDED


def _leaves_out(term: Term) -> bool:
    is_order = term.tokens[-1].is_any("считать", "учитывать", "включать", "брать", "трогать")
    return term.kind == "exclude_around" and is_order


def restricts(term: Term, sentence: Sentence, request: Sentence) -> bool:
    """«Только по Бублику» anywhere; after the request, any «только» or «не считай»."""
    is_later = term.tokens[0].start > request[0].tokens[0].start
    if term.kind == NAME:
        best = term.value.matches[0]
        is_chance = best.dimension is Dimension.ITEM and best.fit is not Fit.WHOLE and not term.preposition
        return (term.mode is Mode.ONLY and (is_later or not is_chance)) or (term.mode is Mode.EXCLUDED and is_later)
    is_marked = term.mode in (Mode.ONLY, Mode.EXCLUDED) and (
        is_later or term.kind in ("sole_trader", "services", "company")
    )
    if term.kind == "pronoun" and (told := _parties(sentence)) and told <= _parties(request):
        return False  # the request itself says what to do with them
    if term.kind == "pronoun":
        is_narrative = any(token.word.likely("indc") for each in sentence for token in each.every_token)
        is_later &= not is_narrative  # «без неё заявку не примут»
        is_marked &= not is_narrative
    if _is_barred_pronoun(term):
        return is_later or any(each.kind == NAME and each.value.matches[0].dimension in PARTIES for each in sentence)
    if _leaves_out(term) and _is_of_another_party(sentence, request):
        return False
    return _leaves_out(term) or is_marked or (is_later and term.follows_only)


def _parties(terms: Sentence) -> set[int]:
    matches = (term.value.matches[0] for term in terms if term.kind == NAME)
    return {id_ for match in matches if match.dimension in PARTIES for id_ in match.ids}


def _is_of_another_party(sentence: Sentence, request: Sentence) -> bool:
    """Leaving somebody out changes nothing where the request is about one party by name."""
    return all(
        any(
            term.kind == NAME
            and term.value.matches[0].dimension is Dimension.COUNTERPARTY
            and term.mode is not Mode.EXCLUDED
            for term in terms
        )
        for terms in (sentence, request)
    )
