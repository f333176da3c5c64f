"""A message with background, read sentence by sentence: find the request, and set the rest aside.

The background may supply a name or a period that the request points to, and a restriction in it is honoured or blocks.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from normalizer.context import Context
from normalizer.contracts import Doubt, State
from normalizer.contracts.fragment import OUT_OF_SCOPE
from normalizer.question import Question
from normalizer.resolve import Resolved
from normalizer.senses import gather
from normalizer.story.background import as_named, names_in, without_chance_names
from normalizer.story.dividing import Sentence, divided, is_long, sentences_of
from normalizer.story.figures import read_figures
from normalizer.story.pointing import with_pointed_things
from normalizer.story.remarks import without_remarks, without_talk
from normalizer.story.trouble import read_trouble
from normalizer.terms import Mode, Term
from normalizer.verdict import GUARDS, blocked


@dataclass(frozen=True)
class Story:
    questions: list[Question]
    background: list[Sentence]

    @property
    def is_understood(self) -> bool:
        return bool(self.questions) and all(question.resolved.is_understood for question in self.questions)


def read_story(terms: Sequence[Term], context: Context) -> Story | None:
    request, background = divided(terms)
    if (doubt := blocked(gather(request))) and doubt.reason in GUARDS:
        return Story([Question(request, Resolved(doubt))], background)
    background = without_chance_names(background)
    if is_long(terms) or names_in(background):
        context = replace(context, state=State())  # its pronouns point into it, not at the last answer
    request = with_pointed_things([as_named(term, background) for term in request], background)
    story = _of_figures(request, background, context)
    if not story.is_understood and _failed_in_talk(story):
        # «Хочу понять, что это нам даёт» and «мы от них зависим?» only lead up to the question after them.
        request_alone, rest = divided(terms, with_lead_ins=False)
        rest = without_chance_names(rest)
        request_alone, talk = (
            without_talk(with_pointed_things(request_alone, rest)) if is_long(terms) else (request_alone, [])
        )
        narrower = _of_figures(request_alone, [*rest, *talk], context)
        story = narrower if narrower.is_understood else story
    if not request and is_long(terms):  # a worry may be told without asking anything
        *background, request = sentences_of(terms)
    if request and (trouble := read_trouble(request, background, story.questions, context)):
        return Story([trouble], background)
    return story if story.questions and story.background else None


def _of_figures(request: Sentence, background: list[Sentence], context: Context) -> Story:
    request, remarks = without_remarks(request)
    return Story(read_figures(request, background, context) if request else [], [*background, *remarks])


def _failed_in_talk(story: Story) -> bool:
    """No part that was not understood is one to decline, or an order to leave something out."""
    failed = [question for question in story.questions if not question.resolved.is_understood]
    doubts = (question.resolved.outcome for question in failed)
    is_declined = any(isinstance(doubt, Doubt) and doubt.reason in OUT_OF_SCOPE for doubt in doubts)
    terms = (term for question in failed for term in question.terms)
    return not is_declined and not any(term.mode is Mode.EXCLUDED or term.follows_only for term in terms)
