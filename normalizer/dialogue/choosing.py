"""A typed answer to a clarification: «АО», «который ип», «второй», «да»."""

from collections.abc import Sequence

from normalizer.context import Context
from normalizer.contracts import Dimension, Query
from normalizer.lexicon import lexicon
from normalizer.spans.numbers import number_at
from normalizer.tokens import Token, words_of

_AGREEING = ("да", "ага", "угу", "верно", "давай", "давайте", "ок", "конечно", "покажи", "именно")
_FILLERS = (
    "который",
    "тот",
    "что",
    "это",
    "я",
    "про",
    "о",
    "по",
    "вариант",
    "нужен",
    "нужный",
    "имел",
    "иметь",
    "в",
    "вид",
    "а",
    "конечно",
    "пожалуйста",
    "да",
)
_KINDS = {"сотрудник": Dimension.PERSON, "работник": Dimension.PERSON, "контрагент": Dimension.COUNTERPARTY}


def chosen_option(tokens: Sequence[Token], context: Context) -> Query | None:
    pending = context.state.pending
    if not pending or not tokens:
        return None
    options = pending.options
    if len(options) == 1 and all(token.is_any(*_AGREEING) for token in tokens):
        return options[0]
    words = [token for token in tokens if not token.is_any(*_FILLERS)]
    if (number := number_at(words, 0)) and number.end == len(words) and 1 <= (number.whole or 0) <= len(options):
        return options[int(number.value) - 1]
    common = set.intersection(*(option.entity_ids() for option in options))
    named = {option: option.entity_ids() - common for option in options}
    if words and all(token.is_any("оба", "весь", "вместе") for token in words):
        return next((option for option, ids in named.items() if len(ids) > 1), None)
    fitting = [
        option
        for option, ids in named.items()
        if words and len(ids) == 1 and all(_describes(token, min(ids), context) for token in words)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _describes(token: Token, id_: int, context: Context) -> bool:
    name = context.names[id_]
    own = set(words_of(name.name))
    concepts = {concept for _, concept in lexicon().concepts.at([token], 0)}
    holds = {"sole_trader": "ип" in own, "customer": name.is_customer, "supplier": name.is_supplier}
    is_kind = any(token.is_any(word) and name.dimension is dimension for word, dimension in _KINDS.items())
    is_word = token.form in own or token.form == name.inn or not own.isdisjoint(context.names.words_like(token.form))
    return is_word or is_kind or any(holds.get(concept) for concept in concepts)
