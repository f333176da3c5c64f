"""How assembling a query stops, rather than leave out a part of the request."""

from normalizer.terms import Term


class Unfit(Exception):
    """`part` is the dimension or the field of the query that this reading cannot honour."""

    def __init__(self, part: str, term: Term | None = None) -> None:
        super().__init__(part)
        self.part, self.term = part, term
