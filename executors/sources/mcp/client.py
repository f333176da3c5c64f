"""Queries sent through the official MCP SDK, one at a time."""

import logging
import re
import ssl
from collections.abc import Mapping
from http import HTTPStatus
from threading import Lock
from typing import Any

import anyio
import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CallToolResult, TextContent

from executors.problems import Problem
from executors.problems.mcp import McpProblem
from executors.sources.mcp.queries import Query
from executors.sources.mcp.replies import DETAIL_LENGTH, ROW_LIMIT, decode_reply
from executors.sources.odata.address import parse_address
from executors.sources.onec.base import Row

ALLOWED_TOOLS = frozenset({"execute_query"})
"""The toolkit also runs any 1C code, and its own switches only hide a tool from the list."""

_LARGEST_REPLY = 64 * 2**20  # a thousand postings are more than the SDK takes by default
_BUSY = (HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)

logging.getLogger("mcp").setLevel(logging.CRITICAL)  # it logs a traceback for each failure that is a Problem here


class Toolkit:
    """A session lasts for one call of `rows`: the toolkit keeps only five, and loses all when its form is closed."""

    def __init__(self, url: str, token: str, timeout: float) -> None:
        try:
            self.address, is_loopback = parse_address(url)
            self._url = httpx2.URL(url.strip())
        except (Problem, httpx2.InvalidURL):
            raise Problem(McpProblem.BAD_URL) from None
        # The toolkit takes a faulty channel for `default`, which may be another company's base.
        if not all(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", each) for each in self._url.params.get_list("channel")):
            raise Problem(McpProblem.BAD_CHANNEL)
        if self._url.path == "/":
            self._url = self._url.copy_with(path="/mcp")
        self._timeout = timeout
        self._http: dict[str, Any] = {
            "headers": {"Authorization": f"Bearer {token}"} if token else {},
            "timeout": timeout,
            "verify": ssl.create_default_context(),
            "trust_env": not is_loopback,
        }
        self._turn = Lock()

    def rows(self, *queries: Query) -> list[list[Row]]:
        """The whole answer to each query. A query holds up the accountant's window, so none overlaps another."""
        if not self._turn.acquire(timeout=self._timeout):
            raise Problem(McpProblem.TIMEOUT)
        statuses: list[int] = []
        try:
            return anyio.run(self._session, queries, statuses)
        except Exception as error:  # the SDK lets its transport's errors through, in groups
            raise self._problem(error, statuses) from None
        finally:
            self._turn.release()

    async def _session(self, queries: tuple[Query, ...], statuses: list[int]) -> list[list[Row]]:
        async def note(response: httpx2.Response) -> None:
            if response.request.method == "POST":
                statuses.append(response.status_code)

        with anyio.fail_after(self._timeout):
            http = httpx2.AsyncClient(**self._http, event_hooks={"response": [note]})
            transport = streamable_http_client(str(self._url), http_client=http, max_sse_event_size=_LARGEST_REPLY)
            async with http, Client(transport, mode="legacy", validate_tool_results=False) as client:
                asked = ({"query": text, "params": params, "limit": ROW_LIMIT} for text, params in queries)
                return [decode_reply(await call(client, "execute_query", each)) for each in asked]

    def _problem(self, error: BaseException, statuses: list[int]) -> Problem:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, Problem):
            return error
        status = statuses[-1] if statuses else None
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            return Problem(McpProblem.WRONG_TOKEN)
        if status in _BUSY or isinstance(error, TimeoutError | httpx2.TimeoutException):
            return Problem(McpProblem.TIMEOUT)
        if status is None or isinstance(error, httpx2.RequestError):
            return Problem(McpProblem.UNREACHABLE, address=self.address, detail=str(error)[:DETAIL_LENGTH])
        return Problem(McpProblem.NO_TOOLKIT, address=self.address, detail=f"HTTP {status}")


async def call(client: Client, tool: str, arguments: Mapping[str, Any]) -> str:
    """The only place where a tool is called."""
    if tool not in ALLOWED_TOOLS:
        raise PermissionError(f"{tool} is not an allowed tool")
    result: CallToolResult = await client.call_tool(tool, dict(arguments))
    text = "".join(each.text for each in result.content if isinstance(each, TextContent))
    if result.is_error:
        raise Problem(McpProblem.REFUSED, detail=text[:DETAIL_LENGTH])
    return text
