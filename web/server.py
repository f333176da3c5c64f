"""Serving the app with waitress: on loopback, or on a network once there are users."""

import errno
import gc
import logging
import socket
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

import click
from waitress.server import create_server

from assistant.problems import Problem, SetupProblem
from assistant.service import Assistant
from assistant.settings import Settings
from assistant.uploads import MAX_BYTES
from assistant.wording import commands as words
from web.app import create_app

_TEXT_BROWSERS = {"www-browser", "links", "links2", "elinks", "lynx", "w3m"}
_CONNECTIONS = 400  # a browser keeps several open; select() on Windows takes 512
_YOUNG_OBJECTS = 20_000  # more than a turn keeps alive, so the garbage collector seldom runs in one


def listen(host: str, port: int) -> socket.socket:
    """Waitress would set SO_REUSEADDR, which on Windows lets two servers take one port without a word."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Problem(SetupProblem.PORT_IN_USE, port=port) from error
        raise Problem(SetupProblem.CANNOT_LISTEN, host=host, port=port) from error


def run(listener: socket.socket, settings: Settings, open_browser: bool = False) -> None:
    """Returns on Ctrl+C."""
    host, port = listener.getsockname()[:2]
    url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request has to wait
    with Assistant(settings) as assistant:
        assistant.warm_up()
        gc.freeze()  # the dictionary and the modules live as long as the server
        gc.set_threshold(_YOUNG_OBJECTS)
        assistant.refresher.keep_fresh()
        server = create_server(create_app(assistant), sockets=[listener], **_adjustments(settings))
        click.echo(words.serving(url))
        if open_browser:
            Thread(target=show_in_browser, args=[url], daemon=True).start()  # some launchers wait for the browser
        server.run()


def _adjustments(settings: Settings) -> dict[str, Any]:
    # Waitress takes in a whole body before the app can refuse it, by default up to a gigabyte.
    body = max(MAX_BYTES, settings.max_request_bytes) * 2
    own = {"threads": settings.threads, "connection_limit": _CONNECTIONS, "max_request_body_size": body}
    # Wrong passwords are counted by address, and behind a proxy only it knows the address.
    proxied = {"url_scheme": "https", "trusted_proxy": "127.0.0.1", "trusted_proxy_headers": "x-forwarded-for"}
    return {"ident": "Saldo", **own, **(proxied if settings.behind_https else {})}


def show_in_browser(url: str) -> None:
    """A text browser cannot run the page, and would take over the terminal."""
    with suppress(webbrowser.Error):
        browser = webbrowser.get()
        if Path(browser.name).name not in _TEXT_BROWSERS:
            browser.open(url)
