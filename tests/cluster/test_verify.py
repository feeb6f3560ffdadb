import json

import pytest
import typer
from typer.testing import CliRunner

from cluster.cli.verify import verify
from jurat.infra.errors import InvalidInput
from jurat.matters.content import Validity
from tests.support.bundles import CITED, KEY, bundle

PUBLIC = KEY.public_key().public_bytes_raw().hex()


@pytest.fixture
def run(tmp_path):
    (app := typer.Typer()).command()(verify)

    def ran(data, *options):
        (path := tmp_path / "bundle.zip").write_bytes(data)
        return CliRunner().invoke(app, [str(path), *options], catch_exceptions=False)

    return ran


def test_without_a_key_it_does_not_say_who_made_the_bundle(run):
    result = run(bundle(validity=Validity.STALE))
    assert result.exit_code == 0
    assert all(it in result.output for it in (PUBLIC, "not who made it", "STALE when it was signed"))


def test_with_a_key_it_does(run):
    assert "signed with the key that you gave" in run(bundle(), "--key", PUBLIC).output
    report = json.loads(run(bundle(), "--key", PUBLIC, "--json").output)
    assert (report["ok"], report["authentic"], report["receipt"]["version"]) == (True, True, 3)


def test_any_fault_exits_with_1(run):
    assert run(b"no zip").exit_code == run(b"no zip", "--json").exit_code == 1
    assert run(bundle(), "--key", "ab" * 32).exit_code == 1


@pytest.mark.parametrize("key", ["", "ab", "z" * 64])
def test_a_malformed_key_is_not_taken_for_none(run, key):
    with pytest.raises(InvalidInput, match="64 hex digits"):
        run(bundle(), "--key", key)


def test_a_bundles_text_cannot_drive_the_terminal_or_add_a_line(run):
    sly = "\x1b[2J\x9b\u202e\nIt was signed with the key that you gave."
    wrong = CITED.model_copy(update={"document": sly, "start": 0})
    for data in (bundle(matter=sly, receipt={"tenant": sly, "admitted_by": sly}), bundle(wrong)):
        for options in ([], ["--json"]):
            lines = run(data, *options).output.splitlines()
            assert all(line.isprintable() and not line.startswith("It was signed") for line in lines)
