"""Turns taken off the record on one snapshot of the books: nothing is logged and 1C is not read."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property

from assistant.contracts import Request
from assistant.db.opening import books_reader
from assistant.names import NameCache
from assistant.settings import Settings
from assistant.trace import Trace, start_trace
from assistant.turn import take_turn
from assistant.words import OwnWords
from executors.contracts import Options
from executors.store.reader import Reader
from normalizer.context import Context
from normalizer.contracts import Query, State
from normalizer.lexicon.overlay import Overlay

_EVERY_ROW = 10_000


@dataclass(frozen=True)
class Rehearsal:
    reader: Reader
    options: Options
    names: NameCache = field(default_factory=NameCache)
    words: Overlay = field(default_factory=Overlay)
    _answered: dict[Query, Trace] = field(default_factory=dict, init=False)
    _states: dict[tuple[str, ...], State] = field(default_factory=dict, init=False)

    @cached_property
    def unpaged(self) -> "Rehearsal":
        return replace(self, options=replace(self.options, page_rows=_EVERY_ROW))

    @cached_property
    def _first_context(self) -> Context:
        context = self._turn(Request(message=""), State()).context  # whatever a real turn would be given
        assert context is not None
        return context

    def context_after(self, messages: Iterable[str]) -> Context:
        """Earlier messages are answered in full, since a follow-up may point at a row."""
        state, said = State(), tuple(messages)
        for end, message in enumerate(said, 1):
            if said[:end] not in self._states:
                self._states[said[:end]] = self._turn(Request(message=message), state).state or state
            state = self._states[said[:end]]
        return replace(self._first_context, state=state)

    def spelled(self) -> dict[int, str]:
        return {id_: each.name for id_, each in self.names.index(self.reader).by_id.items()}

    def run(self, query: Query) -> Trace:
        """The snapshot does not change, so no query is put to it twice."""
        if query not in self._answered:
            self._answered[query] = self._turn(Request(query=query), State())
        return self._answered[query]

    def _turn(self, request: Request, state: State) -> Trace:
        trace = start_trace(request)
        deque(take_turn(trace, state, self.reader, self.names, self.options, self.words), maxlen=0)
        return trace


@contextmanager
def rehearsing(settings: Settings) -> Iterator[Rehearsal]:
    with books_reader(settings) as reader:
        yield Rehearsal(reader, settings.options(), words=OwnWords(settings.home).current())
