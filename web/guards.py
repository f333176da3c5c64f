"""What keeps other sites away from the books: who may ask, and what the page may load."""

from ipaddress import ip_address

from flask import Response, request

from assistant.problems import Refusal, RefusalCode

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def refuse_strangers(allowed: frozenset[str]) -> None:
    """A site whose name is made to resolve to 127.0.0.1 still sends that name as the Host."""
    host = request.host
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    if not is_loopback(name) and name.lower() not in allowed:
        raise Refusal(RefusalCode.FOREIGN_HOST)
    if request.origin is not None and request.origin.partition("://")[2] != host:
        raise Refusal(RefusalCode.FOREIGN_ORIGIN)


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
