"""`saldo log gaps` and `saldo log replay`."""

from collections import Counter
from collections.abc import Iterable, Iterator

from assistant.gaps import RATED_WRONG, Gap, gaps
from assistant.rehearsal import rehearsing
from assistant.replay import Change, replay
from assistant.settings import Settings
from assistant.turn_log import Record
from composer.notation import outcome_line
from composer.wording import commands
from composer.wording import hardening as words

_EXAMPLES = 3
_QUESTION_CHARS = 80


def question_of(record: Record) -> str:
    question = " ".join((record["user_message"] or "").split()) or (commands.READY_QUERY if record["query"] else "")
    return question if len(question) <= _QUESTION_CHARS else question[: _QUESTION_CHARS - 1] + "…"


def gap_lines(records: Iterable[Record]) -> Iterator[str]:
    causes, unknown = gaps(records)
    yield words.BY_CAUSE if causes else words.NO_GAPS
    for gap in causes:
        yield f"{len(gap.turns):>5}  {words.cause(gap.name, gap.detail)}"
        yield from _examples(gap)
    if unknown:
        yield from ("", words.BY_WORD)
    for gap in unknown:
        yield f"{len(gap.turns):>5}  {gap.name}: {question_of(gap.turns[-1])}"


def _examples(gap: Gap) -> Iterator[str]:
    """Every answer rated wrong is worth opening; of the rest, the latest few that differ."""
    is_rated = gap.name == RATED_WRONG
    for turn in gap.turns if is_rated else list({question_of(each): each for each in gap.turns}.values())[-_EXAMPLES:]:
        reason = " ".join((turn["feedback"][-1]["reason"] or "").split()) if is_rated else ""
        yield f"         {turn['trace_id']}  {question_of(turn)}{reason and f' — «{reason}»'}"


def replay_lines(records: Iterable[Record], settings: Settings) -> Iterator[str]:
    with rehearsing(settings) as books:
        current, names = books.context_after([]), books.spelled()
    counts: Counter[str] = Counter()
    changed = []
    for each in (replay(record, current) for record in records):
        counts[each.change] += 1
        changed += [] if each.change in (Change.NONE, Change.SKIPPED) else [each]
    for each in sorted(changed, key=lambda each: list(Change).index(each.change)):
        yield f"{words.CHANGES[each.change].upper()} {each.trace_id}  {' '.join(each.message.split())}"
        for title, fragments in ((words.BEFORE, each.before), (words.AFTER, each.after)):
            yield from (f"    {title}: {outcome_line(fragment, names)}" for fragment in fragments)
    yield words.replayed(counts)
