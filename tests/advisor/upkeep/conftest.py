import json

import pytest

from tests.advisor.host import fake_dsh


@pytest.fixture(autouse=True)
def _fake_dsh(home, tmp_path, monkeypatch):
    fake_dsh.put_on_path(tmp_path / "programs", monkeypatch)


@pytest.fixture
def have():
    """Writes a profile. Each package is its `spec`, then more of its package.json."""

    def have(packages, profile="web", off=()):
        specs = {name: fields.get("spec", "1.0.0") for name, fields in packages.items()}
        folder = fake_dsh.write_profile(profile, [name for name in specs if name not in off], **specs).parent
        (folder / "cordis.patch.yml").write_text("[]")
        for name, fields in packages.items():
            (folder / "node_modules" / name).mkdir(parents=True, exist_ok=True)
            manifest = {"name": name, "version": "1.0.0"} | fields
            (folder / "node_modules" / name / "package.json").write_text(json.dumps(manifest))
        return folder

    return have
