"""Reading logged messages again with today's normalizer, each on its own date and in its own conversation."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from pydantic import ValidationError

from assistant.turn_log import Record
from normalizer.context import Context
from normalizer.contracts import Fragment, State, Understanding
from normalizer.understand import understand


class Change(StrEnum):
    """The most alarming first."""

    OTHER_QUERY = "other_query"
    LOST = "lost"
    GAINED = "gained"
    OTHER_DOUBT = "other_doubt"
    NONE = "none"
    SKIPPED = "skipped"  # a button, or a record that this version cannot read


@dataclass(frozen=True)
class Replayed:
    trace_id: str
    change: Change
    message: str = ""
    before: tuple[Fragment, ...] = ()
    after: tuple[Fragment, ...] = ()


def replay(record: Record, current: Context) -> Replayed:
    """Of the `current` context only what belongs to the company is kept, such as its names."""
    message, logged = record["user_message"], record["normalizer_output"]
    if record["query"] or not record.get("today"):
        return Replayed(record["trace_id"], Change.SKIPPED)
    try:
        state = State.model_validate(record["state"])
        before = Understanding.model_validate(logged).fragments if logged else ()
    except ValidationError:
        return Replayed(record["trace_id"], Change.SKIPPED)
    screen = {name: record[name] for name in ("period_hint", "business_context")}
    after = understand(message, replace(current, today=date.fromisoformat(record["today"]), state=state, **screen))
    return Replayed(record["trace_id"], _change(before, after.fragments), message, before, after.fragments)


def _change(before: tuple[Fragment, ...], after: tuple[Fragment, ...]) -> Change:
    was, now = ({each.query for each in fragments if each.query} for fragments in (before, after))
    if was != now:
        return Change.GAINED if was < now else Change.LOST if now < was else Change.OTHER_QUERY
    doubted, doubts = (
        [(each.doubt.reason, each.doubt.words) for each in side if each.doubt] for side in (before, after)
    )
    return Change.NONE if doubted == doubts else Change.OTHER_DOUBT
