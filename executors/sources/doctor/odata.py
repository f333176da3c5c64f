"""The way to a base over OData: the address, the certificate and the login."""

from collections.abc import Iterator
from datetime import datetime

from executors.problems import Problem
from executors.problems.doctor import DoctorNote, Grade
from executors.problems.onec import OnecProblem
from executors.sources.doctor import Verdict, verdict
from executors.sources.doctor.base import contents, missing_sets
from executors.sources.odata.address import Address, parse_address
from executors.sources.odata.base import open_odata
from executors.store.reader import Reader

_AT_THE_DOOR = (OnecProblem.WRONG_LOGIN, OnecProblem.NO_RIGHTS)


def examine(url: str, user: str, password: str, timeout: float, reader: Reader, now: datetime) -> Iterator[Verdict]:
    address = parse_address(url)
    with open_odata(url, user, password, timeout) as base:
        try:
            published = base.published()
        except Problem as problem:
            if problem.code in _AT_THE_DOOR:
                yield from _reached(address)
            raise
        yield from _reached(address)
        yield (
            verdict(Grade.GOOD, DoctorNote.LOGGED_IN, user=user)
            if user
            else verdict(Grade.WARNING, DoctorNote.NO_LOGIN)
        )
        yield from missing_sets(published)
        yield from contents(base, published, reader, now)


def _reached(address: Address) -> Iterator[Verdict]:
    yield verdict(Grade.GOOD, DoctorNote.ANSWERS, address=address.publication)
    if address.publication.startswith("https:"):
        yield verdict(Grade.GOOD, DoctorNote.TRUSTED)
    elif not address.is_loopback:
        yield verdict(Grade.WARNING, DoctorNote.IN_THE_CLEAR)
