"""Walks over the lexicon's data and the catalogue, which fail on an entry that lacks its counterpart."""

from collections import defaultdict
from itertools import product

import pytest

from composer.wording.doubts import NOT_IN_BOOKS, word_doubt
from normalizer import hints
from normalizer.contracts import Chain, Check, Dimension, Doubt, Measure, Reason, What
from normalizer.lexicon import lexicon
from normalizer.request import Request
from tests.normalizer.asking import context

READINGS = [*lexicon().readings, *lexicon().symptoms]
TEMPLATES = [template for reading in READINGS if reading.recipes for template in reading.templates]


def _used():
    recipes = [recipe for reading in READINGS for recipe in (*reading.recipes, *reading.deny)]
    recipes += [recipe for each in lexicon().document_kinds.values() for recipe in each]
    listed = [reading.allow | reading.includes | reading.excludes for reading in READINGS]
    return set().union(*recipes, *listed, lexicon().stands_for, lexicon().documents)


def test_every_measure_can_be_asked():
    assert set(Measure) - {measure for each in TEMPLATES for measure in each.measures} == set()


def test_every_check_can_be_asked():
    assert set(Check) - {check for each in TEMPLATES for check in each.all_checks()} == set()


def test_every_chain_and_kind_of_question_can_be_asked():
    assert {each.chain for each in TEMPLATES if each.what is What.CHAIN} == set(Chain)
    assert {each.what for each in TEMPLATES} == set(What)


def test_every_concept_in_use_has_words():
    concepts = {*lexicon().group_of, "they"}
    known = {prefix + concept for concept in concepts for prefix in ("", "not_", "no_")}
    assert {word for word in _used() if not word.startswith("@")} - known == set()


def test_every_hint_in_use_is_computed():
    request = Request([])
    computed = hints._of_wording(request) | hints._of_dates(request) | hints._of_accounts(request)
    computed |= hints._of_names(request, [], context())
    known = {*computed, *Dimension, *(f"with_{concept}" for concept in lexicon().group_of)}
    assert {word[1:] for word in _used() if word.startswith("@")} - known == set()


def test_no_phrase_belongs_to_two_concepts():
    meanings = defaultdict(set)
    for first, phrases in lexicon().concepts._by_first.items():
        for phrase in phrases:
            for rest in product(*phrase.rest):
                meanings[phrase.length, (first, *rest)].add(phrase.meaning)
    assert {" ".join(words): each for (_, words), each in meanings.items() if len(each) > 1} == {}


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_has_its_own_wording(reason):
    def lead(reason):
        return word_doubt(Doubt(reason=reason, words=("слово",), detail="managers")).lead

    assert [other for other in Reason if lead(other) == lead(reason)] == [reason]


def test_every_refusal_is_a_reason_and_every_gap_has_wording():
    groups = lexicon().group_of
    assert {concept for concept in groups if groups[concept] == "refusal"} <= set(Reason)
    assert {concept for concept in groups if groups[concept] == "not_in_books"} == set(NOT_IN_BOOKS)
