"""A long message, read sentence by sentence: find the request, and set the background aside.

The background may supply a name or a period that the request points to, and a restriction in it is honoured or blocks.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from normalizer.context import Context
from normalizer.contracts import Doubt, State
from normalizer.contracts.fragment import OUT_OF_SCOPE
from normalizer.message import Question
from normalizer.resolve import Resolved
from normalizer.senses import gather
from normalizer.story.background import as_named
from normalizer.story.dividing import Sentence, divided
from normalizer.story.figures import read_figures
from normalizer.story.trouble import asks_for_figure, read_trouble, tells_of_trouble
from normalizer.terms import Mode, Term
from normalizer.verdict import GUARDS, blocked

SHORTEST_STORY = 14


@dataclass(frozen=True)
class Story:
    questions: list[Question]
    background: list[Sentence]

    @property
    def is_understood(self) -> bool:
        return all(question.resolved.is_understood for question in self.questions)


def read_story(terms: Sequence[Term], context: Context) -> Story | None:
    context = replace(context, state=State())
    story = _read_divided(*divided(terms), context)
    if story and not story.is_understood and not any(_is_declined(question) for question in story.questions):
        # «Хочу понять, что это нам даёт» only says why the question after it is asked.
        strict = divided(terms, with_wishes=False)
        if (narrower := _read_divided(*strict, context)) and narrower.is_understood and _leaves_only_talk(story):
            return narrower
    return story


def _is_declined(question: Question) -> bool:
    outcome = question.resolved.outcome
    return isinstance(outcome, Doubt) and outcome.reason in OUT_OF_SCOPE


def _leaves_only_talk(story: Story) -> bool:
    """No part that was not understood holds an order to leave something out."""
    failed = (term for question in story.questions if not question.resolved.is_understood for term in question.terms)
    return not any(term.mode is Mode.EXCLUDED or term.follows_only for term in failed)


def _read_divided(request: Sentence, background: list[Sentence], context: Context) -> Story | None:
    if not request:
        return None
    if (doubt := blocked(gather(request))) and doubt.reason in GUARDS:
        return Story([Question(request, Resolved(doubt))], background)
    request = [as_named(term, background) for term in request]
    figures = read_figures(request, background, context)
    if any(question.queries for question in figures) and not tells_of_trouble(figures):
        return Story(figures, background)
    if not asks_for_figure(request) and (trouble := read_trouble(request, background, context)):
        return Story([trouble], background)
    return Story(figures, background) if background else None
