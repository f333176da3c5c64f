"""`saldo user`: who may log in, and what each may see."""

import sys
from collections.abc import Sequence

import click
from sqlalchemy import Engine

from assistant import users
from assistant.commands.terminal import show
from assistant.db.opening import assistant_engine, books_reader
from assistant.settings import load_settings
from assistant.users import Kind, User
from composer.wording import commands
from composer.wording import office as words
from executors.problems import Problem
from executors.problems.office import OfficeProblem
from executors.store.catalogs import same_name
from executors.store.database import snapshot, writing

_name = click.argument("name", metavar=commands.NAME)


@click.group("user", help=words.USER, subcommand_metavar=commands.SUBCOMMAND)
def command() -> None:
    pass


@command.command("add", help=words.USER_ADD)
@_name
@click.option("--org", "organizations", multiple=True, metavar=words.ORGANIZATION, help=words.USER_ORG)
@click.option("--no-payroll", is_flag=True, help=words.USER_NO_PAYROLL)
@click.option("--import", "imports", is_flag=True, help=words.USER_IMPORT)
def add(name: str, organizations: tuple[str, ...], no_payroll: bool, imports: bool) -> None:
    database = _database()
    new = User(users.plain_name(name), _keyed(organizations) if organizations else None, not no_payroll, imports)
    with snapshot(database) as connection:
        users.check_new_name(connection, name)
    password = _password()
    with writing(database) as connection:
        users.add(connection, new, password)
    show(words.user_added(_described(new)))


@command.command("list", help=words.USER_LIST)
def list_() -> None:
    with snapshot(_database()) as connection:
        show("\n".join(map(_described, users.listed(connection))) or words.NO_USERS)


@command.command("remove", help=words.USER_REMOVE)
@_name
def remove(name: str) -> None:
    with writing(_database()) as connection:
        users.remove(connection, users.named(connection, name))
        was_last = not users.exist(connection)
    show(words.user_removed(name, was_last))


@command.command("password", help=words.USER_PASSWORD)
@_name
def password(name: str) -> None:
    database = _database()
    with snapshot(database) as connection:
        user = users.named(connection, name)
    typed = _password()
    with writing(database) as connection:
        users.change_password(connection, user, typed)
    show(words.PASSWORD_CHANGED)


@command.command("token", help=words.USER_TOKEN)
@_name
@click.option("--revoke", is_flag=True, help=words.USER_REVOKE)
def token(name: str, revoke: bool) -> None:
    with writing(_database()) as connection:
        user = users.named(connection, name)
        if revoke:
            users.revoke(connection, user, Kind.TOKEN)
        shown = words.TOKENS_REVOKED if revoke else users.issue(connection, user, Kind.TOKEN)
    show(shown)
    if not revoke:
        click.echo(words.TOKEN_ISSUED, err=True)  # stdout holds the token alone, for scripts


def _database() -> Engine:
    return click.get_current_context().with_resource(assistant_engine(load_settings()))


def _password() -> str:
    """Never an argument, which shells remember and other users can list."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    typed, again = (click.prompt(prompt, hide_input=True) for prompt in words.PASSWORD_PROMPTS)
    if typed != again:
        raise Problem(OfficeProblem.PASSWORDS_DIFFER)
    return str(typed)


def _keyed(names: Sequence[str]) -> dict[str, str]:
    """Each is an organisation's whole name, its ИНН, or words that only its name has."""
    with books_reader(load_settings()) as reader:
        firms = list(reader.entities_by_id(reader.organizations).values())
    chosen = {}
    for name in names:
        whole = [row for row in firms if same_name(row.name) == same_name(name) or row.inn == name]
        typed = set(same_name(name).split())
        fitting = whole or [row for row in firms if typed and typed <= set(same_name(row.name).split())]
        if len(fitting) != 1:
            raise Problem(OfficeProblem.NO_ORGANIZATION, name=name, known=[row.name for row in firms])
        chosen[fitting[0].key] = fitting[0].name
    return chosen


def _described(user: User) -> str:
    organizations = None if user.organizations is None else list(user.organizations.values())
    return words.user_line(user.name, organizations, user.payroll, user.imports)
