"""The wrong keyboard layout, and typos. A valid word is never corrected."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from normalizer.lexicon import lexicon
from normalizer.morphology import analyse, forms, plain, stem
from normalizer.names import NameIndex
from normalizer.spans.calendar import TIME_WORDS
from normalizer.spans.numbers import NUMBER_WORDS
from normalizer.tokens import Token

_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`" + 'QWERTYUIOP{}ASDFGHJKL:"ZXCVBNM<>~'
_RUSSIAN = "йцукенгшщзхъфывапролджэячсмитьбюё"
_LAYOUT = str.maketrans(_LATIN + "&?/", _RUSSIAN + _RUSSIAN.upper() + "?,.")
_SHORTEST_TYPO = 4
_TWO_TYPOS = 9
_VERB_ENDING = re.compile("(?:ть|л[аои]?)(?:с[яь])?$")


def fix_layout(text: str, names: NameIndex) -> str:
    """Retypes the words that make sense only in the Russian layout."""
    chunks = re.split(r"(\s+)", text)
    latin = [chunk for chunk in chunks if chunk.isascii() and re.search("[A-Za-z]", chunk)]
    strange = [chunk for chunk in latin if not _is_known(chunk, names)]
    mended = {chunk: retyped for chunk in strange if _is_known(retyped := chunk.translate(_LAYOUT), names)}
    if not re.search("[а-яё]", text, re.IGNORECASE) and sum(map(len, mended)) * 2 > sum(map(len, set(strange))):
        mended = {chunk: chunk.translate(_LAYOUT) for chunk in strange}
    else:
        mended = {chunk: retyped for chunk, retyped in mended.items() if len(chunk) >= _SHORTEST_TYPO}
    return "".join(mended.get(chunk, chunk) for chunk in chunks)


def fix_typos(tokens: Sequence[Token], names: NameIndex) -> list[Token]:
    return [replace(token, form=form) if (form := _correction(token, names)) else token for token in tokens]


def _is_known(chunk: str, names: NameIndex) -> bool:
    words = re.findall(r"[^\W\d_]+", plain(chunk))
    return all(word in _vocabulary() or analyse(word).in_dictionary or names.words_like(word) for word in words)


@cache
def _vocabulary() -> frozenset[str]:
    words = lexicon()
    return frozenset(words.concepts.words | words.units.words | words.also_named.words | TIME_WORDS | NUMBER_WORDS)


@cache
def _by_stem() -> dict[str, list[str]]:
    stems = defaultdict(list)
    for word in sorted(_vocabulary()):
        stems[_stem(word)].append(word)
    return {key: words for key, words in stems.items() if key}


def _stem(form: str) -> str:
    return stem(_VERB_ENDING.sub("", form))


def _correction(token: Token, names: NameIndex) -> str | None:
    form = token.form
    if len(form) < _SHORTEST_TYPO or not form.isalpha() or token.word.in_dictionary:
        return None
    if not _vocabulary().isdisjoint(token.keys) or names.words_like(form):
        return None
    # Slang that the dictionary lacks may get a wrong lemma, but its stem still tells.
    if slang := [word for word in _by_stem().get(_stem(form), ()) if not analyse(word).in_dictionary]:
        return slang[0]
    allowed = 2 if len(form) >= _TWO_TYPOS else 1
    near = [word for each in _near(_stem(form), _by_stem(), allowed + 1) for word in _by_stem()[each]]
    candidates = {other: word for word in near for other in forms(word, verbs_too=True)}
    if len(form) > _SHORTEST_TYPO:
        stems = names.by_stem(form[0])
        near = [word for each in _near(stem(form), stems, allowed) for word in stems[each]]
        candidates = {other: word for word in near for other in forms(word)} | candidates
    found = process.extract(form, list(candidates), scorer=OSA.distance, score_cutoff=allowed, limit=None)
    best = sorted(other for other, distance, _ in found if distance == found[0][1] and other[0] == form[0])
    # Two equally near words with different meanings: better to ask.
    if len({_meaning(candidates[other]) for other in best}) != 1:
        return None
    return max(best, key=lambda other: (other[-1] == form[-1], other == candidates[other]))


def _near(form: str, stems: Iterable[str], distance: int) -> list[str]:
    alike = [each for each in stems if each[0] == form[0]]
    return [each for each, *_ in process.extract(form, alike, scorer=OSA.distance, score_cutoff=distance, limit=12)]


def _meaning(word: str) -> str:
    concepts = lexicon().concepts.at([Token(word, word, 0)], 0)
    return next((concept for _, concept in concepts), stem(word))
