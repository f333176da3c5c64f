import pytest

from tests.figures.firm import firm


@pytest.fixture(scope="package")
def reader(tmp_path_factory):
    with firm().reader(tmp_path_factory.mktemp("firm")) as reader:
        yield reader
