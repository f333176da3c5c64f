from tests.assistant.books import assistant

__all__ = ["assistant"]
