"""Text to tokens. Punctuation is not a token but a mark on the one that follows it."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property, lru_cache

from normalizer.morphology import Word, analyse, plain

_TOKEN = re.compile(
    r"""\d{4}-\d\d-\d\d(?!\d) | \d{1,2}/\d{1,2}/\d{2,4}
      | (?<![\d.,])[1-9]\d{0,2}(?:[ \u00a0\u202f]\d{3})+(?:[.,]\d{1,2})?(?!\d)
      | [1-9]\d{0,2}(?:,\d{3}){2,3}(?!\d) | \d+(?:\.\d+)+ | \d+(?:,\d+(?!,?\d))?
      | [^\W\d_]+ | [%№<>=≥≤+$€₽]""",
    re.VERBOSE,
)
_POINT = re.compile(r"(?:^|(?<=[\s:;]))(\d)[).](?=\s*[^\W\d])")
_QUOTE, _DASH = re.compile('[«»"“”„]'), re.compile("[-‑–—]")
_LOOKALIKES = str.maketrans("aceopxykmtbh", "асеорхукмтвн")
_ABBREVIATIONS = frozenset(
    """кв гг тыс млн млрд руб коп шт мес сч янв фев февр мар апр авг сен сент окт ноя нояб дек упак юр
    физ хоз корр ост""".split()
)


class Pause(IntEnum):
    NONE = 0
    COMMA = 1
    SENTENCE = 2


@dataclass(frozen=True)
class Token:
    text: str  # as typed
    form: str  # lower case, ё as е, typos mended
    start: int
    pause: Pause = Pause.NONE
    glued: bool = False  # no space before it: «300к», «76.АВ»
    dashed: bool = False
    quoted: bool = False
    gap: str = " "  # what stands between it and the previous token
    asked: bool = False  # its sentence ends with a question mark

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_attached(self) -> bool:
        """It is a part of one code with the previous token: «АБ00-000074», «12/А»."""
        return self.gap in ("", "-", "/")

    @cached_property
    def word(self) -> Word:
        return analyse(self.form)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """What the lexicon may list it as."""
        return _keys(self.form)

    @cached_property
    def key_set(self) -> frozenset[str]:
        return frozenset(self.keys)

    def is_any(self, *words: str) -> bool:
        return not self.key_set.isdisjoint(words)


@lru_cache(maxsize=10_000)
def _keys(form: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(("=" + form, form, *analyse(form).lemmas)))


def tokenize(text: str) -> list[Token]:
    text = _without_numbering(text)
    tokens: list[Token] = []
    quoted, sentence_start = False, 0
    for match in _TOKEN.finditer(text):
        gap = text[tokens[-1].end if tokens else 0 : match.start()]
        for mark in _QUOTE.findall(gap):
            quoted = mark in "«„" or (mark in '"“' and not quoted)
        pause = _pause(tokens[-1], gap) if tokens else Pause.NONE
        if pause is Pause.SENTENCE:
            _mark_question(tokens, sentence_start, gap)
            sentence_start = len(tokens)
        glued = bool(tokens) and gap in ("", ".") and pause is Pause.NONE
        dashed = bool(_DASH.search(gap))
        tokens.append(
            Token(match[0], fold(match[0]), match.start(), pause, glued, dashed, quoted, gap if tokens else " ")
        )
    if tokens:
        _mark_question(tokens, sentence_start, text[tokens[-1].end :])
    return tokens


def _without_numbering(text: str) -> str:
    """In «1) выручка 2) долги» the numbers only divide the questions. The text keeps its length."""
    numbers = [int(number) for number in _POINT.findall(text)]
    is_numbered = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
    return _POINT.sub(lambda point: "  " if point[1] == "1" else "; ", text) if is_numbered else text


def words_of(name: str) -> list[str]:
    """The forms that `tokenize` would give, without the rest of its work."""
    return list(map(fold, _TOKEN.findall(name)))


@lru_cache(maxsize=1000)  # names repeat their legal forms and nouns
def fold(text: str) -> str:
    """Latin letters in a Russian word, and single ones as in «E27» or «3x2», read as the letters they look like."""
    form = plain(text)
    return form.translate(_LOOKALIKES) if len(form) == 1 or not form.isascii() else form


def _pause(previous: Token, gap: str) -> Pause:
    if gap == " ":
        return Pause.NONE
    shortened = (len(previous.form) == 1 and previous.form.isalpha()) or previous.form in _ABBREVIATIONS
    in_code = gap == "." and previous.form[-1].isdigit()
    if re.search("[?!;\n]", gap) or ("." in gap and not shortened and not in_code):
        return Pause.SENTENCE
    return Pause.COMMA if re.search("[,:()]", gap) else Pause.NONE


def _mark_question(tokens: list[Token], start: int, ending: str) -> None:
    if "?" in ending:
        tokens[start:] = [replace(token, asked=True) for token in tokens[start:]]
