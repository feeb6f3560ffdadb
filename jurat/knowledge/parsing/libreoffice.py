"""DOC, ODT and PPT, which LibreOffice converts to the formats that Jurat reads itself."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from jurat.knowledge.extraction import CorruptFile, Extraction, UnsupportedFile
from jurat.knowledge.parsing.job import ParseTask

_PROGRAMS = ("soffice", "libreoffice", "/Applications/LibreOffice.app/Contents/MacOS/soffice")
# A document must not run macros, or pull in the files and addresses that it links to.
_SETTINGS = """<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
<prop oor:name="DisableActiveContent"><value>true</value></prop>
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
</item>
</oor:items>"""


def read_doc(data: bytes, job: ParseTask) -> Extraction:
    return _read(data, "doc", "docx", job)


def read_odt(data: bytes, job: ParseTask) -> Extraction:
    return _read(data, "odt", "docx", job)


def read_ppt(data: bytes, job: ParseTask) -> Extraction:
    return _read(data, "ppt", "pptx", job)


def _read(data: bytes, source: str, target: str, job: ParseTask) -> Extraction:
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    remedy = f"save the file as {target.upper()}"
    if program is None:
        raise UnsupportedFile(f"{source.upper()} files need LibreOffice; install it, or {remedy}")
    job.scratch.mkdir(mode=0o700, exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=job.scratch))
    # A profile of its own, or a LibreOffice that is already running would be handed the job.
    profile = folder / "profile"
    (profile / "user").mkdir(parents=True)
    (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS)
    original = folder / f"file.{source}"
    original.write_bytes(data)
    subprocess.run(
        [
            program,
            f"-env:UserInstallation={profile.as_uri()}",
            "--headless",
            "--convert-to",
            target,
            original.name,
        ],
        cwd=folder,
        env={**os.environ, "TMPDIR": str(folder)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    job.advance()
    converted = original.with_suffix(f".{target}")
    if not converted.exists():
        raise CorruptFile(f"LibreOffice could not open the file, which may be corrupt; {remedy}")
    return job.extract(converted.read_bytes(), converted.name, job)
