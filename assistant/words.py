"""`words.toml` in the data folder: a company's own words, validated whole and read again when it changes."""

import logging
import re
import tomllib
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from threading import Lock

from pydantic import BaseModel, ConfigDict, ValidationError

from composer.wording import own_words
from composer.wording.problems import problem_text
from executors.problems import Problem
from executors.problems.words import WordsProblem
from normalizer.lexicon import lexicon
from normalizer.lexicon.overlay import Overlay, OwnPhrases, guards
from normalizer.morphology import forms
from normalizer.spans.calendar import TIME_WORDS
from normalizer.spans.numbers import NUMBER_WORDS
from normalizer.tokens import Token, tokenize

WORDS_FILE = "words.toml"
_LONGEST_PHRASE = 6
_TOPICAL = ("subject", "qualifier", "dimension", "trouble")
_STRUCTURAL = ("preposition", "grammar")
_log = logging.getLogger(__name__)


class Written(BaseModel):
    model_config = ConfigDict(extra="forbid")

    disabled: list[str] = []
    synonyms: dict[str, list[str]] = {}  # by a word that Saldo knows
    nicknames: dict[str, list[str]] = {}  # by a counterparty's name or ИНН
    questions: dict[str, str] = {}  # by title


class OwnWords:
    """A bad file stops the start, since there is no good version to keep. Later it only leaves a warning."""

    def __init__(self, home: Path) -> None:
        self._file, self._lock = home / WORDS_FILE, Lock()
        self._seen = content_of(self._file)
        self._overlay = read_words(self._file, self._seen)[1]
        self._warned: str | None = None

    def current(self) -> Overlay:
        with self._lock:
            try:
                if (content := content_of(self._file)) != self._seen:
                    self._seen, self._warned = content, None
                    self._overlay = read_words(self._file, content)[1]
            except Problem as problem:
                if (text := problem_text(problem.code, problem.params)) != self._warned:
                    self._warned = text
                    _log.warning("%s", own_words.kept(text, self._overlay.revision))
            return self._overlay


def content_of(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise Problem(WordsProblem.UNREADABLE, file=str(file), line=None) from error


def read_words(file: Path, content: bytes | None) -> tuple[Written, Overlay]:
    if content is None:
        return Written(), Overlay()
    written = _parsed(str(file), content)
    if fault := next(_faults(written), None):
        code, params = fault
        raise Problem(code, file=str(file), **params)
    concepts = {known: _concept(known) or "" for known in written.synonyms}
    return written, Overlay(
        revision=sha256(content).hexdigest()[:12],
        synonyms=OwnPhrases((own, concepts[known]) for known, listed in written.synonyms.items() for own in listed),
        disabled=OwnPhrases((phrase, "") for phrase in written.disabled),
        nicknames=OwnPhrases((own, name) for name, listed in written.nicknames.items() for own in listed),
        questions=OwnPhrases(written.questions.items()),
    )


def field_name(section: str, key: str) -> str:
    return f"{section}.{key!r}"


def _parsed(file: str, content: bytes) -> Written:
    try:
        return Written.model_validate(tomllib.loads(content.decode("utf-8-sig")))
    except ValidationError as error:
        first = error.errors()[0]
        section, *keys = (part for part in first["loc"] if isinstance(part, str))
        code = WordsProblem.UNKNOWN_FIELD if first["type"] == "extra_forbidden" else WordsProblem.BAD_SHAPE
        raise Problem(code, file=file, field=field_name(section, keys[0]) if keys else section) from error
    except ValueError as error:
        line = re.search(r"at line (\d+)", str(error))
        raise Problem(WordsProblem.UNREADABLE, file=file, line=int(line[1]) if line else None) from error


def _faults(written: Written) -> Iterator[tuple[WordsProblem, dict[str, str]]]:
    known = [("disabled", phrase) for phrase in written.disabled]
    known += [(field_name("synonyms", phrase), phrase) for phrase in written.synonyms]
    for field, phrase in known:
        if code := _phrase_fault(phrase) or (None if _concept(phrase) else WordsProblem.NOT_A_CONCEPT):
            yield code, {"field": field, "phrase": phrase}
    for title, question in written.questions.items():
        if not (tokens := tokenize(question)) or any(guards(tokens)):
            code = WordsProblem.GUARD if tokens else WordsProblem.BAD_SHAPE
            yield code, {"field": field_name("questions", title), "phrase": question}
    defined = OwnPhrases()
    for field, phrase in _own_phrases(written):
        if code := _phrase_fault(phrase):
            yield code, {"field": field, "phrase": phrase}
            continue
        tokens = tokenize(phrase)
        for start, end, other in defined.find(tokens):
            if end - start == len(tokens) and other != field:
                yield WordsProblem.TWO_MEANINGS, {"field": field, "phrase": phrase, "other": other}
        defined.add(phrase, field)


def _own_phrases(written: Written) -> Iterator[tuple[str, str]]:
    yield from (("disabled", phrase) for phrase in written.disabled)
    for section, table in (("synonyms", written.synonyms), ("nicknames", written.nicknames)):
        yield from ((field_name(section, key), phrase) for key, listed in table.items() for phrase in listed)
    yield from ((field_name("questions", title), title) for title in written.questions)


def _phrase_fault(phrase: str) -> WordsProblem | None:
    tokens = tokenize(phrase)
    if not 0 < len(tokens) <= _LONGEST_PHRASE or any(token.pause for token in tokens):
        return WordsProblem.BAD_PHRASE
    if any(guards(tokens)):
        return WordsProblem.GUARD
    return WordsProblem.GRAMMAR if all(map(_is_structural, tokens)) and not _concept(phrase) else None


def _is_structural(token: Token) -> bool:
    """Giving «без» or «май» another meaning would silently take a condition out of every question."""
    known = lexicon()
    groups = {known.group_of[concept] for _, concept in known.concepts.at([token], 0)}
    is_counting = not token.form.isalpha() or not forms(token.form).isdisjoint(TIME_WORDS | NUMBER_WORDS)
    return is_counting or not groups.isdisjoint(_STRUCTURAL)


def _concept(phrase: str) -> str | None:
    known, tokens = lexicon(), tokenize(phrase)
    whole = (concept for end, concept in known.concepts.at(tokens, 0) if end == len(tokens))
    return concept if (concept := next(whole, None)) and known.group_of[concept] in _TOPICAL else None
