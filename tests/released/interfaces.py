"""What other programs rely on besides the API, as lines that a later version may add to and must not lose."""

import json
import re

import click

from assistant.service import Assistant
from assistant.settings import Settings, load_settings
from normalizer.contracts import CODES
from tests.released.office import STATEMENT, run
from web.app import create_app
from web.cli import saldo

_NOT_INSIDE = {
    *("retrieval_results_raw", "items", "summary", "notices", "evidence"),  # they vary with the kind of answer
    *("lengths", "organizations", "names"),  # keyed by data
    *("query", "offers", "alternatives"),  # pinned with the API
}


def commands(command=saldo, path="saldo"):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    options = [each for each in command.params if isinstance(each, click.Option)]
    needed = ["an argument" if each in arguments else each.opts[0] for each in command.params if each.required]
    yield f"{path} needs {', '.join(needed) or 'nothing'}"
    for place, each in enumerate(arguments, 1):
        yield f"{path} argument {place}{' and more' * (each.nargs < 0)}"
    for each in options:
        yield from (f"{path} {name}{' VALUE' * (not each.is_flag)}{' ...' * each.multiple}" for name in each.opts)
    for name in getattr(command, "_paths", None) or getattr(command, "commands", ()):
        yield from commands(command.get_command(None, name), f"{path} {name}")


def settings():
    return [f"{Settings.model_config['env_prefix']}{name.upper()}" for name in Settings.model_fields]


def routes():
    with Assistant(load_settings()) as assistant:
        rules = list(create_app(assistant).url_map.iter_rules())
    methods = ((method, rule.rule) for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"})
    return [f"{method} {re.sub('<[^>]+>', '*', path)}" for method, path in methods]


def filter_codes():
    return [f"{dimension} {code}" for dimension, codes in CODES.items() for code in codes]


def turn_log():
    _, asked = run("ask", "--json", "кто нам должен")
    return _fields(json.loads(run("log", json.loads(asked)["debug"]["trace_id"])[1]))


def check_json():
    return _fields(json.loads(run("check", "--json")[1]))


def reconcile_json():
    (file := load_settings().home.parent / "statement.txt").write_text(STATEMENT, "cp1251")
    return _fields(json.loads(run("reconcile", "--json", file)[1]))


def _fields(value, path=""):
    if isinstance(value, list):
        for each in value:
            yield from _fields(each, f"{path}[]")
    elif isinstance(value, dict):
        for name, each in value.items():
            yield (own := f"{path}.{name}".removeprefix("."))
            yield from () if name in _NOT_INSIDE else _fields(each, own)


INTERFACES = {
    each.__name__: each for each in (commands, settings, routes, filter_codes, turn_log, check_json, reconcile_json)
}
"""Those that run a command need the released data folder as `SALDO_HOME`."""
