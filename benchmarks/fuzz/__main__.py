"""Fuzzes one parser with atheris, and keeps an input for each place where it crashes or hangs."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.fuzz.samples import SAMPLES, packed

_NATIVE_HANG_S = 60


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("parser", choices=SAMPLES)
    arguments.add_argument("--seconds", type=float, default=600, help="of processor time")
    arguments.add_argument("--findings", type=Path, default=Path(tempfile.gettempdir(), "jurat-fuzz"))
    options = arguments.parse_args()
    options.findings.mkdir(parents=True, exist_ok=True)
    start = _spent()  # A shell that this process replaced leaves its children's time to it.
    with tempfile.TemporaryDirectory() as scratch:
        executions, findings = _fuzz(options.parser, start + options.seconds, Path(scratch), options.findings)
    figures = {
        "processor_seconds": round(_spent() - start, 1),
        "executions": executions,
        "findings": findings,
    }
    print(json.dumps({"parser": options.parser, **figures}))
    raise SystemExit(bool(findings))


def _fuzz(parser: str, deadline: float, scratch: Path, folder: Path) -> tuple[int, list[str]]:
    """Runs workers until the time is spent. One ends early only if native code crashes or hangs."""
    for name in ("corpus", "found", "fatal"):
        (scratch / name).mkdir()
    (scratch / "executions").write_bytes(bytes(8))
    while (left := deadline - _spent()) > 0:
        settings = [f"-artifact_prefix={scratch}/fatal/", f"-timeout={_NATIVE_HANG_S}", "-rss_limit_mb=4096"]
        worker = subprocess.run(
            [sys.executable, "-m", "benchmarks.fuzz.worker", parser, str(left), scratch, *settings],
            env={**os.environ, "PATH": ""},  # LibreOffice is not under test.
            capture_output=True,
            check=False,
        )
        if worker.returncode == 0:
            break
        if not (fatal := list((scratch / "fatal").iterdir())):
            raise SystemExit(f"the fuzzer failed:\n{worker.stderr.decode(errors='replace')[-3000:]}")
        for path in fatal:
            extension, data = packed(parser, path.read_bytes())
            stem = scratch / "found" / f"{parser}-native-{path.name.partition('-')[0]}"
            Path(f"{stem}.{extension}").write_bytes(data)
            Path(f"{stem}.log").write_bytes(worker.stderr[-5000:])
            path.unlink()
    found = sorted((scratch / "found").iterdir())
    for path in found:
        (folder / path.name).write_bytes(path.read_bytes())
    executions = int.from_bytes((scratch / "executions").read_bytes(), "little")
    return executions, [str(folder / path.name) for path in found if path.suffix != ".log"]


def _spent() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    main()
