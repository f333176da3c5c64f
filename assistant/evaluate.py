"""Scoring a golden set: each case is right, abstained or wrong."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import product
from pathlib import Path

from pydantic import BaseModel

from assistant.golden import BadLabel, Flaw, lines_of, read_case
from assistant.meaning import Judge, things_asked
from assistant.rehearsal import Rehearsal
from normalizer.contracts import Fragment, Query
from normalizer.understand import understand


class Verdict(StrEnum):
    RIGHT = "right"
    ABSTAINED = "abstained"
    WRONG = "wrong"
    INVALID = "invalid"  # the label's own fault, so the case is not counted


class Score(BaseModel):
    place: str
    verdict: Verdict
    topic: str = ""
    turns: list[str] = []
    expected: list[Query] = []  # none: it should abstain
    fragments: tuple[Fragment, ...] = ()
    is_known: bool = False  # the case is marked as one that fails in this way, or in a worse one
    flaw: Flaw | None = None
    detail: str = ""


def evaluate(files: Iterable[Path], books: Rehearsal) -> Iterator[Score]:
    for file in files:
        for place, line in lines_of(file):
            yield score(place, line, books)


def score(place: str, line: bytes, books: Rehearsal) -> Score:
    try:
        case, expected = read_case(line, books.names.index(books.reader))
    except BadLabel as bad:
        return Score(place=place, verdict=Verdict.INVALID, flaw=bad.flaw, detail=bad.detail)
    fragments = understand(case.turns[-1], books.context_after(case.turns[:-1])).fragments
    verdict = _verdict(expected, case.partial, fragments, Judge(books))
    return Score(
        place=place,
        verdict=verdict,
        topic=case.topic,
        turns=case.turns,
        expected=expected,
        fragments=fragments,
        is_known=case.known == "misreads" or (case.known == "abstains" and verdict is Verdict.ABSTAINED),
    )


def _verdict(expected: list[Query], is_partial: bool, fragments: tuple[Fragment, ...], judge: Judge) -> Verdict:
    queries = [fragment.query for fragment in fragments if fragment.query]
    wanted = [thing for query in expected for thing in things_asked(query)]
    read = [thing for query in queries for thing in things_asked(query)]
    pairs = [(ours, theirs) for ours, theirs in product(wanted, read) if judge.is_written_alike(ours, theirs)]
    for ours, theirs in product(wanted, read):
        is_settled = any(ours == one for one, _ in pairs) and any(theirs == one for _, one in pairs)
        if not is_settled and judge.is_answered_alike(ours, theirs):
            pairs.append((ours, theirs))
    # A fragment's first measure is its headline; one that Saldo sets beside it is no error.
    unasked = [query for query in queries if things_asked(query)[0] not in {theirs for _, theirs in pairs}]
    if not all(map(judge.declines, unasked)):
        return Verdict.WRONG
    holds_back = bool(unasked) or len(queries) < len(fragments)
    if not expected:
        return Verdict.RIGHT
    if set(wanted) == {ours for ours, _ in pairs} and holds_back == is_partial:
        return Verdict.RIGHT
    return Verdict.ABSTAINED if holds_back else Verdict.WRONG  # wrong: a part was dropped in silence
