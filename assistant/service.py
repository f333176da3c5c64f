"""The assistant as the server and the commands use it. All that outlives a turn is in its two databases."""

import logging
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from sqlalchemy import Connection

from assistant import conversations, dismissals, feedback, turn_log
from assistant.contracts import Feedback, Request, Response, Stage, Suggestion
from assistant.db import open_database
from assistant.full_results import FullResults
from assistant.names import NameCache
from assistant.refresh import Refresher
from assistant.settings import Settings
from assistant.suggestions import suggest
from assistant.trace import Trace, start_trace
from assistant.turn import take_turn
from assistant.words import OwnWords
from composer.wording.examples import EXAMPLES
from executors.contracts import Notice, Options, Route
from executors.routes import runner
from executors.sources.live import Live, LiveSource
from executors.store.bounds import bound
from executors.store.database import open_books, snapshot, writing
from executors.store.reader import EVERYTHING, Access, Reader, reading
from executors.store.records import SourceKind
from normalizer.contracts import State
from normalizer.understand import warm_up

if TYPE_CHECKING:  # a plain turn needs none of them, and `saldo ask` would wait half a second for their libraries
    from assistant.desk import Desk
    from assistant.first_screen import ReviewCache
    from assistant.gate import Gate
    from assistant.llm import Model
    from assistant.uploads import Uploads

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Holdings:
    """What the books cover."""

    organizations: list[str]
    first_day: date
    last_day: date
    is_demo: bool


class Assistant:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._words = OwnWords(settings.home)
        self._books = open_books(settings.books_url())
        self._database = open_database(settings.assistant_url())
        bound(self._books, settings.max_query_seconds, settings.max_query_rows)
        self._names = NameCache()
        self._closing = ExitStack()
        self.refresher = self._closing.enter_context(closing(Refresher(settings, self._books)))
        self._model = self._language_model() if settings.llm_url else None

    @cached_property
    def gate(self) -> "Gate":
        from assistant.gate import Gate

        return Gate(self.settings, self._books, self._database)

    @cached_property
    def uploads(self) -> "Uploads":
        from assistant.uploads import Uploads

        return Uploads(self.settings, self._books)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()
        self._books.dispose()
        self._database.dispose()

    def answer(self, request: Request, access: Access = EVERYTHING, owner: str | None = None) -> Response:
        *_, response = self.stream(request, access, owner)
        assert isinstance(response, Response)
        return response

    def stream(
        self, request: Request, access: Access = EVERYTHING, owner: str | None = None
    ) -> Iterator[Stage | Response]:
        """Yields each stage as it begins, then the response. It never raises: a fault is the `error` reply."""
        trace = replace(start_trace(request), owner=owner)
        try:
            with snapshot(self._database) as connection:
                first = conversations.first_answer(connection, trace)
                state = conversations.state_of(connection, trace)
                options = self._options(connection)
            if first is None:
                yield from self._turn(trace, state, access, options)
            response = first or self._save(trace)
        except Exception as error:
            response = self._failed(trace, error)
        yield response

    def reconcile(
        self, path: Path, request: Request, access: Access = EVERYTHING, owner: str | None = None
    ) -> Response:
        """A turn whose question is a file. The file is not kept, so there is nothing for a follow-up to build on."""
        from assistant.reconciling import reconciled  # with the readers of every kind of file

        trace = replace(start_trace(request), owner=owner, state=State())
        try:
            with trace.timing(Stage.RETRIEVING), reading(self._books, access) as reader:
                trace.reply = reconciled(path, reader, self.settings.now().date(), request.business_context)
            return self._save(trace)
        except Exception as error:
            return self._failed(trace, error)

    def rate(self, given: Feedback, owner: str | None = None) -> None:
        with writing(self._database) as connection:
            feedback.add(connection, given, owner)

    def desk(self, access: Access = EVERYTHING, owner: str | None = None) -> "Desk":
        from assistant.desk import Desk

        return Desk(access, owner, self.settings, self._books, self._database, self._names, self._reviews)

    @contextmanager
    def full_results(self, access: Access = EVERYTHING) -> Iterator[FullResults]:
        """Nothing of it is stored, so it has no owner: each asker's rows and files come from their own reader."""
        with snapshot(self._database) as connection:
            options = replace(self._options(connection), live=self._live())
        with reading(self._books, access) as reader:
            yield FullResults(reader, self._names.index(reader), options, self.settings.max_rows)

    def suggestions(self, text: str, access: Access = EVERYTHING) -> list[Suggestion]:
        with reading(self._books, access) as reader:
            return suggest(text, self._names.index(reader))

    def holdings(self, access: Access = EVERYTHING) -> Holdings | None:
        with reading(self._books, access) as reader:
            spans = reader.spans or [span for card in reader.cards for span in card.spans]
            if not spans:
                return None
            return Holdings(
                organizations=[name for name in reader.organizations.values() if name],
                first_day=min(span.first_day for span in spans),
                last_day=max(span.last_day for span in spans),
                is_demo=any(span.source.kind is SourceKind.DEMO for span in reader.spans),
            )

    def warm_up(self) -> None:
        """Takes one turn off the record, so that the first real question waits for no dictionary or index."""
        try:
            warm_up()
            self._live()
            for route in Route:
                runner(route)
            trace = start_trace(Request(message=EXAMPLES[0]))
            deque(self._turn(trace, State(), EVERYTHING, self.settings.options()), maxlen=0)
        except Exception:  # a real turn will meet the same fault, and report it properly
            _log.debug("warming up failed", exc_info=True)

    @cached_property
    def _reviews(self) -> "ReviewCache":
        from assistant.first_screen import ReviewCache

        return ReviewCache()

    @cached_property
    def _onec(self) -> LiveSource | None:
        if not (self.settings.onec_url or self.settings.mcp_url):
            return None
        from assistant.onec import connect  # an HTTP client, and perhaps the MCP library

        return connect(self.settings, self._closing)

    def _live(self) -> Live | None:
        return Live(self._onec, self.settings.live_seconds) if self._onec else None

    def _language_model(self) -> "Model":
        from assistant.llm import Model

        return Model(self.settings, self._closing)

    def _options(self, connection: Connection) -> Options:
        return replace(self.settings.options(), dismissed=dismissals.marks(connection))

    def _turn(self, trace: Trace, state: State, access: Access, options: Options) -> Iterator[Stage]:
        with ExitStack() as snapshots:
            reader = snapshots.enter_context(reading(self._books, access))

            def refresh() -> tuple[Reader, Notice | None]:
                """Ids outlive a load, so what was understood in the earlier snapshot holds in the later."""
                unrefreshed = self.refresher.before_answer()
                return snapshots.enter_context(reading(self._books, access)), unrefreshed

            words = self._words.current()
            yield from take_turn(trace, state, reader, self._names, options, words, self._model, refresh, self._live)

    def _save(self, trace: Trace) -> Response:
        """A turn changes nothing until here, so repeats of one message may race: the first to save is the answer."""
        response = trace.response()
        with writing(self._database) as connection:
            conversations.hold(connection, trace)
            if first := conversations.first_answer(connection, trace):
                return first
            conversations.add(connection, trace, response)
            turn_log.append(connection, trace, self.settings.log_rows)
        return response

    def _failed(self, trace: Trace, error: Exception) -> Response:
        trace.fail(error)
        try:
            return self._save(trace)
        except Exception as unsaved:
            _log.error("turn %s failed with %r and could not be logged: %r", trace.trace_id, error, unsaved)
            return trace.response()
