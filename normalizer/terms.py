"""A term is a stretch of the message with one meaning. Spans make terms, and binding joins neighbours."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from normalizer.lexicon import lexicon
from normalizer.tokens import Pause, Token

# Kinds of term besides the lexicon's concepts.
TIME = "<time>"
BAD_DATE = "<bad date>"
NUMBER = "<number>"
THRESHOLD = "<threshold>"
UNIT = "<unit>"
RATE = "<VAT rate>"
ACCOUNT = "<account>"
NAME = "<name>"
DOCUMENT_NUMBER = "<document number>"
PURPOSE = "<purpose>"
UNKNOWN = "<unknown>"


class Mode(Enum):
    PLAIN = auto()
    ONLY = auto()
    EXCLUDED = auto()
    INCLUDED = auto()  # «включая …», which must agree with the figure's definition
    GROUPED = auto()
    COUNTED = auto()


class Term(NamedTuple):
    kind: str
    tokens: tuple[Token, ...]
    value: Any = None
    preposition: str | None = None
    mode: Mode = Mode.PLAIN
    pause: Pause = Pause.NONE  # before it, or before the small words that it has absorbed
    absorbed: tuple[Token, ...] = ()  # the harmless words just before it
    trailing: tuple[Token, ...] = ()  # those that end its sentence
    follows_only: bool = False  # it stands in a clause after «только» or «кроме», which it may be the object of
    is_first: bool = False

    @property
    def group(self) -> str | None:
        return lexicon().group_of.get(self.kind)

    @property
    def is_concept(self) -> bool:
        """It says what the question is about, so a reading must account for it."""
        return self.group in ("subject", "qualifier", "dimension", "trouble") or self.kind.startswith(("why", "not_"))

    @property
    def text(self) -> str:
        return text_of(self.tokens)

    @property
    def phrase(self) -> str:
        """With its preposition, without which an inflected word reads badly: «по менеджерам», «со скидкой»."""
        plain = f"{self.preposition} {self.text}" if self.preposition else self.text
        return re.sub(r"(?i)^(с(?= [сзшж][^аеёиоуыэюя])|в(?= [вф][^аеёиоуыэюя]))", r"\1о", plain)

    @property
    def every_token(self) -> tuple[Token, ...]:
        return (*self.absorbed, *self.tokens, *self.trailing)

    def can_be(self, *grammemes: str) -> bool:
        return any(token.word.can_be(*grammemes) for token in self.tokens)

    @property
    def is_verb(self) -> bool:
        """A finite verb or «должен»; participles are not."""
        return any(token.word.likely("VERB", "INFN", "ADJS") for token in self.tokens)

    @property
    def is_animate(self) -> bool:
        """The dictionary takes «дебиторка» for a woman."""
        return self.can_be("NOUN", "anim") and not self.tokens[0].is_any("дебиторка", "кредиторка")

    @property
    def is_plural(self) -> bool:
        return any(token.word.can_be("plur") for token in self.tokens if token.word.likely("NOUN", "ADJF"))

    def but(self, **changes: Any) -> "Term":
        return self._replace(**changes)


Terms = list[Term]


def joined(first: Term, *others: Term, **changes: object) -> Term:
    tokens = sorted({token for term in (first, *others) for token in term.tokens}, key=lambda token: token.start)
    leading = min((first, *others), key=lambda term: term.tokens[0].start)
    preposition = leading.preposition or first.preposition
    return first.but(**{"tokens": tuple(tokens), "pause": leading.pause, "preposition": preposition} | changes)


def text_of(tokens: Iterable[Token]) -> str:
    pieces = ((token.gap if token.is_attached or token.glued else " ") + token.text for token in tokens)
    return "".join(pieces).lstrip(" -/.")


def last_sentence(terms: Terms) -> Terms:
    return terms[max((place for place, term in enumerate(terms) if term.pause is Pause.SENTENCE), default=0) :]


def names_subject(terms: Iterable[Term]) -> bool:
    return any(term.group in ("subject", "trouble") for term in terms)


def kind_at(terms: Sequence[Term], index: int) -> str | None:
    return terms[index].kind if 0 <= index < len(terms) else None
