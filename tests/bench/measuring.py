"""One size's run: every part asked for, with each reply checked."""

import secrets
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import func, select

from assistant.settings import Settings
from assistant.users import User
from composer.wording.problems import problem_text
from executors.problems.checks import CheckProblem
from executors.problems.store import StoreProblem
from executors.store import records
from tests.bench.books import LARGEST, Load, Size
from tests.bench.memory import watching
from tests.bench.questions import Kind, Question, draw_rounds
from tests.bench.rival import beanquery_on, draw_duels
from tests.bench.serving import add_user, ask_cold, connected, environment, serving

_COLD_STARTS = 3
_HEAD_START_SECONDS = 0.05  # the review's, over the first screen
# A review goes on without a check that failed or ran out of time, and would then look faster than it is.
_CUT_SHORT = (
    problem_text(CheckProblem.CHECK_FAILED, {}),
    problem_text(StoreProblem.TOO_SLOW, {"seconds": 1}).partition(":")[0],
)


class Part(StrEnum):
    LOAD = "load"
    SCREEN = "screen"
    QUESTIONS = "questions"
    BEANQUERY = "beanquery"
    COLD = "cold"


class Asked(NamedTuple):
    question: Question
    round: int
    seconds: float
    cpu_seconds: float  # the server's, which the system counts in steps of 10 ms or more
    rows: int


@dataclass
class Measured:
    size: Size
    counts: dict[str, int]
    disk_bytes: int
    load: Load | None
    asked: list[Asked] = field(default_factory=list)
    screen_seconds: float | None = None
    findings_seconds: float | None = None
    server_bytes: int | None = None
    duels: dict[str, list[tuple[float, float]]] = field(default_factory=dict)  # Saldo's seconds and beanquery's
    cold_seconds: list[float] = field(default_factory=list)
    in_turn: list[Asked] = field(default_factory=list)  # with another size, for telling how times grow
    faults: list[str] = field(default_factory=list)

    def seconds(self, kind):
        return [each.seconds for each in self.asked if each.question.kind is kind]


def measure(books, parts, kinds, rounds):
    """Books that are already built are loaded again only if `parts` has the load."""
    size = books.size
    if Part.LOAD in parts or not books.are_built():
        _say(size, "loading")
        books.build()
    with books.reading() as reader:
        measured = Measured(size, _counts(reader), books.disk_bytes(), books.first_load())
        mix = draw_rounds(reader, size.today, rounds)
    duels = draw_duels(size.today, rounds) if Part.BEANQUERY in parts and size != LARGEST else []
    with _installed(books) as (variables, token):
        if duels or {Part.SCREEN, Part.QUESTIONS} & set(parts):
            _say(size, "asking")
            with serving(variables) as (address, pid), watching(pid) as server, connected(address, token) as client:
                if Part.SCREEN in parts:
                    _open_page(measured, client, address, token)
                if Part.QUESTIONS in parts:
                    _ask_mix(measured, client, server, mix, kinds)
                if duels:
                    _say(size, "asking beanquery")
                    _duel(measured, address, token, duels)
            measured.server_bytes = server.peak_bytes
        if Part.COLD in parts:
            _say(size, "starting cold")
            _start_cold(measured, variables, mix)
    return measured


def measure_growth(sizes, kinds, rounds):
    """Takes each size's books and run. They get each question in turn, so that a drifting machine slows all alike."""
    with ExitStack() as running:
        sides = []
        for books, measured in sizes:
            with books.reading() as reader:
                mix = draw_rounds(reader, books.size.today, rounds)
            variables, token = running.enter_context(_installed(books))
            address, _ = running.enter_context(serving(variables))
            sides.append((measured, running.enter_context(connected(address, token)), mix))
        for number in range(rounds):
            for questions in zip(*(mix[number] for *_, mix in sides), strict=True):
                for (measured, client, _), question in zip(sides, questions, strict=True):
                    if question.kind in kinds and question.kind in (Kind.FIGURE, Kind.TABLE):
                        measured.in_turn.append(_asked(measured, client, question, number))


@contextmanager
def _installed(books):
    """The environment of a Saldo on these books, and a user's token."""
    with TemporaryDirectory() as folder:
        own = {"home": Path(folder), "database_url": books.url, "today": books.size.today}
        token = add_user(Settings(**own), User(f"bench-{secrets.token_hex(4)}"))
        yield environment(**own, max_requests_per_minute=10**6), token


def _counts(reader):
    entity = reader.entities.c
    by_kind = dict(reader.rows(select(entity.kind, func.count()).group_by(entity.kind)))
    return {
        "postings": reader.scalar(select(func.count()).select_from(reader.postings)),
        "counterparties": by_kind[records.Kind.COUNTERPARTY],
        "items": by_kind[records.Kind.ITEM],
    }


def _open_page(measured, client, address, token):
    """The first visit to a fresh server: the page and its figures, while the review for its findings is under way."""
    with connected(address, token) as other, ThreadPoolExecutor(1) as beside:
        findings = beside.submit(other.get, "/api/findings")
        time.sleep(_HEAD_START_SECONDS)
        measured.screen_seconds = client.get("/") + client.get("/api/home")
        measured.findings_seconds = findings.result()


def _ask_mix(measured, client, server, mix, kinds):
    for number, questions in enumerate(mix):
        for question in (each for each in questions if each.kind in kinds):
            cpu = server.cpu_seconds()
            asked = _asked(measured, client, question, number)
            measured.asked.append(asked._replace(cpu_seconds=server.cpu_seconds() - cpu))


def _asked(measured, client, question, number):
    seconds, response = client.ask(question.text)
    _check(measured, question, response)
    rows = sum(block["table"]["total_rows"] for block in response["blocks"] if block["table"])
    return Asked(question, number, seconds, 0, rows)


def _start_cold(measured, variables, mix):
    named = [each for asked in mix for each in asked if each.kind is Kind.FIGURE and "{customer}" in each.template]
    for question in named[: min(_COLD_STARTS, len(mix))]:
        seconds, response = ask_cold(variables, question.text)
        measured.cold_seconds.append(seconds)
        _check(measured, question, response)


def _check(measured, question, response):
    routes = [step["route"] for step in response["debug"]["routes"]]
    if cut_short := [each for each in _CUT_SHORT if each in response["assistant_reply"]]:
        measured.faults.append(f"«{question.text}» was answered without some of its checks: {cut_short}")
    if response["reply_type"] not in ("factual", "empty") or routes != [question.route]:
        said = response["assistant_reply"].partition("\n")[0]
        measured.faults.append(f"«{question.text}» got {response['reply_type']} by {routes}: {said}")


def _duel(measured, address, token, duels):
    """The two take turns, so that a machine whose speed drifts slows both alike."""
    with beanquery_on(measured.size) as ask_beanquery, connected(address, token) as client:
        for duel in duels:
            (seconds, response), (its_seconds, its_figures) = client.ask(duel.question), ask_beanquery(duel)
            measured.duels.setdefault(duel.name, []).append((seconds, its_seconds))
            kind = response["reply_type"]
            if (figures := duel.figures_in_reply(response) if kind == "factual" else kind) != its_figures:
                measured.faults.append(f"«{duel.question}»: Saldo says {figures}, beanquery {its_figures}")


def _say(size, doing):
    print(f"{time.strftime('%H:%M:%S')} {size.name}: {doing}", file=sys.stderr)
