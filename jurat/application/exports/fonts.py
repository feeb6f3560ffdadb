"""The font for Chinese in a PDF: Noto Sans CJK (SIL Open Font License 1.1), fetched once for each machine."""

import bz2
import hashlib
import io
import tarfile
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from jurat.infra.errors import Unavailable

FAMILY = "Noto Sans Mono CJK HK"
# The package has ten fonts in 180 MB, and this is its first, so a tenth of the download is enough. Each of
# the ten has the glyphs of every region, and the text's language chooses among them.
FILE = "NotoSansMonoCJKhk-VF.ttf"
PACKAGE = "font-ttf-noto-cjk-2.004-h77eed37_0.tar.bz2"
SHA256 = "9ec93533c4cfae64321dd65108fa9ffed333b13c3c5edc8101d2379df42cb57a"  # pragma: allowlist secret
_HEAD_BYTES = 36 << 20


def provide(cache: Path, say: Callable[[str], None] = lambda _: None) -> Path:
    """Returns the folder that holds the font, and downloads the font if it is missing."""
    folder = cache / "fonts"
    if (folder / FILE).exists():
        return folder
    import httpx

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            if not (folder / FILE).exists():
                say("Fetching the font Noto Sans CJK from conda-forge (once)")
                with httpx.stream("GET", _address(), follow_redirects=True, timeout=20) as reply:
                    _install(_head(reply.raise_for_status().iter_bytes(1 << 18)), folder)
    except (httpx.HTTPError, tarfile.TarError, OSError, EOFError, ValueError) as error:
        raise Unavailable(
            f"The font for Chinese text in a PDF could not be fetched from conda-forge: {error}."
            f" Check the connection, or put {FILE} from the package font-ttf-noto-cjk in {folder}."
        ) from error
    return folder


def _address() -> str:
    import rattler

    return f"{rattler.Channel('conda-forge').base_url}noarch/{PACKAGE}"


def _head(chunks: Iterable[bytes]) -> io.BytesIO:
    unpacker, head = bz2.BZ2Decompressor(), io.BytesIO()
    for chunk in chunks:
        head.write(unpacker.decompress(chunk, _HEAD_BYTES - head.tell()))
        if head.tell() >= _HEAD_BYTES:
            break
    head.seek(0)
    return head


def _install(head: io.BytesIO, folder: Path) -> None:
    with tarfile.open(fileobj=head, mode="r|") as archive:
        for member in archive:
            data = opened.read() if member.isfile() and (opened := archive.extractfile(member)) else b""
            if member.name == "info/licenses/LICENSE":
                (folder / "LICENSE").write_bytes(data)
            elif hashlib.sha256(data).hexdigest() == SHA256:
                (partial := folder / "partial").write_bytes(data)
                partial.replace(folder / FILE)
                return
    raise ValueError("the package does not hold the font that was expected")
