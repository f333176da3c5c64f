"""Telling the request from the background."""

import re
from collections.abc import Sequence
from itertools import takewhile

from normalizer.fragments import is_statement
from normalizer.story.dictation import ORDERS, dictated_request
from normalizer.terms import NAME, THRESHOLD, TIME, UNKNOWN, Term, kind_at, names_subject
from normalizer.tokens import Pause

Sentence = list[Term]
_SHORTEST_STORY, _SHORTEST_DICTATED = 14, 20
_LONGEST_CONDITION = 4
QUESTION_WORDS = ("how_much", "in_money", "which", "who", "whom", "why")
_WISHES = tuple(
    """=мне =нам нужный нужно необходимый необходимо интересно хотеться =хочу =хотим интересовать надо потребоваться
    требоваться""".split()
)
_SMALL_WORDS = ("asking", "show", "we", "to_us", "pronoun", "and", "but", "what")


def is_long(terms: Sequence[Term]) -> bool:
    words = sum(len(term.every_token) + bool(term.preposition) for term in terms)
    return words >= (_SHORTEST_STORY if any(term.pause for term in terms[1:]) else _SHORTEST_DICTATED)


def sentences_of(terms: Sequence[Term]) -> list[Sentence]:
    return clauses(terms, Pause.SENTENCE)


def is_asked(terms: Sequence[Term]) -> bool:
    return any(term.tokens[-1].asked or _is_command(term) for term in terms)


def opens_with_statement(terms: Sequence[Term]) -> bool:
    """«Кофе продали, это понятно. А себестоимость?» asks one question, though each sentence could be read as one."""
    first, *others = sentences_of(terms) or [[]]
    return is_statement(first) and any(sentence[-1].tokens[-1].asked for sentence in others)


def divided(terms: Sequence[Term], with_lead_ins: bool = True) -> tuple[Sentence, list[Sentence]]:
    """Without lead-ins, only orders and questions with a question word make the request."""
    request: Sentence = []
    background: list[Sentence] = []
    sentences, has_room = sentences_of(terms), is_long(terms)
    if has_room and (span := dictated_request(terms)):
        rest = (list(terms[: span.start]), list(terms[span.stop :]))
        return [terms[span.start].but(pause=Pause.SENTENCE), *terms[span][1:]], list(filter(None, rest))
    has_commands = any(map(_is_command, terms)) or any(map(_is_direct_question, sentences))
    orders = [sentence for sentence in sentences if _is_command(sentence[0]) and names_subject(sentence)]
    for sentence in sentences:
        goes_on = bool(request) and any(map(_is_a_date, sentence))  # «во-вторых, нужен остаток на 1 мая»
        is_last = sentence[-1] is terms[-1] and not request
        start = _start_of_request(sentence, has_commands and not goes_on, is_last)
        if start is not None and orders and _leads_up_to(sentence[start:], orders[-1]):
            start = None
        is_direct = any(map(_is_command, sentence)) or _has_question_word(sentence)
        if not (with_lead_ins or is_direct or (request and sentence[-1].tokens[-1].asked)):
            start = None
        if start is None and _is_joined_to_request(sentence, sentences, request):
            start = 0
        is_all_said = not has_room and (start is not None or len(sentences) == 1)
        if is_all_said or (start is None and _only_narrows(sentence, has_room)):
            start = 0
        if start and _dates_the_request(sentence[start - 1], sentence[start:]):
            start -= 1
        background += [sentence[:start]] if start != 0 else []
        if start is not None:
            request += [sentence[start].but(pause=Pause.SENTENCE), *sentence[start + 1 :]]
    if background and all(term.kind in ("show", "asking") for term in request):
        # «Осталась одна таблица: выручка по месяцам. Подготовьте.»
        last = background[-1]
        leads = (place for place, term in enumerate(last) if ":" in _gap_before(term) or term.kind in ORDERS)
        if (start := max(leads, default=0)) or request:
            return last[start:], [*background[:-1], last[:start]] if start else background[:-1]
    return request, background


def clauses(terms: Sequence[Term], pause: Pause) -> list[Sentence]:
    result: list[Sentence] = []
    for term in terms:
        if not result or term.pause >= pause:
            result.append([])
        result[-1].append(term)
    return result


def _is_a_date(term: Term) -> bool:
    """Unlike a bare «сегодня», which may date the story."""
    return term.kind == TIME and len(term.tokens) > 1


def _gap_before(term: Term) -> str:
    return (*term.absorbed, *term.tokens)[0].gap


def _is_joined_to_request(sentence: Sentence, sentences: Sequence[Sentence], request: Sentence) -> bool:
    """«И пришли паспорт» goes on with a request, and a question that «И сколько…» follows was one."""
    if request and sentence[0].kind == "and" and any(term.group == "refusal" for term in sentence[:5]):
        return True
    if request and _is_bare_figure(sentence):
        return True
    later = next((each for each in sentences if each[0].tokens[0].start > sentence[0].tokens[0].start), None)
    return sentence[-1].tokens[-1].asked and later is not None and later[0].kind == "and" and names_subject(sentence)


def _is_bare_figure(terms: Sentence) -> bool:
    """«Ещё остаток товаров на сегодня»: known words, a date, and nothing told."""
    is_told = any(token.word.likely("VERB", "PRTS", "ADJS", "PRED") for term in terms for token in term.every_token)
    is_known = all(term.kind not in (UNKNOWN, "exclude_around", "known_already") for term in terms)
    return is_known and not is_told and names_subject(terms) and any(term.kind == TIME for term in terms)


def _dates_the_request(term: Term, request: Sentence) -> bool:
    """«Не хватает двух сумм на 30 ноября: …», «в рамках проверки за 2025 год прошу…»."""
    is_needed = term.tokens[0].form == "за" and not request[0].pause and all(each.kind != TIME for each in request)
    return term.kind == TIME and (":" in _gap_before(request[0]) or is_needed)


def _has_question_word(sentence: Sentence) -> bool:
    return sentence[-1].tokens[-1].asked and any(term.kind in QUESTION_WORDS for term in sentence)


def _leads_up_to(wish: Sentence, order: Sentence) -> bool:
    """«Хочу понять, сколько там заморожено. Покажи остатки по складам» asks one thing, and says it best last."""
    is_vague = _is_wish(wish[0]) and not any(_is_command(term) or term.kind in (NAME, TIME, THRESHOLD) for term in wish)
    return is_vague and order[0].tokens[0].start > wish[0].tokens[0].start


def _is_direct_question(sentence: Sentence) -> bool:
    return _has_question_word(sentence) and names_subject(sentence)


def _only_narrows(sentence: Sentence, is_in_long_story: bool) -> bool:
    """A few words with no verb tell nothing, so they are a condition: «По Казани.», «Списком, с суммами.»"""
    tokens = [token for term in sentence for token in term.every_token]
    if any(token.word.likely("VERB", "PRTS", "ADJS", "PRED") or token.form in ("я", "меня") for token in tokens):
        return False
    is_led = sentence[0].preposition == "по" or sentence[0].kind in ("list", "by", "monthly", "with_vat", "without_vat")
    return not is_in_long_story or (is_led and len(sentence) <= _LONGEST_CONDITION)


def _is_command(term: Term) -> bool:
    """«Скажи», «прошу указать», «помогите понять»; not «проверим»."""
    return (term.kind in ORDERS or term.group == "refusal") and any(
        token.word.can_be("impr", "excl") or token.is_any("=прошу", "=просим", "просьба")
        for token in (*term.absorbed[-1:], *term.tokens)
    )


def _is_wish(term: Term) -> bool:
    """«Нам нужна», «хотелось бы понимать»; not «он хотел»."""
    return term.kind in ORDERS and any(token.is_any(*_WISHES) for token in term.tokens)


def _is_errand(following: Sentence) -> bool:
    """«Нужно отправить анкету» and «хочу прийти» wish for a deed, not for a figure."""
    clause = takewhile(lambda term: not term.pause, following)
    known = next((term for term in clause if term.kind != UNKNOWN and term.kind != TIME), None)
    return known is not None and known.tokens[0].word.likely("INFN") and known.kind not in ORDERS


def _start_of_request(sentence: Sentence, has_commands: bool, is_last: bool) -> int | None:
    """A wish is weaker than a command: beside one it is background, unless it holds a question word."""
    marked = [(place, term) for place, term in enumerate(sentence) if kind_at(sentence, place - 1) != "not"]
    commands = [place for place, term in marked if _is_command(term)]
    if any(term.kind == "evasion" for term in sentence) and sentence[0].tokens[0].word.likely("impr"):
        return 0
    wishes = [place for place, term in marked if _is_wish(term) and not _is_errand(sentence[place + 1 :])]
    asks = [place for place, term in marked if term.kind in QUESTION_WORDS and not term.tokens[0].is_any("который")]
    # «Хочу приехать с цифрой: какая у нас прибыль?»
    announced = next((place for place in asks if re.search("[:—–]", sentence[place].tokens[0].gap)), None)
    if announced and not any(_is_topic(term) for term in sentence[:announced]):
        return announced
    if commands and not names_subject(sentence[commands[0] :]) and wishes and names_subject(sentence[wishes[0] :]):
        commands = wishes  # «нужна выручка за год, скинь сюда»
    if commands and wishes and wishes[0] < commands[0] and _is_bare_figure(sentence[wishes[0] + 1 : commands[0]]):
        commands = wishes  # «нужен НДФЛ за май, плюс проверьте…»
    if not commands and wishes:
        is_added = sentence[0].kind == "and" or any(token.is_any("еще") for token in sentence[0].absorbed)
        is_added &= wishes[0] <= 1
        wanted = [term for term in sentence[wishes[0] :] if not term.tokens[-1].word.likely("ADJF")]
        is_named = names_subject(wanted)
        commands = wishes if (asks and asks[-1] > wishes[0]) or (is_named and (is_added or not has_commands)) else []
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
        return clause if all(map(_may_lead_in, lead_in)) else commands[0]
    if sentence[-1].tokens[-1].asked:
        return 0
    if any(term.kind == "known_already" for term in sentence):
        return None
    if has_commands and not any(term.group == "subject" or term.kind in (NAME, TIME) for term in sentence):
        return None  # «…не знаю, кому верить.»
    return asks[0] if asks and (asks[0] == 0 or (is_last and not has_commands)) else None


def _may_lead_in(term: Term) -> bool:
    return term.kind in (TIME, "and", "but") or (term.kind == NAME and term.preposition != "для")


def _is_topic(term: Term) -> bool:
    return term.kind in (NAME, TIME, THRESHOLD) or (term.is_concept and not term.is_verb)


def _is_chatter(terms: Sentence) -> bool:
    """Unknown verbs among small words, with nothing that could be a condition."""
    unknown = [term for term in terms if term.kind == UNKNOWN]
    are_small = all(term.kind in _SMALL_WORDS for term in terms if term.kind != UNKNOWN)
    return bool(unknown) and are_small and all(term.tokens[0].word.likely("VERB", "INFN", "ADVB") for term in unknown)
