"""Words whose meaning a neighbour, or another word of the message, decides."""

from collections.abc import Callable

from normalizer.contracts import Dimension
from normalizer.terms import ACCOUNT, NAME, NUMBER, UNKNOWN, Mode, Term, Terms, kind_at
from normalizer.tokens import Pause

_KINDS_OF = {"tax": "tax_kind", "expense": "article"}
_ENTERING = ("вводить", "ввести", "заводить", "завести", "проводить", "провести", "создать", "создавать", "вбить")


def settle_words(terms: Terms) -> Terms:
    return [
        term.but(kind=next(filter(None, (rule(terms, index) for rule in _RULES)), term.kind))
        for index, term in enumerate(terms)
    ]


def _side(terms: Terms, index: int) -> str | None:
    """«Не по дебету, а по кредиту» is no loan."""
    term = terms[index]
    if term.kind != "loan" or term.text.lower() not in ("кредиту", "кредита", "кредит"):
        return None
    kinds = {each.kind for each in terms}
    return "credit" if "debit" in kinds and ACCOUNT in kinds else None


def _order(terms: Terms, index: int) -> str | None:
    """«Проведите проверку» writes nothing, and «удалили» orders nothing."""
    term = terms[index]
    if term.kind != "write_request":
        return None
    if term.tokens[0].is_any("провести") and any(each.kind in ("inspect", "study") for each in terms[index:][:3]):
        return "asking"
    if term.tokens[0].word.likely("past"):
        return "posted" if term.tokens[0].is_any("создать") else "edit"
    return None


def _kinds(terms: Terms, index: int) -> str | None:
    """«Налоги по видам», «в разрезе налогов», «ошибки по видам»."""
    term = terms[index]
    is_by = kind_at(terms, index - 1) == "breakdown" and term.preposition == "по" and index == len(terms) - 1
    if term.kind == "tax" and (is_by or kind_at(terms, index - 1) in ("by", "each")):
        return "tax_kind"
    if term.kind == "company" and kind_at(terms, index - 1) == "each":
        return "firm"
    if term.kind == UNKNOWN and term.tokens[0].form in ("видам", "типам") and kind_at(terms, index + 1) != UNKNOWN:
        near = terms[max(index - 3, 0) : index + 2]
        is_of_a_thing = any(
            each.group in ("subject", "dimension") and not each.preposition for each in terms[index:][:2]
        )
        if any(each.group == "trouble" for each in near) and not is_of_a_thing:
            return "by_check"
        return next((_KINDS_OF[each.kind] for each in terms[:index] if each.kind in _KINDS_OF), None)
    return None


def _author(terms: Terms, index: int) -> str | None:
    """In «документы, которые вводила Шубина» the name is no analytic of the postings."""
    term = terms[index]
    if term.kind != NAME or term.value.matches[0].dimension is not Dimension.PERSON or term.preposition:
        return None
    near = terms[max(index - 2, 0) : index + 2]
    return "authors" if any(each.kind == "edit" or each.tokens[0].is_any(*_ENTERING) for each in near) else None


def _our_role(terms: Terms, index: int) -> str | None:
    """Those «для кого мы поставщик» are our customers."""
    term = terms[index]
    is_ours = kind_at(terms, index - 1) == "we" and not term.preposition and not term.pause
    if term.kind in ("customer", "supplier") and is_ours and term.tokens[0].word.likely("nomn"):
        return "customer" if term.kind == "supplier" else "supplier"
    return None


def _legal_form(terms: Terms, index: int) -> str | None:
    """Beside «ИП» or «физлица», «организации» are counterparties that are companies."""
    term = terms[index]
    is_listed = any(each.kind in ("sole_trader", "individual") for each in terms[max(index - 2, 0) : index + 3])
    is_barred = kind_at(terms, index - 1) == "exclude"
    return "company" if term.kind == "firm" and term.is_plural and is_listed and is_barred else None


def _address(terms: Terms, index: int) -> str | None:
    """«В их адрес»."""
    is_theirs = kind_at(terms, index - 1) == "pronoun" and terms[index - 1].preposition == "в"
    return "particle" if terms[index].tokens[0].form == "адрес" and is_theirs else None


def _besides(terms: Terms, index: int) -> str | None:
    """«Кроме того, …» adds a question, and leaves nothing out."""
    following = terms[index + 1 : index + 2]
    is_aside = any(
        term.pause and term.absorbed[:1] and term.absorbed[0].is_any("=того", "=этого") for term in following
    )
    return "and" if terms[index].tokens[0].is_any("кроме", "помимо") and is_aside else None


def _listener(terms: Terms, index: int) -> str | None:
    """In «разложи мне платежи» nobody pays me."""
    is_after_order = index > 0 and terms[index - 1].group == "grammar" and terms[index - 1].can_be("impr", "excl")
    return "asking" if terms[index].text.lower() == "мне" and is_after_order else None


def _sending(terms: Terms, index: int) -> str | None:
    """An invoice that is «не отправлен» is not an unpaid one."""
    term = terms[index]
    is_sent = term.tokens[0].is_any("отправить", "направить") and term.tokens[0].word.likely("PRTS")
    papers = (each for each in terms if each.kind in ("acct", "invoice", "waybill", "vat_invoice"))
    return UNKNOWN if is_sent and any(not each.preposition for each in papers) else None


def _turn_of_talk(terms: Terms, index: int) -> str | None:
    """«И отдельно: …» opens a question, «с зарплатой всё» ends one, and «только не перепутай» adds nothing."""
    term, before = terms[index], terms[index - 1]
    ends_sentence = index == len(terms) - 1 or terms[index + 1].pause is Pause.SENTENCE
    if term.kind == "apart" and index and before.kind == "and" and before.pause is Pause.SENTENCE:
        return "asking"
    if term.kind == "all" and index == 1 and before.preposition == "с" and ends_sentence:
        return "known_already"
    if term.kind == "other_one" and index < len(terms) - 1 and ":" in terms[index + 1].every_token[0].gap:
        return "asking"
    is_warning = term.kind == "exclude_around" and term.tokens[-1].is_any("перепутать", "путать", "спутать")
    return "asking" if is_warning and ends_sentence and (before.kind == "only" or term.pause) else None


def _direction(terms: Terms, index: int) -> str | None:
    """«От высокой к низкой»: the first word tells the order, and the second adds nothing."""
    for first, second in (terms[place : place + 2] for place in (index, index - 1) if 0 <= place < len(terms) - 1):
        if {first.kind, second.kind} == {"most", "least"} and (first.preposition, second.preposition) == ("от", "к"):
            return "descending" if first.kind == "most" else "ascending"
    return None


def _invoice(terms: Terms, index: int) -> str | None:
    """«Счёт Бублику от пятого мая» is an invoice, and no account."""
    term, following = terms[index], terms[index + 1 : index + 2]
    if term.kind != "acct" or term.preposition or term.text.lower() not in ("счет", "счёт"):
        return None
    is_for = any(
        name.kind == NAME and name.value.matches[0].dimension is Dimension.COUNTERPARTY and name.can_be("datv")
        for name in following
        if not name.preposition and not name.pause
    )
    return "invoice" if is_for else None


def _comparison(terms: Terms, index: int) -> str | None:
    """«Лучше, чем…», «больше, чем мы», «…у них одинаковая?»."""
    term = terms[index]
    is_before_than = any(each.tokens[0].form == "чем" for each in terms[index + 1 : index + 2])
    if term.tokens[0].form in ("лучше", "хуже") and is_before_than:
        return "more" if term.tokens[0].form == "лучше" else "less"
    if term.tokens[0].form == "чем" and kind_at(terms, index - 1) in ("more", "less"):
        return "than"
    is_predicate = term.tokens[0].is_any("одинаковый") and index == len(terms) - 1
    return "apart" if is_predicate and kind_at(terms, index - 1) == NAME else None


def _size_of_top(terms: Terms, index: int) -> str | None:
    """«Антитоп покупателей, пять штук»."""
    is_last = index == len(terms) - 1 and kind_at(terms, index - 1) == NUMBER and terms[index - 1].pause
    is_top = (
        terms[index].kind == "in_units" and is_last and any(each.kind in ("top", "most", "least") for each in terms)
    )
    return "particle" if is_top else None


def _past_deed(terms: Terms, index: int) -> str | None:
    """«Кого привела реклама» and «дивиденды выводили» are no orders to show anything."""
    token = terms[index].tokens[0]
    if terms[index].kind != "show" or not token.word.likely("past"):
        return None
    if token.is_any("вывести", "выводить") and any(term.kind == "dividends" for term in terms):
        return "pay"
    return UNKNOWN if token.is_any("привести", "вывести", "выводить") else None


_RULES: tuple[Callable[[Terms, int], str | None], ...] = (
    _side,
    _order,
    _kinds,
    _author,
    _our_role,
    _legal_form,
    _address,
    _besides,
    _listener,
    _sending,
    _turn_of_talk,
    _direction,
    _invoice,
    _comparison,
    _size_of_top,
    _past_deed,
)


def read_the_rest(terms: Terms) -> Terms:
    """Beside something left out, «все остальные» only says so again."""
    if not any(term.mode is Mode.EXCLUDED for term in terms):
        return terms
    return [
        term.but(kind="all") if _is_the_rest(term, terms[index + 1 :][:1]) else term for index, term in enumerate(terms)
    ]


def _is_the_rest(term: Term, following: Terms) -> bool:
    qualifies = any(each.group == "subject" and not each.is_verb and not each.pause for each in following)
    is_other = term.tokens[0].is_any("прочий", "другой") and not qualifies
    return term.mode is Mode.PLAIN and len(term.tokens) == 1 and (is_other or term.tokens[0].is_any("остальной"))
