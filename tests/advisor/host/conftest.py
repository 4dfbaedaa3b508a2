import pytest

from tests.advisor.host import fake_dsh


@pytest.fixture(autouse=True)
def _fake_dsh(home, tmp_path, monkeypatch):
    fake_dsh.put_on_path(tmp_path / "programs", monkeypatch)
