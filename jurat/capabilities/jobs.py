"""The work that takes a processor for long. Each job loads its code only in the process that runs it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Protocol, TypeVar

from jurat.capabilities.meanings import Capability
from jurat.capabilities.playbooks import Item
from jurat.capabilities.profiles import Profile, Proposed
from jurat.capabilities.tasks import Example, Offer, Task, Text
from jurat.infra.blobs import BlobLost, Blobs
from jurat.infra.errors import Conflict
from jurat.models import Encoding

Done = TypeVar("Done")


@dataclass(frozen=True)
class Bench:
    blobs: Blobs
    encoding: Encoding
    cache: Path


class Compute(Protocol):
    async def run(self, job: Callable[[Bench], Done]) -> Done:
        """In another process, so the job must be one that can be pickled."""


_RULES = {
    Capability.CLAUSE_REVIEW: "clauses.rules:provide",
    Capability.QUESTION: "rules.questions:provide",
    Capability.STATEMENT_CHECK: "rules.statements:provide",
    Capability.EVENTS: "rules.events:extract",
    Capability.TIMELINE: "rules.events:align",
    Capability.DISPUTES: "rules.disputes:provide",
    Capability.EVIDENCE: "rules.evidence:provide",
    Capability.STATUTES: "rules.authorities:statutes",
    Capability.CASES: "rules.authorities:cases",
}


def by_rules(capability: Capability, task: Task, bench: Bench) -> list[Offer]:
    return list(resolve_name(f"{__package__}.{_RULES[capability]}")(task, bench.encoding))


@lru_cache(maxsize=2)
def _weights(blobs: Blobs, key: str) -> bytes:
    try:
        return blobs.read(key)
    except BlobLost as error:
        raise Conflict(
            "What this playbook learned is missing or damaged. `jurat playbook learn` makes it again."
        ) from error


def by_learned(key: str, task: Task, bench: Bench) -> list[Offer]:
    from jurat.capabilities.clauses import learned

    return learned.provide(_weights(bench.blobs, key), task, bench.encoding)


def learn(
    items: Sequence[Item], examples: Sequence[Example], bench: Bench
) -> tuple[bytes, Sequence[str], list[list[Offer]]]:
    """The weights, the items that they cover, and for each example what was offered with it held out."""
    from jurat.capabilities.clauses import learned

    made = learned.learn(items, examples, bench.encoding)
    return made.model, made.items, made.held_out


def profile(texts: Sequence[Text], _: Bench) -> list[Profile]:
    from jurat.capabilities import families

    return [families.profile_of(text) for text in texts]


def relate(profiles: Sequence[Profile], _: Bench) -> list[Proposed]:
    from jurat.capabilities import families

    return families.propose(profiles)
