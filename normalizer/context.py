"""All that understanding depends on besides the text."""

from dataclasses import dataclass, field
from datetime import date

from normalizer.contracts import State
from normalizer.lexicon.overlay import Overlay
from normalizer.names import NameIndex
from normalizer.watcher import Watcher


@dataclass(frozen=True)
class Context:
    today: date
    names: NameIndex
    state: State = field(default_factory=State)
    period_hint: str | None = None
    business_context: str | None = None
    words: Overlay = field(default_factory=Overlay)
    watcher: Watcher = field(default_factory=Watcher)
