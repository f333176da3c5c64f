"""Russian wording, one topic a module."""
