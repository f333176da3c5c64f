"""`saldo serve` and `saldo demo`."""

import socket

import click

from assistant.problems import Problem, SetupProblem
from assistant.service import Assistant
from assistant.settings import Settings, load_settings
from assistant.wording import commands as words
from web import server
from web.guards import is_loopback

LOOPBACK = "127.0.0.1"
_port = click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help=words.PORT_OPTION)


@click.command(help=words.SERVE)
@click.option("--host", default=LOOPBACK, metavar=words.ADDRESS, help=words.HOST_OPTION)
@_port
def serve(host: str, port: int) -> None:
    settings = load_settings()
    if not is_loopback(host):
        settings = _on_a_network(settings, host)
    with server.listen(host, port) as listener:
        server.run(listener, settings)


def _on_a_network(settings: Settings, host: str) -> Settings:
    """The address given and the computer's own name need no listing."""
    with Assistant(settings) as assistant:
        if not assistant.gate.has_users():
            raise Problem(SetupProblem.NOT_LOOPBACK, host=host)
    return settings.model_copy(update={"allowed_hosts": f"{settings.allowed_hosts},{host},{socket.gethostname()}"})


@click.command(help=words.DEMO)
@_port
@click.option("--no-browser", is_flag=True, help=words.NO_BROWSER_OPTION)
def demo(port: int, no_browser: bool) -> None:
    from assistant.demo import prepare_demo  # `serve` needs neither the generator nor the progress bar

    settings = load_settings()
    with server.listen(LOOPBACK, port) as listener:  # first, so that a busy port is reported before the build
        server.run(listener, prepare_demo(settings), open_browser=not no_browser)
