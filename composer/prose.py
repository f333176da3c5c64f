"""A reply's text for a page that draws its blocks, and so needs no line that only repeats them."""

import re
from collections.abc import Sequence
from decimal import Decimal

from composer import formats
from composer.contracts import Block, Repeated, Worded


def around_blocks(worded: Worded) -> tuple[str, list[str], list[str]]:
    """The lead, if it says anything of its own; the details before the first repeated one; those after it."""
    details = [line for line in worded.details if line]
    first = next((place for place, line in enumerate(details) if isinstance(line, Repeated)), len(details))
    is_shown = isinstance(worded.lead, Repeated) or _only_restates(worded.lead, worded.blocks)
    lead = re.sub(":$", ".", worded.lead)  # the list that it opened is a table now
    return "" if is_shown else lead, details[:first], unrepeated(details[first:])


def unrepeated(lines: Sequence[str]) -> list[str]:
    return [line for line in lines if not isinstance(line, Repeated)]


def _only_restates(lead: str, blocks: list[Block]) -> bool:
    """One word of its own, such as «предварительно», keeps the line."""
    if len(blocks) != 1 or not (figure := blocks[0].figure):
        return False
    value = Decimal(figure.value)
    shown = formats.money(value) if figure.unit == "RUB" else f"{formats.number(value)} {figure.unit}"
    return shown in lead and _words(lead) <= _words(f"{blocks[0].title} {blocks[0].scope} {shown}")


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+(?:[.,\u00a0]\d+)*", text.lower()))
