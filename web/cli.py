"""The `saldo` entry point: the assistant's commands, and the two that serve the page."""

import gc
import io
import sys

from assistant.commands.group import Saldo

# Imports, loads and turns make many objects and few cycles. At the default of 700, looking takes a fifth of a start.
_YOUNG_OBJECTS = 50_000

saldo = Saldo({"serve": "web.commands:serve", "demo": "web.commands:demo"})


def main() -> None:
    gc.set_threshold(0 if sys.argv[1:2] == ["ask"] else _YOUNG_OBJECTS)  # one turn ends before its garbage matters
    # Windows writes redirected output in the ANSI code page, which has no «₽».
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    code = saldo.run()
    gc.freeze()  # or Python would search all that is left for garbage on its way out
    sys.exit(code)
