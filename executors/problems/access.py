"""What the payroll bar keeps from an asker."""

from enum import StrEnum


class AccessProblem(StrEnum):
    PAYROLL_BARRED = "payroll_barred"
    PAYROLL_NOT_CHECKED = "payroll_not_checked"
    PAYROLL_FOLDED = "payroll_folded"  # it is in the sums, but under no person or document
    PAYROLL_LEFT_OUT = "payroll_left_out"  # what was asked needs its persons or documents
    MAYBE_HIDDEN = "maybe_hidden"  # no such document among those that may be seen
    DOCUMENTS_HIDDEN = "documents_hidden"  # count, amount: None unless they are all payments
