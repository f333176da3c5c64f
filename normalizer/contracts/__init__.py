"""The language of questions: all that the other packages may import from the normalizer."""

from normalizer.contracts.catalogue import MEASURES, Measure
from normalizer.contracts.checks import Area, Check, Review
from normalizer.contracts.dimensions import CODES, NAMED, TIME, Dimension
from normalizer.contracts.fragment import (
    Assumption,
    Binding,
    Doubt,
    Fragment,
    Name,
    Readiness,
    Reason,
    Row,
    State,
    Understanding,
)
from normalizer.contracts.query import (
    Aggregate,
    Chain,
    Filter,
    Instant,
    Lookup,
    Order,
    Period,
    Quantity,
    Query,
    Threshold,
    Topic,
    Unit,
    What,
)
from normalizer.contracts.support import misfit

__all__ = [
    "CODES", "MEASURES", "NAMED", "TIME", "Aggregate", "Area", "Assumption", "Binding", "Chain", "Check",
    "Dimension", "Doubt", "Filter", "Fragment", "Instant", "Lookup", "Measure", "Name", "Order", "Period",
    "Quantity", "Query", "Readiness", "Reason", "Review", "Row", "State", "Threshold", "Topic", "Understanding",
    "Unit", "What", "misfit",
]  # fmt: skip
