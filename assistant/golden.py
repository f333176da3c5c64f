"""A golden set: conversations with the meaning of their last message, one JSON object a line."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from normalizer.contracts import Query, misfit
from normalizer.names import NameIndex


class Flaw(StrEnum):
    SCHEMA = "schema"
    MISFIT = "misfit"
    UNKNOWN_NAME = "unknown_name"


class BadLabel(Exception):
    def __init__(self, flaw: Flaw, detail: str) -> None:
        self.flaw, self.detail = flaw, detail


class Case(BaseModel, extra="forbid"):
    topic: str = ""
    turns: list[str] = Field(min_length=1)
    expect: Literal["abstain"] | list[dict[str, Any]] = Field(min_length=1)
    partial: bool = False
    known: Literal["abstains", "misreads"] | None = None


def lines_of(file: Path) -> Iterator[tuple[str, bytes]]:
    """Each line that is not blank, after its place: «file:line»."""
    for number, line in enumerate(file.read_bytes().splitlines(), 1):
        if line.strip():
            yield f"{file.name}:{number}", line


def read_case(line: bytes, names: NameIndex) -> tuple[Case, list[Query]]:
    try:
        case = Case.model_validate_json(line)
        labels = [] if case.expect == "abstain" else case.expect
        queries = [Query.model_validate(_with_ids(label, names)) for label in labels]
    except ValidationError as error:
        raise BadLabel(Flaw.SCHEMA, ".".join(map(str, error.errors()[0]["loc"]))) from error
    for query in queries:
        if unfit := misfit(query):
            raise BadLabel(Flaw.MISFIT, " ".join(filter(None, (unfit.part, unfit.dimension))))
    return case, queries


def _with_ids(label: Any, names: NameIndex) -> Any:
    """Filters give names, because ids change whenever the books are built anew."""
    if isinstance(label, list):
        return [_with_ids(each, names) for each in label]
    if not isinstance(label, dict):
        return label
    plain = {key: _with_ids(value, names) for key, value in label.items()}
    if isinstance(plain.get("names"), list):
        plain["ids"] = [id_ for name in plain.pop("names") for id_ in _bearers(name, plain.get("dimension"), names)]
    return plain


def _bearers(name: object, dimension: object, names: NameIndex) -> list[int]:
    entries = (name for name in names.by_id.values() if name.dimension == dimension)
    if ids := [entry.id for entry in entries if name and name in (entry.name, entry.number, entry.inn)]:
        return ids
    raise BadLabel(Flaw.UNKNOWN_NAME, str(name))
