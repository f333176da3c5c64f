"""A document in one line, so that it can be told from others."""

from composer import formats
from executors.contracts import DocumentRef
from executors.contracts.documents import Sketch, State

STATES = {
    State.POSTED: "проведён",
    State.RECORDED: "записан, проведение не требуется",
    State.UNPOSTED: "не проведён",
    State.DELETED: "помечен на удаление",
}


def sketched(document: DocumentRef) -> str:
    parts = [formats.document(document), "" if document.amount is None else formats.money(document.amount)]
    if isinstance(document, Sketch):
        parts.insert(1, formats.name(document.counterparty) if document.counterparty else "")
        parts.append(f"организация {formats.name(document.organization)}" if document.organization else "")
        parts.append(STATES[document.state] if document.state else "")
    return ", ".join(filter(None, parts))
