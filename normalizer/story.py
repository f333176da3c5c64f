"""A long message, read sentence by sentence: find the request, and set the background aside.

The background may supply a name or a period that the request points to, and a restriction in it is honoured or blocks.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from normalizer.context import Context
from normalizer.contracts import Dimension, Doubt, Reason, Review, State, What
from normalizer.contracts.support import dimensions_of, is_balance
from normalizer.dialogue.referents import as_name, has_own_antecedent, with_things
from normalizer.lexicon import lexicon
from normalizer.message import Question, read_questions
from normalizer.resolve import Resolved, resolve_symptom
from normalizer.senses import gather
from normalizer.spans.names import PARTIES, Fit, Match
from normalizer.symptoms import FIGURES
from normalizer.terms import ACCOUNT, NAME, NUMBER, THRESHOLD, TIME, UNKNOWN, Mode, Term, kind_at
from normalizer.tokens import Pause
from normalizer.verdict import GUARDS, blocked

Sentence = list[Term]
SHORTEST_STORY = 14
_SMALLEST_FIGURE = 100
_SMALL_WORDS = ("asking", "show", "we", "to_us", "pronoun", "and", "but", "what")
_NAMED_FIGURES = FIGURES | {"cost", "residual", "receivable", "payable", "profitability", "trial_balance"}
_ORDERS = ("why", "show", "find", "asking", "inspect", "list", "breakdown", "compare")
_QUESTION_WORDS = ("how_much", "in_money", "which", "who", "whom", "why")
_OF_THE_STORY = (*PARTIES, Dimension.WAREHOUSE)
_WISHES = tuple(
    "=мне =нам нужный нужно необходимый необходимо интересно хотеться =хочу =хотим интересовать надо".split()
)
_RELATIVES = ("который", "где", "если", "чей", "кто", "кого", "кому", "что", "чтобы", "когда", "но", "и", "или")


@dataclass(frozen=True)
class Story:
    questions: list[Question]
    background: list[Sentence]

    @property
    def is_understood(self) -> bool:
        return all(question.resolved.is_understood for question in self.questions)


def read_story(terms: Sequence[Term], context: Context) -> Story | None:
    context = replace(context, state=State())
    request, background = _divided(terms)
    if not request:
        return None
    if (doubt := blocked(gather(request))) and doubt.reason in GUARDS:
        return Story([Question(request, Resolved(doubt))], background)
    request = [_as_named(term, background) for term in request]
    figures = _figures(request, background, context)
    if any(question.queries for question in figures) and not _tells_of_trouble(figures):
        return Story(figures, background)
    if not _asks_for_figure(request) and (trouble := _trouble(request, background, context)):
        return Story([trouble], background)
    return Story(figures, background) if background else None


def _asks_for_figure(request: Sentence) -> bool:
    """Then troubles told around it are not what is asked, even if the figure was not understood."""
    if any(_is_about_trouble(term) for term in request):
        return False
    is_named = any(
        term.kind in _NAMED_FIGURES or any(each.is_any("сумма") for each in term.absorbed) for term in request
    )
    return is_named or any(term.kind in ("how_much", "most", "top") for term in request[:-1])


def _is_about_trouble(term: Term) -> bool:
    points_back = any(token.is_any("такой", "подобный") for token in term.absorbed)
    is_search = term.kind in ("inspect", "find") and not term.tokens[0].word.likely("1per")
    return (
        points_back
        or is_search
        or term.group == "trouble"
        or term.kind.startswith(("why", "not_"))
        or term.kind == "no"
    )


def _clauses(terms: Sequence[Term], pause: Pause) -> list[Sentence]:
    result: list[Sentence] = []
    for term in terms:
        if not result or term.pause >= pause:
            result.append([])
        result[-1].append(term)
    return result


def _is_command(term: Term) -> bool:
    """«Скажи», «прошу указать», «помогите понять»."""
    return term.kind in _ORDERS and any(
        token.word.can_be("impr") or token.is_any("=прошу", "=просим", "просьба")
        for token in (*term.absorbed[-1:], *term.tokens)
    )


def _is_wish(term: Term) -> bool:
    """«Нам нужна», «хотелось бы понимать»; not «он хотел»."""
    return term.kind in _ORDERS and any(token.is_any(*_WISHES) for token in term.tokens)


def _start_of_request(sentence: Sentence, has_commands: bool, is_last: bool) -> int | None:
    """A wish is weaker than a command: beside one it is background, unless it holds a question word."""
    marked = [(place, term) for place, term in enumerate(sentence) if kind_at(sentence, place - 1) != "not"]
    commands = [place for place, term in marked if _is_command(term)]
    wishes = [place for place, term in marked if _is_wish(term)]
    asks = [place for place, term in marked if term.kind in _QUESTION_WORDS and not term.tokens[0].is_any("который")]
    if commands and not _names_subject(sentence[commands[0] :]) and wishes and _names_subject(sentence[wishes[0] :]):
        commands = wishes  # «нужна выручка за год, скинь сюда»
    if not commands and wishes:
        names_subject = _names_subject(sentence[wishes[0] :])
        commands = wishes if (asks and asks[-1] > wishes[0]) or (names_subject and not has_commands) else []
        later = next((place for place in asks if place > wishes[0]), None)
        if later and _is_chatter(sentence[wishes[0] : later]):
            return later  # «надо понять, от чего плясать: какие были расходы»
    if commands:
        # «Смотри, мы тут поспорили…» only opens the story.
        if sentence[commands[0]].tokens[0].is_any("=смотри", "=смотрите"):
            commands = commands[1:] or [place for place in wishes if place > commands[0]] or commands
        # A short lead-in stays with its order: «по Вектору за май скажи…».
        clause = max((place for place in range(commands[0] + 1) if sentence[place].pause), default=0)
        lead_in = sentence[clause : commands[0]]
        return clause if all(term.kind in (NAME, TIME, "and", "but") for term in lead_in) else commands[0]
    if sentence[-1].tokens[-1].asked:
        return 0
    return asks[0] if asks and (asks[0] == 0 or (is_last and not has_commands)) else None


def _names_subject(terms: Sentence) -> bool:
    return any(term.group in ("subject", "trouble") for term in terms)


def _is_chatter(terms: Sentence) -> bool:
    """Unknown verbs among small words, with nothing that could be a condition."""
    unknown = [term for term in terms if term.kind == UNKNOWN]
    are_small = all(term.kind in _SMALL_WORDS for term in terms if term.kind != UNKNOWN)
    return bool(unknown) and are_small and all(term.tokens[0].word.likely("VERB", "INFN", "ADVB") for term in unknown)


def _divided(terms: Sequence[Term]) -> tuple[Sentence, list[Sentence]]:
    request: Sentence = []
    background: list[Sentence] = []
    has_commands = any(map(_is_command, terms))
    for sentence in _clauses(terms, Pause.SENTENCE):
        start = _start_of_request(sentence, has_commands, is_last=sentence[-1] is terms[-1] and not request)
        background += [sentence[:start]] if start != 0 else []
        if start is not None:
            request += [sentence[start].but(pause=Pause.SENTENCE), *sentence[start + 1 :]]
    if background and request and all(term.kind in ("show", "asking") for term in request):
        # «Осталась одна таблица: выручка по месяцам. Подготовьте.»
        last = background.pop()
        start = max(place for place, term in enumerate(last) if not place or ":" in term.tokens[0].gap)
        return last[start:], [*background, last[:start]] if start else background
    return request, background


def _is_denied(sentence: Sentence) -> bool:
    return any(term.kind == "exclude_around" or term.mode is Mode.EXCLUDED for term in sentence)


def _names(background: Sequence[Sentence]) -> list[Term]:
    """The distinct parties and warehouses that the story is about."""
    found = {
        term.value.matches[0]: term
        for sentence in background
        for term in sentence
        if term.kind == NAME
        and term.value.matches[0].dimension in _OF_THE_STORY
        and term.value.matches[0].fit is not Fit.PART
        and term.mode is not Mode.EXCLUDED
        and not (_is_denied(sentence) and term.mode is not Mode.ONLY and not _has_only(sentence, term))
    }
    return list(found.values())


def _has_only(sentence: Sentence, term: Term) -> bool:
    return any(each.mode is Mode.ONLY and each.tokens == term.tokens for each in sentence)


def _periods(background: Sequence[Sentence], context: Context) -> list[Term]:
    """«Вчера» and «завтра» date the story itself, not the books."""
    times = (term for sentence in background for term in sentence if term.kind == TIME)
    past = (
        term
        for term in times
        if term.value.unit != "day"
        and not term.value.is_vague
        and term.value.first
        and term.value.first <= context.today
    )
    return list({(term.value.first, term.value.last): term for term in past}.values())


def _days(background: Sequence[Sentence]) -> list[Term]:
    """«По состоянию на 30 сентября»."""
    times = (term for sentence in background for term in sentence if term.kind == TIME)
    return [term for term in times if term.value.edge == "at" and any(token.form[0].isdigit() for token in term.tokens)]


def _figures(request: Sentence, background: Sequence[Sentence], context: Context) -> list[Question]:
    background, barred = _barred(background)
    names, periods = _names(background), _periods(background, context)
    terms = _without_asides(request)
    if barred:
        terms = [term for term in terms if term.kind != "pronoun" or term.mode is not Mode.EXCLUDED] + barred
    has_name = any(term.kind == NAME and term.value.matches[0].dimension in PARTIES[1:] for term in terms)
    parties = [term for term in names if term.value.matches[0].dimension in PARTIES[1:]]
    if len(parties) == 1 and not has_name:
        terms = [
            as_name(term, parties[0].value.matches[0]) if _is_unbound(terms, index) else term
            for index, term in enumerate(terms)
        ]
    elif not parties and len(things := _things(background)) == 1:
        terms = [as_name(term, things[0]) if _is_unbound(terms, index) else term for index, term in enumerate(terms)]
    if any(term.kind == TIME and term.text.lower() == "за этот день" for term in terms):
        return [Question(request, Resolved(Doubt(reason=Reason.NO_CONTEXT)))]
    points_back = any(term.kind == "then" for term in terms)
    if points_back and len(periods) != 1:
        return [Question(request, Resolved(Doubt(reason=Reason.NO_CONTEXT)))]
    terms = [periods[0].but(pause=term.pause) if term.kind == "then" else term for term in terms]
    questions = read_questions(terms, context)
    if len(questions) > 1 or not questions[0].queries:
        return questions

    query = questions[0].queries[0]
    if told := [period for period in periods for term in terms if _may_point_to(term, period)]:
        meant = read_questions([told[0] if term.kind == TIME else term for term in terms], context)
        return [Question(request, Resolved(Doubt(reason=Reason.NO_CONTEXT, options=(*meant[0].queries, query))))]
    days = _days(background)
    if days and is_balance(query) and not any(term.kind == TIME for term in terms):
        meant = read_questions([*terms, days[0].but(pause=Pause.NONE)], context)
        return [Question(request, Resolved(Doubt(reason=Reason.NO_CONTEXT, options=(*meant[0].queries, query))))]
    restrictions = [term for sentence in background for term in sentence if _restricts(term, sentence, request)]
    if unclear := [
        term
        for term in restrictions
        if term.kind in ("exclude_around", "pronoun", UNKNOWN) or term.group == "not_in_books"
    ]:
        return [
            Question(request, Resolved(Doubt(reason=Reason.UNKNOWN_WORDS, words=(unclear[0].text,), options=(query,))))
        ]
    supported = dimensions_of(query)
    added = [term for term in restrictions if term.kind != NAME or term.value.matches[0].dimension in supported]
    open_names = [
        term
        for term in names
        if term not in added
        and (dimension := term.value.matches[0].dimension) in supported
        and not query.filters_on(dimension)
        and dimension not in query.group_by
    ]
    is_pointed = any(token.is_any("там") for term in request for token in term.absorbed)
    added += open_names if is_pointed and len(open_names) == 1 else []
    is_undated = not any(term.kind == TIME for term in terms) and not is_balance(query) and query.what is What.MEASURE
    if is_undated and len(periods) > 1:
        return [Question(request, Resolved(Doubt(reason=Reason.NO_CONTEXT, options=(query,))))]
    added += periods if is_undated else []
    fuller = read_questions([*terms, *(term.but(pause=Pause.NONE) for term in added)], context) if added else questions
    is_general = any(term.kind in ("at_us", "all", "our", "customer", "supplier") for term in request)
    if open_names and open_names[0] not in added and not is_general and fuller[0].queries:
        narrowed = read_questions(
            [*terms, *(term.but(pause=Pause.NONE, preposition="по") for term in (*added, open_names[0]))], context
        )
        options = (*narrowed[0].queries, *fuller[0].queries)
        return [Question(request, Resolved(Doubt(reason=Reason.AMBIGUOUS_MEASURE, options=options)))]
    return fuller


def _barred(background: Sequence[Sentence]) -> tuple[list[Sentence], list[Term]]:
    """«Вектор я поздравлю сам, его не включай»: the other sentences, and the names that such ones leave out."""
    rest, barred = [], []
    for sentence in background:
        parties = [term for term in sentence if term.kind == NAME and term.value.matches[0].dimension in PARTIES[1:]]
        orders = [term for term in sentence if _leaves_out(term) or _is_barred_pronoun(term)]
        pronouns = [term for term in sentence if term.kind == "pronoun"]
        is_sure = len(parties) == len(orders) == 1 and parties[0].value.matches[0].fit is not Fit.PART
        if (
            is_sure
            and pronouns
            and pronouns[-1].tokens[0].start > parties[0].tokens[0].start
            and not parties[0].is_plural
        ):
            barred.append(parties[0].but(mode=Mode.EXCLUDED, pause=Pause.NONE, preposition=None))
        else:
            rest.append(sentence)
    return rest, barred


def _is_barred_pronoun(term: Term) -> bool:
    return term.kind == "pronoun" and term.mode is Mode.EXCLUDED


def _leaves_out(term: Term) -> bool:
    is_order = term.tokens[-1].is_any("считать", "учитывать", "включать", "брать", "трогать")
    return term.kind == "exclude_around" and is_order


def _may_point_to(term: Term, period: Term) -> bool:
    """After a story about November, «за этот месяц» may be November as well as the current one."""
    is_pointing = term.kind == TIME and [token.form for token in term.tokens[:2]] == ["за", "этот"]
    return is_pointing and term.value.unit == period.value.unit != "year" and term.value.first != period.value.first


def _as_named(noun: Term, background: Sequence[Sentence]) -> Term:
    """«По этой группе», «на том складе»: the one name of that kind in the story."""
    if (
        noun.group != "dimension"
        or noun.mode is not Mode.PLAIN
        or not any(token.is_any("этот", "тот") for token in noun.absorbed)
    ):
        return noun
    dimensions = lexicon().stands_for.get(noun.kind, ())
    mentions = (term.value for sentence in background for term in sentence if term.kind == NAME)
    matches = {
        match
        for each in mentions
        for match in each.matches
        if match.dimension in dimensions and match.fit is not Fit.PART
    }
    return as_name(noun, matches.pop()) if len(matches) == 1 else noun


def _is_unbound(terms: Sentence, index: int) -> bool:
    return with_things(terms[index : index + 1], terms[:index])[0].kind == "pronoun" and not has_own_antecedent(
        terms, index
    )


def _things(background: Sequence[Sentence]) -> list[Match]:
    """The fixed assets that the story names."""
    matches = (
        match for sentence in background for term in sentence if term.kind == NAME for match in term.value.matches
    )
    return list({match for match in matches if match.dimension is Dimension.ASSET and match.fit is not Fit.PART})


def _without_asides(request: Sentence) -> Sentence:
    """Drops clauses that say what is not wanted or why it is asked: «общая мне ни к чему», «а то директор ждёт»."""
    kept: Sentence = []
    for clause in _clauses(request, Pause.COMMA):
        is_unwanted = any(term.kind == "exclude_around" for term in clause) and not any(
            term.kind == UNKNOWN for term in clause
        )
        kept += [] if is_unwanted or clause[0].kind == "because" or (kept and _is_remark(clause)) else clause
    # Dictation has no commas, so its closing remark is told by «я»: «…скинь сюда я им потом перешлю».
    remark = next((place for place, term in enumerate(kept) if term.kind == "we" and _is_closing(kept[place:])), None)
    return kept[:remark] or request


def _is_closing(terms: Sentence) -> bool:
    return terms[0].tokens[0].form == "я" and _is_chatter(terms) and _is_remark(terms)


def _is_remark(clause: Sentence) -> bool:
    """A clause of its own about the asker's affairs: «остальным открытки отправим»."""
    is_mine = any(token.word.likely("1per") for term in clause for token in term.tokens)
    has_condition = any(
        term.kind in (NAME, TIME, THRESHOLD, "only", "exclude", *_QUESTION_WORDS)
        or term.mode is not Mode.PLAIN
        or term.follows_only
        for term in clause
    )
    is_free = not clause[0].preposition and not clause[0].tokens[0].is_any(*_RELATIVES)
    return is_mine and is_free and not has_condition and any(term.kind == UNKNOWN for term in clause)


def _restricts(term: Term, sentence: Sentence, request: Sentence) -> bool:
    """«Только по Вектору» anywhere; after the request, any «только» or «не считай»."""
    is_later = term.tokens[0].start > request[0].tokens[0].start
    if term.kind == NAME:
        best = term.value.matches[0]
        is_chance = best.dimension is Dimension.ITEM and best.fit is not Fit.WHOLE and not term.preposition
        return (term.mode is Mode.ONLY and (is_later or not is_chance)) or (term.mode is Mode.EXCLUDED and is_later)
    is_marked = term.mode in (Mode.ONLY, Mode.EXCLUDED) and (
        is_later or term.kind in ("sole_trader", "services", "company")
    )
    if _is_barred_pronoun(term):
        return is_later or any(each.kind == NAME and each.value.matches[0].dimension in PARTIES for each in sentence)
    return _leaves_out(term) or is_marked or (is_later and term.follows_only)


def _tells_of_trouble(figures: Sequence[Question]) -> bool:
    """The request alone gave a trouble, which the rest of the story may tell more exactly."""
    kinds = [query.what for question in figures for query in question.queries]
    return What.CHECK in kinds or any(each.resolved.reading and each.resolved.reading.is_symptom for each in figures)


def _trouble(request: Sentence, background: Sequence[Sentence], context: Context) -> Question | None:
    """The symptom that the whole message describes, under the conditions that the request states."""
    if any(
        term.group == "not_in_books" or term.follows_only or _is_unknown_name(term)
        for term in request
        if term.kind == UNKNOWN or term.group == "not_in_books"
    ):
        return None
    if any(
        term.kind == "exclude_around"
        or (
            term.mode is Mode.EXCLUDED
            and term.kind not in ("customer", "supplier", "till", NAME)
            and not term.tokens[0].word.can_be("gent")
        )
        for term in request
    ):
        return None
    if any(term.mode is Mode.EXCLUDED and term.kind == NAME and not _is_telling(term, context) for term in request):
        return None
    told = [
        term
        for sentence in background
        for term in sentence
        if term.kind not in (NAME, TIME, NUMBER, ACCOUNT, THRESHOLD)
    ]
    told = [term for term in told if not term.tokens[0].is_any("старый", "древний")]  # too common to tell of a trouble
    asked = [term for term in request if _is_telling(term, context)]
    parties = [term for term in _names(background) if term.value.matches[0].dimension is Dimension.COUNTERPARTY]
    terms = [*told, *asked]
    if len(parties) == 1 and not any(term.kind == NAME for term in asked):
        terms += [*parties, *_their_figure(background, asked)]
    resolved = resolve_symptom(gather(terms), context, gather(asked))
    if (
        resolved
        and not any(map(_is_about_trouble, request))
        and any(each.review is Review.BROAD for each in resolved.queries)
    ):
        return None  # a stray «искажают» in the background is no request for a review
    periods = _periods(background, context)
    is_review = resolved and all(query.review in ("broad", "closing") for query in resolved.queries)
    if is_review and len(periods) == 1 and not any(term.kind == TIME for term in asked):
        resolved = resolve_symptom(gather([*terms, *periods]), context, gather(asked))
    return Question(request, resolved) if resolved else None


def _their_figure(background: Sequence[Sentence], asked: Sentence) -> list[Term]:
    """The sum and the day of the other side's statement, where the story tells of one."""
    told = [term for sentence in background for term in sentence]
    sums = [term for term in told if term.kind == NUMBER and term.value.value >= _SMALLEST_FIGURE]
    days = _days(background)
    is_disputed = any(term.kind == "mismatch" for term in (*told, *asked))
    if not is_disputed or len(sums) != 1 or len(days) > 1:
        return []
    return sums + ([] if any(term.kind == TIME for term in asked) else days)


def _is_unknown_name(term: Term) -> bool:
    token = term.tokens[0]
    return (
        token.text[0].isupper() and token.pause is not Pause.SENTENCE and not token.text.isupper() and token.start > 0
    )


def _is_telling(term: Term, context: Context) -> bool:
    """Among so many words a loose match of a name, a stray number or «вчера» is chance rather than a condition."""
    if term.kind == NAME:
        best = term.value.matches[0]
        return best.fit is not Fit.PART and (
            best.dimension in _OF_THE_STORY or (best.dimension is Dimension.ITEM and best.fit is Fit.WHOLE)
        )
    if term.kind == TIME:
        return bool(term.value.unit != "day" or term.value.edge == "at")
    return term.kind != NUMBER
