"""The connection to 1C that a sync reads the base through, and a turn single objects."""

import logging
from contextlib import AbstractContextManager, ExitStack

from assistant.settings import Settings
from executors.problems import Problem
from executors.sources.care import RETRY_PAUSES
from executors.sources.live import LiveSource
from executors.sources.odata.base import open_odata
from executors.sources.onec.base import Base

_log = logging.getLogger(__name__)
_SILENCE_SECONDS = 10
"""A read goes on this long after its turn has stopped waiting, so that the next turn has the chart of accounts."""


def connect(settings: Settings, closing: ExitStack) -> LiveSource | None:
    """Sends nothing yet. A bad address leaves the copy to answer from; `saldo sync` explains it."""
    if not settings.onec_url or not settings.live_seconds:
        return None
    password, silence = settings.onec_password.get_secret_value(), max(settings.live_seconds, _SILENCE_SECONDS)
    try:
        return LiveSource(closing.enter_context(open_odata(settings.onec_url, settings.onec_user, password, silence)))
    except Problem as problem:
        _log.warning("1C is not read live: %s", problem.code)
        return None


def can_sync(settings: Settings) -> bool:
    return bool(settings.onec_url)


def open_base(settings: Settings) -> AbstractContextManager[Base]:
    """For a sync, whether a command's or a server's own."""
    password = settings.onec_password.get_secret_value()
    return open_odata(settings.onec_url, settings.onec_user, password, settings.onec_timeout, RETRY_PAUSES)
