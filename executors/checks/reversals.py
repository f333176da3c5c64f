"""Documents that a storno has undone, which no check may flag."""

from collections import Counter, defaultdict

from sqlalchemy import Integer, func, literal_column, or_, select, union

from executors.checks.books import Books
from executors.store.records import LinkRole

_IDS_PER_QUERY = 2000
_ZERO = literal_column("0", Integer)


def undone(books: Books, ids: set[int]) -> set[int]:
    """Those of these documents that were fully reversed by the books' day, or that fully reverse another."""
    ordered = sorted(ids)
    chunks = (ordered[start : start + _IDS_PER_QUERY] for start in range(0, len(ordered), _IDS_PER_QUERY))
    return ids & {id_ for chunk in chunks for id_ in _cancelling(books, chunk)}


def _cancelling(books: Books, ids: list[int]) -> set[int]:
    """A storno names its original in a link, or shares its settlement document."""
    reader = books.reader
    posting, link, document = reader.document_postings.c, reader.document_links.c, reader.documents.c
    parties = select(document.counterparty).where(document.id.in_(ids))
    linked = select(link.target, link.document).where(
        link.role == LinkRole.REVERSES, or_(link.target.in_(ids), link.document.in_(ids))
    )
    # Negative postings are few, and their index holds both settlements. Adding 0 keeps off the one by counterparty.
    sharing = (
        select(posting[side + "settlement"], posting.document).where(
            posting.amount < _ZERO,
            posting[side + "settlement"].in_(ids),
            (posting[side + "counterparty"] + _ZERO).in_(parties),
        )
        for side in ("dt_", "kt_")
    )
    groups: dict[int, set[int]] = defaultdict(set)
    for row in reader.rows(union(linked, *sharing)):
        if row.document is not None:
            groups[row.target] |= {row.target, row.document}
    if not groups:
        return set()

    key = (posting.document, posting.dt_account, posting.kt_account)
    involved = posting.document.in_(set().union(*groups.values()))
    sums: dict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
    amount = func.sum(posting.amount).label("amount")
    for row in reader.rows(select(*key, amount).where(involved, posting.day <= books.day).group_by(*key)):
        sums[row.document][row.dt_account, row.kt_account] = int(row.amount)
    return {
        id_
        for original, group in groups.items()
        if sums[original] and not any(sum(sums[each][pair] for each in group) for pair in sums[original])
        for id_ in group
    }
