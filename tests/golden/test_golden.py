"""Every golden set, on the demo company: no new wrong reading, and no question newly left unanswered."""

from pathlib import Path

import pytest

from assistant.commands.eval_ import described
from assistant.evaluate import Verdict, evaluate
from assistant.rehearsal import rehearsing


@pytest.fixture(scope="session")
def books(demo):
    with rehearsing(demo) as opened:
        yield opened


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.jsonl")), ids=lambda file: file.stem)
def test_no_case_is_newly_misread_or_abstained(books, file):
    failed = [
        "\n    ".join(described(score, books.spelled()))
        for score in evaluate([file], books)
        if score.verdict is not Verdict.RIGHT and not score.is_known
    ]
    assert not failed, "\n".join(failed)
