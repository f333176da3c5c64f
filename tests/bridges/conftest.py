import pytest

from tests.bridges.books import busy_firm


@pytest.fixture(scope="package")
def reader(tmp_path_factory):
    with busy_firm().reader(tmp_path_factory.mktemp("busy")) as reader:
        yield reader
