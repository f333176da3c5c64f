"""A file dropped in the chat: what importing it would replace, and then the import."""

import logging
from collections.abc import Iterator
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import Engine

from assistant import import_summary
from assistant.gate import Asker
from assistant.problems import Refusal, RefusalCode
from assistant.settings import Settings
from composer.wording import imports as words
from composer.wording.problems import problem_text
from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.files.importing import Request, import_journals
from executors.sources.files.kinds import RECONCILED, find_reports
from executors.sources.files.limits import MAX_BYTES
from executors.sources.files.organizations import THE_UNNAMED
from executors.sources.files.sheets import read_sheets
from executors.sources.progress import Stage
from executors.store.reader import reading
from executors.store.records import SourceKind

__all__ = ["MAX_BYTES", "Choice", "Outcome", "Step", "Uploads"]

_log = logging.getLogger(__name__)
_WHOSE = (
    *(FileProblem.NEEDS_ORGANIZATION, FileProblem.AMBIGUOUS_ORGANIZATION),
    *(FileProblem.SIMILAR_ORGANIZATION, FileProblem.MAYBE_UNNAMED),
)


class Choice(BaseModel):
    """Whose file it is."""

    organization: str | None = None
    is_new: bool = False


class Option(BaseModel):
    label: str
    organization: str


class Outcome(BaseModel):
    ok: bool = True
    state: Literal["confirm", "choose_organization", "imported", "refused"]
    lines: list[str]
    revision: int | None = None  # of the books that the lines describe; it confirms the import
    is_unnamed: bool = False
    options: list[Option] = []


class Step(BaseModel):
    label: str
    done: int
    total: int | None


class Uploads:
    def __init__(self, settings: Settings, books: Engine) -> None:
        self._settings = settings
        self._books = books

    def offer(self, path: Path, asker: Asker, choice: Choice) -> Outcome | None:
        """Changes nothing. None is a file to be reconciled instead."""
        with reading(self._books, asker.access) as reader:
            revision = reader.revision
            names = dict.fromkeys([*reader.organizations.values(), *(card.name for card in reader.cards)])
        try:
            if not self._may_import(asker) and any(each.kind in RECONCILED for each in find_reports(read_sheets(path))):
                return None
            summary = import_journals(self._books, self._request(path, asker, choice, is_trial=True))
        except Refusal:
            raise
        except Problem as problem:
            if problem.code is FileProblem.OTHER_REPORT and problem.params["report"] in RECONCILED and names:
                return None
            if problem.code not in _WHOSE:
                return _refused(problem, path)
            options = [Option(label=name or words.NO_NAME, organization=name or THE_UNNAMED) for name in names]
            return Outcome(state="choose_organization", lines=[words.WHOSE_FILE], options=options)
        if summary.files[0].unchanged:
            return Outcome(state="imported", lines=[words.unchanged(path.name)])
        is_unnamed = not summary.organization and not names
        return Outcome(
            state="confirm", lines=list(import_summary.planned(summary)), revision=revision, is_unnamed=is_unnamed
        )

    def load(self, path: Path, asker: Asker, choice: Choice, revision: int) -> Iterator[Step | Outcome]:
        """Refuses at once; the import itself starts when the first step is asked for."""
        return self._steps(self._request(path, asker, choice, revision=revision))

    def _steps(self, request: Request) -> Iterator[Step | Outcome]:
        events: SimpleQueue[Step | Outcome] = SimpleQueue()

        def progress(stage: Stage, done: int, total: int | None) -> None:
            events.put(Step(label=words.STAGES[stage], done=done, total=None if stage is Stage.SAVING else total))

        def work() -> None:
            try:
                summary = import_journals(self._books, request, progress)
                events.put(Outcome(state="imported", lines=list(import_summary.done(summary, in_chat=True))))
            except Problem as problem:
                events.put(_refused(problem, request.paths[0]))
            except Exception:
                _log.exception("an import failed")
                events.put(Outcome(ok=False, state="refused", lines=[words.FAILED]))

        worker = Thread(target=work)
        worker.start()
        try:
            while isinstance(event := events.get(), Step):
                yield event
            yield event
        finally:
            worker.join()  # if the client has gone, the file must outlive the import all the same

    def _request(
        self, path: Path, asker: Asker, choice: Choice, is_trial: bool = False, revision: int | None = None
    ) -> Request:
        if not self._may_import(asker):
            raise Refusal(RefusalCode.NO_DEMO_IMPORTS if asker.imports else RefusalCode.NO_IMPORTS)
        whose = choice.organization, choice.is_new
        return Request([path], self._settings.now(), *whose, access=asker.access, is_trial=is_trial, revision=revision)

    def _may_import(self, asker: Asker) -> bool:
        with reading(self._books, asker.access) as reader:
            return asker.imports and not any(span.source.kind is SourceKind.DEMO for span in reader.spans)


def _refused(problem: Problem, path: Path) -> Outcome:
    if problem.code is FileProblem.BELONGS_ELSEWHERE:  # its usual cure is an option of the command
        text = words.belongs_elsewhere(path.name, problem.params["held"])
    else:
        file = {"file": path.name} if isinstance(problem.code, FileProblem) else {}
        text = problem_text(problem.code, problem.params | file)
    return Outcome(ok=False, state="refused", lines=[text])
