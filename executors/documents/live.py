"""Reading the copy's documents again in 1C, and telling what has changed there."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from executors.contracts import Notice, Options
from executors.contracts.documents import Change, State, Unread
from executors.documents.naming import Naming
from executors.documents.stored import stored_version
from executors.problems import Problem
from executors.problems.documents import DocumentProblem
from executors.problems.mcp import McpProblem
from executors.problems.onec import OnecProblem
from executors.problems.store import StoreProblem
from executors.sources.live import LiveSource, Version
from executors.store.access import CAPTIONS, PAY_ACCOUNTS, speaks_of_pay
from executors.store.accounts import within
from executors.store.reader import Reader
from executors.store.records import Kind, SourceKind
from executors.values import document_refs, roubles

T = TypeVar("T")
_REASONS: dict[str, Unread] = {
    OnecProblem.TIMEOUT: Unread.SLOW,
    OnecProblem.WRONG_LOGIN: Unread.DENIED,
    OnecProblem.NO_RIGHTS: Unread.DENIED,
    StoreProblem.OTHER_BASE: Unread.OTHER_BASE,
    McpProblem.TIMEOUT: Unread.SLOW,
    McpProblem.WRONG_TOKEN: Unread.DENIED,
    McpProblem.CUT: Unread.CUT,
    McpProblem.MASKED: Unread.MASKED,
    McpProblem.UNKNOWN_TYPE: Unread.NOT_FROM_ONEC,
}


def reread(reader: Reader, options: Options, ids: Iterable[int]) -> list[Notice]:
    """Give the most telling documents first, as the deadline may cut the list. With no 1C there is nothing to say."""
    wanted = list(dict.fromkeys(ids))
    if options.live is None:
        return []
    refs, notices, same = document_refs(reader, wanted), [], 0
    known = [id_ for id_, row in reader.documents_by_id(wanted).items() if row.source_type]
    known.sort(key=wanted.index)
    for place, id_ in enumerate(known):
        held = stored_version(reader, id_)
        fresh = fresh_version(reader, options, held)
        if fresh is Unread.NOT_FROM_ONEC:
            continue
        if isinstance(fresh, Unread):
            notices.append(
                Notice(code=DocumentProblem.NOT_REREAD, params={"reason": fresh, "count": len(known) - place})
            )
            break
        if fresh is None or not is_within_reach(reader, fresh):
            code = DocumentProblem.OUT_OF_REACH if fresh else DocumentProblem.DELETED
            notices.append(Notice(code=code, params={"document": refs[id_]}))
        elif found := changes(held, fresh, Naming(reader, (held, fresh), options.live)):
            notices.append(Notice(code=DocumentProblem.CHANGED, params={"document": refs[id_], "changes": found}))
        else:
            same += 1
    return [Notice(code=DocumentProblem.SAME_IN_ONEC, params={"count": same}), *notices] if same else notices


def fresh_version(reader: Reader, options: Options, held: Version) -> Version | Unread | None:
    """None if the document is no longer in 1C."""
    if options.live and not held.document.source_type:
        return Unread.NOT_FROM_ONEC
    return ask_onec(reader, options, lambda source: source.document(held))


def ask_onec(reader: Reader, options: Options, ask: Callable[[LiveSource], T | None]) -> T | Unread | None:
    """None if 1C has no such object. A failure of 1C is never a failure of the answer."""
    if options.live is None:
        return Unread.NOT_CONNECTED
    copied = reader.entities_by_id(span.organization for span in reader.spans if span.source.kind is SourceKind.BASE)
    if not copied:
        return Unread.NOT_FROM_ONEC
    keys = [row.key for row in copied.values()]

    def in_this_base(onec: LiveSource) -> T | None:
        found = ask(onec)
        # Another base lacks all of the copy's objects, which does not make them deleted.
        if found is None and not any(onec.entity(Kind.ORGANIZATION, key) for key in keys):
            raise Problem(StoreProblem.OTHER_BASE, held="")
        return found

    try:
        return options.live.read(in_this_base)
    except Problem as problem:
        return _REASONS.get(problem.code, Unread.FAILED)


def way_read(options: Options) -> list[Notice]:
    """Which way a route's reads went. There is a choice only where MCP is set up."""
    if options.live is None:
        return []
    by_mcp, by_odata, failure = options.live.take_trail()
    if not (by_mcp or by_odata):
        return []
    reason = failure and _REASONS.get(failure.code, Unread.FAILED)
    return [Notice(code=DocumentProblem.WAY, params={"by_mcp": by_mcp, "by_odata": by_odata, "reason": reason})]


def is_within_reach(reader: Reader, version: Version) -> bool:
    if not reader.access.payroll and _is_of_pay(version):
        return False
    if reader.access.organizations is None:
        return True
    allowed = {row.key for row in reader.entities_by_id(reader.access.organizations).values()}
    return allowed.issuperset((version.document.organization, *(each.organization for each in version.postings)))


def _is_of_pay(version: Version) -> bool:
    """As a load would judge it, since it may have become a payroll document after the last one."""
    if not version.postings:
        return speaks_of_pay(*(getattr(version.document, name) for name in CAPTIONS))
    sides = (side for each in version.postings for side in (each.debit, each.credit) if side)
    return any(within(side.account, *PAY_ACCOUNTS) for side in sides)


def changes(held: Version, fresh: Version, naming: Naming) -> list[Change]:
    """1C's own version stamp will not do: postings change without it, and it changes when nothing else does."""
    before, after = _compared(held), _compared(fresh)

    def shown(field: str, value: Any) -> Any:
        if field in ("organization", "counterparty", "contract"):
            return naming.name(field, value)
        return None if field in ("lines", "postings") else value

    return [
        Change(field=field, before=shown(field, before[field]), after=shown(field, value))
        for field, value in after.items()
        if value != before[field]
    ]


def _compared(version: Version) -> dict[str, Any]:
    document = version.document
    return {
        "state": State.DELETED if document.deleted else State.POSTED if document.posted else State.UNPOSTED,
        "number": document.number,
        "day": document.at.date(),
        "amount": None if document.amount is None else roubles(document.amount),
        "vat": None if document.vat is None else roubles(document.vat),
        "organization": document.organization,
        "counterparty": document.counterparty,
        "contract": document.contract,
        "purpose": document.purpose,
        "incoming_number": document.incoming_number,
        "lines": Counter(document.lines),
        "postings": Counter((each.at.date(), each.debit, each.credit, each.amount) for each in version.postings),
    }
