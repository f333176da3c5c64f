"""Checks of the books: each is one function, listed in `registry`, that reads a shared `Books`."""
