"""Splitting a message into its questions, which share what they share («выручка и прибыль за май»)."""

from collections.abc import Sequence
from itertools import pairwise

from normalizer.contracts import Dimension
from normalizer.terms import ACCOUNT, NAME, NUMBER, TIME, UNKNOWN, Mode, Term
from normalizer.tokens import Pause

Part = list[Term]
_JOINING = ("and", "but")
OPENING = ("how_much", "in_money", "which")
ASKING = (*OPENING, "who", "whom", "what", "where", "where_to", "when", "why", "show", "find", "asking", "inspect")
DECLINED = ("refusal", "not_in_books")
_PLACES = ("till", "warehouse", "deposit", "acct")
_ACTIONS = ("accrue", "withhold")
"""Qualifiers that ask for a figure of their own when they are listed: «начислено, удержано, выплачено»."""
_PARTICIPLES = ("get", "give", "pay", "sale", "buy", "in")


def split(terms: Sequence[Term]) -> list[Part]:
    """Cuts wherever a question may start, then gives each piece with no subject back to its neighbour."""
    pieces: list[Part] = []
    for index, term in enumerate(terms):
        if not pieces or _may_start(terms[index - 1], term, terms[index + 1 : index + 2], pieces[-1]):
            pieces.append([])
        pieces[-1].append(term)
    parts: list[Part] = []
    waiting: Part = []
    for piece, following in pairwise([*pieces, []]):
        if parts and _narrows_them(piece) and all(term.kind in (*_JOINING, *ASKING) for term in waiting):
            parts[-1] += [*waiting, *piece]
            waiting = []
        elif parts and not waiting and leads_up_to(parts[-1], piece):
            parts.append(piece)
        elif parts and not waiting and (_says_again(piece, parts[-1]) or _is_afterthought(piece)):
            parts[-1] += piece
        elif (
            _has_subject([*waiting, *piece])
            or _is_one_cost([*waiting, *piece], following)
            or (parts and not waiting and (_asks_more(piece) or _asks_the_same_of(piece, parts[-1])))
        ):
            parts.append([*waiting, *piece])
            waiting = []
        elif parts and not waiting and not all(term.kind in (*_JOINING, *ASKING) for term in piece):
            parts[-1] += piece
        else:
            waiting += piece
    if not parts:
        return [waiting]
    parts[-1] += waiting
    return parts


def leads_up_to(before: Sequence[Term], later: Sequence[Term]) -> bool:
    """«Кредит тает? Сколько погасили?» asks whether a figure moved, and then for something that is no change.

    «На сколько?» and «у кого больше всего?» go on about the change itself.
    """
    if later[0].pause is not Pause.SENTENCE or not any(term.kind in ("grow", "fall") for term in before):
        return False
    is_yes_or_no = before[-1].tokens[-1].asked and not any(term.kind in ASKING for term in before)
    is_asked = any(term.kind in ("how_much", "which", "who", "whom", "show") for term in later)
    has_own_point = any(
        (term.is_concept and term.is_verb) or (term.kind in ("most", "least") and term.tokens[0].word.likely("ADJF"))
        for term in later
    )
    is_of_change = any(term.kind in ("grow", "fall", "compare", "than", "why", "in_money", "lost") for term in later)
    return is_yes_or_no and is_asked and has_own_point and not is_of_change


def _may_start(previous: Term, term: Term, following: Sequence[Term], piece: Part) -> bool:
    if term.pause is Pause.SENTENCE or term.kind in _JOINING:
        return True
    if (
        all(each.group == "refusal" or each.kind in _JOINING for each in piece) and piece[-1].group == "refusal"
    ):  # «посоветуй, брать ли кредит»
        return False
    # «…, просроченная дебиторка» opens the next figure, and «…, выданные поставщикам» goes on with this one.
    has_own_noun = any(_agrees(term, noun) for noun in following)
    is_participle = term.tokens[0].word.likely("PRTF") and not has_own_noun
    is_attribute = term.tokens[0].is_any("который") or is_participle or term.mode is not Mode.PLAIN
    if is_attribute or previous.kind in _JOINING:
        return False
    # In «выручка за май сколько вышла» the question word comes after its subject.
    is_asked = term.kind in OPENING and any(
        each.kind in OPENING or (each.is_verb and each.is_concept) for each in piece
    )
    in_a_row = _is_plain_noun(previous) and _is_plain_noun(term)
    return bool(term.pause) or is_asked or in_a_row


def _agrees(participle: Term, noun: Term) -> bool:
    if noun.group != "subject" or noun.preposition or noun.pause:
        return False
    if any(token.is_any("сумма") for token in participle.absorbed):
        return True  # «…, сумму выплаченных дивидендов»
    forms = ((case, number) for case in ("nomn", "accs") for number in ("sing", "plur"))
    return _is_plain_noun(noun) or any(participle.can_be(*form) and noun.can_be("NOUN", *form) for form in forms)


def _is_plain_noun(term: Term) -> bool:
    """In the nominative, as in «деньги дебиторка кредиторка»."""
    token = term.tokens[-1]
    is_direct = token.word.can_be("nomn") or term.kind == "revenue"  # «скажи выручку себестоимость…»
    if token.word.in_dictionary:
        is_plain = token.word.likely("NOUN") and is_direct and not token.word.can_be("gent")
    else:
        is_plain = token.form.endswith("ка")
    return term.group == "subject" and not term.preposition and (is_plain or term.text.lower() == "деньги")


def _has_subject(piece: Part) -> bool:
    heads = [term for term in piece if term.mode in (Mode.PLAIN, Mode.COUNTED, Mode.GROUPED)]
    if any(term.group in ("subject", "trouble") and not _is_attribute(term) for term in heads):
        return True
    if any(term.kind in _ACTIONS and term.tokens[0].word.likely("VERB", "PRTS") for term in heads):
        return True
    if any(map(_is_cost_item, heads)) and any(term.kind == "how_much" for term in piece):
        return True  # «реклама за май сколько вышла»
    if any(term.kind == "how_much" for term in piece) and any(map(is_warehouse, heads)) and any(map(_is_goods, heads)):
        return True  # «сколько молока на складе»
    if {"in_money", "goods"} <= {term.kind for term in heads} and any(map(is_warehouse, heads)):
        return True  # «стоимость товаров на складе»
    is_top = any(term.kind == "top" for term in piece) or {NUMBER, "most"} <= {term.kind for term in piece}
    if is_top and any(term.group == "dimension" for term in heads):
        return True
    said = piece[:-1] if piece[-1].kind in ("show", "asking") else piece  # «хвосты по 60 и 62 покажи»
    is_request = any(term.kind in ASKING or term.group == "refusal" for term in said)
    # «Сколько на счетах» is a question, but «с какими счетами» and «нужен анализ счёта» are parts of one.
    places = _PLACES if any(term.kind in ("how_much", "what") for term in piece) else _PLACES[:-1]
    can_stand = any(term.group in DECLINED or term.kind in (*places, ACCOUNT, UNKNOWN) for term in heads)
    return is_request and starts_anew(piece) and can_stand


def _says_again(piece: Part, before: Part) -> bool:
    """«Сколько накручиваем по группам, наценку дай» names its one subject twice."""
    subjects = {term.kind for term in piece if term.is_concept}
    is_another = any(
        term.kind in (*_JOINING, *OPENING, "who", "whom", "when", "why", "we", "to_us", NAME)
        and not term.tokens[0].is_any("с")  # «…, с суммами просрочки»
        for term in piece
    )
    return bool(subjects) and subjects <= {term.kind for term in before} and not is_another


def _narrows_them(piece: Part) -> bool:
    """«…и покажи те, по которым…», «…только тех, кто…»."""
    relatives = (term for term in piece[:3] if term.tokens[0].is_any("который", "кто"))
    return any(token.form in ("те", "тех", "такие", "таких") for term in relatives for token in term.absorbed)


def _is_afterthought(piece: Part) -> bool:
    """«…, по закупке» says how to count, and «…за то, что привёз» what for. Neither asks anything."""
    first, *rest = piece
    if any(token.is_any("мерить", "мерять", "измерять", "оценивать") for term in piece[:2] for token in term.tokens):
        return True
    if first.kind in ("breakdown", "by"):
        return all(term.mode is Mode.GROUPED for term in rest)
    if first.kind == "hang" and first.is_verb:  # «какой аванс, полученный от неё, числился…»
        return first.pause is Pause.COMMA and all(term.kind in (TIME, NAME) for term in rest)
    if {"each", "of_them"} <= {term.kind for term in rest} and not any(term.is_concept for term in rest):
        return True  # «…и какая сумма за каждым из них»
    if first.text.lower() == "что за":  # «…приходило 372 934, что за платёж»
        return len(rest) == 1
    if first.kind == "what":
        return first.pause is Pause.COMMA and any(token.form == "то" for token in first.absorbed)
    is_alone = all(term.kind == TIME and first.kind == "turnover" for term in rest)
    return first.preposition == "по" and not first.is_plural and is_alone


def _is_one_cost(piece: Part, following: Part) -> bool:
    """«Реклама и выручка» are two figures, where «реклама и аренда» are two items of one."""
    is_bare_item = any(map(_is_cost_item, piece)) and all(term.kind in (NAME, *_JOINING) for term in piece)
    return is_bare_item and not any(term.kind == NAME for term in following[:2])


def is_warehouse(term: Term) -> bool:
    return term.kind == "warehouse" or (term.kind == NAME and term.value.matches[0].dimension is Dimension.WAREHOUSE)


def _is_goods(term: Term) -> bool:
    is_named = term.kind == NAME and term.value.matches[0].dimension in (Dimension.ITEM, Dimension.ITEM_GROUP)
    return is_named or term.kind == "goods"


def _is_cost_item(term: Term) -> bool:
    is_article = term.kind == NAME and term.value.matches[0].dimension is Dimension.ARTICLE
    return is_article and term.is_first and not term.preposition and not term.value.is_inflected


def _asks_more(piece: Part) -> bool:
    """«…и кто главный клиент», «…и какая это доля»: another question about the same figure."""
    is_request = any(term.kind in ASKING for term in piece) or any(term.kind == "top" for term in piece)
    kinds = {term.kind for term in piece}
    if (
        piece[0].kind in _JOINING
        and "how_much" in kinds
        and kinds & {"we", "to_us"}
        and kinds & {"customer", "supplier", "pronoun", NAME}
    ):
        return True  # «…и сколько мы поставщикам»
    return (
        piece[0].kind in _JOINING
        and is_request
        and any(
            term.kind in ("most", "least", "top", "of_them") or (term.preposition == "за" and term.kind == "pronoun")
            for term in piece
        )
    )


def _asks_the_same_of(piece: Part, before: Part) -> bool:
    """«…в апреле, а Бублик в мае?», «…а сколько Самовару?», «…? И какой…»: its subject is the one before it."""
    own, earlier = ({term.kind for term in part if term.mode is Mode.PLAIN} for part in (piece, before))
    has_own_pair = {NAME, TIME} <= own & earlier and not {"compare", "than", "no", "not_buy"} & (own | earlier)
    is_asked = piece[0].kind in _JOINING and any(term.kind in ("how_much", "which") for term in piece[1:2])
    is_new_sentence = piece[0].kind == "and" and piece[0].pause is Pause.SENTENCE and len(piece) > 2
    return has_own_pair or (is_asked and (NAME in own & earlier or is_new_sentence))


def _is_attribute(term: Term) -> bool:
    """A participle, or a noun in a case that only goes on with a list: «с налогами и зарплатой»."""
    word = term.tokens[0].word
    is_oblique = word.likely("NOUN") and not term.preposition and all("ablt" in tag for tag in word.tags)
    return is_oblique or (term.kind in _PARTICIPLES and word.likely("PRTF", "ADJF"))


def starts_anew(part: Part) -> bool:
    is_off_topic = part[0].kind in OPENING and any(term.kind == "off_topic" for term in part)
    return part[0].kind in _JOINING or part[0].pause is Pause.SENTENCE or part[0].is_first or is_off_topic


def is_statement(part: Part) -> bool:
    """It tells what happened, and asks nothing."""
    is_told = any(term.is_concept and term.tokens[0].word.likely("VERB") for term in part)
    is_asked = any(term.kind in ASKING or term.tokens[-1].asked or term.group == "refusal" for term in part)
    return (is_told and not is_asked) or (part[-1].kind == "no" and part[0].kind == "but")  # «…, а поставки так и нет»
