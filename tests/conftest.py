import pytest
from hypothesis import settings

from baccarat_lesson.course import lay_out
from baccarat_lesson.places import RECORD_VARIABLE, Learner

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test, and no kernel that one starts, can reach a real record or course folder."""
    for name in ("HOME", "USERPROFILE", "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.delenv(RECORD_VARIABLE, raising=False)


@pytest.fixture
def course(tmp_path):
    learner = Learner((tmp_path / "cours é").resolve())
    lay_out(learner)
    return learner
