"""Who pays, owes, buys or sells: we, they, or it is not said.

Case alone is often silent, so pronouns, prepositions, case and the verb's agreement are read together.
"""

from collections.abc import Sequence

from normalizer.contracts import Dimension
from normalizer.terms import NAME, Mode, Term

WE, THEY = "we", "they"
_OTHER = {WE: THEY, THEY: WE}
_UNSETTLED = {"мы": WE, "с нами": THEY}
_OWING = frozenset({"debt", "owe", "overdue"})
_STANDING = frozenset({"hang", "balance"})
_SELLING = frozenset({"sale", "sale_document"})
_TAKING = frozenset({"buy", "get", "await"})
_GIVING = frozenset("pay payment_document supply give return advance repay bring earn posted".split())
_DIRECTED = _OWING | _STANDING | _SELLING | _TAKING | _GIVING
_THEIR_NOUNS = ("customer", "supplier", "party", "sole_trader", "company", "individual", "person", "who", "whom")


def agents(terms: Sequence[Term]) -> set[str]:
    heads = [term for term in terms if term.kind.removeprefix("not_") in _DIRECTED and term.mode is not Mode.EXCLUDED]
    sides = {_UNSETTLED[said] for term in terms if (said := term.text.lower()) in _UNSETTLED}
    if any(term.kind == "not_settled" for term in terms) and (THEY in sides or (sides and not heads)):
        return sides
    if not heads:
        return set()
    # «оставались должны»: the verb that has a direction of its own decides.
    telling = [head for head in heads if head.kind not in _STANDING] or heads
    participles = [each for each in telling if each.kind == "get"]  # «оплаты, полученные от …»
    head = next((each for each in telling if each.is_verb), (participles or telling)[0])
    found = set()
    for index, term in enumerate(terms):
        if term.mode is Mode.EXCLUDED or (term.kind == "firm" and term.mode is Mode.GROUPED):
            continue
        if any(each.tokens[0].is_any("который") and not each.can_be("nomn") for each in terms[index + 1 : index + 2]):
            continue  # in «поставщики, которым мы должны» the noun's own case tells nothing
        if side := _side(term):
            does = _does(term, head, side)
            found.add(None if does is None else side if does else _OTHER[side])
        else:
            found.add(_pronoun(term, head, terms[index + 1 : index + 3], terms))
    return {agent for agent in found if agent}


def _side(term: Term) -> str | None:
    if term.kind == NAME:
        dimension = term.value.matches[0].dimension
        return (
            WE
            if dimension is Dimension.ORGANIZATION
            else THEY
            if dimension in (Dimension.COUNTERPARTY, Dimension.PERSON)
            else None
        )
    return WE if term.kind == "firm" and not term.is_plural else THEY if term.kind in _THEIR_NOUNS else None


def _pronoun(term: Term, head: Term, following: Sequence[Term], terms: Sequence[Term]) -> str | None:
    action = head.kind.removeprefix("not_")
    match term.kind:
        case "we" if action not in _STANDING:
            return WE
        case "to_us" if action != "get" and (_is_done_to(head, term) or action not in _SELLING | _TAKING):
            return THEY if action not in _STANDING or len(term.tokens) > 1 else None
        case "from_us":
            return THEY if action in ("get", "await") else WE
        case "at_us" if action == "buy" and head.is_verb and all(each.kind != "supplier" for each in terms):
            return THEY
        case "our" if action in _OWING and head in following:
            return WE
    return None


def _is_done_to(head: Term, us: Term) -> bool:
    """«Нам отгрузили» and «отгруженное нам», but not «во что нам обошлось проданное»."""
    is_next = head.tokens[-1].end + 1 == us.tokens[0].start
    return head.is_verb or (head.tokens[0].word.likely("PRTF", "PRTS") and is_next)


def _does(party: Term, head: Term, side: str) -> bool | None:
    """Whether this party is the one that acts, or the one acted towards."""
    action = head.kind.removeprefix("not_")
    match party.preposition:
        case "перед":
            return False
        case "за":
            return True if action in _OWING | _STANDING and side == THEY else None
        case "от" | "с" if side == THEY and action not in _SELLING | _STANDING | _OWING | {"earn"}:
            return (action not in _TAKING) if party.preposition == "от" or action in _TAKING else None
        case "у" if action in _OWING and party.kind == "whom":
            return head.tokens[0].form != "в"  # but «у кого мы в долгу»
        case "у" if action in _TAKING and (side == THEY or head.is_verb):
            return False if side == THEY else None
        case None if action not in _STANDING:
            return _by_case(party, head)
    return None


def _by_case(party: Term, head: Term) -> bool | None:
    is_inflected = party.value.is_inflected if party.kind == NAME else not party.can_be("nomn")
    if is_inflected:
        declined = [token.word for token in party.tokens if token.word.tags and not token.word.can_be("Fixd")]
        is_dative = any(word.can_be("datv") for word in declined)
        may_be_genitive = all(word.can_be("gent") for word in declined if word.can_be("datv"))
        # «долг энергосети» is silent, but a verb takes no genitive: «должны энергосети».
        return False if is_dative and (head.is_verb or not may_be_genitive) else None
    verb = next((token.word for token in head.tokens if token.word.likely("VERB", "ADJS")), None)
    if verb is None or verb.likely("1per", "neut") or "причитаться" in verb.lemmas:
        return None
    if verb.likely("impf") and verb.lemmas[0].endswith("ся") and head.kind not in _TAKING:
        return None  # «товар отпускался» is a passive
    if verb.likely("sing"):
        return True
    return True if party.kind != NAME and party.is_plural and not party.can_be("Fixd") else None
