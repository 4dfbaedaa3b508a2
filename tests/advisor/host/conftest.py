import pytest

from tests.advisor.host import fake_dsh


@pytest.fixture(autouse=True)
def _fake_dsh(home, monkeypatch):
    monkeypatch.setenv("PLUGIN_ADVISOR_DSH_COMMAND", fake_dsh.COMMAND)
