"""The history of changes: which documents changed between loads, and what that did to the figures."""
