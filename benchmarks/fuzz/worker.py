"""The fuzzer's process, which calls a parser directly, so that no catch-all hides a crash."""

import importlib
import os
import random
import re
import signal
import sys
import time
import traceback
from functools import partial
from pathlib import Path

import atheris  # type: ignore[import-untyped]

from benchmarks.fuzz.samples import SAMPLES, packed, seeds
from jurat.knowledge.extraction import Extraction, Unreadable

_MODULES = {"msg": "outlook", "word": "word.document"}
_SLOW_S = 3
_MAX_BYTES = 8_000
_VALUE = re.compile(rb'(?<==")[^"]*|(?<=>)[^<>]+|(?<=[a-z:])-?\d+')
_PIECE = re.compile(rb"<[^<>]*/>|<([\w:]+)[ >].*?</\1>|\{[^{}]*\}|\\[a-z]+-?\d* ?", re.S)
_ODD = (
    b"|0|-1|1|9|255|65536|2147483648|99999999999999999999|1e999|nan|.|x|1.5|50%|\xc2\xb2|\xef\x83\xbe".split(
        b"|"
    )
)


class _Hang(BaseException):
    """An input took too long. No parser's handler catches this."""


def main() -> None:
    parser, seconds, scratch = sys.argv[1], float(sys.argv[2]), Path(sys.argv[3])
    with atheris.instrument_imports(include=["jurat"]):
        read = importlib.import_module(f"jurat.knowledge.parsing.{_MODULES.get(parser, parser)}").read
    from jurat.knowledge.parsing.archives import Allowance
    from jurat.knowledge.parsing.task import ParseTask

    counter = os.open(scratch / "executions", os.O_RDWR)  # In a file, so that it outlives a crash.

    def attempt(case: bytes) -> None:
        if time.process_time() > seconds:
            os._exit(0)
        os.pwrite(counter, (int.from_bytes(os.pread(counter, 8, 0), "little") + 1).to_bytes(8, "little"), 0)
        extension, data = packed(parser, case)
        task = ParseTask(None, False, 10**7, Allowance(2**26), scratch / "work", _ignore, _inner_file)
        try:
            signal.setitimer(signal.ITIMER_PROF, _SLOW_S)
            read(data, task).model_dump_json()
        except Unreadable:
            pass
        except BaseException as error:  # noqa: BLE001 - whatever else a parser raises is the finding.
            signal.setitimer(signal.ITIMER_PROF, 0)
            _keep(error, data, extension, scratch / "found", parser)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    for index, seed in enumerate(seeds(parser)):
        (scratch / "corpus" / f"seed-{index}").write_bytes(seed)
    # An unchanged sample that is refused would leave the parser untested.
    for index in range(len(SAMPLES[parser])):
        plain = next(seed for seed in seeds(parser) if seed[0] == index)
        read(
            packed(parser, plain)[1],
            ParseTask(None, False, 10**7, Allowance(2**26), scratch, _ignore, _inner_file),
        )
    signal.signal(signal.SIGPROF, _interrupt)
    settings = [
        sys.argv[0],
        str(scratch / "corpus"),
        f"-max_len={_MAX_BYTES}",
        "-mutate_depth=3",
        *sys.argv[4:],
    ]
    atheris.Setup(settings, attempt, custom_mutator=partial(_mutated, list(seeds(parser))))
    atheris.Fuzz()


def _mutated(originals: list[bytes], case: bytes, limit: int, seed: int) -> bytes:
    """Changes a part. Most changes keep its markup whole, which random bytes seldom do."""
    chance = random.Random(seed)
    if chance.random() < 0.2:  # The seeds all cover the same code, so libFuzzer would keep only the shortest.
        (case,) = chance.choices(originals, list(map(len, originals)))
    head, part = case[:2].ljust(2, b"\0"), case[2:]
    pattern = chance.choice([_VALUE, _PIECE])
    found = [it for _ in range(2) if (it := pattern.search(part, chance.randrange(len(part) + 1)))]
    if len(found) < 2 or chance.random() < 0.3:
        return head + bytes(atheris.Mutate(part, limit - 2))
    target, other = found
    choices = [chance.choice(_ODD), other[0]] if pattern is _VALUE else [b"", other[0], target[0] * 20]
    return (head + part[: target.start()] + chance.choice(choices) + part[target.end() :])[:limit]


def _keep(error: BaseException, data: bytes, extension: str, folder: Path, parser: str) -> None:
    frames = traceback.extract_tb(error.__traceback__)
    last = next((it for it in reversed(frames) if "/parsing/" in it.filename), frames[-1])
    place = f"hang-{last.name}" if isinstance(error, _Hang) else f"{type(error).__name__}-{last.lineno}"
    stem = folder / f"{parser}-{Path(last.filename).stem}-{place}"
    if not Path(f"{stem}.log").exists():
        Path(f"{stem}.log").write_text("".join(traceback.format_exception(error)), errors="replace")
        Path(f"{stem}.{extension}").write_bytes(data)


def _interrupt(*_: object) -> None:
    raise _Hang


def _ignore(progress: str) -> None:
    """Stands in for the report to a parent process."""


def _inner_file(data: bytes, name: str, task: object) -> Extraction:
    """Stands in for the parser of an attachment, which has a run of its own."""
    return Extraction(text=name)


if __name__ == "__main__":
    main()
