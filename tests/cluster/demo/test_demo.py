"""`jurat demo`, from the built wheel and in a folder that is not the checkout where it needs Ray."""

import shutil
import subprocess
import zipfile

import docx
import psutil
import pytest
from icalendar import Calendar

from tests.samples.build import DRAFTS
from tests.support.platforms import Platform


def assert_has_redlines_and_a_calendar(parent, redlines):
    [folder] = parent.glob("jurat-reports-*")
    marked = [zipfile.ZipFile(it).read("word/document.xml") for it in folder.glob("*-redline*.docx")]
    assert len(marked) == redlines and all(b">fourteen</w:delText>" in it for it in marked)
    events = Calendar.from_ical((folder / "deadlines.ics").read_bytes()).events
    assert any("notice" in it["summary"] and "tarnwick" in it["summary"] for it in events)


def assert_is_the_whole_demo(shown):
    assert "laws of England and Wales" in shown and "仲裁" in shown
    assert shown.count("checked") >= 6 and "READY: 5 of 5" in shown
    assert shown.count("Its bundle verifies") == shown.count("Reviewed again") == 1
    assert "commercial-zh" in shown and "binds us" in shown and "Was: " in shown
    assert "Changed without tracking: 1" in shown and "Last day for notice" in shown


@pytest.mark.ray
def test_the_demo_runs_on_the_running_platform(platform, key, tmp_path):
    assert_is_the_whole_demo(platform.spawn("demo", JURAT_TOKEN=key, TMPDIR=str(tmp_path)).stdout)
    assert_has_redlines_and_a_calendar(tmp_path, 1)


def test_the_demo_marks_up_each_of_the_users_word_files(platform, key, tmp_path):
    shutil.copytree(DRAFTS / "first", tmp_path / "own" / "north")
    shutil.copytree(DRAFTS / "first", tmp_path / "own" / "south")
    other = docx.Document(path := tmp_path / "own" / "south" / "tarnwick-subscription.docx")
    other.paragraphs[1].text = other.paragraphs[1].text.replace("Tarnwick Software", "Ashgill Systems")
    other.save(path)
    arguments = ("demo", tmp_path / "own", "--party", "Veldmoor Cycles Ltd")
    shown = platform.spawn(*arguments, JURAT_TOKEN=key, TMPDIR=str(tmp_path)).stdout
    assert "report-draft.pdf" in shown and "admitted" not in shown
    assert_has_redlines_and_a_calendar(tmp_path, 2)


@pytest.mark.ray
def test_the_platform_with_ray_runs_the_wheel_and_not_the_checkout(platform):
    worker = psutil.Process(platform.actors()["run-worker-0"])
    script = "import cluster, jurat; print(cluster.__file__, jurat.__file__)"
    python = platform.program.with_name("python")
    paths = subprocess.check_output([python, "-P", "-c", script], env=worker.environ(), text=True).split()
    assert all(path.startswith(str(python.parents[1])) for path in paths) and len(paths) == 2


@pytest.mark.long
def test_the_demo_starts_a_temporary_platform(installed_jurat, tmp_path):
    assert_is_the_whole_demo(Platform(tmp_path, program=installed_jurat).spawn("demo").stdout)
