"""One thin file a route: it chooses and calls, and holds no SQL or accounting."""
