"""Where books come from. Each source turns its data into the store's records."""
