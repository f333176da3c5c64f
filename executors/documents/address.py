"""Where 1C shows an object of the copy."""

from urllib.parse import quote
from uuid import UUID

from executors.contracts.documents import Address
from executors.sources.onec.values import storage_order
from executors.store.reader import Reader
from executors.store.records import SourceKind

_SECTIONS = {"Document": "Документ", "Catalog": "Справочник"}


def address_of(reader: Reader, type_: str | None, key: str) -> Address | None:
    """`type_` is named as in OData. What came from a file or the demo has no address."""
    base = next((span.source for span in reader.spans if span.source.kind is SourceKind.BASE), None)
    section, _, name = (type_ or "").partition("_")
    if base is None or section not in _SECTIONS:
        return None
    try:
        stored = storage_order(str(UUID(key)))
    except ValueError:
        return None
    path = f"e1cib/data/{_SECTIONS[section]}.{name}?ref={stored}"
    is_on_the_web = base.label.startswith(("http://", "https://"))
    return Address(path=path, url=f"{base.label}/#{quote(path, safe='/?=')}" if is_on_the_web else None)
