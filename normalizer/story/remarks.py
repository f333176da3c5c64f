"""Remarks inside a request, on why it is asked or what is not wanted: «а то директор ждёт», «общая мне ни к чему»."""

from normalizer.lexicon import lexicon
from normalizer.story.dividing import QUESTION_WORDS, Sentence, clauses
from normalizer.terms import ACCOUNT, NAME, NUMBER, THRESHOLD, TIME, UNKNOWN, Mode, Term, names_subject
from normalizer.tokens import Pause

_RELATIVES = ("который", "где", "если", "чей", "кто", "кого", "кому", "что", "чтобы", "когда", "но", "и", "или")
_OPENING_A_REMARK = ("=я", "пусть", "=буду", "=остальное")
_PEOPLE = ("=я", "=он", "=она", "=мне", "=меня", "=ему", "=ей", "=их", "=них", "=него", "=нее")
_DEEDS = ("ответить", "отправить", "доложить", "сверить", "отчитаться", "сообщить", "написать", "позвонить")
_CONDITIONS = (NAME, TIME, THRESHOLD, ACCOUNT, "only", "exclude", "exclude_around", *QUESTION_WORDS)


def without_remarks(request: Sentence) -> tuple[Sentence, list[Sentence]]:
    kept: Sentence = []
    remarks: list[Sentence] = []
    request, aims = _without_aim(request)
    remarks += aims
    is_reason = False
    for clause in clauses(request, Pause.COMMA):
        is_reason &= _goes_on(clause)
        start = 0 if is_reason or _is_unwanted(clause) or (kept and _is_remark(clause)) else _start_of_remark(clause)
        is_reason |= bool(kept) and _gives_reason(clause)
        kept += clause[:start]
        remarks += [clause[start:]] if clause[start:] else []
    return (kept, remarks) if kept else (request, [])


def _without_aim(request: Sentence) -> tuple[Sentence, list[Sentence]]:
    """«Покажи оплаты за ноябрь, хочу понять, кому уходят деньги» asks for the payments alone."""
    wishes = (place for place, term in enumerate(request) if term.pause is Pause.COMMA and _is_aim(request[place:]))
    start = next(wishes, 0)
    is_ordered = any(term.can_be("impr", "excl") for term in request[:start] if term.group in ("grammar", "harmless"))
    return (request[:start], [request[start:]]) if is_ordered and names_subject(request[:start]) else (request, [])


def _is_aim(rest: Sentence) -> bool:
    words = [token for term in rest[:2] for token in term.tokens]
    is_wish = any(token.is_any("=хочу", "=хотим") for token in words) and any(token.is_any("понять") for token in words)
    could_ask = any(
        term.kind in (NAME, TIME, THRESHOLD, ACCOUNT, "and") or term.mode is not Mode.PLAIN for term in rest
    )
    return is_wish and not could_ask and not any(term.pause is Pause.SENTENCE for term in rest)


def without_talk(request: Sentence) -> tuple[Sentence, list[Sentence]]:
    """«…, он ждёт ответа до пяти»: a sentence may go on about people, from some clause to its end."""
    kept: Sentence = []
    talk: list[Sentence] = []
    for sentence in clauses(request, Pause.SENTENCE):
        starts = (place for place, term in enumerate(sentence) if place and term.pause and _is_talk(sentence[place:]))
        start = next(starts, len(sentence))
        kept += sentence[:start]
        talk += [sentence[start:]] if sentence[start:] else []
    return kept, talk


def _is_talk(rest: Sentence) -> bool:
    clause = clauses(rest, Pause.COMMA)[0]
    tokens = [token for term in clause for token in term.every_token]
    opening = [token for token in tokens if not token.is_any("а", "и")][:2]
    is_of_people = any(token.is_any(*_PEOPLE) for token in opening) or any(
        token.word.likely("1per") and token.word.likely("VERB") for token in tokens
    )
    could_narrow = any(
        term.mode is not Mode.PLAIN
        or term.follows_only
        or term.kind in (ACCOUNT, NUMBER, "only", "exclude", "exclude_around", "with_vat", "without_vat", "by")
        or term.kind in lexicon().values
        or (term.kind == NAME and not _is_somebody(term))
        or (term.kind == TIME and term.value.unit != "day")
        or (term.group in ("not_in_books", "refusal") and term.kind not in ("forecast", "papers"))
        for term in rest
    )
    is_relative = tokens[0].is_any(*_RELATIVES[:-2]) or any(token.is_any("который") for token in tokens)
    is_wish = any(term.kind in ("asking", "show") for term in clause) and any(term.kind == UNKNOWN for term in clause)
    is_wish &= not any(token.word.likely("INFN") for term in rest if term.kind == UNKNOWN for token in term.tokens)
    return is_of_people and not (could_narrow or is_relative or is_wish)


def _is_unwanted(clause: Sentence) -> bool:
    is_known = not any(term.kind == UNKNOWN for term in clause)
    is_waved_off = any(term.kind == "exclude_around" for term in clause) and not any(map(_could_be_left_out, clause))
    return (is_waved_off and is_known) or _gives_reason(clause)


def _gives_reason(clause: Sentence) -> bool:
    """«Чтобы», unlike «а то», may also bring a condition: «чтобы аренда туда не попала»."""
    is_purpose = clause[0].tokens[0].is_any("чтобы", "чтоб")
    return clause[0].kind == "because" and not (is_purpose and any(map(_could_be_left_out, clause)))


def _goes_on(clause: Sentence) -> bool:
    """«…, чтобы было видно, сколько там старого»: the reason's own clause, with no order or condition."""
    opening = clause[1] if clause[0].kind == "but" and len(clause) > 1 else clause[0]
    is_plain = not any(term.kind in (NAME, TIME, THRESHOLD) or term.mode is not Mode.PLAIN for term in clause)
    return is_plain and clause[0].pause is Pause.COMMA and opening.kind in (*QUESTION_WORDS, "what", "where")


def _could_be_left_out(term: Term) -> bool:
    return term.kind == NAME or term.mode is Mode.EXCLUDED or term.kind in ("sole_trader", "individual", "services")


def _start_of_remark(clause: Sentence) -> int:
    """Dictation has no commas, so its closing remark is told by its first word: «…скинь сюда я им потом перешлю»."""
    for place, term in enumerate(clause[1:], 1):
        opens = any(token.is_any(*_OPENING_A_REMARK) for token in (*term.absorbed, *term.tokens[:1]))
        if _gives_reason(clause[place:]) or (opens and _is_remark(clause[place:])):
            return place
    return len(clause)


def _is_remark(clause: Sentence) -> bool:
    """A clause of its own about the asker's affairs, and nothing that a figure could be narrowed by."""
    has_condition = any(
        (term.kind in _CONDITIONS and not _is_somebody(term))
        or term.kind in lexicon().values
        or term.group in ("not_in_books", "refusal")
        or (term.group == "subject" and not term.is_verb)
        or term.mode is not Mode.PLAIN
        or term.follows_only
        for term in clause
    )
    is_free = not clause[0].preposition and not clause[0].tokens[0].is_any(*_RELATIVES)
    is_mine = any(token.word.likely("1per", "futr") for term in clause for token in term.tokens)
    is_talk = clause[0].tokens[0].is_any("пусть") or (is_mine and any(term.kind == UNKNOWN for term in clause))
    return (is_talk and is_free and not has_condition) or _is_errand(clause)


def _is_errand(clause: Sentence) -> bool:
    """«…, мне нужно ответить им сегодня»."""
    verbs = [token for term in clause[1:2] for token in term.tokens if token.word.likely("INFN")]
    is_deed = clause[0].tokens[0].form == "мне" and any(verb.is_any(*_DEEDS) for verb in verbs)
    is_dated = any(term.kind == TIME and not term.tokens[-1].is_any("сегодня", "завтра") for term in clause)
    return is_deed and not is_dated and not any(term.mode is not Mode.PLAIN or term.kind == NAME for term in clause)


def _is_somebody(term: Term) -> bool:
    """«…остальное Нина допишет»."""
    return term.kind == NAME and term.tokens[0].word.can_be("Name", "nomn")
