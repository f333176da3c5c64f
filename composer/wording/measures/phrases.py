"""What the wording of a measure consists of, and the phrases that measures share.

«[покупателей|покупателя]» marks where a counterparty's name may stand, and «…» where the conditions and dates go.
"""

from typing import NamedTuple

from composer.wording.dimensions import NOUNS, Noun
from composer.wording.onec_reports import Way
from normalizer.contracts import Dimension


class Words(NamedTuple):
    title: str
    nothing: str  # what to say when there is none of it
    definition: str  # how it is counted, as an accountant would check it against the ledger
    way: Way  # where 1C shows it
    party: Noun = NOUNS[Dimension.COUNTERPARTY]
    negative: str = ""  # the title of a figure below zero, where Russian has a word for it
    in_units: str = ""  # the title of a quantity, where its own would be wrong: revenue is never in pieces
    way_by_party_or_item: Way | None = None  # account 90 has no customer, so the ledger's reports cannot split it
    way_by_age: Way | None = None


BUYERS = "[покупателей|покупателя]"
TO_BUYERS = "[покупателям|покупателю]"
SELLERS = "[поставщиков|поставщика]"
TO_SELLERS = "[поставщикам|поставщику]"
WITH_SELLERS = "[поставщиками|поставщиком]"
