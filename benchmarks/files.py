"""Parses each file that DATA/files/manifest.jsonl lists, and checks that it yields its phrases."""

import argparse
import json
from contextlib import closing
from pathlib import Path
from typing import Any

from jurat.knowledge.extraction import Unreadable
from jurat.knowledge.parsing.isolation import IsolatedParser, Limits


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    manifest = arguments.parse_args().data / "files" / "manifest.jsonl"
    if not manifest.is_file():
        arguments.error(f"{manifest} does not exist")
    entries = [json.loads(line) for line in manifest.read_text(encoding="utf-8").splitlines() if line.strip()]
    failed, partial = {}, {}
    with closing(IsolatedParser(Limits())) as parser:
        for entry in entries:
            name = entry["file"]
            try:
                extraction = parser.parse(manifest.parent / name, name, password=entry.get("password"))
                faults, gaps = _faults(entry, extraction.text), extraction.gaps
            except Unreadable as error:
                faults, gaps = [str(error)], ()
            if faults:
                failed[name] = faults
            if gaps:
                partial[name] = gaps
            print("FAIL" if faults else "ok  ", name, *faults, *gaps, flush=True)
    figures = {"files": len(entries), "passed": len(entries) - len(failed), "failed": failed, "gaps": partial}
    print(json.dumps(figures, ensure_ascii=False))
    raise SystemExit(bool(failed))


def _faults(entry: dict[str, Any], text: str) -> list[str]:
    def has(phrase: str) -> bool:
        return " ".join(phrase.split()) in collapsed

    collapsed = " ".join(text.split())
    wanted = [*entry["must_contain"], *entry.get("attachment_contains", [])]
    missing = [f"lacks {phrase!r}" for phrase in wanted if not has(phrase)]
    return missing + [f"has {phrase!r}" for phrase in entry.get("must_not_contain", []) if has(phrase)]


if __name__ == "__main__":
    main()
