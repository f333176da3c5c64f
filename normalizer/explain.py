"""Understanding a message while noting each stage's candidates, and why one won."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from normalizer.context import Context
from normalizer.contracts import Binding, Doubt
from normalizer.contracts.explanation import Attempt, Candidate, Explanation, Segmentation, TieBreak
from normalizer.lexicon.readings import Reading
from normalizer.names import NameIndex
from normalizer.resolve import Resolved
from normalizer.terms import NAME, Mode, Term
from normalizer.understand import understand
from normalizer.watcher import Rank, Watcher

_MOST_BEARERS = 3


def explain(message: str, context: Context) -> Explanation:
    notes = _Notes(context.names)
    understanding = understand(message, replace(context, watcher=notes))
    for segmentation in notes.segmentations:
        every = segmentation.attempts
        segmentation.attempts = [each for place, each in enumerate(every) if each not in every[:place]]
    return Explanation(notes.found, notes.segmentations, understanding)


class _Notes(Watcher):
    def __init__(self, names: NameIndex) -> None:
        self.found: list[Binding] = []
        self.segmentations: list[Segmentation] = []
        self._names = names
        self._is_settled = False
        self._attempt = Attempt("", (), ())
        self._ranked: list[tuple[Rank, Reading]] = []

    def spans(self, found: Sequence[Term]) -> None:
        if not self._is_settled:
            self.found = list(dict.fromkeys(self._told(sorted(found, key=lambda term: term.tokens[0].start))))

    def terms(self, chosen: Sequence[Term], bound: Sequence[Term]) -> None:
        if not self._is_settled:
            self.segmentations.append(Segmentation(self._told(chosen), self._told(bound)))

    def question(self, terms: Sequence[Term], present: Collection[str]) -> None:
        said = {term.kind for term in terms}.intersection(present)
        words = " ".join(term.text for term in terms)
        self._attempt, self._ranked = Attempt(words, tuple(sorted(said)), tuple(sorted(set(present) - said))), []
        if self.segmentations and not self._is_settled:
            self.segmentations[-1].attempts.append(self._attempt)

    def fits(self, reading: Reading, rank: Rank) -> None:
        self._ranked.append((rank, reading))

    def leaves(self, reading: Reading, concepts: Collection[str]) -> None:
        self._attempt.candidates.append(Candidate(reading.templates, unaccounted=tuple(sorted(concepts))))

    def tried(self, reading: Reading, resolved: Resolved) -> None:
        is_taken, outcome = resolved.reading is not None, resolved.outcome
        failure = outcome if isinstance(outcome, Doubt) and not is_taken else None
        noted = [Candidate(reading.templates, reading.is_symptom, is_taken, failure=failure)]
        if is_taken and (own := next((rank for rank, each in self._ranked if each is reading), None)):
            for rank, rival in sorted(self._ranked, key=lambda each: each[0]):
                if rank > own:
                    by = next(name for name, ours, theirs in zip(TieBreak, own, rank, strict=True) if ours != theirs)
                    noted.append(Candidate(rival.templates, lost_by=by))
        place = sum(not each.unaccounted for each in self._attempt.candidates)
        self._attempt.candidates[place:place] = noted

    def settled(self) -> None:
        self._is_settled = True

    def _told(self, terms: Iterable[Term]) -> tuple[Binding, ...]:
        return tuple(Binding(words=term.text, field=self._meaning(term)) for term in terms)

    def _meaning(self, term: Term) -> str:
        meaning = term.kind.strip("<>")
        if term.kind == NAME:
            meaning = " | ".join(
                f"{match.dimension}[{self._bearers(match.ids)}] {match.fit.name.lower()}"
                for match in term.value.matches
            )
        marks = [term.preposition, term.mode is not Mode.PLAIN and term.mode.name.lower()]
        return meaning + "".join(f" ({mark})" for mark in marks if mark)

    def _bearers(self, ids: Sequence[int]) -> str:
        shown = "; ".join(self._names[id_].name for id_ in ids[:_MOST_BEARERS])
        return f"{shown}; +{len(ids) - _MOST_BEARERS}" if ids[_MOST_BEARERS:] else shown
