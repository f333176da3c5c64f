"""The `saldo` entry point: the assistant's commands, and the two that serve the page."""

import io
import sys

from assistant.commands.group import Saldo

saldo = Saldo({"serve": "web.commands:serve", "demo": "web.commands:demo"})


def main() -> None:
    # Windows writes redirected output in the ANSI code page, which has no «₽».
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.exit(saldo.run())
