"""Short ways to ask why, and to read the answer."""

from executors.bridges.answer import answer_bridge
from executors.contracts import Options
from normalizer.contracts import What, misfit
from tests.figures.asking import query
from tests.ledger import TODAY


def bridge(reader, *args, **parts):
    return query(reader, *args, what=What.BRIDGE, **parts)


def why(reader, *args, page_rows=50, **parts):
    asked = bridge(reader, *args, **parts)
    assert misfit(asked) is None
    raw = answer_bridge(asked, reader, Options(TODAY, page_rows=page_rows))
    assert raw.summary.discrepancy(raw.items) is None
    return raw


def effects(raw):
    """In order, each as its line and its key."""

    def name(part):
        return " ".join(filter(None, [part.line, *(key.name or key.code for key in part.keys)]))

    return [(name(part), part.effect) for part in raw.items]
