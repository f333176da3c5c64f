"""A 1C base read over OData, with only those query options that every known server obeys."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.sources.odata.address import parse_address
from executors.sources.odata.client import Client
from executors.sources.onec.base import ALL_TIME, LEDGER, OVERLOADED, Row, Window, patiently

PAGE_ROWS = 1000
_SMALLEST_PAGE = 50
_OVERLAP = 10


class ODataBase:
    def __init__(self, client: Client, label: str) -> None:
        self._client = client
        self.label = label

    def published(self) -> frozenset[str]:
        """From the service document, a small fraction of `$metadata`."""
        return patiently("", lambda: frozenset(row["name"] for row in self._client.rows("")))

    def objects(self, name: str, fields: Sequence[str] = (), tables: bool = False) -> Iterator[Row]:
        """Pages overlap, because an object added or deleted meanwhile shifts them, and one would be missed."""
        options = {"$orderby": "Ref_Key"} | ({} if tables else {"$select": ",".join(fields) or "**"})
        seen: set[str] = set()
        size, skip = PAGE_ROWS, 0
        while True:
            try:
                page = self._client.rows(name, {**options, "$top": size, "$skip": skip})
            except Problem as problem:
                if problem.code not in OVERLOADED or size // 2 < _SMALLEST_PAGE:
                    raise
                size //= 2
                continue
            keys = [row["Ref_Key"] for row in page]
            repeated = sum(key in seen for key in keys)
            continues = not skip or (0 < repeated < size and seen.issuperset(keys[:repeated]))
            if not continues or len(set(keys)) < len(keys):
                raise Problem(OnecProblem.UNSTABLE, name=name)
            yield from page[repeated:]
            if len(page) < size:
                return
            seen.update(keys)
            skip += len(page) - _OVERLAP

    def object(self, name: str, key: str) -> Row | None:
        return self._client.object(name, key)

    def register(self, name: str) -> list[Row]:
        return self._client.rows(name)

    def postings(self, window: Window) -> list[Row]:
        return self._client.rows(_virtual_table("RecordsWithExtDimensions", window))

    def turnovers(self, window: Window) -> list[Row]:
        # On a totals table `$select` groups.
        fields = "Account_Key,Организация_Key,СуммаTurnoverDr,СуммаTurnoverCr"
        return self._client.rows(_virtual_table("Turnovers", window), {"$select": fields})

    def subconto_turnovers(self, window: Window) -> list[Row]:
        """Not by the third subconto, which is mostly a document: that would be as many rows as there are postings."""
        fields = "Account_Key,Организация_Key,ExtDimension1,ExtDimension2,СуммаTurnoverDr,СуммаTurnoverCr"
        return self._client.rows(_virtual_table("Turnovers", window), {"$select": fields})


def _virtual_table(table: str, window: Window) -> str:
    bounds = zip(("StartPeriod", "EndPeriod"), window, ALL_TIME, strict=True)
    arguments = ",".join(f"{name}=datetime'{at.isoformat()}'" for name, at, open_end in bounds if at != open_end)
    return f"{LEDGER}/{table}({arguments})"


@contextmanager
def open_odata(
    url: str | None, user: str, password: str, timeout: float, pauses: Sequence[float] = ()
) -> Iterator[ODataBase]:
    """`timeout` is how many seconds 1C may stay silent. A failure that may pass is retried after each of `pauses`."""
    address = parse_address(url)
    with closing(Client(address, user, password, timeout, pauses)) as client:
        yield ODataBase(client, address.publication)
