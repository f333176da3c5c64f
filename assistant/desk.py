"""All that the page does for one person besides a turn. Its routes reach the books and the history only through it."""

from dataclasses import dataclass

from sqlalchemy import Engine

from assistant import conversations, dismissals, first_screen
from assistant.conversations import History, Listing
from assistant.first_screen import ReviewCache, Reviewed
from assistant.names import NameCache
from assistant.problems import Refusal, RefusalCode
from assistant.settings import Settings
from composer.home import Home, Waiting
from executors.checks.dismissed import mark
from executors.contracts.findings import Finding
from executors.store.database import snapshot, writing
from executors.store.reader import Access, Reader, reading
from normalizer.context import Context
from normalizer.contracts import Dimension
from normalizer.dialogue.screen import party_of


@dataclass(frozen=True)
class Desk:
    """`Assistant.desk` makes one. The owner is None while there are no users."""

    access: Access
    owner: str | None
    _settings: Settings
    _books: Engine
    _database: Engine
    _names: NameCache
    _reviews: ReviewCache

    def conversations(self, offset: int = 0) -> Listing:
        with snapshot(self._database) as connection:
            return conversations.listing(connection, self.owner, offset)

    def history(self, session_id: str, before: int | None = None) -> History:
        with snapshot(self._database) as connection:
            return conversations.history(connection, self.owner, session_id, before)

    def delete(self, session_id: str) -> None:
        with writing(self._database) as connection:
            conversations.remove(connection, self.owner, session_id)

    def home(self, business_context: str = "") -> Home:
        with reading(self._books, self.access) as reader:
            return first_screen.figures(reader, self._settings.options(), self._organization(business_context, reader))

    def waiting(self, business_context: str = "") -> Waiting:
        with reading(self._books, self.access) as reader:
            organization = self._organization(business_context, reader)
        review = self._review()
        waiting = first_screen.waiting(review, self._marks(), organization)
        waiting.has_lapsed = bool(self._lapsed(review))
        return waiting

    def dismiss(self, key: str) -> None:
        """With all the findings that were merged into it. Doing it twice is no fault."""
        shown, hidden = self._review().parted(self._marks())
        marks = _marks_of(key, shown + hidden)
        with writing(self._database) as connection:
            dismissals.add(connection, marks, self.owner)

    def bring_back(self, key: str) -> None:
        shown, hidden = self._review().parted(self._marks())
        marks = _marks_of(key, hidden + shown)
        with writing(self._database) as connection:
            dismissals.remove(connection, marks)

    def forget_lapsed(self) -> None:
        lapsed = self._lapsed(self._review())
        with writing(self._database) as connection:
            dismissals.remove(connection, lapsed)

    def _review(self) -> Reviewed:
        with reading(self._books, self.access) as reader:
            return self._reviews.review(reader, self._settings.options())

    def _marks(self) -> frozenset[str]:
        with snapshot(self._database) as connection:
            return dismissals.marks(connection)

    def _lapsed(self, review: Reviewed) -> set[str]:
        """They match nothing today, but still hide their findings from reviews of earlier dates."""
        with snapshot(self._database) as connection:
            own = dismissals.made_by(connection, self.owner)
        return set() if review.result.errors else own.difference(map(mark, review.found))

    def _organization(self, business_context: str, reader: Reader) -> int | None:
        """Any other context leaves the screen whole, and its scope line says so."""
        if not business_context:
            return None
        party = party_of(business_context, Context(self._settings.now().date(), self._names.index(reader)))
        return party.ids[0] if party and party.dimension is Dimension.ORGANIZATION else None


def _marks_of(key: str, findings: list[Finding]) -> set[str]:
    for finding in findings:
        if key in (marks := set(map(mark, finding.with_related()))):
            return marks
    raise Refusal(RefusalCode.NO_FINDING)
