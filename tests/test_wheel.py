import os
import subprocess
import sys
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

from baccarat_lesson.teach.syllabus import PAGES
from tests.refresh import ROOT

LAY_OUT = """
from pathlib import Path
import baccarat_lesson
from baccarat_lesson.course import Learner, lay_out
lay_out(Learner(Path("course")))
print(baccarat_lesson.__file__, baccarat_lesson.solution("1.2").code)
"""


def test_the_wheel_carries_the_whole_course(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
        names = "\n".join(archive.namelist())
    for shared in ("baccarat-lesson/static/remoteEntry.js", "baccarat-lesson/static/view.css"):
        assert f"share/jupyter/labextensions/{shared}" in names
    assert "etc/jupyter/jupyter_server_config.d/baccarat-lesson.json" in names
    assert "baccarat_lesson/jupyter/settings/overrides.json" in names
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed"), "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", LAY_OUT]
    said = subprocess.check_output(command, cwd=tmp_path, env=environment, encoding="utf-8")
    assert "installed" in said and 'answer="7"' in said
    assert all((tmp_path / "course" / page.path).is_file() for page in PAGES.values())
