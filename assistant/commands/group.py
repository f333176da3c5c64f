"""A click group that loads a command only when it is run, and speaks Russian."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

import click
from click.exceptions import NoArgsIsHelpError

from assistant.problems import Problem, Refusal
from composer.wording import commands as words

COMMANDS = {
    "init": "assistant.commands.init:command",
    "doctor": "assistant.commands.doctor:command",
    "sync": "assistant.commands.sync:command",
    "import": "assistant.commands.import_:command",
    "reconcile": "assistant.commands.reconcile:command",
    "sources": "assistant.commands.sources:command",
    "ask": "assistant.commands.ask:command",
    "check": "assistant.commands.check:command",
    "words": "assistant.commands.words:command",
    "user": "assistant.commands.user:command",
    "backup": "assistant.commands.upkeep:backup",
    "prune": "assistant.commands.upkeep:prune",
    "move": "assistant.commands.move:command",
    "log": "assistant.commands.log:command",
    "explain": "assistant.commands.explain:command",
    "eval": "assistant.commands.eval_:command",
}


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, words.USAGE)

    def write_heading(self, heading: str) -> None:
        super().write_heading(words.HEADINGS.get(heading, heading))


class _Context(click.Context):
    formatter_class = _Formatter


class _UnknownCommand(click.UsageError):
    """Its message is already in Russian."""


class Saldo(click.Group):
    def __init__(self, more_commands: Mapping[str, str]) -> None:
        super().__init__("saldo", help=words.ABOUT, subcommand_metavar=words.SUBCOMMAND)
        self._paths = {**COMMANDS, **more_commands}
        version = {"package_name": "saldo-assistant", "message": "Saldo %(version)s", "help": words.VERSION_OPTION}
        click.version_option(None, "--version", **version)(self)
        _in_russian(self)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self._paths:
            raise _UnknownCommand(words.unknown_command(cmd_name), ctx)
        return _in_russian(resolve_name(self._paths[cmd_name]))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(words.SUMMARIES.items()))

    def run(self, arguments: list[str] | None = None) -> int:
        """Returns the exit code: 1 for a Problem, 2 for a command typed wrongly."""
        try:
            code: Any = self.main(arguments, "saldo", standalone_mode=False)
        except NoArgsIsHelpError as error:
            click.echo(error.format_message())
            return 0
        except click.UsageError as error:
            path = error.ctx.command_path if error.ctx else "saldo"
            click.echo(f"{_misuse(error)}\n{words.see_help(path)}", err=True)
            return 2
        except click.Abort:
            click.echo(words.INTERRUPTED, err=True)
            return 130
        except Problem as problem:
            from composer.wording.problems import problem_text  # --help must not wait for Babel and pydantic
            from composer.wording.refusals import refusal_text

            worded = refusal_text if isinstance(problem, Refusal) else problem_text
            click.echo(worded(problem.code, problem.params), err=True)
            return 1
        return code or 0


def _in_russian(command: click.Command) -> click.Command:
    if command.context_class is not _Context:
        command.context_class = _Context
        command.options_metavar = words.OPTIONS
        command.add_help_option = False
        click.help_option(help=words.HELP_OPTION)(command)
        for inner in getattr(command, "commands", {}).values():
            _in_russian(inner)
    return command


def _misuse(error: click.UsageError) -> str:
    match error:
        case _UnknownCommand():
            return error.message
        case click.NoSuchOption():
            return words.unknown_option(error.option_name)
        case click.BadOptionUsage():
            return words.bad_option_use(error.option_name)
        case click.BadParameter(param=click.Parameter() as parameter):
            name = parameter.opts[0] if isinstance(parameter, click.Option) else parameter.human_readable_name
            if isinstance(error, click.MissingParameter):
                return words.missing_parameter(name)
            if isinstance(parameter.type, click.IntRange):
                return words.bad_number(name, parameter.type.min, parameter.type.max)
            return words.bad_value(name)
    return words.BAD_USAGE
