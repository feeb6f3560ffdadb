"""`python -m docs.licences` rewrites the packages' tables in licences.md, from what is installed and locked.

Run it after changing a dependency. No test does, since what is installed differs between machines.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

DOCS = Path(__file__).parent
_FIRST_HEADING = "## Python packages"


def _dependencies(name: str, extra: str, seen: set[tuple[str, str]]) -> set[str]:
    """The names of all that a package needs, directly or not."""
    if (name, extra) not in seen:
        seen.add((name, extra))
        for needed in map(Requirement, distribution(name).requires or ()):
            if not needed.marker or needed.marker.evaluate({"extra": extra}):
                for each in ("", *needed.extras):
                    _dependencies(canonicalize_name(needed.name), each, seen)
    return {name for name, _ in seen}


def _licence_of(name: str) -> str:
    metadata = distribution(name).metadata
    stated = [*metadata.get_all("License-Expression", []), *metadata.get_all("License", [])]
    # Some packages put the licence's whole text in the field.
    names = [text for text in stated if 0 < len(text) < 120 and "\n" not in text]
    classifiers = [it for it in metadata.get_all("Classifier", []) if it.startswith("License ::")]
    return names[0] if names else ", ".join(it.split(" :: ")[-1] for it in classifiers) or "Not named"


def _table(packages: Iterable[tuple[str, str]]) -> str:
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for name, licence in sorted(set(packages)):
        groups[licence].append(name)
    rows = [f"| {licence} | {', '.join(names)} |" for licence, names in sorted(groups.items())]
    return "\n".join(["| Licence, as the package states it | Packages |", "|---|---|", *rows])


def main() -> None:
    python = [(name, _licence_of(name)) for name in _dependencies("jurat", "voice", set()) - {"jurat"}]
    locked = json.loads((DOCS.parent / "console/package-lock.json").read_text(encoding="utf-8"))["packages"]
    console = [
        (path.rpartition("node_modules/")[2], package.get("license", "Not named"))
        for path, package in locked.items()
        if path and not package.get("dev")
    ]
    page = DOCS / "licences.md"
    opening = page.read_text(encoding="utf-8").partition(_FIRST_HEADING)[0]
    tables = f"{_FIRST_HEADING}\n\n{_table(python)}\n\n## The console's packages\n\n{_table(console)}\n"
    page.write_text(opening + tables, encoding="utf-8")


if __name__ == "__main__":
    main()
