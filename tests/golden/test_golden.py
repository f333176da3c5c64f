"""Every golden set, on the demo company: no wrong reading, and no question newly left unanswered."""

from datetime import date
from pathlib import Path

import pytest

from assistant.commands.eval_ import described
from assistant.demo import prepare_demo
from assistant.evaluate import Verdict, evaluate
from assistant.rehearsal import rehearsing
from assistant.settings import Settings


@pytest.fixture(scope="session")
def books(tmp_path_factory):
    settings = Settings.model_construct(home=tmp_path_factory.mktemp("golden"), today=date(2026, 12, 25))
    with rehearsing(prepare_demo(settings)) as opened:
        yield opened


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.jsonl")), ids=lambda file: file.stem)
def test_no_case_is_misread_or_newly_abstained(books, file):
    failed = [
        "\n    ".join(described(score, books.spelled()))
        for score in evaluate([file], books)
        if score.verdict is not Verdict.RIGHT and not (score.verdict is Verdict.ABSTAINED and score.is_known)
    ]
    assert not failed, "\n".join(failed)
