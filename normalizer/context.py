"""All that understanding depends on besides the text."""

from dataclasses import dataclass, field
from datetime import date

from normalizer.contracts import State
from normalizer.names import NameIndex


@dataclass(frozen=True)
class Context:
    today: date
    names: NameIndex
    state: State = field(default_factory=State)
    period_hint: str | None = None
    business_context: str | None = None
