"""Whether a comparison finds planted edits, reads tracked changes rightly, and is quick beside an ingest.

`python -m benchmarks.compare DIR`, where DIR has `contracts/` and `tracked/`. Each file of `contracts/` gets
200 edits, a few in each copy, in its own format and through the real parser. `--speed` adds the timing of two
300-page contracts through a platform. It exits with 1 if a target is missed.
"""

import argparse
import io
import json
import random
import re
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any

from docx import Document

from benchmarks.planted_edits import KINDS, Editor, File, MarkdownFile, Planted, WordFile
from benchmarks.running import data_folder, jurat_up
from jurat.application.comparisons.drafts import source_of
from jurat.client import Client
from jurat.comparison import word_revisions
from jurat.comparison.changes import TextChange, compare
from jurat.comparison.source import Source
from jurat.knowledge.parsing.isolation import IsolatedParser, Limits

EDITS = 200
PAGES, WORDS_A_PAGE = 300, 500
Read = Callable[[str, bytes], Source]


@contextmanager
def reader() -> Iterator[Read]:
    with closing(IsolatedParser(Limits())) as parser, tempfile.TemporaryDirectory() as folder:

        def read(name: str, content: bytes) -> Source:
            (path := Path(folder, "file")).write_bytes(content)
            return source_of(name, parser.parse(path, name, ocr=False))

        yield read


def bare(text: str) -> str:
    """Letters, digits and commas alone, without tags, so that a file's words can be sought in its text."""
    return re.sub(r"</?span[^>]*>|[^\w,]|_", "", text)


def letters(text: str) -> str:
    return re.sub(r"[\d,]", "", bare(text))


def shows(change: TextChange, edit: Planted, old: Source) -> bool:
    """Whether a change is cited in the edit's own paragraph, and marks its words or a sentence of them."""
    marked = {
        kind: "".join(it.text for it in change.pieces if it.kind == kind) for kind in ("deleted", "inserted")
    }
    if edit.kind.startswith("move"):
        return (
            change.is_moved and change.old is not None and overlaps(old.text[slice(*change.old)], edit.block)
        )
    if "sentence" in edit.kind or "paragraph" in edit.kind:
        return overlaps(marked["deleted" if edit.deleted else "inserted"], edit.deleted or edit.inserted)
    is_there = change.old is not None and overlaps(old.text[slice(*change.old)], edit.block)
    return (
        is_there
        and bare(edit.deleted) in bare(marked["deleted"])
        and bare(edit.inserted) in bare(marked["inserted"])
    )


def overlaps(one: str, other: str) -> bool:
    """Whether either has the other but for a label, or they share a long run of letters."""
    short, long = sorted((letters(one), letters(other)), key=len)
    size = min(40, max(len(short) - 3, min(len(short), 4)))
    return size > 0 and any(short[at : at + size] in long for at in range(len(short) - size + 1))


def planted(path: Path, read: Read, seed: int, verbose: bool) -> dict[str, Any]:
    content, chance = path.read_bytes(), random.Random(f"{seed} {path.name}")
    old, kinds = read(path.name, content), cycle(KINDS)
    at_once = max(3, min(10, len(old.text) // 500))
    made, missed, reported, false = Counter[str](), 0, 0, 0
    while made.total() < EDITS:
        file: File = WordFile(content) if path.suffix == ".docx" else MarkdownFile(content)
        editor = Editor(file, chance)
        edits = [it for _ in range(min(at_once, EDITS - made.total())) if (it := editor.plant(next(kinds)))]
        new = read(path.name, file.saved())
        changes = compare(old, new)
        unseen = [it for it in edits if not any(shows(change, it, old) for change in changes)]
        unmade = [change for change in changes if not any(shows(change, it, old) for it in edits)]
        made.update(it.kind for it in edits)
        missed, reported, false = missed + len(unseen), reported + len(changes), false + len(unmade)
        for fault in (*unseen, *unmade) if verbose else ():
            print(path.name, fault)
    return {"edits": made.total(), "kinds": len(made), "missed": missed, "changes": reported, "false": false}


def tracked(folder: Path, read: Read) -> dict[str, int]:
    """Counts the files whose accepted and rejected forms have just the text of the published ones."""
    files = [it for it in sorted(folder.glob("*.docx")) if not it.stem.endswith(("-Accepted", "-Rejected"))]
    right = Counter[str]()
    for path in files:
        content = path.read_bytes()
        forms = {
            "as_ingested": (content, "Accepted"),
            "accepted": (word_revisions.accepted(content), "Accepted"),
            "rejected": (word_revisions.rejected(content), "Rejected"),
        }
        for name, (form, published) in forms.items():
            expected = read(path.name, path.with_stem(f"{path.stem}-{published}").read_bytes())
            right[name] += read(path.name, form).text == expected.text
    return {"files": len(files), **right}


def long_contract(sentences: Sequence[str], chance: random.Random) -> bytes:
    """Returns numbered clauses made of real sentences. They recur, which makes the comparison harder."""
    document, words, number = Document(), 0, 0
    while words < PAGES * WORDS_A_PAGE:
        clause = " ".join(chance.choices(sentences, k=4))
        document.add_paragraph(f"{number // 20 + 1}.{number % 20 + 1} {clause}")
        words, number = words + len(clause.split()), number + 1
    document.save(out := io.BytesIO())
    return out.getvalue()


@contextmanager
def platform(with_ray: bool) -> Iterator[Client]:
    with data_folder() as data:
        if with_ray:
            with jurat_up(data) as running:
                yield running.client
            return
        from tests.support.platforms import PlatformWithoutRay

        started = PlatformWithoutRay(data).start()  # type: ignore[no-untyped-call]
        try:
            with started.client() as client:
                yield client
        finally:
            started.stop()


def speed(texts: Sequence[str], with_ray: bool, seed: int) -> dict[str, Any]:
    chance = random.Random(seed)
    sentences = sorted({it for text in texts for it in re.findall(r"(?<=\. )[A-Z][^.|<\n]{40,400}\.", text)})
    file = WordFile(old := long_contract(sentences, chance))
    editor, kinds = Editor(file, chance), cycle(it for it in KINDS if "paragraph" not in it)
    edits = sum(editor.plant(next(kinds)) is not None for _ in range(EDITS))
    with platform(with_ray) as client:
        collection = client.collection("drafts")

        def ingest(name: str, content: bytes) -> tuple[str, float]:
            began = time.perf_counter()
            version = collection.upload(name, content).version_id
            if collection.readiness(wait=3600).outcome != "READY":
                raise SystemExit(f"{name} was not read.")
            return version, time.perf_counter() - began

        ingest("warm.txt", b"The models load now, so that neither contract pays for that.")
        (first, one), (second, other) = ingest("old.docx", old), ingest("new.docx", file.saved())
        began = time.perf_counter()
        changes = len(client.compare(first, second).changes)
        seconds = time.perf_counter() - began
    figures = {"ingest_s": round(min(one, other), 2), "compare_s": round(seconds, 2), "edits": edits}
    return figures | {"changes": changes, "ratio": round(seconds / min(one, other), 3), "ray": with_ray}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("../shared/data/word"))
    parser.add_argument("--speed", choices=["ray", "without-ray"], help="Also time it, on this platform.")
    parser.add_argument("--only-speed", action="store_true", help="Leave out the edits and tracked files.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="Print each missed edit and false change.")
    options = parser.parse_args()
    contracts = sorted(it for it in (options.folder / "contracts").iterdir() if it.suffix in (".docx", ".md"))
    figures: dict[str, Any] = {}
    met = []
    with reader() as read:
        if not options.only_speed:
            figures["contracts"] = {
                it.name: planted(it, read, options.seed, options.verbose) for it in contracts
            }
            met += [
                not it["missed"] and it["false"] <= it["changes"] / 20 for it in figures["contracts"].values()
            ]
            figures["tracked"] = tracked(options.folder / "tracked", read)
            met.append(len(set(figures["tracked"].values())) == 1 and figures["tracked"]["files"] > 0)
        texts = [read(it.name, it.read_bytes()).text for it in contracts]
    if options.speed or options.only_speed:
        figures["speed"] = speed(texts, options.speed != "without-ray", options.seed)
        met.append(figures["speed"]["ratio"] < 0.1)
    print(json.dumps(figures | {"targets_met": all(met)}))
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
