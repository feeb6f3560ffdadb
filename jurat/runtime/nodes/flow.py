"""The nodes that only move values, and those that ask a person."""

from jurat.infra.errors import JuratError
from jurat.runtime.context import StepContext, StepResult
from jurat.runtime.graphs import AggregateNode, ApprovalNode, BranchNode, InputNode, OutputNode, RenderNode
from jurat.runtime.plans import ABSTAINED, EXPIRED
from jurat.runtime.requests import NewHumanRequest, Question, RequestStatus
from jurat.runtime.templates import as_text

MAX_PROMPT_CHARACTERS = 100_000


class ApprovalRefused(JuratError):
    """A person denied the request, or nobody answered it in time."""

    code = "refused"


async def render(node: RenderNode, work: StepContext) -> StepResult:
    return StepResult(work.rendered("template"))


async def branch(node: BranchNode, work: StepContext) -> StepResult:
    case = work.rendered("cases")
    return StepResult(case, case)


async def aggregate(node: AggregateNode, work: StepContext) -> StepResult:
    return StepResult({name: work.scope[name] for name in work.step.sources if name in work.taken})


async def output(node: OutputNode, work: StepContext) -> StepResult:
    if "value" in work.step.templates:
        value = work.rendered("value")
    else:
        inputs = {name: work.scope[name] for name in work.step.sources if name in work.taken}
        value = next(iter(inputs.values()), None) if len(inputs) < 2 else inputs
    return StepResult(value, ABSTAINED if node.abstain else None)


def _question(work: StepContext, default: str | None) -> Question:
    prompt = as_text(work.rendered("prompt", default))
    if len(prompt) > MAX_PROMPT_CHARACTERS:
        raise JuratError(f"A question to a person may have at most {MAX_PROMPT_CHARACTERS:,} characters.")
    return Question(prompt=prompt)


async def take_input(node: InputNode, work: StepContext) -> StepResult:
    if node.prompt is None:
        return StepResult(work.scope["input"])
    request = await work.run.inbox.ask(
        work.position, NewHumanRequest("input", _question(work, None), node.expires_s)
    )
    if request.answer:
        return StepResult(request.answer.value)
    if not work.has_edge(EXPIRED):
        raise ApprovalRefused("Nobody gave the input in time.")
    return StepResult(None, EXPIRED)


async def approval(node: ApprovalNode, work: StepContext) -> StepResult:
    asked = NewHumanRequest("approval", _question(work, node.prompt), node.expires_s, tuple(node.approvers))
    request = await work.run.inbox.ask(work.position, asked)
    answer = request.answer
    label = request.status.lower() if answer else EXPIRED
    if request.status is not RequestStatus.GRANTED and not work.has_edge(label):
        raise ApprovalRefused(
            f"{answer.by} denied it. {answer.reason}".strip() if answer else "Nobody decided in time."
        )
    return StepResult(
        {"decision": label, "by": answer and answer.by, "reason": answer and answer.reason}, label
    )
