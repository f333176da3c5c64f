"""Names from the books, in any case and word order: whole, by the distinctive word, or in part."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from normalizer.contracts import Dimension
from normalizer.lexicon import lexicon
from normalizer.morphology import analyse
from normalizer.names import Indexed, NameIndex
from normalizer.terms import NAME, Term
from normalizer.tokens import Pause, Token, words_of

D = Dimension
_PREFERENCE = (
    *(D.ORGANIZATION, D.COUNTERPARTY, D.PERSON, D.ARTICLE, D.ITEM_GROUP, D.ITEM),
    *(D.WAREHOUSE, D.BANK_ACCOUNT, D.ASSET, D.CASH_ITEM, D.CONTRACT),
)
PARTIES = (D.ORGANIZATION, D.COUNTERPARTY, D.PERSON)
SEVERAL_AT_ONCE = (D.ITEM, D.ARTICLE, D.CASH_ITEM, D.BANK_ACCOUNT, D.ASSET)
"""«Гвозди» are all the nails, but two counterparties of one name get a question."""
_PLACE_PREPOSITIONS = ("на", "в", "во", "с", "со", "по", "из", "через")
_ADJECTIVE = re.compile("(.{4,}?)(?:ьн|н|ов|ев)(?:ый|ий|ой|ая|ое|ые|ого|ому|ым|ом|ую|ых|ыми)")
_BEFORE_A_NUMBER = ("№", "номер", "n", "который", "оканчиваться", "заканчиваться", "кончаться", "на")
_LONGEST_NAME = 10
_MOST_MATCHES = 5000


class Fit(IntEnum):
    WHOLE = 0
    DISTINCTIVE = 1
    PART = 2  # only ever offered as a choice


class Match(NamedTuple):
    dimension: Dimension
    fit: Fit
    ids: tuple[int, ...]
    are_all_meant: bool = False  # «им», said of several


class Mention(NamedTuple):
    matches: tuple[Match, ...]  # the likeliest first
    is_inflected: bool = False
    is_marked: bool = False  # quotes, a legal form or a number leave no doubt that it is a name


def name_spans(tokens: Sequence[Token], index: NameIndex) -> Iterator[tuple[int, Term]]:
    known = lexicon()
    words = [_words(token, index) for token in tokens]
    for start, token in enumerate(tokens):
        yield from _by_number(tokens, start, index)
        yield from _by_other_name(tokens, start, index)
        if (
            token.form in known.legal_forms
            or (token.word.likely("PREP", "CONJ", "PRCL") and len(token.form) <= 3)
            or not token.form[0].isalnum()
        ):
            continue
        ids: set[int] | None = None
        for end in range(start + 1, min(start + _LONGEST_NAME, len(tokens)) + 1):
            if end > start + 1 and tokens[end - 1].pause is Pause.SENTENCE:
                break
            bearers = [index.by_word[word] for word in words[end - 1]]
            ids = set().union(*bearers) if ids is None else set().union(*(ids & each for each in bearers))
            if not ids:
                break
            last = tokens[end - 1]
            is_dangling = (
                end > start + 1 and not last.glued and last.form in known.generic_words and len(last.form) <= 3
            )
            if not is_dangling and last.form not in known.legal_forms and _says_something(tokens[start:end]):
                yield from _mentions(tokens, start, end, ids, set().union(*words[start:end]), index)


def _words(token: Token, index: NameIndex) -> Collection[str]:
    found = index.words_like(token.form)
    if not found and token.word.likely("ADJF") and (root := _ADJECTIVE.fullmatch(token.form)):
        return {word for word in index.words_starting(root[1]) if len(word) <= len(root[1]) + 1}  # «ванильный»
    if not found and len(token.form) >= 3 and token.form.isalpha() and not token.word.in_dictionary:
        return index.words_starting(token.form)  # «ввг», «масл»
    return found


def _says_something(tokens: Sequence[Token]) -> bool:
    """A number or a letter alone is in too many names."""
    return len(tokens) > 1 or (tokens[0].form.isalpha() and len(tokens[0].form) > 1)


def _mentions(
    tokens: Sequence[Token], start: int, end: int, ids: set[int], said: set[str], index: NameIndex
) -> Iterator[tuple[int, Term]]:
    own = tokens[start:end]
    before = tokens[start - 1] if start and not own[0].pause else None
    after = tokens[end] if end < len(tokens) and not tokens[end].pause else None
    fits = {id_: _fit(index.entries[id_], said, own, before) for id_ in ids}
    # «Того френч-пресса» is one of them, and not all.
    if before and before.is_any("=того", "=тому", "=тот", "=ту", "=той") and not own[-1].word.likely("plur"):
        several = [id_ for id_, fit in fits.items() if fit is not None and index[id_].dimension is D.ITEM]
        fits |= dict.fromkeys(several, Fit.PART) if len(several) > 1 and Fit.WHOLE not in fits.values() else {}
    is_inflected = any(token.form not in said and token.word.tags for token in own) or said.isdisjoint(
        token.form for token in own
    )
    if matches := _best(fits, index):
        if not is_inflected or (before and before.is_any(*_PLACE_PREPOSITIONS)):
            # A bank is a counterparty too, but «на Сбере» is our account there.
            matches = tuple(sorted(matches, key=lambda match: match.dimension is not D.BANK_ACCOUNT))
        yield start, Term(NAME, tuple(own), Mention(matches, is_inflected, own[0].quoted))
    if initials := _initials(tokens[end : end + 2]):
        people = {id_: fit for id_, fit in fits.items() if _has_initials(index[id_].name, initials)}
        if matches := _best(people, index):
            yield start, Term(NAME, tuple(tokens[start : end + 2]), Mention(matches, is_inflected, is_marked=True))
    for form, first, last in ((before, start - 1, end), (after, start, end + 1)):
        if form and form.form in lexicon().legal_forms:
            parties = {id_: fit for id_, fit in fits.items() if index[id_].dimension in PARTIES[:2]}
            agreeing = {id_: fit for id_, fit in parties.items() if index.entries[id_].legal_form == form.form}
            formless = {id_: fit for id_, fit in parties.items() if index.entries[id_].legal_form is None}
            if first and tokens[first - 1].is_any("в", "во", "через"):  # «в АО „Банк“» is our account there
                agreeing = {id_: fit for id_, fit in fits.items() if index[id_].dimension is D.BANK_ACCOUNT} or agreeing
            other_form = dict.fromkeys(parties, Fit.PART) if form.form != "ип" else {}
            if matches := _best(agreeing or formless or other_form, index):
                yield first, Term(NAME, tuple(tokens[first:last]), Mention(matches, is_inflected, is_marked=True))


def _initials(tokens: Sequence[Token]) -> list[str]:
    return [token.form for token in tokens] if [len(token.form) for token in tokens] == [1, 1] else []


def _has_initials(name: str, initials: list[str]) -> bool:
    words = [word for word in words_of(name) if word not in lexicon().legal_forms]
    return [word[0] for word in words[1:]] == initials


def _fit(entry: Indexed, said: set[str], tokens: Sequence[Token], before: Token | None) -> Fit | None:
    dimension, telling = entry.name.dimension, said & entry.words
    is_alone = len(tokens) == 1
    if (
        is_alone
        and tokens[0].word.likely("ADJF")
        and not any(
            analyse(word).can_be("ADJF")
            or (word[:-1] in tokens[0].form[:-1] and analyse(word).can_be("Surn"))
            or not analyse(word).in_dictionary
            for word in said
        )
    ):
        return None  # an adjective made from a name's noun tells it only beside another of its words
    in_place = before is not None and before.is_any(
        *_PLACE_PREPOSITIONS, "склад", "счет", "банк", "и", "или", "без", "кроме"
    )
    if dimension is D.WAREHOUSE and is_alone and not in_place and not tokens[0].word.likely("NOUN"):
        return None  # «основные покупатели» are not in the warehouse «Основной»
    if not telling and dimension is D.WAREHOUSE and "магазин" in said:
        return Fit.DISTINCTIVE
    if not telling:
        return Fit.PART if entry.has_brackets and said.isdisjoint(lexicon().generic_words) else None
    if telling == entry.words:
        # «Расходы на рекламу» is whole without its generic words, but «Торговый дом Нева» is less so than «Нева».
        return Fit.DISTINCTIVE if entry.has_brackets and dimension in PARTIES else Fit.WHOLE
    spelled = [analyse(word) for word in telling if word.isalpha()]
    if not spelled:
        return Fit.DISTINCTIVE if dimension is D.ITEM and len(tokens) > 2 else None
    is_vague = is_alone and (
        spelled[0].likely("Geox", "NUMR") or (spelled[0].likely("ADJF") and not spelled[0].can_be("Surn"))
    )
    has_noun = any(word.can_be("NOUN") for word in spelled) and not is_vague
    leads = entry.head in telling or _is_adjective(entry.head or "")
    if dimension in PARTIES:
        is_surname = dimension is D.PERSON or entry.legal_form == "ип" or spelled[0].can_be("Surn")
        # In «Старая мельница» it is the noun that tells.
        tells = entry.head in telling or (has_noun and leads and len(entry.words) == 2)
        return Fit.DISTINCTIVE if tells and (is_surname or not is_vague) else Fit.PART
    if dimension is D.ITEM:
        is_code = any(not word.in_dictionary or word.likely("Abbr") for word in spelled) and not is_vague
        # A sort's proper name tells an item, unless «из Бразилии» may be about the place.
        is_place = spelled[0].likely("Geox") and before is not None and before.is_any("из", "в", "во")
        is_sort = not telling.isdisjoint(entry.proper) and not is_place
        return Fit.DISTINCTIVE if is_code or is_sort or (has_noun and (leads or not is_alone)) else Fit.PART
    if dimension in (D.ARTICLE, D.CASH_ITEM):
        if is_alone and spelled[0].likely("anim") and tokens[0].word.likely("nomn"):
            return Fit.PART  # in «сколько внёс учредитель» it is somebody who acts
        return Fit.DISTINCTIVE if entry.head in telling or not is_vague else Fit.PART
    if dimension is D.ITEM_GROUP:
        return Fit.DISTINCTIVE if has_noun else Fit.PART
    return Fit.DISTINCTIVE if dimension is not D.ASSET or not is_vague else Fit.PART


def _is_adjective(word: str) -> bool:
    """The ending is tried first, since a common word may be in thousands of names."""
    return word.endswith(("й", "я", "е")) and analyse(word).likely("ADJF")


def _best(fits: dict[int, Fit | None] | dict[int, Fit], index: NameIndex) -> tuple[Match, ...]:
    """Each dimension's best fitting names. Those that nothing in the books refers to give way to the rest."""
    ranked: dict[Dimension, dict[tuple[Fit, bool], list[int]]] = defaultdict(lambda: defaultdict(list))
    for id_, fit in fits.items():
        if fit is not None:
            ranked[index[id_].dimension][fit, not index[id_].used].append(id_)
    matches = []
    for dimension, by_rank in ranked.items():
        ids = sorted(by_rank[best := min(by_rank)])
        matches.append(Match(dimension, best[0] if len(ids) <= _MOST_MATCHES else Fit.PART, tuple(ids)))
    sure = [match for match in matches if match.fit is not Fit.PART]
    return tuple(sorted(sure or matches, key=_preference))


def _preference(match: Match) -> tuple[int, int]:
    # What was spent on is a cost item even if a bought service bears the name more fully; a part of a group's name
    # («чай» of «Чай и кофе») means those goods rather than the whole group.
    fit = Fit.WHOLE if match.dimension is D.ARTICLE and match.fit is Fit.DISTINCTIVE else match.fit
    is_part_of_group = match.dimension is D.ITEM_GROUP and match.fit is not Fit.WHOLE
    return fit, _PREFERENCE.index(D.WAREHOUSE if is_part_of_group else match.dimension)


def _by_number(tokens: Sequence[Token], start: int, index: NameIndex) -> Iterator[tuple[int, Term]]:
    """«ИНН 7701234567», «договор № 12/С», «счёт 7648»."""
    leads = {"инн": PARTIES[:2], "договор": (D.CONTRACT,), "контракт": (D.CONTRACT,), "счет": (D.BANK_ACCOUNT,)}
    lead = next((word for word in leads if tokens[start].is_any(word)), None)
    first = start + bool(lead)
    while lead and first < len(tokens) and tokens[first].is_any(*_BEFORE_A_NUMBER):
        first += 1
    if (
        first == start + 1
        and first + 1 < len(tokens)
        and tokens[first].text == "с"
        and not tokens[first + 1].is_attached
    ):
        return  # «…договоров с 1 по 15 декабря» is no contract «С-1»
    for end in range(first + 1, min(first + 6, len(tokens)) + 1):
        code = tokens[first:end]
        if not (lead or len(code) == 1 or code[-1].is_attached):
            return
        number = " ".join(token.form for token in code)
        is_code = len(number) > 4 and any(token.form.isalpha() for token in code)
        if any(map(str.isdigit, number)) and (lead or is_code or (number.isdigit() and len(number) >= 10)):
            ids = index.by_number.get(number, ())
            fits = {id_: Fit.WHOLE for id_ in ids if not lead or index[id_].dimension in leads[lead]}
            if matches := _best(fits, index):
                yield start, Term(NAME, tuple(tokens[start:end]), Mention(matches, is_marked=True))


def _by_other_name(tokens: Sequence[Token], start: int, index: NameIndex) -> Iterator[tuple[int, Term]]:
    for end, others in lexicon().also_named.at(tokens, start):
        fits: dict[int, Fit | None] = {}
        for other in others.split(","):
            words = [index.words_like(word) for word in words_of(other)]
            ids = set.intersection(*(set().union(*(index.by_word[word] for word in each)) for each in words))
            fits |= {id_: Fit.DISTINCTIVE for id_ in ids if index[id_].dimension in SEVERAL_AT_ONCE[1:4]}
        if matches := _best(fits, index):
            yield start, Term(NAME, tuple(tokens[start:end]), Mention(matches))
