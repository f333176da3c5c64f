from collections.abc import Callable

WORDING: dict[str, Callable[..., str]] = {}
