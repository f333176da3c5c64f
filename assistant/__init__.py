"""One turn from end to end, with conversations, the turn log, settings and commands."""
