"""Whatever other programs may rely on is in the docs."""

from dataclasses import fields
from pathlib import Path

import pytest

from assistant.contracts import Debug, FragmentTrace, Mode, Request, Response, RetrievalStatus, Stage
from assistant.problems import RefusalCode
from assistant.settings import Settings
from composer.contracts import FallbackType, ReplyType
from executors.contracts import NoRouteReason, RouteStatus, Status
from executors.contracts.limits import Limits
from normalizer.contracts import Readiness

SPEC = (Path(__file__).parents[2] / "docs" / "assistant_mode_vnext_spec.md").read_text("utf-8")


def missing(names):
    return [name for name in names if f"`{name}`" not in SPEC and f"`debug.{name}`" not in SPEC]


@pytest.mark.parametrize(
    "enum", [ReplyType, FallbackType, Readiness, RouteStatus, NoRouteReason, Status, Stage, Mode, RefusalCode]
)
def test_every_enum_value_is_documented(enum):
    assert missing(enum) == []


@pytest.mark.parametrize("model", [Request, Response, Debug, FragmentTrace, RetrievalStatus])
def test_every_field_is_documented(model):
    assert missing(model.model_fields.keys() - {"debug"}) == []


def test_every_setting_is_documented():
    thresholds = {each.name for each in fields(Limits)}  # the generated reference has these
    assert missing(f"SALDO_{name.upper()}" for name in Settings.model_fields.keys() - thresholds) == []
