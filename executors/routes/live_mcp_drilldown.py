"""One document or catalog entry from the source of record; without 1C, from the copy."""

from executors.contracts import Options, Raw
from executors.documents.card import document_card
from executors.documents.entry import entry_card
from executors.store.reader import Reader
from normalizer.contracts import Query, What

_EXECUTORS = {What.DOCUMENT: document_card, What.OBJECT: entry_card}


def run(query: Query, reader: Reader, options: Options) -> Raw:
    return _EXECUTORS[query.what](query, reader, options)
