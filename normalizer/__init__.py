"""Russian text to typed queries."""
