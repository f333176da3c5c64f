"""The service's address, and URLs under it."""

import re
from collections.abc import Mapping
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import quote

import httpx

from executors.problems import Problem
from executors.problems.onec import OnecProblem

# People paste the service's root, or the web client's address with its language.
_TAIL = re.compile(r"(/odata(/standard\.odata(/.*)?)?|(?<=[^/])/(ru|en)(_[a-z]{2})?)?/*$", re.IGNORECASE)


class Address(NamedTuple):
    publication: str  # without a login, so it may be shown
    is_loopback: bool

    def url(self, resource: str, options: Mapping[str, str | int]) -> str:
        """Built by hand, since 1C misreads `+` for a space and `%24` for `$`."""
        query = "&".join(f"{name}={quote(str(value), safe=',*/;=')}" for name, value in options.items())
        path = quote(resource, safe="/(),=':")
        return f"{self.publication}/odata/standard.odata/{path}?{query}"


def parse_address(text: str | None) -> Address:
    if not text or not text.strip():
        raise Problem(OnecProblem.NO_URL)
    try:
        url = httpx.URL(text.strip())
        valid = url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16
    except (httpx.InvalidURL, ValueError):
        valid = False
    if not valid:
        raise Problem(OnecProblem.BAD_URL)  # the text is not repeated: it may hold a password
    path = _TAIL.sub("", url.path, count=1)
    return Address(f"{url.scheme}://{url.netloc.decode()}{path}", is_loopback(url.host))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
