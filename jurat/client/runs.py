"""Agents, runs, and what runs ask of people."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from jurat.client.connection import Connection, Resource, escaped
from jurat.client.replies import Reply
from jurat.infra.errors import Unavailable

GraphSource = Mapping[str, Any] | str


class Step(Reply, frozen=True):
    node: str
    status: str
    attempts: int
    error: str | None
    versions: dict[str, str]


class RunState(Reply, frozen=True):
    id: str
    status: str
    output: Any
    error: str | None
    steps: list[Step]
    plan_version: int
    stale: list[str]
    tokens: int
    cost: int
    agent_version: int | None
    reference: str | None


class RunEvent(Reply, frozen=True):
    id: int | None = None
    """None for a token or a reset."""
    type: str
    node: str | None = None
    text: str = ""


class NextStep(Reply, frozen=True):
    node: str
    tools: list[str]
    certain: bool
    arguments: dict[str, Any] | None
    unknown: list[str]


class Question(Reply, frozen=True):
    prompt: str
    tool: str | None
    arguments: dict[str, Any] | None
    why: str | None
    action: str | None
    hash: str | None
    sends: str | None
    follows: list[NextStep] | None = None


class Request(Reply, frozen=True):
    id: str
    run: str
    node: str
    kind: Literal["approval", "input"]
    status: str
    question: Question
    approvers: list[str]
    answer: dict[str, Any] | None
    may_decide: bool = True


class Agent(Reply, frozen=True):
    name: str
    space: str
    version: int
    graph: dict[str, Any]


class Turn(Reply, frozen=True):
    run_id: str
    status: str
    question: str
    answer: str
    sources: list[dict[str, Any]]


class Run:
    def __init__(self, connection: Connection, id: str) -> None:
        self.id = id
        self._connection = connection
        self._path = f"/v1/runs/{escaped(id)}"

    def state(self, *, wait: float = 0) -> RunState:
        """Returns the run's state. With `wait`, it first waits for the run to end or need a person."""
        return self._connection.fetch(RunState, "GET", self._path, params={"wait": wait})

    def events(self, after: int = 0) -> Iterator[RunEvent]:
        """Yields events until the run ends. A cut stream raises Unavailable: resume from the last id."""
        with self._connection.stream("GET", f"{self._path}/events", params={"after": after}) as response:
            for name, data in self._connection.events(response):
                yield RunEvent.model_validate_json(data)
                if name == "run.ended":
                    return
        if self.state().status not in ("COMPLETED", "FAILED", "CANCELLED", "ABSTAINED"):
            raise Unavailable("The stream of events was cut.")

    def cancel(self) -> None:
        self._connection.send("POST", f"{self._path}/cancel")

    def delete(self) -> None:
        self._connection.send("DELETE", self._path)


class Runs(Resource):
    def start(
        self,
        input: Any = None,
        *,
        graph: GraphSource | None = None,
        agent: str | None = None,
        session: str | None = None,
        document: str | None = None,
        token_budget: int | None = None,
        timeout_s: float | None = None,
        reference: str | None = None,
        compensates: str | None = None,
        idempotency_key: str | None = None,
    ) -> Run:
        body = {"graph": graph, "agent": agent, "input": input, "session": session, "document": document}
        body |= {"reference": reference, "compensates": compensates}
        body |= {"token_budget": token_budget, "timeout_s": timeout_s}
        started = self._connection.fetch_json("POST", "/v1/runs", body=body, idempotency_key=idempotency_key)
        return self.get(started["id"])

    def get(self, id: str) -> Run:
        return Run(self._connection, id)

    def pending(self, run: str | None = None) -> list[Request]:
        """Lists the requests for approval or input that wait for you."""
        approvals = self._connection.fetch_all(Request, "/v1/approvals", run=run, status="PENDING")
        return approvals + self._connection.fetch_all(Request, "/v1/inputs", run=run, status="PENDING")

    def decide(self, approval: str, decision: Literal["grant", "deny"], reason: str = "") -> None:
        path = f"/v1/approvals/{escaped(approval)}/decision"
        self._connection.send("POST", path, body={"decision": decision, "reason": reason})

    def edit(self, approval: str, arguments: Mapping[str, Any], reason: str = "") -> None:
        """Drops the proposed action. The run then asks for approval of a new one, with these arguments."""
        body = {"decision": "edit", "arguments": arguments, "reason": reason}
        self._connection.send("POST", f"/v1/approvals/{escaped(approval)}/decision", body=body)

    def revoke(self, approval: str, reason: str) -> None:
        path = f"/v1/approvals/{escaped(approval)}/revocation"
        self._connection.send("POST", path, body={"reason": reason})

    def answer(self, request: str, value: Any) -> None:
        path = f"/v1/inputs/{escaped(request)}/answer"
        self._connection.send("POST", path, content=json.dumps({"value": value}))

    def turns(self, session: str) -> list[Turn]:
        return self._connection.fetch_all(Turn, f"/v1/sessions/{escaped(session)}")


class Agents(Resource):
    def save(
        self, name: str, graph: GraphSource, *, space: str | None = None, replaces: int | None = None
    ) -> Agent:
        """Saves the next version. With `replaces`, it is refused unless that is the current one."""
        return self._connection.fetch(
            Agent,
            "PUT",
            f"/v1/agents/{escaped(name)}",
            body={"graph": graph, "space": space},
            params={"replaces": replaces},
        )

    def listed(self) -> list[Agent]:
        return self._connection.fetch_all(Agent, "/v1/agents")

    def rename(self, name: str, to: str) -> Agent:
        return self._connection.fetch(Agent, "PATCH", f"/v1/agents/{escaped(name)}", body={"name": to})

    def delete(self, name: str) -> None:
        self._connection.send("DELETE", f"/v1/agents/{escaped(name)}")
