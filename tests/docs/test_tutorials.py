"""Runs the tutorials' `console` blocks, and compares what they print with what the pages show."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.platforms import JURAT, clean_environment

ROOT = Path(__file__).parents[2]
TUTORIALS = ROOT / "docs/tutorials"
# Ids, keys and times differ from run to run. A page's later commands use the ids that it has shown.
VARYING = re.compile(r"\b([0-9a-f]{8}(?:[0-9a-f-]{24,56})?|\d{4}-\d\d-\d\d \d\d:\d\d \w+)\b")
DAYS_LEFT = re.compile(r"(?m)^(\d{4}-\d\d-\d\d) +(in \d+ days|tomorrow|today|passed)")


def steps_of(page):
    """Each command, which indented lines continue, with the output that is shown under it."""
    for block in re.findall(r"(?ms)^```console\n(.*?)^```", page.read_text(encoding="utf-8")):
        yield from re.findall(r"(?m)^\$ (.*(?:\n    .*)*)\n((?:(?!\$ ).*\n)*)", block)


def pattern_of(shown):
    """White space does not count, since lines wrap at the terminal's width. A line of `…` omits some."""
    pieces = [VARYING.split(piece)[::2] for piece in re.split(r"(?m)^ *…$", shown)]
    return ".*?".join(
        r"([0-9a-f-]{8,64}|[\d-]{12}:\d\d[A-Z]+)".join(re.escape("".join(text.split())) for text in piece)
        for piece in pieces
    )


def follow(page, folder, environment, actual):
    steps = list(steps_of(page))
    assert len(steps) > 4
    for command, shown in steps:
        for placeholder, value in actual.items():
            command, shown = command.replace(placeholder, value), shown.replace(placeholder, value)
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=180,
        )
        shown, said = (DAYS_LEFT.sub(r"\1", it) for it in (shown, done.stdout))
        printed = re.fullmatch(pattern_of(shown), "".join(said.split()))
        # 3 is a run that is left waiting.
        assert printed and done.returncode in (0, 3), f"$ {command}\n{done.stdout}"
        actual = dict(zip(VARYING.findall(shown), printed.groups(), strict=True)) | actual


def test_the_tutorials_print_what_they_show(platform, key, tenant_name, tmp_path):
    for name in ("configs", "docs"):
        (tmp_path / name).symlink_to(ROOT / name)
    environment = clean_environment(
        tmp_path, JURAT_URL=platform.instance.url, JURAT_TOKEN=key, PYTHONUNBUFFERED="1", no_proxy="127.0.0.1"
    )
    environment["PATH"] = f"{Path(JURAT).parent}:{environment['PATH']}"
    owner = {"owner@default": f"owner@{tenant_name}"}
    follow(TUTORIALS / "first-review.md", tmp_path, environment, owner)

    command = [sys.executable, TUTORIALS / "ticket_desk.py", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as desk:
        try:
            address = f"127.0.0.1:{desk.stdout.readline().split()[-1]}"
            follow(TUTORIALS / "first-agent.md", tmp_path, environment, owner | {"127.0.0.1:8500": address})
        finally:
            desk.terminate()
    follow(TUTORIALS / "first-negotiation.md", tmp_path, environment, owner)
