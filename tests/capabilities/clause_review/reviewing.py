"""Runs a provider as the platform does, and gives each offer with its quotations."""

from dataclasses import dataclass

from jurat.capabilities.clause_review import rules
from jurat.capabilities.definitions import Capability, check
from jurat.capabilities.playbooks.schema import starters
from jurat.capabilities.tasks import Task, TaskText

CUSTOMER = ("Customer", "Client", "Buyer", "甲方")


@dataclass(frozen=True)
class Finding:
    status: str
    met: bool | None
    summary: str
    quotes: list[str]
    nearest: list[str]
    sides: tuple[str | None, str | None]

    @property
    def outcome(self):
        return self.status, self.met


def starter_item(playbook, name):
    return starters()[playbook].item_for(name)


def review(items, *texts, party=(), provide=rules.provide):
    task = Task(
        tuple(it if isinstance(it, TaskText) else TaskText("contract", it) for it in texts),
        tuple(items),
        party,
    )
    # Neither provider calls a model, and giving them none keeps it so.
    offers = check(Capability.CLAUSE_REVIEW, task, provide(task, None))
    return {
        it.ask: Finding(
            it.status,
            it.position_met,
            it.summary,
            [*map(task.quote, it.spans)],
            [*map(task.quote, it.nearest)],
            (it.binds, it.benefits),
        )
        for it in offers
    }


def finding(item, *texts, party=CUSTOMER):
    """A name stands for that item of the commercial starter, and `zh:name` of the Chinese one."""
    if isinstance(item, str):
        item = starter_item("commercial-zh" if ":" in item else "commercial", item.removeprefix("zh:"))
    return review([item], *texts, party=party)[item.id]
