import pytest
from hypothesis import settings
from playwright.sync_api import expect

from baccarat_lesson.course import lay_out
from baccarat_lesson.places import HOUSE_VARIABLE, RECORD_VARIABLE, Learner
from tests.lab import CHROMIUM, chromium, need

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test, and no kernel that one starts, can reach a real record or course folder."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for kind in ("DATA", "CONFIG"):
        monkeypatch.setenv(f"JUPYTER_{kind}_DIR", str(tmp_path / "home" / kind))
    for name in (RECORD_VARIABLE, HOUSE_VARIABLE):
        monkeypatch.setenv(name, "")


@pytest.fixture
def course(tmp_path):
    learner = Learner((tmp_path / "cours é").resolve())
    lay_out(learner)
    return learner


@pytest.fixture(scope="module")
def browser():
    need(CHROMIUM, "Install Chromium, or set CHROMIUM to its or Chrome's path.")
    expect.set_options(timeout=15_000)
    with chromium() as browser:
        yield browser
