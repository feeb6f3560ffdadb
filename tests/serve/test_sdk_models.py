"""The SDK's reply models accept whatever the OpenAPI document says that the API may send."""

import asyncio
import inspect
import pkgutil
from importlib import import_module

import pytest
from pydantic import BaseModel, SecretStr

from cluster.local.private_files import secret_in
from jurat import client
from jurat.infra.settings import Settings
from serve.gateway.api import build_api
from serve.ray_gateway import gateway_services_of

# The API's name for a model, where it differs from the SDK's.
API_NAMES = {
    "Agent": "SavedAgent",
    "Answered": "AssistantTurn",
    "Assignment": "ContractAssignment",
    "AuditEntry": "NamedAuditEntry",
    "Citation": "Hit",
    "Document": "DocumentState",
    "Finding": "ListedFinding",
    "Link": "ShownLink",
    "MatterState": "MatterView",
    "McpTools": "ImportedTools",
    "ModelUsage": "Total",
    "Playbook": "SavedPlaybook",
    "Policy": "PolicyVersion",
    "Product": "ProductStatus",
    "Provider": "ListedProvider",
    "Request": "ShownRequest",
    "RunState": "RunView",
    "Source": "NumberedCitation",
    "Step": "StepView",
    "Stored": "UploadResult",
    "Tool": "ToolSpec",
    "_Started": "Started",
}
# The base class, the generic page, and server-sent events, which the document does not describe.
UNDESCRIBED = {"Reply", "_Page", "Progress", "Reset", "RunEvent", "Token"}
MODELS = [
    model
    for module in pkgutil.iter_modules(client.__path__, "jurat.client.")
    for name, model in inspect.getmembers(import_module(module.name), inspect.isclass)
    if issubclass(model, BaseModel)
    and model.__module__ == module.name
    and name.partition("[")[0] not in UNDESCRIBED
]


@pytest.fixture(scope="module")
def schemas(tmp_path_factory):
    # Nothing connects to these.
    stores = {
        "database_url": SecretStr("postgresql://localhost/none"),
        "redis_url": SecretStr("redis://localhost"),
    }
    secret_in((settings := Settings(data=tmp_path_factory.mktemp("data"), **stores)).key_file)

    async def document():
        return build_api(gateway_services_of(settings)).openapi()

    return asyncio.run(document())["components"]["schemas"]


def choices(schema, named):
    """The plain schemas behind references and unions."""
    if "$ref" in schema:
        return choices(named[schema["$ref"].rpartition("/")[2]], named)
    union = schema.get("anyOf") or schema.get("oneOf")
    return [it for each in union for it in choices(each, named)] if union else [schema]


def values(schema):
    return {schema["const"]} if "const" in schema else set(schema.get("enum", ()))


def misfits(sent, taken, api, sdk, where):
    """Yields each way in which what the API may send is not what the SDK takes."""
    options = choices(taken, sdk)
    if any("type" not in it for it in options):
        return
    for one in choices(sent, api):
        kinds = ("integer", "number") if one.get("type") == "integer" else (one.get("type"),)
        fitting = next((it for it in options if it["type"] in kinds), None)
        if fitting is None:
            yield f"{where} may be {one.get('type', 'anything')}"
            continue
        if values(fitting) and (unknown := values(one) - values(fitting)):
            yield f"{where} may be {unknown}"
        for part in ("items", "additionalProperties"):
            if isinstance(one.get(part), dict) and isinstance(fitting.get(part), dict):
                yield from misfits(one[part], fitting[part], api, sdk, f"{where}[]")
        if "properties" not in one:
            continue
        for name, field in fitting.get("properties", {}).items():
            if name in one["properties"]:
                yield from misfits(one["properties"][name], field, api, sdk, f"{where}.{name}")
            else:
                yield f"{where}.{name} is not sent"


@pytest.mark.parametrize("model", MODELS, ids=lambda it: it.__name__)
def test_a_reply_model_takes_what_the_api_sends(model, schemas):
    taken, name = model.model_json_schema(), model.__name__
    assert not list(misfits(schemas[API_NAMES.get(name, name)], taken, schemas, taken.get("$defs"), name))


def test_a_field_that_is_renamed_or_may_be_null_is_noticed(schemas):
    class Wrong(BaseModel):
        identifier: str
        error: str

    found = misfits(schemas["RunView"], Wrong.model_json_schema(), schemas, {}, "run")
    assert list(found) == ["run.identifier is not sent", "run.error may be null"]
