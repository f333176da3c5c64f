"""The progress bar of commands that load books."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from composer.wording.stages import LOAD_STAGES
from executors.sources.progress import Progress, Stage


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Draws on stderr, so that stdout holds only the closing summary."""
    columns = (bars.TextColumn("{task.description}"), bars.BarColumn(), bars.TaskProgressColumn())
    console = Console(stderr=True)
    with bars.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        tasks: dict[Stage, bars.TaskID] = {}

        def report(stage: Stage, done: int, total: int | None) -> None:
            if stage not in tasks:
                for earlier in tasks.values():
                    bar.update(earlier, total=1, completed=1)
                tasks[stage] = bar.add_task(LOAD_STAGES[stage])
            bar.update(tasks[stage], completed=done, total=total)

        yield report
