"""Remarks inside a request, on why it is asked or what is not wanted: «а то директор ждёт», «общая мне ни к чему»."""

from normalizer.lexicon import lexicon
from normalizer.story.dividing import QUESTION_WORDS, Sentence, clauses
from normalizer.terms import ACCOUNT, NAME, THRESHOLD, TIME, UNKNOWN, Mode, Term
from normalizer.tokens import Pause

_RELATIVES = ("который", "где", "если", "чей", "кто", "кого", "кому", "что", "чтобы", "когда", "но", "и", "или")
_OPENING_A_REMARK = ("=я", "пусть", "=буду", "=остальное")
_CONDITIONS = (NAME, TIME, THRESHOLD, ACCOUNT, "only", "exclude", "exclude_around", *QUESTION_WORDS)


def without_remarks(request: Sentence) -> tuple[Sentence, list[Sentence]]:
    kept: Sentence = []
    remarks: list[Sentence] = []
    for clause in clauses(request, Pause.COMMA):
        start = 0 if _is_unwanted(clause) or (kept and _is_remark(clause)) else _start_of_remark(clause)
        kept += clause[:start]
        remarks += [clause[start:]] if clause[start:] else []
    return (kept, remarks) if kept else (request, [])


def _is_unwanted(clause: Sentence) -> bool:
    is_known = not any(term.kind == UNKNOWN for term in clause)
    is_waved_off = any(term.kind == "exclude_around" for term in clause) and not any(map(_could_be_left_out, clause))
    return (is_waved_off and is_known) or _gives_reason(clause)


def _gives_reason(clause: Sentence) -> bool:
    """«Чтобы», unlike «а то», may also bring a condition: «чтобы аренда туда не попала»."""
    is_purpose = clause[0].tokens[0].is_any("чтобы", "чтоб")
    return clause[0].kind == "because" and not (is_purpose and any(map(_could_be_left_out, clause)))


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
    return is_talk and is_free and not has_condition


def _is_somebody(term: Term) -> bool:
    """«…остальное Нина допишет»."""
    return term.kind == NAME and term.tokens[0].word.can_be("Name", "nomn")
