"""The checks themselves, a file to a topic. The registry finds every `@rule` in this folder."""
