"""Where the log shows Saldo falling short: turns left unanswered or rated wrong, by cause and by unknown word."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from assistant.contracts import Mode, Rating
from assistant.turn_log import Record
from composer.contracts import ReplyType
from normalizer.contracts import Reason
from normalizer.morphology import stem
from normalizer.tokens import fold

RATED_WRONG, FAULT, REFUSED_BY_BOOKS = "rated_wrong", "fault", "refused_by_books"
_DETAILED = (Reason.UNSUPPORTED, Reason.NOT_IN_BOOKS)


@dataclass
class Gap:
    name: str  # a cause's code, or a word as it was first typed
    detail: str | None = None
    turns: list[Record] = field(default_factory=list)


def gaps(records: Iterable[Record]) -> tuple[list[Gap], list[Gap]]:
    """By cause and by unknown word, the most frequent first. A turn counts once in each group that it falls into."""
    causes: dict[tuple[str, str | None], Gap] = {}
    words: dict[str, Gap] = {}
    for record in records:
        brief = {key: record[key] for key in ("trace_id", "user_message", "query", "feedback")}
        for cause in dict.fromkeys(_causes(record)):
            causes.setdefault(cause, Gap(*cause)).turns.append(brief)
        unknown = (word for each in _doubts(record) if each["reason"] == Reason.UNKNOWN_WORDS for word in each["words"])
        for key, word in {stem(fold(word)): word.lower() for word in unknown}.items():
            words.setdefault(key, Gap(word)).turns.append(brief)
    return _most_frequent(causes.values()), _most_frequent(words.values())


def _most_frequent(found: Iterable[Gap]) -> list[Gap]:
    return sorted(found, key=lambda gap: -len(gap.turns))


def _doubts(record: Record) -> list[Record]:
    fragments = record["normalizer_output"]["fragments"] if record["normalizer_output"] else []
    return [each["doubt"] for each in fragments if each["doubt"]]


def _causes(record: Record) -> Iterator[tuple[str, str | None]]:
    if record["feedback"] and record["feedback"][-1]["rating"] == Rating.WRONG:
        yield RATED_WRONG, None
    for doubt in _doubts(record):
        yield doubt["reason"], doubt["detail"] if doubt["reason"] in _DETAILED else None
    if record["reply_type"] == ReplyType.ERROR or record["tracebacks"]:
        yield FAULT, None
    elif record["mode"] == Mode.ASSISTANT:
        for result in record["retrieval_results_normalized"]:
            yield from ((REFUSED_BY_BOOKS, error["code"]) for error in result["errors"])
