"""Telling the request from the background, and from the remarks inside it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from normalizer.terms import NAME, THRESHOLD, TIME, UNKNOWN, Mode, Term, kind_at
from normalizer.tokens import Pause

Sentence = list[Term]
_ORDERS = ("why", "show", "find", "asking", "inspect", "list", "breakdown", "compare")
_QUESTION_WORDS = ("how_much", "in_money", "which", "who", "whom", "why")
_WISHES = tuple(
    """=мне =нам нужный нужно необходимый необходимо интересно хотеться =хочу =хотим интересовать надо потребоваться
    требоваться""".split()
)
_RELATIVES = ("который", "где", "если", "чей", "кто", "кого", "кому", "что", "чтобы", "когда", "но", "и", "или")
_SMALL_WORDS = ("asking", "show", "we", "to_us", "pronoun", "and", "but", "what")


def divided(terms: Sequence[Term], with_wishes: bool = True) -> tuple[Sentence, list[Sentence]]:
    """Without wishes, only orders and direct questions make the request."""
    request: Sentence = []
    background: list[Sentence] = []
    sentences = _clauses(terms, Pause.SENTENCE)
    has_commands = any(map(_is_command, terms)) or _is_direct_question(sentences[-1])
    for sentence in sentences:
        start = _start_of_request(sentence, has_commands, is_last=sentence[-1] is terms[-1] and not request)
        if not (with_wishes or any(map(_is_command, sentence)) or sentence[-1].tokens[-1].asked):
            start = None
        if start and sentence[start - 1].kind == TIME and ":" in _gap_before(sentence[start]):
            start -= 1  # «не хватает двух сумм на 30 ноября: …»
        background += [sentence[:start]] if start != 0 else []
        if start is not None:
            request += [sentence[start].but(pause=Pause.SENTENCE), *sentence[start + 1 :]]
    if background and all(term.kind in ("show", "asking") for term in request):
        # «Осталась одна таблица: выручка по месяцам. Подготовьте.»
        last = background[-1]
        leads = (place for place, term in enumerate(last) if ":" in _gap_before(term) or term.kind in _ORDERS)
        if (start := max(leads, default=0)) or request:
            return last[start:], [*background[:-1], last[:start]] if start else background[:-1]
    return request, background


def _clauses(terms: Sequence[Term], pause: Pause) -> list[Sentence]:
    result: list[Sentence] = []
    for term in terms:
        if not result or term.pause >= pause:
            result.append([])
        result[-1].append(term)
    return result


def _gap_before(term: Term) -> str:
    return (*term.absorbed, *term.tokens)[0].gap


def _is_direct_question(sentence: Sentence) -> bool:
    is_asked = sentence[-1].tokens[-1].asked and any(term.kind in _QUESTION_WORDS for term in sentence)
    return is_asked and _names_subject(sentence)


def _is_command(term: Term) -> bool:
    """«Скажи», «прошу указать», «помогите понять»; not «проверим»."""
    return term.kind in _ORDERS and any(
        token.word.can_be("impr", "excl") or token.is_any("=прошу", "=просим", "просьба")
        for token in (*term.absorbed[-1:], *term.tokens)
    )


def _is_wish(term: Term) -> bool:
    """«Нам нужна», «хотелось бы понимать»; not «он хотел»."""
    return term.kind in _ORDERS and any(token.is_any(*_WISHES) for token in term.tokens)


def _is_errand(following: Sentence) -> bool:
    """«Нужно отправить анкету» and «хочу прийти» wish for a deed, not for a figure."""
    clause = takewhile(lambda term: not term.pause, following)
    known = next((term for term in clause if term.kind != UNKNOWN and term.kind != TIME), None)
    return known is not None and known.tokens[0].word.likely("INFN") and known.kind not in _ORDERS


def _start_of_request(sentence: Sentence, has_commands: bool, is_last: bool) -> int | None:
    """A wish is weaker than a command: beside one it is background, unless it holds a question word."""
    marked = [(place, term) for place, term in enumerate(sentence) if kind_at(sentence, place - 1) != "not"]
    commands = [place for place, term in marked if _is_command(term)]
    wishes = [place for place, term in marked if _is_wish(term) and not _is_errand(sentence[place + 1 :])]
    asks = [place for place, term in marked if term.kind in _QUESTION_WORDS and not term.tokens[0].is_any("который")]
    # «Хочу приехать с цифрой: какая у нас прибыль?»
    announced = next((place for place in asks if re.search("[:—–]", sentence[place].tokens[0].gap)), None)
    if announced and not any(_is_topic(term) for term in sentence[:announced]):
        return announced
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
        # A short lead-in stays with its order: «по Бублику за май скажи…».
        clause = max((place for place in range(commands[0] + 1) if sentence[place].pause), default=0)
        lead_in = sentence[clause : commands[0]]
        return clause if all(term.kind in (NAME, TIME, "and", "but") for term in lead_in) else commands[0]
    if sentence[-1].tokens[-1].asked:
        return 0
    return asks[0] if asks and (asks[0] == 0 or (is_last and not has_commands)) else None


def _is_topic(term: Term) -> bool:
    return term.kind in (NAME, TIME, THRESHOLD) or (term.is_concept and not term.is_verb)


def _names_subject(terms: Sentence) -> bool:
    return any(term.group in ("subject", "trouble") for term in terms)


def _is_chatter(terms: Sentence) -> bool:
    """Unknown verbs among small words, with nothing that could be a condition."""
    unknown = [term for term in terms if term.kind == UNKNOWN]
    are_small = all(term.kind in _SMALL_WORDS for term in terms if term.kind != UNKNOWN)
    return bool(unknown) and are_small and all(term.tokens[0].word.likely("VERB", "INFN", "ADVB") for term in unknown)


def without_asides(request: Sentence) -> Sentence:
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
