"""`jurat demo` from the built wheel, in a folder that is not the checkout."""

import subprocess

import psutil
import pytest

from tests.support.platforms import Platform


def assert_is_the_whole_demo(shown):
    assert "laws of England and Wales" in shown and "仲裁" in shown
    assert shown.count("checked") >= 6 and "READY: 5 of 5" in shown
    assert shown.count("Its bundle verifies") == shown.count("Reviewed again") == 1
    assert "commercial-zh" in shown and "binds us" in shown and "Was: " in shown


@pytest.mark.ray
def test_the_demo_runs_on_the_running_platform(platform, key, tmp_path):
    assert_is_the_whole_demo(platform.spawn("demo", JURAT_TOKEN=key, TMPDIR=str(tmp_path)).stdout)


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
