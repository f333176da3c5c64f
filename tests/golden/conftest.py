from datetime import date

import pytest

from assistant.demo import prepare_demo
from assistant.settings import Settings


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The settings of a demo company that has been built."""
    return prepare_demo(Settings.model_construct(home=tmp_path_factory.mktemp("golden"), today=date(2026, 12, 25)))
