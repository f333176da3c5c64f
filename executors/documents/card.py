"""One document: its header, lines and postings, from 1C if it answers in time."""

from executors.contracts import DocumentRef, Item, Notice, Options, Raw, Scope
from executors.contracts.documents import DocumentCard, Header, Mention, State, Unread
from executors.documents import rows
from executors.documents.address import address_of
from executors.documents.find import find_document
from executors.documents.live import changes, fresh_version, is_within_reach
from executors.documents.naming import Naming
from executors.documents.nearest import narrowed
from executors.documents.related import naming_postings, related
from executors.documents.stored import stored_postings, stored_version
from executors.problems import Problem
from executors.problems.documents import DocumentProblem
from executors.sources.live import Version
from executors.store import coverage
from executors.store.document_states import needs_posting
from executors.store.reader import Reader
from executors.store.records import Detail, DocumentKind, Kind
from executors.values import document_refs, roubles
from normalizer.contracts import Chain, Dimension, Period, Query, Row, What

D, K = Dimension, DocumentKind
RELATED = 8
_OFFERED = 3
_DEALS = (K.SALE, K.PURCHASE, K.INVOICE)
_SHOWN = (Detail.HEADERS, Detail.LINES)


def document_card(query: Query, reader: Reader, options: Options) -> Raw:
    id_, scope, notices = find_document(query, reader, options)
    version, naming, notice = _read(reader, options, id_)
    document, size = version.document, options.page_rows
    lacking = _lacking(reader, version, naming)
    # A journal names documents whose own postings it does not hold, or does not tell from the others.
    only_mentions = not version.postings and not document.source_type and Detail.HEADERS in lacking
    if only_mentions:
        version = Version(
            document, stored_postings(reader, reader.postings, naming_postings(reader, reader.postings, id_))
        )
        naming = Naming(reader, [version])
        notices.append(Notice(code=DocumentProblem.ONLY_MENTIONED, leaves_out=True))
    lines = [rows.line_row(line, naming, query.chosen_ids(D.ITEM)) for line in document.lines]
    if len(lines) > size:
        lines.sort(key=lambda line: not line.asked)
    ties, total_related = related(reader, id_, RELATED)
    card = DocumentCard(
        header=_header(id_, version, naming, knows_state=Detail.HEADERS not in lacking or bool(document.source_type)),
        lines=lines[:size],
        total_lines=len(lines),
        postings=[rows.posting_row(each, naming) for each in version.postings[:size]],
        total_postings=len(version.postings),
        entries=rows.entries(version.postings),
        only_mentions=only_mentions,
        related=ties,
        total_related=total_related,
        lacking=[] if document.source_type else [detail.value for detail in lacking],
        address=address_of(reader, document.source_type, document.key),
    )
    items: list[Item] = [Mention(row=Row(dimension=D.DOCUMENT, id=id_))]
    if party := naming.entities.get((Kind.COUNTERPARTY, document.counterparty)):
        items.append(Mention(row=Row(dimension=D.COUNTERPARTY, id=party.id)))
    anywhere = Query(what=What.DOCUMENT, when=Period(start=None, end=max(options.today, scope.data_to)))
    offers = [narrowed(anywhere, each.document.id) for each in ties[:_OFFERED]]
    if document.kind in _DEALS and party:
        offers.insert(0, narrowed(anywhere.but(what=What.CHAIN, chain=Chain.DEAL), id_))
    return Raw(
        summary=card,
        items=items,
        scope=scope if query.order else _own_scope(scope, reader, version, naming),
        notices=[*notices, notice],
        evidence=[card.header.document, *(each.document for each in ties)],
        offers=offers,
    )


def _read(reader: Reader, options: Options, id_: int) -> tuple[Version, Naming, Notice]:
    held = stored_version(reader, id_)
    fresh = fresh_version(reader, options, held)
    if isinstance(fresh, Unread):
        return held, Naming(reader, [held]), Notice(code=DocumentProblem.FROM_COPY, params={"reason": fresh})
    if fresh is None or not is_within_reach(reader, fresh):
        code = DocumentProblem.OUT_OF_REACH if fresh else DocumentProblem.DELETED
        raise Problem(code, document=document_refs(reader, [id_])[id_])
    naming = Naming(reader, [held, fresh], options.live)
    if found := changes(held, fresh, naming):
        return fresh, naming, Notice(code=DocumentProblem.CHANGED, params={"document": None, "changes": found})
    return fresh, naming, Notice(code=DocumentProblem.READ_IN_ONEC)


def _lacking(reader: Reader, version: Version, naming: Naming) -> list[Detail]:
    """Of the source that this very document came from."""
    firm, day = naming.entities.get((Kind.ORGANIZATION, version.document.organization)), version.document.at.date()
    own = [span for span in reader.spans if firm and span.organization == firm.id] or reader.spans
    day = min(max(day, own[0].first_day), max(span.last_day for span in own))
    return [detail for detail in _SHOWN if not coverage.knows(own, detail, day, day)]


def _header(id_: int, version: Version, naming: Naming, knows_state: bool) -> Header:
    document = version.document
    is_published = bool(document.title or document.number)
    return Header(
        document=DocumentRef(
            id=id_,
            kind=document.kind,
            title=document.title,
            number=document.number,
            day=document.at.date() if is_published else None,
            amount=None if document.amount is None else roubles(document.amount),
        ),
        organization=naming.name(Kind.ORGANIZATION, document.organization) or "",
        counterparty=naming.name(Kind.COUNTERPARTY, document.counterparty),
        contract=naming.name(Kind.CONTRACT, document.contract),
        warehouse=naming.name(Kind.WAREHOUSE, document.warehouse),
        person=naming.name(Kind.PERSON, document.person),
        vat=None if document.vat is None else roubles(document.vat),
        state=_state(version) if knows_state and is_published else None,
        purpose=document.purpose,
        comment=document.comment,
        author=document.author,
        incoming_number=document.incoming_number,
        incoming_day=document.incoming_day,
    )


def _state(version: Version) -> State:
    document = version.document
    if document.deleted or document.posted:
        return State.DELETED if document.deleted else State.POSTED
    is_due = needs_posting(document.kind, document.source_type) and not version.postings
    return State.UNPOSTED if is_due else State.RECORDED


def _own_scope(scope: Scope, reader: Reader, version: Version, naming: Naming) -> Scope:
    """Once a document is named, where it was looked for no longer matters."""
    firm = naming.entities.get((Kind.ORGANIZATION, version.document.organization))
    own = {firm.id: firm.name} if firm else scope.organizations
    whole = len(own) == len(reader.organizations)
    return scope.model_copy(update={"organizations": own, "all_organizations": whole, "when": None})
