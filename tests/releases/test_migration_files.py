import hashlib
from pathlib import Path

from jurat.infra import migrations
from tests.releases.stored import REVISIONS


def test_no_released_migration_is_edited():
    """Installs have run them as they were. A change of schema is a new migration."""
    lines = Path(__file__).with_name("migrations.sha256").read_text(encoding="utf-8").splitlines()
    released = {name: digest for digest, name in map(str.split, lines)}
    files = [it for it in (migrations.FOLDER / "versions").glob("*.py") if it.name[:4] <= REVISIONS[-1]]
    assert {it.name: hashlib.sha256(it.read_bytes()).hexdigest() for it in files} == released
