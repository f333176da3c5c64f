"""What a Russian word form can be. Every parse is kept; later stages choose."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

_ENDING = re.compile(
    r"(?:ами|ями|ого|его|ому|ему|ыми|ими|ах|ях|ам|ям|ом|ем|ов|ев|ой|ей|ый|ий|ая|яя|ое|ее|ую|юю|ые|ие|ых|их|ым|им|[аеиоуыьюяй])$"
)
_UNLIKELY = 0.004
"""Parses below this share are dictionary curiosities, such as «для» as a form of «длить»."""


@dataclass(frozen=True)
class Word:
    lemmas: tuple[str, ...]  # the likeliest first
    tags: tuple[frozenset[str], ...]  # OpenCorpora grammemes of each parse
    in_dictionary: bool

    def can_be(self, *grammemes: str) -> bool:
        return any(tag.issuperset(grammemes) for tag in self.tags)

    def likely(self, *grammemes: str) -> bool:
        """Whether the likeliest parse has any of these."""
        return bool(self.tags) and not self.tags[0].isdisjoint(grammemes)


@cache
def _analyzer() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


@lru_cache(maxsize=1000)
def _parses(form: str) -> list[Any]:
    """A new word is asked for its parses and then for its forms, and looking it up is the slow part."""
    return list(_analyzer().parse(form))


def plain(text: str) -> str:
    return text.lower().replace("ё", "е")


@lru_cache(maxsize=50_000)
def analyse(form: str) -> Word:
    if not re.fullmatch("[а-я]{1,40}", form):
        return Word((), (), in_dictionary=False)
    every = _parses(form)
    parses = [parse for parse in every if parse.score >= _UNLIKELY] or every
    # The lemma of «наибольшей» is «большой» and that of «упомянутых» a verb, so such words are listed as they are said.
    own = (
        parse.inflect({"masc", "sing", "nomn"}) for parse in parses if parse.tag.POS == "PRTF" or "Supr" in parse.tag
    )
    lemmas = (*(parse.normal_form for parse in parses), *(each.word for each in own if each))
    return Word(
        lemmas=tuple(dict.fromkeys(map(plain, lemmas))),
        tags=tuple(frozenset(parse.tag.grammemes) for parse in parses),
        in_dictionary=_analyzer().word_is_known(form),
    )


@lru_cache(maxsize=20_000)
def forms(form: str, verbs_too: bool = False) -> frozenset[str]:
    """Every inflection of a noun or adjective, from any one of them."""
    if not analyse(form).tags:
        return frozenset({form})
    parses = [each for each in _parses(form) if verbs_too or each.tag.POS in ("NOUN", "ADJF")]
    lexemes = {(each.normal_form, each.tag.POS, each.tag.gender): each for each in parses}
    return frozenset({form, *(plain(other.word) for each in lexemes.values() for other in each.lexeme)})


def stem(form: str) -> str:
    """A rough stem, for words that the dictionary lacks."""
    cut = _ENDING.sub("", form)
    return cut if len(cut) >= 3 else form
