from dataclasses import fields

from assistant.reference import PAGE, descriptions, reference
from executors.contracts.limits import Limits
from normalizer.contracts import Check


def test_the_reference_is_not_stale():
    assert PAGE.read_text("utf-8") == reference(), "run: python -m assistant.reference"


def test_every_check_and_threshold_is_described():
    described = descriptions()
    assert list(described) == list(Check)
    named = {name for each in described.values() for name in each.get("settings", ())}
    assert named == {each.name for each in fields(Limits)}
