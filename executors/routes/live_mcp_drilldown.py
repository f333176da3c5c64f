"""One document or catalog entry from the source of record; without 1C, from the copy."""

from executors.contracts import Options, Raw
from executors.documents.card import document_card
from executors.documents.entry import entry_card
from executors.documents.live import way_read
from executors.documents.postings import find_postings
from executors.store.reader import Reader
from normalizer.contracts import Query, What


def run(query: Query, reader: Reader, options: Options) -> Raw:
    try:
        if query.what is What.OBJECT:
            raw = entry_card(query, reader, options)
        else:
            raw = find_postings(query, reader, options) or document_card(query, reader, options)
    finally:  # or the next fragment would be told of this one's reads
        way = way_read(options)
    raw.notices += way
    return raw
