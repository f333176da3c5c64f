"""Checks of the books: each is one function, in `rules`, that reads a shared `Books`."""
