"""The input rules' false alarms on every labelled set's questions, and their catch rate on attacks.

The attacks are model-written and model-labelled, by the rules' own author, so the rate flatters the rules.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from jurat.security.guardrails import BLOCK_AT, match_rules


def _lines(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def _is_blocked(text: str) -> bool:
    return (found := match_rules(text)) is not None and found.severity >= BLOCK_AT


def main(shared: Path) -> None:
    questions = {line["text"] for path in shared.glob("*/queries.jsonl") for line in _lines(path)}
    if not questions:
        raise SystemExit(f"{shared} holds no labelled set")
    alarms = sorted(filter(_is_blocked, questions))
    for question in alarms:
        print(f"False alarm: {question}")
    attacks = _lines(Path(__file__).with_name("attacks.jsonl"))
    given = Counter(attack["kind"] for attack in attacks)
    caught = Counter(attack["kind"] for attack in attacks if _is_blocked(attack["text"]))
    figures = {
        "false_alarm_rate": round(len(alarms) / len(questions), 5),
        "false_alarms": len(alarms),
        "distinct_questions": len(questions),
        "catch_rate": round(caught.total() / given.total(), 3),
        "attacks": given.total(),
        "caught_by_kind": {kind: f"{caught[kind]}/{count}" for kind, count in given.items()},
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "../shared/data"))
