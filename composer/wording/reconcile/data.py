"""A reconciliation as `saldo reconcile --json` prints it. Sums are decimal strings."""

from decimal import Decimal
from typing import Any

from composer import formats
from composer.wording.reconcile import causes, differences, notice_text, reconciliation_text
from executors.contracts import Notice
from executors.contracts.reconcile import Compared, Difference, Entry, Figures, Part, Reconciliation, Verdict


def reconciliation_data(name: str, result: Reconciliation) -> dict[str, Any]:
    """A statement of several bank accounts has their sums, and each of them under `accounts`."""
    parts = result.parts
    data: dict[str, Any] = {"kind": None, "period": None, "totals": None, "differences": []}
    if len(parts) == 1:
        data = _part(parts[0])
    elif parts:
        accounts = list(map(_part, parts))
        data = {
            "kind": parts[0].kind,
            "period": {"from": str(min(p.first_day for p in parts)), "to": str(max(p.last_day for p in parts))},
            "totals": {key: formats.cell(sum((p.totals[key] for p in parts), Decimal(0))) for key in parts[0].totals},
            "differences": [each | {"account": own["account"]} for own in accounts for each in own["differences"]],
            "accounts": accounts,
        }
    head = {"ok": result.verdict is not Verdict.NOT_COMPARED, "file": name, "status": result.verdict}
    error = {"error": _notice(result.problem)} if result.problem else {}
    return head | data | error | {"text": reconciliation_text(name, result)}


def _part(part: Part) -> dict[str, Any]:
    found = part.comparison
    data: dict[str, Any] = {
        "status": part.verdict,
        "kind": part.kind,
        "period": {"from": str(part.first_day), "to": str(part.last_day)},
        "account": part.account,
        "totals": {key: formats.cell(value) for key, value in part.totals.items()},
        "documents": part.documents,
        "differences": [_difference(part.kind, each) for each in found.differences] if found else [],
        "warnings": list(map(_notice, part.warnings)),
    }
    if part.problem:
        data["error"] = _notice(part.problem)
    if found:
        data |= {
            "organization": found.organization,
            "counterparty": found.subject or None,
            "books": _figures(part.kind, found.in_books) | {"documents": found.documents_in_books},
            "difference": formats.cell(found.gap),
            "remainder": formats.cell(found.remainder),
        }
    return data


def _figures(kind: Compared, figures: Figures) -> dict[str, Any]:
    renamed = {"debit": "in", "credit": "out"} if kind is Compared.BANK_STATEMENT else {}
    return {renamed.get(key, key): formats.cell(value) for key, value in figures}


def _side(kind: Compared, side: Entry | Figures | None) -> dict[str, Any] | None:
    if not isinstance(side, Entry):
        return None if side is None else _figures(kind, side)
    directions = ("in", "out") if kind is Compared.BANK_STATEMENT else ("debit", "credit")
    amount = {"direction": directions[side.amount < 0], "amount": formats.cell(abs(side.amount))}
    return {"date": str(side.day), **amount, "number": side.number, "party": side.party, "text": side.text}


def _difference(kind: Compared, difference: Difference) -> dict[str, Any]:
    return {
        "what": difference.what,
        "difference": formats.cell(difference.gap),
        "in_file": _side(kind, difference.in_file),
        "in_books": _side(kind, difference.in_books),
        "row": difference.row,
        "account": difference.account,
        "analytics": difference.labels,
        "document": difference.document and formats.document(difference.document),
        "cause": {"code": difference.cause, "message": causes.cause(kind, difference)},
        "text": differences.sentence(kind, difference),
    }


def _notice(notice: Notice) -> dict[str, str]:
    return {"code": notice.code, "message": notice_text(notice)}
