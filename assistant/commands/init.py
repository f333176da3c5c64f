"""`saldo init`: ask for the way to 1C, examine it, save it, and make the first sync."""

import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory

import click
import tomlkit
from pydantic import SecretStr

from assistant.commands import doctor, sync
from assistant.commands.terminal import show
from assistant.db.opening import books_reader
from assistant.settings import CONFIG_FILE, Settings, load_settings
from composer.wording import doctor as words
from executors.problems import Problem
from executors.problems.doctor import DoctorNote, Grade
from executors.problems.setup import SetupProblem
from executors.sources.odata.address import parse_address


@click.command("init", help=words.INIT_HELP)
@click.pass_context
def command(context: click.Context) -> int:
    settings = load_settings()
    show(words.WELCOME)
    while True:
        answers = _ask(settings)
        settings = settings.model_copy(update={**answers, "onec_password": SecretStr(answers["onec_password"])})
        with books_reader(settings) as reader:
            if Grade.FAULT not in doctor.report("\n" + words.ODATA, doctor.over_odata(settings, reader)):
                break
        if not _wants_to_retry():
            click.echo(words.NOT_SAVED, err=True)
            return 1
    file = settings.home / CONFIG_FILE
    _save(file, answers)
    show(words.saved(str(file)))
    context.invoke(sync.command)
    show(words.NEXT)
    return 0


def _ask(settings: Settings) -> dict[str, str]:
    answers = {
        "onec_url": _ask_address(_address(settings.onec_url)),
        "onec_user": click.prompt(words.ASK_USER, settings.onec_user, show_default=bool(settings.onec_user)).strip(),
        "onec_password": click.prompt(words.ASK_PASSWORD, "", hide_input=sys.stdin.isatty(), show_default=False),
    }
    for name, answer in answers.items():
        ruling = os.environ.get(f"SALDO_{name.upper()}")
        if ruling and answer != (_address(ruling) if name == "onec_url" else ruling):
            raise Problem(DoctorNote.OVERRIDDEN, name=name)
    return answers


def _ask_address(known: str | None) -> str:
    while (address := _address(click.prompt(words.ASK_URL, known))) is None:
        show(words.NOT_AN_ADDRESS)
    return address


def _address(text: str | None) -> str | None:
    """Without the login that may have been pasted with it; None if it is no address."""
    with suppress(Problem):
        return parse_address(text).publication
    return None


def _wants_to_retry() -> bool:
    try:
        return str(click.prompt(words.ASK_AGAIN, "", show_default=False)).strip().lower() in words.YES
    except click.Abort:  # answers were piped in, and have run out
        click.echo()
        return False


def _save(file: Path, values: Mapping[str, str]) -> None:
    """Keeps the other settings and the comments.

    The new file is private from its first byte: by its own mode, and on Windows by the rights of the folder it is
    made in, which it keeps when moved.
    """
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        document = tomlkit.parse(file.read_text("utf-8-sig") if file.exists() else "")
        document.update(values)
        with TemporaryDirectory(dir=file.parent) as private:
            with NamedTemporaryFile("w", encoding="utf-8", dir=private, delete=False) as draft:
                draft.write(document.as_string())
            Path(draft.name).replace(file)
    except OSError as error:
        raise Problem(SetupProblem.BAD_FOLDER, folder=str(file.parent)) from error
