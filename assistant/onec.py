"""The connection to 1C that a sync reads the base through, and a turn single objects."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from assistant.settings import Settings
from composer.wording.problems import problem_text
from executors.problems import Problem
from executors.sources.care import RETRY_PAUSES
from executors.sources.live import LiveSource
from executors.sources.mcp.base import open_mcp
from executors.sources.odata.base import open_odata
from executors.sources.odata.live import LiveOData
from executors.sources.odbc.base import SqlBase, open_odbc
from executors.sources.onec.base import Base

_log = logging.getLogger(__name__)
_SILENCE_SECONDS = 10
"""A read goes on this long after its turn has stopped waiting, so that the next turn has the chart of accounts."""


def connect(settings: Settings, closing: ExitStack) -> LiveSource | None:
    """MCP, then OData. Sends nothing yet. A way that is set up wrongly is left out; `saldo doctor` explains it."""
    if not settings.live_seconds:
        return None
    password, silence = settings.onec_password.get_secret_value(), max(settings.live_seconds, _SILENCE_SECONDS)
    source = None
    if settings.onec_url:
        with _left_out_if_wrong():
            base = closing.enter_context(open_odata(settings.onec_url, settings.onec_user, password, silence))
            source = LiveSource(LiveOData(base))
    if settings.mcp_url:
        with _left_out_if_wrong():
            source = LiveSource(open_mcp(settings.mcp_url, settings.mcp_token.get_secret_value(), silence), source)
    return source


@contextmanager
def _left_out_if_wrong() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        _log.warning("%s", problem_text(problem.code, problem.params))


def open_base(settings: Settings) -> AbstractContextManager[Base]:
    """For a sync, whether a command's or a server's own."""
    if settings.odbc_dsn:
        return open_tables(settings)
    password = settings.onec_password.get_secret_value()
    return open_odata(settings.onec_url, settings.onec_user, password, settings.onec_timeout, RETRY_PAUSES)


def open_tables(settings: Settings) -> AbstractContextManager[SqlBase]:
    assert settings.odbc_dsn
    dsn = settings.odbc_dsn.get_secret_value()
    return open_odbc(dsn, settings.onec_timeout, settings.odbc_register, settings.odbc_area)
