"""Additions pass. A removal or a rename fails, and the cure is to keep the old name, never to edit a release."""

import json

import pytest

from assistant.openapi import description
from tests.released import RELEASES
from tests.released.compatibility import losses
from tests.released.interfaces import INTERFACES

pytestmark = pytest.mark.sqlite_files


def read(file):
    return json.loads(file.read_text("utf-8"))


@pytest.mark.parametrize("name", INTERFACES)
def test_nothing_is_lost(release, installed, name):
    assert set(read(release / "interfaces.json").get(name, ())) - set(INTERFACES[name]()) == set()


def test_the_api_and_the_query_keep_their_fields_and_values(release):
    assert list(losses(read(release / "openapi.json"), description())) == []


def changed(change):
    old, new = (read(RELEASES[0] / "openapi.json") for _ in range(2))
    change(new["components"]["schemas"], new["paths"])
    return list(losses(old, new))


def test_additions_and_renamed_classes_are_no_loss():
    def add(schemas, paths):
        schemas["Measure"]["enum"].append("new")
        schemas["Request-Input"]["properties"]["new"] = {"type": "string"}
        paths["/new"] = paths["/health"]

    assert changed(add) == []
    text = (RELEASES[0] / "openapi.json").read_text("utf-8")
    assert list(losses(json.loads(text), json.loads(text.replace('Figure"', 'Number"')))) == []


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        (lambda schemas, paths: schemas["Measure"]["enum"].remove("cash"), "measures[]: the value cash"),
        (lambda schemas, paths: schemas["Figure"]["properties"].pop("unit"), "blocks[].figure.unit"),
        (lambda schemas, paths: schemas["Figure"]["properties"]["value"].update(type="number"), "value: its type"),
        (lambda schemas, paths: schemas["Instant"]["properties"].pop("at_start"), "query.when.at_start"),
        (lambda schemas, paths: schemas["Query-Input"]["properties"]["offset"].update(default=1), "its default"),
        (lambda schemas, paths: schemas["Request-Input"].update(required=["mode"]), "mode: now required"),
        (lambda schemas, paths: paths.pop("/health"), "GET /health 200 application/json"),
    ],
)
def test_a_loss_is_noticed(change, lost):
    assert any(each.endswith(lost) for each in changed(change))
