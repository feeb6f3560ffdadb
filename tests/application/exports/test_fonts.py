import functools
import hashlib
import io
import tarfile
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from jurat.application.exports import fonts
from jurat.infra.errors import Unavailable


@pytest.fixture
def package(tmp_path, monkeypatch):
    """Where a channel on loopback looks for the package."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(fonts, "_address", lambda: f"http://127.0.0.1:{server.server_port}/package")
        monkeypatch.setattr(fonts, "SHA256", hashlib.sha256(b"glyphs").hexdigest())
        yield tmp_path / "package"
        server.shutdown()


def publish(package, font):
    with tarfile.open(package, "w:bz2") as archive:
        for name, data in {"info/licenses/LICENSE": b"OFL", f"fonts/{fonts.FILE}": font}.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))


def test_the_font_is_fetched_once_with_its_licence(package, tmp_path):
    publish(package, b"glyphs")
    folder = fonts.provide(tmp_path)
    package.unlink()
    assert fonts.provide(tmp_path) == folder
    assert ((folder / fonts.FILE).read_bytes(), (folder / "LICENSE").read_bytes()) == (b"glyphs", b"OFL")


@pytest.mark.parametrize(
    "spoil", [lambda _: None, lambda it: it.write_text("<html>"), lambda it: publish(it, b"other glyphs")]
)
def test_a_failed_fetch_keeps_no_font_and_names_the_remedy(package, tmp_path, spoil):
    spoil(package)
    with pytest.raises(Unavailable, match=f"or put {fonts.FILE}"):
        fonts.provide(tmp_path)
    assert not (tmp_path / "fonts" / fonts.FILE).exists()
