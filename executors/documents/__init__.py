"""One document or catalog entry: finding it, reading it in 1C or in the copy, and its card."""
