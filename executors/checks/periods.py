"""The ends of months and quarters by which the routines of closing have run."""

from datetime import date

from executors.checks.books import Books
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.store.calendar import closed_months
from executors.store.coverage import ONE_DAY


def quarter_ended_by(day: date) -> date:
    """The last day of the last quarter that is over at the end of `day`."""
    after = day + ONE_DAY
    return date(after.year, after.month - (after.month - 1) % 3, 1) - ONE_DAY


def closed_by(books: Books, organization: int) -> date | None:
    """The last day of the last closed month that is over by the books' day."""
    return max((day for day in closed_months(books.reader, organization) if day <= books.day), default=None)


def last_closes(books: Books) -> dict[int, date]:
    if closed := {id_: day for id_ in books.scope.organizations if (day := closed_by(books, id_))}:
        return closed
    raise Problem(CheckProblem.NO_CLOSED_MONTH)
