import pytest

from assistant.service import Assistant
from assistant.settings import load_settings
from assistant.wording import DEMO_EXAMPLES, EXAMPLES
from executors.store.database import open_books
from executors.store.load import load
from executors.store.records import SourceKind
from tests.assistant.books import company
from web.app import create_app


@pytest.mark.parametrize(("kind", "shown"), [(SourceKind.DEMO, EXAMPLES + DEMO_EXAMPLES), (SourceKind.BASE, EXAMPLES)])
def test_only_the_demo_offers_questions_about_the_demo(kind, shown):
    settings = load_settings()
    engine = open_books(settings.books_url())
    load(engine, company().batch(kind))
    engine.dispose()
    with Assistant(settings) as assistant:
        page = create_app(assistant).test_client().get("/").text
    assert tuple(question for question in EXAMPLES + DEMO_EXAMPLES if question in page) == shown
