"""A file compared with the books. Sums are debit less credit from our side; a gap is the file less the books."""

from datetime import date
from decimal import Decimal
from enum import StrEnum

from pydantic import BaseModel

from executors.contracts import DocumentRef, Notice
from normalizer.contracts import Query


class Compared(StrEnum):
    TRIAL_BALANCE = "trial_balance"
    ACCOUNT_TRIAL_BALANCE = "account_trial_balance"
    BANK_STATEMENT = "bank_statement"
    ACT = "reconciliation_act"


class Verdict(StrEnum):
    EQUAL = "equal"
    DIFFERS = "differs"
    NOT_COMPARED = "not_compared"


class Mismatch(StrEnum):
    OPENING = "opening_differs"
    NOT_IN_BOOKS = "missing_from_books"
    NOT_IN_FILE = "missing_from_file"
    DOUBLED_IN_BOOKS = "doubled_in_books"
    DOUBLED_IN_FILE = "doubled_in_file"
    AMOUNT = "amount_differs"
    DATE = "date_differs"
    PARTY = "party_differs"
    NAME = "name_differs"


class Cause(StrEnum):
    EARLIER_PERIOD = "earlier_period"
    NOT_ENTERED = "not_entered"
    BANK_FEE = "bank_fee"
    UNPOSTED = "unposted"
    ELSEWHERE = "elsewhere"  # on another bank account, organisation, counterparty or contract
    NOT_LOADED = "not_loaded"
    THEY_LACK_IT = "they_lack_it"
    SHORT_FILE = "short_file"
    ENTERED_TWICE = "entered_twice"
    SWAPPED_DIGITS = "swapped_digits"
    SLIPPED_COMMA = "slipped_comma"
    WRONG_SIDE = "wrong_side"
    VAT = "vat"
    ROUNDING = "rounding"
    OTHER_AMOUNT = "other_amount"
    OTHER_DAY = "other_day"
    OTHER_PERIOD = "other_period"
    OTHER_PARTY = "other_party"
    RENAMED = "renamed"
    MOVED = "moved"  # between rows of an ОСВ
    ONE_DOCUMENT = "one_document"
    EQUAL_TURNOVERS = "equal_turnovers"
    CHANGED = "changed"


class Figures(BaseModel):
    """Balances are None where the books have no opening ones."""

    opening: Decimal | None
    debit: Decimal
    credit: Decimal
    closing: Decimal | None


class Entry(BaseModel):
    """A document as one side has it."""

    day: date
    amount: Decimal
    number: str = ""
    party: str = ""
    text: str = ""


class Difference(BaseModel):
    what: Mismatch
    cause: Cause
    gap: Decimal  # its part of the gap in the closing balance
    in_file: Entry | Figures | None = None
    in_books: Entry | Figures | None = None
    account: str | None = None
    is_beside_totals: bool = False  # an off-balance account of a general ОСВ
    labels: list[str] = []
    other_label: str | None = None  # the books' name for a row, or the row that a sum has moved to or from
    row: int | None = None
    document: DocumentRef | None = None
    opens: Query | None = None


class Comparison(BaseModel):
    organization: str
    subject: str = ""  # the counterparty, as the books name it
    in_file: Figures
    in_books: Figures
    compared: int  # documents or rows of the file
    documents_in_books: int | None = None
    differences: list[Difference]
    data_to: date

    @property
    def gap(self) -> Decimal:
        """Of the closing balances, or without them of the period's change."""
        file, books = self.in_file, self.in_books
        if file.closing is None or books.closing is None:
            return file.debit - file.credit - (books.debit - books.credit)
        return file.closing - books.closing

    @property
    def remainder(self) -> Decimal:
        return self.gap - sum(each.gap for each in self.differences if not each.is_beside_totals)


class Part(BaseModel):
    """A whole file, or one bank account of a statement. It has a comparison, or the problem that prevented one."""

    kind: Compared
    first_day: date
    last_day: date
    account: str | None = None  # an ОСВ's account or a bank account's number
    contract: str | None = None
    totals: dict[str, Decimal]  # as the file prints them
    documents: int | None = None
    warnings: list[Notice] = []
    comparison: Comparison | None = None
    problem: Notice | None = None
    is_short: bool = False  # its documents do not add up to its totals

    @property
    def verdict(self) -> Verdict:
        found = self.comparison
        if found is None:
            return Verdict.NOT_COMPARED
        turnovers = [(each.debit, each.credit) for each in (found.in_file, found.in_books)]
        hides_some = self.is_short and turnovers[0] != turnovers[1]
        return Verdict.DIFFERS if found.differences or found.remainder or hides_some else Verdict.EQUAL


class Reconciliation(BaseModel):
    parts: list[Part] = []
    problem: Notice | None = None  # the file could not be read

    @property
    def verdict(self) -> Verdict:
        verdicts = {part.verdict for part in self.parts}
        if Verdict.DIFFERS in verdicts:
            return Verdict.DIFFERS
        return Verdict.EQUAL if verdicts == {Verdict.EQUAL} else Verdict.NOT_COMPARED
