"""The normalizer's entry points: a message or a ready query in, fragments out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice

from normalizer.assembly import Answerable
from normalizer.binding import bind
from normalizer.context import Context
from normalizer.contracts import (
    Binding,
    Doubt,
    Fragment,
    Query,
    Readiness,
    Reason,
    State,
    Topic,
    Understanding,
    What,
    misfit,
)
from normalizer.contracts.fragment import OUT_OF_SCOPE
from normalizer.dialogue.choosing import chosen_option
from normalizer.dialogue.screen import with_screen
from normalizer.dialogue.verifying import of_last_answer, with_verifying
from normalizer.export import asks_nothing_else, take_file_format
from normalizer.message import read_questions
from normalizer.names import NameIndex
from normalizer.namesakes import with_namesakes_told
from normalizer.question import Question
from normalizer.resolve import Resolved
from normalizer.segments import segmentations
from normalizer.spelling import fix_layout, fix_typos
from normalizer.story import Story, read_story
from normalizer.story.dividing import is_asked, is_long, opens_with_statement, sentences_of
from normalizer.terms import TIME, UNKNOWN, Mode, Term
from normalizer.tokens import Token, tokenize

_COMMANDS = {"/help": Topic.HELP, "/start": Topic.GREETING}
_LONG, _READINGS_OF_A_STORY = 20, 2
_LONGEST_PREPOSITION = 12
_PRAISE = ("выручил", "выручила", "выручили")
_SMALL_TALK = {"thanks": Topic.THANKS, "greeting": Topic.GREETING}


def warm_up() -> None:
    """Loads the dictionary and the lexicon, so that the first question does not wait for them."""
    understand("выручкка за май", Context(date(2025, 1, 1), NameIndex()))


def understand(message: str, context: Context) -> Understanding:
    if topic := _COMMANDS.get(message.strip().lower()):
        return understand_query(Query(what=What.ABOUT, topic=topic), context).but(message=message)
    text = fix_layout(message, context.names)
    text = context.words.saved_question(text) or text
    typed = tokenize(text)
    tokens = context.words.uncorrected(typed, fix_typos(typed, context.names))
    corrections = [(message, text)] if text != message else []
    corrections += [(before.text, after.form) for before, after in zip(typed, tokens, strict=True) if before != after]
    file_format, tokens = take_file_format(tokens)
    story = _again(context) if file_format and asks_nothing_else(tokens, context) else _read(tokens, context)
    context.watcher.settled()
    fragments = [part for question in story.questions for part in _fragments(question, text, context)]
    set_aside = tuple(_said(text, sentence, is_whole=True) for sentence in story.background)
    return _understanding(message, fragments, context).but(
        corrections=tuple(corrections), set_aside=set_aside, file_format=file_format
    )


def understand_query(query: Query, context: Context) -> Understanding:
    """A button's query is validated like any input."""
    outcome: Answerable | Doubt = Answerable(query)
    if problem := misfit(query):
        outcome = Doubt(reason=Reason.UNSUPPORTED, detail=problem.dimension or problem.part)
    return _understanding("", [_fragment("", outcome, ())], context)


def _again(context: Context) -> Story:
    answers = [Answerable(query) for query in context.state.queries]
    return Story([Question((), Resolved(answers or Doubt(reason=Reason.NO_CONTEXT)))], [])


def _read(tokens: Sequence[Token], context: Context) -> Story:
    if not tokens:
        return Story([Question((), Resolved(Doubt(reason=Reason.EMPTY_MESSAGE)))], [])
    # The answer to a clarification may open a message that goes on to a question of its own.
    first_clause = next((index for index, token in enumerate(tokens) if token.pause), len(tokens))
    for end in (len(tokens), first_clause):
        if option := chosen_option(tokens[:end], context):
            if end == len(tokens):
                return Story([Question((), Resolved([Answerable(option)]))], [])
            return _read(tokens[end:], replace(context, state=State(queries=(option,))))
    stories: list[Story] = []
    for terms in islice(segmentations(tokens, context), _READINGS_OF_A_STORY if len(tokens) > _LONG else None):
        bound = with_namesakes_told(bind(terms), context)
        context.watcher.terms(terms, bound)
        story = Story(
            of_last_answer(terms, bound, context) or _without_request(terms, bound) or read_questions(bound, context),
            [],
        )
        if bound and _may_have_background(story, bound):
            story = _likelier(story, read_story(bound, context), is_long(bound))
        if story.is_understood:
            return replace(story, questions=with_verifying(story.questions, terms))
        stories.append(story)
    return stories[0]


def _likelier(plain: Story, divided: Story | None, is_long: bool) -> Story:
    """Of two failures, the one that quotes only the request's words is the clearer, but a refusal stands."""
    if divided is None or divided.is_understood:
        return divided or plain
    return divided if is_long or (plain.is_understood and len(plain.questions) > 1) else plain


def _may_have_background(plain: Story, terms: Sequence[Term]) -> bool:
    """A symptom passes over words, so it is no proof that all of them were the request."""
    symptoms = [each for each in plain.questions if each.resolved.reading and each.resolved.reading.is_symptom]
    is_unasked = not all(is_asked(each.terms) for each in symptoms)
    is_by_symptom = is_unasked or len(symptoms) == len(plain.questions)
    has_room = is_long(terms) or len(sentences_of(terms)) > 1
    return not plain.is_understood or opens_with_statement(terms) or (is_by_symptom and has_room)


def _without_request(terms: Sequence[Term], bound: Sequence[Term]) -> list[Question]:
    """Small talk, and another language."""
    words = [token for term in terms for token in term.tokens if token.form.isalpha()]
    unknown = [term for term in terms if term.kind == UNKNOWN]
    if (
        unknown
        and len(unknown) * 2 >= len(words) > 0
        and not any(re.fullmatch("[а-я]{2,}", token.form) for token in words)
    ):
        return [Question(terms, Resolved(Doubt(reason=Reason.FOREIGN_LANGUAGE)))]
    kinds = {term.kind for term in terms}
    topic = next((topic for kind, topic in _SMALL_TALK.items() if kind in kinds), None)
    if topic and all(term.kind in ("and", "to_us", "most") or term.text.lower() in _PRAISE for term in bound):
        return [Question(terms, Resolved([Answerable(Query(what=What.ABOUT, topic=topic))]))]
    return [] if bound else [Question(terms, Resolved(Doubt(reason=Reason.NO_SUBJECT)))]


def _fragments(question: Question, text: str, context: Context) -> Iterator[Fragment]:
    outcome, terms = question.resolved.outcome, question.terms
    if isinstance(outcome, Doubt) and question.resolved.nearest:
        outcome = outcome.but(options=question.resolved.nearest())
    said = _said(text, terms[1:] if terms[1:] and terms[0].kind in ("and", "but") else terms) or text
    bindings = tuple(Binding(words=term.text, field=_field(term)) for term in terms)
    is_dated = any(term.kind == TIME for term in terms)
    for each in [outcome] if isinstance(outcome, Doubt) else [with_screen(one, is_dated, context) for one in outcome]:
        yield _fragment(said, each, bindings)


def _said(text: str, terms: Sequence[Term], is_whole: bool = False) -> str:
    """The stretch of the message that these terms came from, with the preposition that binding has absorbed."""
    tokens = [token for term in terms for token in (term.every_token if is_whole else term.tokens)]
    if not tokens:
        return ""
    start, end = min(token.start for token in tokens), max(token.end for token in tokens)
    lead = re.search(
        rf"\b{terms[0].preposition}о?\s+$", text[max(start - _LONGEST_PREPOSITION, 0) : start], re.IGNORECASE
    )
    return text[start - len(lead[0] if lead else "") : end]


def _field(term: Term) -> str:
    meaning = term.value.matches[0].dimension.value if term.kind == "<name>" else term.kind.strip("<>")
    return meaning if term.mode is Mode.PLAIN else f"{meaning} ({term.mode.name.lower()})"


def _fragment(text: str, outcome: Answerable | Doubt, bindings: tuple[Binding, ...]) -> Fragment:
    if isinstance(outcome, Doubt):
        readiness = Readiness.OUT_OF_SCOPE if outcome.reason in OUT_OF_SCOPE else Readiness.NEEDS_CLARIFICATION
        return Fragment(fragment_id="", text=text, execution_readiness=readiness, doubt=outcome, bindings=bindings)
    return Fragment(fragment_id="", text=text, execution_readiness=Readiness.READY, bindings=bindings, **vars(outcome))


def _understanding(message: str, fragments: Iterable[Fragment], context: Context) -> Understanding:
    distinct = {fragment.query or fragment.doubt: fragment for fragment in fragments}
    numbered = tuple(each.but(fragment_id=f"F{number}") for number, each in enumerate(distinct.values(), 1))
    queries = [
        query
        for each in numbered
        for query in (each.query, *each.alternatives, *((each.doubt.about, *each.doubt.options) if each.doubt else ()))
        if query
    ]
    entries = [
        context.names[id_]
        for id_ in sorted(set().union(*(query.entity_ids() for query in queries)))
        if id_ in context.names.entries
    ]
    # Two buttons must not read the same.
    bearers = Counter((entry.dimension, entry.name) for entry in entries)
    names = {
        entry.id: f"{entry.name} (ИНН {entry.inn})"
        if entry.inn and bearers[entry.dimension, entry.name] > 1
        else entry.name
        for entry in entries
    }
    return Understanding(message=message, fragments=numbered, names=names)
