from tests.assistant.books import assistant
from tests.web.browser import blank, browser, page, tab

__all__ = ["assistant", "blank", "browser", "page", "tab"]
