"""One GET at a time, with every way it can fail told apart."""

import ssl
from collections.abc import Mapping, Sequence
from functools import partial
from http import HTTPStatus
from threading import Lock

import httpx

from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.sources.care import Retries
from executors.sources.odata.address import Address
from executors.sources.odata.decoding import decode_object, decode_refusal, decode_rows
from executors.sources.onec.base import Row

_CONNECT_SECONDS = 15
_NO_SUCH_SET, _NO_SUCH_OBJECT, _NO_RIGHTS = "8", "9", "20"  # 1C's error codes
_TURNS: dict[str, Lock] = {}
"""By publication: a sync and the live reads of one process take turns."""


class Client:
    """1C's stock role for OData may also write, so the restriction to GET is kept here."""

    def __init__(self, address: Address, user: str, password: str, timeout: float, pauses: Sequence[float]) -> None:
        self._turn = _TURNS.setdefault(address.publication, Lock())
        self._retries = Retries(pauses)
        self._address = address
        self._user = user
        self._timeout = timeout
        self._http = httpx.Client(
            auth=httpx.BasicAuth(user.encode(), password.encode()) if user else None,
            headers={"Accept": "application/json"},
            timeout=httpx.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS)),
            verify=ssl.create_default_context(),  # the system's authorities, where a company puts its own
            trust_env=not address.is_loopback,
        )

    def close(self) -> None:
        self._http.close()

    def rows(self, resource: str, options: Mapping[str, str | int] | None = None) -> list[Row]:
        return self._retries.run(partial(self._rows, resource, options or {}))

    def object(self, name: str, key: str) -> Row | None:
        return self._retries.run(partial(self._object, name, key))

    def _rows(self, resource: str, options: Mapping[str, str | int]) -> list[Row]:
        name = resource.partition("/")[0]
        response = self._get(resource, options)
        if response.status_code != HTTPStatus.OK:
            raise self._refused(response, name)
        return decode_rows(response.content, name, self._address.publication)

    def _object(self, name: str, key: str) -> Row | None:
        """A 404 may be the web server's, so only 1C's own code means that the object is not there."""
        response = self._get(f"{name}(guid'{key}')", {})
        if response.status_code == HTTPStatus.OK:
            return decode_object(response.content, name, self._address.publication)
        if response.status_code == HTTPStatus.NOT_FOUND and decode_refusal(response.content).code == _NO_SUCH_OBJECT:
            return None
        raise self._refused(response, name)

    def _get(self, resource: str, options: Mapping[str, str | int]) -> httpx.Response:
        try:
            with self._turn:
                return self._http.get(self._address.url(resource, {"$format": "json", **options}))
        except httpx.RequestError as error:
            raise self._broken(error) from error

    def _broken(self, error: httpx.RequestError) -> Problem:
        address = self._address.publication
        if isinstance(error, httpx.ReadTimeout | httpx.WriteTimeout):
            return Problem(OnecProblem.TIMEOUT, seconds=self._timeout)
        if not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
            return Problem(OnecProblem.CUT_OFF)
        cause: BaseException | None = error
        while cause is not None:
            if isinstance(cause, ssl.SSLCertVerificationError):
                return Problem(OnecProblem.CERTIFICATE, address=address, detail=cause.verify_message)
            cause = cause.__cause__ or cause.__context__
        return Problem(OnecProblem.UNREACHABLE, address=address, detail=str(error))

    def _refused(self, response: httpx.Response, name: str) -> Problem:
        status, address = response.status_code, self._address.publication
        code, message = decode_refusal(response.content)
        if response.next_request is not None:  # never followed: it may lead to a login page on another host
            target = response.next_request.url
            return Problem(OnecProblem.REDIRECTED, address=address, target=f"{target.scheme}://{target.host}")
        if code == _NO_RIGHTS or status == HTTPStatus.FORBIDDEN:
            return Problem(OnecProblem.NO_RIGHTS, user=self._user, name=name)
        if status == HTTPStatus.UNAUTHORIZED:
            return Problem(OnecProblem.WRONG_LOGIN, user=self._user)
        if code == _NO_SUCH_SET and name:
            return Problem(OnecProblem.NOT_PUBLISHED, names=(name,))
        if status == HTTPStatus.NOT_FOUND and not (code and name):
            return Problem(OnecProblem.NO_SERVICE, address=address)
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.TOO_MANY_REQUESTS:
            return Problem(OnecProblem.SERVER_ERROR, status=status, detail=message)
        return Problem(OnecProblem.REFUSED, status=status, name=name, detail=message)
