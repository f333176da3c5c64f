"""A company's own words, laid over the lexicon. They are passed in; no guard's words can be taken over."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from normalizer.lexicon import lexicon
from normalizer.morphology import analyse, forms, stem
from normalizer.tokens import Token, tokenize, words_of

Found = tuple[int, int, str]  # start, end and meaning
_AROUND_A_TITLE = ("show", "asking", "greeting", "thanks")


class OwnPhrases:
    """Phrases as people write them, in any form and with no notation, found in every other form."""

    def __init__(self, meanings: Iterable[tuple[str, str]] = ()) -> None:
        self._by_first: dict[str, list[tuple[list[frozenset[str]], str]]] = defaultdict(list)
        for phrase, meaning in meanings:
            self.add(phrase, meaning)

    def add(self, phrase: str, meaning: str) -> None:
        slots = [forms(word, verbs_too=True) | _keys(word) for word in words_of(phrase)]
        for key in slots[0]:
            self._by_first[key].append((slots, meaning))

    def __bool__(self) -> bool:
        return bool(self._by_first)

    def find(self, tokens: Sequence[Token]) -> list[Found]:
        if not self:
            return []
        found = {
            (start, start + len(slots), meaning)
            for start, token in enumerate(tokens)
            for key in _keys(token.form)
            for slots, meaning in self._by_first.get(key, ())
            if _fits(tokens[start : start + len(slots)], slots)
        }
        guarded = {place for start, end, _ in guards(tokens) for place in range(start, end)} if found else set()
        return sorted(each for each in found if guarded.isdisjoint(range(each[0], each[1])))


@dataclass(frozen=True)
class Overlay:
    revision: str | None = None
    synonyms: OwnPhrases = field(default_factory=OwnPhrases)  # each means a concept
    disabled: OwnPhrases = field(default_factory=OwnPhrases)
    nicknames: OwnPhrases = field(default_factory=OwnPhrases)  # each means a counterparty's name or ИНН
    questions: OwnPhrases = field(default_factory=OwnPhrases)  # each means a message

    def saved_question(self, text: str) -> str | None:
        """Only a title said by itself counts: a condition beside it might reach just one of the saved questions."""
        tokens = tokenize(text) if self.questions else []
        for start, end, question in self.questions.find(tokens):
            if _only_asks(tokens[:start]) and _only_asks(tokens[end:]):
                return question
        return None

    def uncorrected(self, typed: Sequence[Token], corrected: Sequence[Token]) -> list[Token]:
        """An own word is no typo of one of ours."""
        tokens = list(corrected)
        for start, end, _ in (*self.synonyms.find(typed), *self.nicknames.find(typed)):
            tokens[start:end] = typed[start:end]
        return tokens

    def concepts(self, tokens: Sequence[Token]) -> dict[int, list[tuple[int, str]]]:
        """The end and the concept of each phrase by its start: the company's, then what is left of the lexicon's."""
        known, synonyms = lexicon(), self.synonyms.find(tokens)
        taken = {place for start, end, _ in (*synonyms, *self.nicknames.find(tokens)) for place in range(start, end)}
        off = {place for start, end, _ in self.disabled.find(tokens) for place in range(start, end)}
        found: dict[int, list[tuple[int, str]]] = defaultdict(list)
        for start, end, concept in synonyms:
            found[start].append((end, concept))
        for start in range(len(tokens)):
            for end, concept in list(known.concepts.at(tokens, start)) or _by_plain_verb(tokens[start], start):
                if off.isdisjoint(range(start, end)) and not taken.issuperset(range(start, end)):
                    found[start].append((end, concept))
        return found


def _by_plain_verb(token: Token, start: int) -> list[tuple[int, str]]:
    """A verb that the lexicon lacks may be a known one made passive («отпускалась») or colloquial («наоказывали»)."""
    if not token.word.likely("VERB", "INFN") or (token.word.in_dictionary and not token.word.likely("impf")):
        return []
    known, active = lexicon(), re.sub("с[яь]$", "", token.word.lemmas[0])
    plain = [active] if token.word.in_dictionary else [active, re.sub("^(пона|по|на)", "", active)]
    found = (concept for verb in plain for _, concept in known.concepts.at([Token(verb, verb, 0)], 0))
    return [(start + 1, concept) for concept in found if known.group_of[concept] in ("subject", "qualifier")][:1]


def guards(tokens: Sequence[Token]) -> Iterator[Found]:
    """The words that put a request out of scope."""
    known = lexicon()
    for start in range(len(tokens)):
        for end, concept in known.concepts.at(tokens, start):
            if known.group_of[concept] == "refusal":
                yield start, end, concept


def _keys(form: str) -> frozenset[str]:
    """The dictionary may guess wrongly how slang inflects, but its stem still tells."""
    word = analyse(form)
    return frozenset({form, "~" + stem(form)} if word.tags and not word.in_dictionary else {form})


def _fits(tokens: Sequence[Token], slots: Sequence[frozenset[str]]) -> bool:
    is_unbroken = len(tokens) == len(slots) and not any(token.pause for token in tokens[1:])
    return is_unbroken and all(slot & _keys(token.form) for token, slot in zip(tokens, slots, strict=True))


def _only_asks(tokens: Sequence[Token]) -> bool:
    known, reached = lexicon(), {0}
    for start in range(len(tokens)):
        for end, concept in known.concepts.at(tokens, start) if start in reached else ():
            if concept in _AROUND_A_TITLE or known.group_of[concept] == "harmless":
                reached.add(end)
    return len(tokens) in reached
