import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test out of the real data folder."""
    from ui.paths import Home

    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "home"))
    return Home.find()
