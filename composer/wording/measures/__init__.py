"""Each measure in words: its title, its definition, and where 1C shows it."""

import re

from composer import formats
from composer.wording.dimensions import NOUNS, Noun, value_cases
from composer.wording.measures import accounts, assets, finance, money, sales, settlements, staff, taxes
from composer.wording.measures.phrases import Words
from normalizer.contracts import Dimension, Measure, Query

WORDS: dict[Measure, Words] = {
    **sales.WORDS,
    **money.WORDS,
    **settlements.WORDS,
    **assets.WORDS,
    **taxes.WORDS,
    **staff.WORDS,
    **finance.WORDS,
    **accounts.WORDS,
}
PARTY_SLOT = re.compile(r"\[(\w+)\|(\w+)\]")
_BY_TAX = {WORDS[Measure.TAXES_ACCRUED].title: "начисления", WORDS[Measure.TAXES_PAID].title: "платежи в бюджет"}


def title(measure: Measure, one_party: bool = False) -> str:
    """In the nominative, as it stands inside a sentence."""
    return PARTY_SLOT.sub(r"\2" if one_party else r"\1", WORDS[measure].title)


def narrowed(text: str, query: Query) -> tuple[str, Query]:
    """A title that a filter would contradict or repeat, put right, and the query less what the title now says."""
    if query.chosen_codes(Dimension.TAX):
        for general, particular in _BY_TAX.items():
            text = text.replace(general, particular)
    kinds = next((each for each in query.filters_on(Dimension.COST_KIND) if not each.exclude), None)
    if kinds and (start := re.match(r"расход(ы|ов)\b", text)):
        cases = [value_cases(Dimension.COST_KIND, code) for code in kinds.codes]
        named = formats.listed(each.nominative if start[1] == "ы" else each.genitive for each in cases)
        return named + text[start.end() :], query.but(
            filters=tuple(each for each in query.filters if each is not kinds)
        )
    return text, query


def definition(measure: Measure) -> str:
    """How the measure is counted, in a sentence or two."""
    return WORDS[measure].definition


def noun(query: Query, dimension: Dimension) -> Noun:
    """A counterparty is a customer or a supplier where every measure of the query agrees."""
    parties = {WORDS[measure].party for measure in query.measures}
    return parties.pop() if dimension is Dimension.COUNTERPARTY and len(parties) == 1 else NOUNS[dimension]
