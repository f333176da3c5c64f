"""Why a figure cannot be taken apart, and what must be said beside its parts."""

from enum import StrEnum


class BridgeProblem(StrEnum):
    """Each asks for the question to be put otherwise, and offers how."""

    SEVERAL_FIGURES = "bridge_several_figures"
    PROFIT_TO_CASH_IS_PLAIN = "bridge_profit_to_cash_is_plain"  # it takes no comparison and no grouping
    DOES_NOT_SPLIT = "bridge_does_not_split"  # dimension: its rows would not add up to the figure
    NO_PARTS = "bridge_no_parts"  # nothing is left to split the figure by
    NO_ACCOUNT_NAMED = "bridge_no_account_named"


class BridgeNotice(StrEnum):
    PARTS_WITH_VAT = "bridge_parts_with_vat"  # dimension: VAT is not known by it, so it is one part of its own
    PRODUCTION_IN_COST = "bridge_production_in_cost"  # the articles are those of 26 and 44 only
    NETTED_BY_ACCOUNT = "bridge_netted_by_account"
