"""The `saldo` command run as its users run it, and a client that times its server."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit
from uuid import uuid4

from assistant import users
from assistant.db import open_database
from executors.store.database import writing

_SALDO = [sys.executable, "-c", "from web.cli import main; main()"]


def environment(**settings):
    """These settings and no others. Bytecode is kept, as in any installation."""
    own = {name: value for name, value in os.environ.items() if not name.startswith(("SALDO_", "PYTHONDONTWRITE"))}
    return own | {f"SALDO_{name.upper()}": str(value) for name, value in settings.items()}


def add_user(settings, user):
    """Returns the user's token."""
    with writing(database := open_database(settings.assistant_url())) as connection:
        users.add(connection, user, "a long password")
        token = users.issue(connection, user, users.Kind.TOKEN)
    database.dispose()
    return token


@contextmanager
def serving(variables):
    """Yields the address and the process id of a server that is ready."""
    command = [*_SALDO, "serve", "--port", "0"]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            if not (address := re.search(r"http\S+", server.stdout.readline())):
                raise SystemExit("The server did not start; its reason is above.")
            yield address[0], server.pid
        finally:
            server.terminate()


def ask_cold(variables, question):
    """The seconds from starting `saldo ask` to its exit, and its response."""
    started = time.perf_counter()
    printed = subprocess.run([*_SALDO, "ask", "--json", question], env=variables, stdout=subprocess.PIPE).stdout
    return time.perf_counter() - started, json.loads(printed)


class Client:
    """One kept connection. The clock runs from the request's first byte to the response's last."""

    def __init__(self, connection, token):
        self._connection = connection
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def ask(self, question):
        """With both ids, as the page sends it, and in a new conversation, so that it is no follow-up."""
        sent = json.dumps({"message": question, "session_id": str(uuid4()), "message_id": str(uuid4())})
        seconds, body = self._timed("POST", "/api/assistant/message", sent.encode())
        return seconds, json.loads(body)

    def get(self, path):
        return self._timed("GET", path)[0]

    def _timed(self, method, path, sent=None):
        started = time.perf_counter()
        self._connection.request(method, path, sent, self._headers)
        response = self._connection.getresponse()
        body = response.read()
        seconds = time.perf_counter() - started
        if response.status != 200:
            raise SystemExit(f"{method} {path} got {response.status}: {body.decode()}")
        return seconds, body


@contextmanager
def connected(address, token):
    with closing(HTTPConnection(urlsplit(address).netloc)) as connection:
        yield Client(connection, token)
