"""Whatever is added to a registry must get its Russian."""

import importlib
import pkgutil
import re
from enum import StrEnum

import pytest

import executors.contracts
import executors.problems
from composer import labels
from composer.decomposition import WAYS
from composer.parts import WORDERS
from composer.wording import measures
from composer.wording.assumptions import ASSUMPTIONS
from composer.wording.dimensions import NOUNS, VALUES
from composer.wording.figures import asides
from composer.wording.problems import WORDING, answers
from executors.contracts import Route, Summary
from executors.contracts.figures import Aside
from executors.store.records import Detail
from normalizer.contracts import CODES, Assumption, Check, Dimension, Measure, Query, Topic, What
from tests.composer.results import MAY, answer, ask

UNFINISHED = re.compile(r"[A-Za-z_\[\]{}|…]|  | [.,:;]")


def defined_in(package, base):
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        for each in vars(importlib.import_module(module.name)).values():
            if isinstance(each, type) and issubclass(each, base) and each.__module__ == module.name:
                yield each


@pytest.mark.parametrize("measure", Measure)
def test_every_measure_has_its_words(measure):
    found, nothing = answer(ask(measure), "12.34"), answer(ask(measure), "0.00", nothing=True)
    assert "12,34 ₽" in found.text
    assert "₽" not in nothing.text
    assert "2026" in nothing.text.splitlines()[0]
    for text in (
        found.text,
        nothing.text,
        found.blocks[0].title,
        measures.title(measure),
        measures.definition(measure),
    ):
        assert not UNFINISHED.search(text)


def test_every_dimension_and_coded_value_has_its_words():
    assert set(NOUNS) == set(Dimension)
    assert {dimension: set(codes) for dimension, codes in VALUES.items()} == {
        dimension: set(codes) for dimension, codes in CODES.items()
    }


def test_every_assumption_aside_route_and_detail_has_its_words():
    assert set(ASSUMPTIONS) == set(Assumption)
    assert {*asides.IN_BRACKETS, *asides.INSIDE, *asides.OUTSIDE, *asides.FOR_REFERENCE} == set(Aside)
    assert set(WAYS) == set(Route)
    assert set(answers.LACKING) == set(Detail)


def test_every_problem_code_has_words_of_its_own():
    codes = [code.value for enum in defined_in(executors.problems, StrEnum) for code in enum]
    assert len(codes) == len(set(codes))
    assert set(codes) - set(WORDING) == set()


def test_every_summary_has_a_worder():
    summaries = set(defined_in(executors.contracts, Summary))
    assert {each for each in summaries if not each.__subclasses__()} <= set(WORDERS)


def test_every_topic_and_check_has_a_label():
    queries = [Query(what=What.ABOUT, topic=topic) for topic in Topic]
    queries += [Query(what=What.CHECK, checks=(check,), when=MAY) for check in Check]
    assert len({labels.label(query, {}) for query in queries}) == len(queries)
