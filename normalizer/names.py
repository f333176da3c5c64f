"""The books' names, indexed by their distinct words."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from normalizer.contracts import Dimension, Name
from normalizer.lexicon import lexicon
from normalizer.morphology import analyse, forms, stem
from normalizer.tokens import fold, words_of

# How English spelling usually sounds in Russian; longer groups first.
_SOUNDS = dict(
    pair.split(":")
    for pair in """ight:айт tion:шн sch:ш sh:ш ch:ч zh:ж kh:х th:т ph:ф ck:к qu:кв ee:и ea:и oo:у ya:я yu:ю ay:ей
    ce:се ci:си a:а b:б c:к d:д e:е f:ф g:г h:х i:и j:дж k:к l:л m:м n:н o:о p:п q:к r:р s:с t:т
    u:у v:в w:в x:кс y:и z:з""".split()
)
_SOUND = re.compile("|".join(_SOUNDS))
_DIGIT = re.compile(r"\d")
_LONGEST_ABBREVIATION_MATCHES = 50
_WORDS_REMEMBERED = 5000


class Indexed(NamedTuple):
    name: Name
    words: frozenset[str]  # those that make the whole name: no legal form, brackets or generic words
    head: str | None  # the distinctive one
    legal_form: str | None
    has_brackets: bool
    proper: frozenset[str] = frozenset()  # capitalised words inside an item's name


class _Entries:
    """By id. Each is worked out when first needed: most of a large company's names are never asked about."""

    def __init__(self, names: dict[int, Name]) -> None:
        self._names = names
        self._entry = cache(lambda id_: _indexed(names[id_]))

    def __contains__(self, id_: int) -> bool:
        return id_ in self._names

    def __getitem__(self, id_: int) -> Indexed:
        return self._entry(id_)


class NameIndex:
    """Stems and numbers are indexed when first needed, since a single question to large books needs few of them."""

    def __init__(self, names: Iterable[Name] = ()) -> None:
        self.by_id = {name.id: name for name in names}
        self.entries = _Entries(self.by_id)
        self.by_word: dict[str, set[int]] = defaultdict(set)
        self._spoken: dict[str, set[str]] = defaultdict(set)  # «сбер» for «Сбербанк», «норд» for «Nord»
        self._by_letter: dict[str, list[str]] = defaultdict(list)
        self._stems: dict[str, dict[str, list[str]]] = {}
        # Contracts are named alike («Основной договор»), so only a number tells one.
        for name in (each for each in self.by_id.values() if each.dimension is not Dimension.CONTRACT):
            for word in words_of(name.name):
                self.by_word[word].add(name.id)
        for word in self.by_word:
            for spoken in _spoken_forms(word):
                self._spoken[spoken].add(word)
        for word in filter(str.isalpha, (*self.by_word, *self._spoken)):
            self._by_letter[word[0]].append(word)
        self._sorted_words = sorted(self.by_word)
        self.words_like = lru_cache(_WORDS_REMEMBERED)(self._words_like)

    def __getitem__(self, id_: int) -> Name:
        return self.by_id[id_]

    def of(self, dimension: Dimension) -> list[Name]:
        return [name for name in self.by_id.values() if name.dimension is dimension]

    def _words_like(self, form: str) -> frozenset[str]:
        """The words of names that this may be a case of."""
        candidates = set(forms(form))
        candidates.update(
            word
            for word in self.by_stem(form[:1]).get(stem(form), ())
            if not (analyse(form).in_dictionary and analyse(word).in_dictionary)
        )
        found = frozenset(word for word in candidates if word in self.by_word)
        return found.union(*(self._spoken[word] for word in candidates if word in self._spoken))

    def words_starting(self, prefix: str) -> set[str]:
        start = bisect_left(self._sorted_words, prefix)
        following = self._sorted_words[start : start + _LONGEST_ABBREVIATION_MATCHES]
        return {word for word in following if word.startswith(prefix)}

    def by_stem(self, letter: str) -> dict[str, list[str]]:
        """Of the words that start with this letter."""
        if letter in self._by_letter and letter not in self._stems:
            stems = defaultdict(list)
            for word in self._by_letter[letter]:
                stems[stem(word)].append(word)
            self._stems[letter] = dict(stems)
        return self._stems.get(letter, {})

    @cached_property
    def by_number(self) -> dict[str, list[int]]:
        ids = defaultdict(list)
        for name in self.by_id.values():
            for number in _numbers(name):
                ids[number].append(name.id)
        return dict(ids)


def _numbers(name: Name) -> Iterator[str]:
    """Its ИНН, a contract's number, a bank account's number and its last four digits."""
    if name.inn:
        yield name.inn
    if name.dimension is Dimension.CONTRACT and _DIGIT.search(number := name.number or name.name.partition(" от ")[0]):
        yield " ".join([word for word in words_of(number) if word not in ("№", "договор")])
    if name.dimension is Dimension.BANK_ACCOUNT and (digits := re.search(r"\d{20}", name.number or name.name)):
        yield from (digits[0], digits[0][-4:])


def _indexed(name: Name) -> Indexed:
    if name.dimension is Dimension.CONTRACT:
        return Indexed(name, frozenset(), None, None, has_brackets=False)
    known = lexicon()
    every = words_of(name.name)
    outside = words_of(re.sub(r"\(.*?\)", " ", name.name)) if "(" in name.name else every
    plain = [word for word in outside if word not in known.legal_forms and word[0].isalnum()] or outside
    words = [word for word in plain if word not in known.generic_words] or plain
    head = next((word for word in words if word.isalpha() and len(word) > 2), words[0] if words else None)
    legal_form = next((word for word in every if word in known.legal_forms), None)
    proper = frozenset(map(fold, re.findall(r"(?<= )[А-ЯЁ][а-яё]{3,}", name.name)))
    return Indexed(name, frozenset(words), head, legal_form, len(outside) < len(every), proper)


def _spoken_forms(word: str) -> list[str]:
    if word.isascii() and word.isalpha() and len(word) > 2:
        return [_SOUND.sub(lambda match: _SOUNDS[match[0]], word)]
    return [word.removesuffix("банк")] if word.endswith("банк") and len(word) >= 8 else []
