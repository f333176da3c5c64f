"""What to offer while a question is being typed: names from the books, and whole questions."""

import re
from collections.abc import Iterator
from heapq import nsmallest

from assistant.contracts import Suggestion
from composer.wording.dimensions import NOUNS
from composer.wording.examples import EXAMPLES, FURTHER_EXAMPLES
from normalizer.contracts import Dimension
from normalizer.lexicon import lexicon
from normalizer.names import NameIndex
from normalizer.tokens import words_of

_MOST = 7
_MOST_QUESTIONS = 4
_SHORTEST_BEGINNING = 3
_LONGEST_NAME_WORDS = 4


def suggest(text: str, names: NameIndex) -> list[Suggestion]:
    if len(text.strip()) < _SHORTEST_BEGINNING:
        return []
    return [*[*_questions(text)][:_MOST_QUESTIONS], *_names(text, names)][:_MOST]


def _questions(text: str) -> Iterator[Suggestion]:
    typed = words_of(text)
    for question in (*EXAMPLES, *FURTHER_EXAMPLES):
        own = words_of(question)
        if typed and typed != own and all(any(word.startswith(each) for word in own) for each in typed):
            yield Suggestion(label=question, text=question)


def _names(text: str, names: NameIndex) -> Iterator[Suggestion]:
    """The longest run of last words that begins some name is completed to that name."""
    if not text[-1].isalnum():
        return
    for word in [*re.finditer(r"\S+", text)][-_LONGEST_NAME_WORDS:]:
        *whole, begun = words_of(text[word.start() :]) or [""]
        if not whole and (len(begun) < _SHORTEST_BEGINNING or begun in lexicon().concepts.words):
            continue
        ids = {id_ for each in names.words_starting(begun) for id_ in names.by_word[each]}
        ids = ids.intersection(*(names.by_word.get(each, ()) for each in whole))
        if used := [names[id_] for id_ in ids if names[id_].used]:
            best = nsmallest(_MOST, used, key=lambda each: (each.dimension is not Dimension.COUNTERPARTY, each.name))
            for name, kind in dict.fromkeys((each.name, NOUNS[each.dimension].one) for each in best):
                yield Suggestion(label=name, kind=kind, text=f"{text[: word.start()]}{name} ")
            return
