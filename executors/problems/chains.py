"""Why a chain cannot be followed."""

from enum import StrEnum


class ChainProblem(StrEnum):
    NOT_A_DEAL = "not_a_deal"  # document: it has no part in any settlements with a counterparty
    INVOICE_SUM_UNKNOWN = "invoice_sum_unknown"  # document: it or a payment of it is not in roubles
