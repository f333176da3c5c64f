"""Account reports, lists of documents, overviews and answers about Saldo, in words."""

from collections.abc import Callable

from composer.contracts import Asked, Worded
from composer.wording.reports.about import word_about
from composer.wording.reports.card import word_card
from composer.wording.reports.documents import word_documents
from composer.wording.reports.ledger import word_analysis, word_trial_balance
from composer.wording.reports.overview import word_overview
from executors.contracts import RetrievalResult, Summary
from executors.contracts.reports import About, AccountAnalysis, AccountCard, DocumentList, Overview, TrialBalance

WORDERS: dict[type[Summary], Callable[[Asked, RetrievalResult], Worded]] = {
    TrialBalance: word_trial_balance,
    AccountAnalysis: word_analysis,
    AccountCard: word_card,
    DocumentList: word_documents,
    Overview: word_overview,
    About: word_about,
}
