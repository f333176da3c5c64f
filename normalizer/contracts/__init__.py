"""The language of questions: all that the other packages may import from the normalizer."""

from normalizer.contracts.catalogue import MEASURES, Check, Measure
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
    Filter,
    Instant,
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
    "CODES", "MEASURES", "NAMED", "TIME", "Aggregate", "Assumption", "Binding", "Check", "Dimension", "Doubt", "Filter",
    "Fragment", "Instant", "Measure", "Name", "Order", "Period", "Quantity", "Query", "Readiness", "Reason", "Row",
    "State", "Threshold", "Topic", "Understanding", "Unit", "What", "misfit",
]  # fmt: skip
