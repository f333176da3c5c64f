"""Printing text that came from users or the books."""

import re

import click

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def show(text: str) -> None:
    """Control characters are written as JSON writes them, so that none can command the terminal."""
    click.echo(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text))
