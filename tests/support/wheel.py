"""Jurat as a user gets it: built into a wheel, and installed in an environment of its own."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

PROJECT = Path(__file__).parents[2]


def install_wheel(folder):
    """Returns the path of the installed `jurat` command. It needs no network."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=PROJECT, check=True)
    venv.create(environment := folder / "venv", symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin" / "python"]
    install = ["install", "--no-deps", "--no-index", "--disable-pip-version-check"]
    subprocess.run([*pip, *install, *folder.glob("*.whl")], check=True)
    # The dependencies are borrowed. That folder's own link to the checkout is not followed.
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return environment / "bin" / "jurat"
