"""Which trouble a free description tells of, by the words that people use for each.

Recipes need the right concepts side by side, and a layman's story seldom has them. Cues are weighed together instead.
They choose only which checks to run, never a figure or a condition.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import sqrt

from normalizer.contracts import Check, Review
from normalizer.lexicon import data, lexicon
from normalizer.terms import Term
from normalizer.tokens import Token

_STEM = 5
_NEAR = 0.72
_MOST_NEAR = 3
_BACKED = 1.3
Trouble = Check | Review


@dataclass(frozen=True)
class Suspicion:
    scores: dict[Trouble, float]  # the likeliest first
    odds: float  # of the likeliest trouble against the likeliest question that is about none
    strength: float  # the likeliest one's score, allowing for the message's length

    @property
    def likeliest(self) -> Trouble:
        return next(iter(self.scores))

    def share(self, trouble: Trouble) -> float:
        return self.scores.get(trouble, 0) / self.scores[self.likeliest]

    def backed_by(self, troubles: Collection[Trouble]) -> "Suspicion":
        """A recipe that fits is evidence too."""
        scores = {each: score * (_BACKED if each in troubles else 1) for each, score in self.scores.items()}
        ranked = dict(sorted(scores.items(), key=lambda each: -each[1]))
        return Suspicion(ranked, self.odds * max(ranked.values()) / self.scores[self.likeliest], self.strength)

    def near(self) -> list[Trouble]:
        return [trouble for trouble in self.scores if self.share(trouble) >= _NEAR][:_MOST_NEAR]


def cues_of(tokens: Sequence[Token]) -> set[str]:
    """Lemmas, their first letters, which relatives share, and the lexicon's concepts. «Не» marks the next word's."""
    found: set[str] = set()
    for start, token in enumerate(tokens):
        lemma = next(iter(token.word.lemmas), token.form)
        concepts = [f"#{concept}" for _, concept in lexicon().concepts.at(tokens, start)][:1]
        found.update((lemma, lemma.partition(".")[0], *concepts))
        if len(lemma) > _STEM and lemma.isalpha():
            found.add(lemma[:_STEM] + "~")
        if start and tokens[start - 1].form in ("не", "без", "нет"):
            found.update(f"!{each}" for each in concepts or [lemma])
    return found


def suspicion_of(terms: Sequence[Term]) -> Suspicion | None:
    return _suspicion(frozenset(token for term in terms for token in term.every_token))


@lru_cache(maxsize=32)  # each way to read a message asks again about the same words
def _suspicion(tokens: frozenset[Token]) -> Suspicion | None:
    totals: dict[str, int] = {}
    for cue in (cues := sorted(cues_of(sorted(tokens, key=lambda each: each.start)))):
        for subject, weight in _weights().get(cue, {}).items():
            totals[subject] = totals.get(subject, 0) + weight
    ranked = sorted(totals.items(), key=lambda each: -each[1])
    troubles = {_TROUBLES[subject]: float(score) for subject, score in ranked if subject in _TROUBLES}
    rival = max((score for subject, score in totals.items() if subject not in _TROUBLES), default=1)
    best = max(troubles.values(), default=0)
    return Suspicion(troubles, best / rival, best / sqrt(len(cues))) if troubles else None


def is_cue(token: Token, troubles: Sequence[Trouble]) -> bool:
    """Whether the word is one that these troubles are told in, and so no condition on them."""
    subjects = (subject for cue in cues_of([token]) for subject in _weights().get(cue, ()))
    return any(_TROUBLES.get(subject) in troubles for subject in subjects)


def subject_of(trouble: Trouble) -> str:
    return f"{type(trouble).__name__.lower()}_{trouble}"


_TROUBLES: dict[str, Trouble] = {subject_of(each): each for each in (*Check, *Review)}


@cache
def _weights() -> dict[str, dict[str, int]]:
    by_cue: dict[str, dict[str, int]] = {}
    for subject, listed in data("cues").items():
        words = listed.split()
        for cue, weight in zip(words[::2], words[1::2], strict=True):
            by_cue.setdefault(cue, {})[subject] = int(weight)
    return by_cue
