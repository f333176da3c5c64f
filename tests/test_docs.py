"""The docs' examples are what the demo gives."""

import json
import re
from datetime import date
from pathlib import Path

import pytest

from assistant.contracts import Request
from assistant.demo import prepare_demo
from assistant.service import Assistant
from assistant.settings import Settings

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")
SUM = r"\d[\d ]*,\d\d(?= ₽)"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """Built on an earlier day than the README's replies were taken, since they must hold on any."""
    settings = Settings.model_construct(home=tmp_path_factory.mktemp("docs"), today=date(2026, 1, 20))
    with Assistant(prepare_demo(settings)) as assistant:
        yield assistant


def missing(quote, reply):
    """The parts of a quote, between its cuts, that the reply lacks."""
    said = " ".join(reply.split())
    return [part for part in re.split("…|\n", quote) if part.strip("> ") not in said]


def test_the_five_replies_and_their_translations(demo):
    examples = re.findall(r"```text\n(.+)\n```\n\n((?:>.*\n)+)\n\*([^*]+)\*", README)
    assert len(examples) == 5
    for question, quote, translation in examples:
        assert missing(quote, demo.answer(Request(message=question)).assistant_reply) == []
        translated = [each.replace(",", " ").replace(".", ",") for each in re.findall(r"[\d,.]+(?= ₽)", translation)]
        assert translated == re.findall(SUM, quote)


def test_the_response_to_curl(demo):
    response = demo.answer(Request.model_validate_json(re.search(r"-d '(.+)'", README)[1]))
    shown = json.loads(re.search(r"```json\n([^`]+)```", README)[1])
    assert missing(shown["assistant_reply"], response.assistant_reply) == []
    assert shown["blocks"] == [{"figure": block.figure.model_dump()} for block in response.blocks]


def test_the_example_of_a_query(demo):
    page = (ROOT / "docs" / "route_executor_contracts.md").read_text("utf-8")
    response = demo.answer(Request(query=json.loads(re.search(r"```json\n([^`]+)```", page)[1])))
    assert (response.reply_type, len(response.blocks[0].table.rows)) == ("factual", 3)


def test_the_guides_questions_are_answered(demo):
    questions = re.findall(r"`([А-Я][^`]+)`", (ROOT / "docs" / "guide_ru.md").read_text("utf-8"))
    assert questions
    assert [each for each in questions if demo.answer(Request(message=each)).reply_type != "factual"] == []
