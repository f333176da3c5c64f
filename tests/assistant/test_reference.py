from dataclasses import fields

from assistant.reference import PAGE, reference, settings_of
from executors.contracts.limits import Limits
from normalizer.contracts import Check


def test_the_reference_is_not_stale():
    assert PAGE.read_text("utf-8") == reference(), "run: python -m assistant.reference"


def test_every_threshold_belongs_to_a_check():
    named = {name for check in Check for name in settings_of(check)}
    assert named == {each.name for each in fields(Limits)}
