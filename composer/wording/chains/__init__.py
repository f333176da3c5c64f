"""Chains: explanations, deals, histories, gaps, unpaid documents and set-offs."""

from collections.abc import Callable

from composer.contracts import Asked, Worded
from composer.wording.chains.deal import word_deal
from composer.wording.chains.explain import word_chain
from composer.wording.chains.gap import word_gap
from composer.wording.chains.history import word_history
from composer.wording.chains.lists import word_set_offs, word_unpaid
from executors.contracts import RetrievalResult, Summary
from executors.contracts.chains import Chain, DealChain
from executors.contracts.statements import Gap, History, SetOffs, Unpaid

WORDERS: dict[type[Summary], Callable[[Asked, RetrievalResult], Worded]] = {
    Chain: word_chain,
    DealChain: word_deal,
    History: word_history,
    Gap: word_gap,
    Unpaid: word_unpaid,
    SetOffs: word_set_offs,
}
