"""A figure, a breakdown, a card or a list of documents, straight from the copy."""

from executors.contracts import Options, Raw
from executors.figures.answer import answer_measure
from executors.reports.about import about
from executors.reports.analysis import account_analysis
from executors.reports.card import account_card
from executors.reports.documents import list_documents
from executors.store.reader import Reader
from normalizer.contracts import Query, What

_EXECUTORS = {
    What.MEASURE: answer_measure,
    What.ACCOUNT_CARD: account_card,
    What.ACCOUNT_ANALYSIS: account_analysis,
    What.DOCUMENTS: list_documents,
    What.ABOUT: about,
}


def run(query: Query, reader: Reader, options: Options) -> Raw:
    return _EXECUTORS[query.what](query, reader, options)
