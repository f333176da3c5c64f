import shutil

import pytest

from tests.released import RELEASES
from tests.released.office import TODAY


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def installed(release, tmp_path, monkeypatch):
    """A copy of the release's data folder in `home`, beside the journal that it imported and a user's token."""
    shutil.unpack_archive(release / "home.zip", tmp_path)
    monkeypatch.setenv("SALDO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SALDO_TODAY", TODAY)
    return tmp_path
