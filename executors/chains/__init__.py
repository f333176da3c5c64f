"""Explanations that follow documents from step to step."""
