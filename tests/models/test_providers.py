import psycopg
import pytest
from pydantic import SecretStr, ValidationError

from jurat.infra.commit_points import CommitPoints
from jurat.infra.errors import Forbidden, InvalidInput, NotFound
from jurat.models.chat import ModelsDown, ModelsRefused, NoModel, gateway_of, providers, served, usage
from jurat.models.chat.errors import NoPermittedModel
from jurat.models.chat.providers import Registry
from jurat.models.chat.specs import ProviderSpec
from jurat.security import Role
from jurat.security.authority import LocalAuthority
from jurat.security.policies import Policy
from tests.support.scripted_models import Fail

pytestmark = pytest.mark.anyio

OLD, NEW = "the-old-key-1234", "the-new-key-5678"
ROLES = ["chat", "voice", "judge", "embedding"]


@pytest.fixture
async def shared(tenant):
    """One of the operator's models."""
    server = tenant.serve(lambda body: "Shared.", api_key=OLD)
    async with tenant.database.system() as system:
        await Registry(system, tenant.keyring, None).put(ProviderSpec(**server.spec("shared", roles=ROLES)))
    yield server
    async with tenant.database.system() as system:
        await Registry(system, tenant.keyring, None).remove("shared")


async def test_a_key_is_sealed_never_shown_and_rotated_without_a_restart(tenant):
    server = tenant.serve(api_key=OLD)
    added = await tenant.register(server.spec())
    assert added.has_key and (await tenant.ask()).message.content == "Hello."
    assert (await tenant.values("SELECT sealed_key FROM tenant_models"))[0].startswith("v1:")
    server.api_key = NEW
    for _ in range(3):
        with pytest.raises(ModelsRefused, match="Incorrect API key") as refused:
            await tenant.ask()
    rows = await tenant.values("SELECT m::text FROM tenant_models m UNION SELECT a::text FROM audit_log a")
    assert OLD not in repr((added, refused.value, await tenant.health(), rows))
    async with tenant.auth() as auth:
        await providers.rotate(auth, tenant.keyring, "scripted", SecretStr(NEW))
    assert (await tenant.ask()).message.content == "Hello."


async def test_a_new_address_does_not_inherit_the_key(tenant):
    await tenant.register(tenant.serve(api_key=OLD).spec())
    replaced = await tenant.register(tenant.serve().spec())
    assert (replaced.has_key, replaced.revision, len(await tenant.health())) == (False, 2, 1)


async def test_a_repeated_request_changes_nothing_and_its_key_fits_no_other(tenant):
    spec = tenant.serve(api_key=OLD).spec()
    assert await tenant.register(spec, "once") == await tenant.register(spec, "once")
    with pytest.raises(InvalidInput, match="Idempotency-Key"):
        await tenant.register(spec | {"api_key": NEW}, "once")


async def test_a_tenants_models_come_first_and_are_hidden_from_others(tenant, new_tenant, shared):
    await tenant.add(lambda body: "Late.", "late")
    own, other = await tenant.add(lambda body: "Own.", "own", priority=1), await new_tenant()
    assert list(await tenant.health()) == ["own", "late", "shared"]
    assert ((await tenant.ask()).model, (await other.ask()).model, len(own.requests)) == ("own", "shared", 1)
    assert [(it.name, it.base_url) for it in (await other.health()).values()] == [("shared", None)]
    for name in ("own", "shared"):
        with pytest.raises(NotFound):
            async with other.auth() as auth:
                await providers.remove(auth, other.keyring, name)
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        await other.values("UPDATE operator_models SET base_url = 'x' RETURNING name")
    async with other.auth() as auth:
        (total,) = await usage.totals(auth, None, None)
    assert (total.model, total.owner, total.attempts, total.prompt_tokens) == ("shared", "operator", 1, 7)


async def test_what_a_provider_says_of_the_operators_account_stays_hidden(tenant, shared):
    shared.script = lambda body: Fail(402, "The account acme-corp is empty.")
    with pytest.raises(ModelsRefused, match="402") as refused:
        await tenant.ask()
    assert "acme" not in repr((refused.value, await tenant.health()))


async def test_only_a_tenants_provider_goes_through_the_egress_guard(tenant, stores, shared):
    own = await tenant.add(lambda body: "Own.", "own")
    await tenant.use_operator_models()
    closed = gateway_of(stores.model_copy(update={"egress_allow": ()}), tenant.database, authority=None)
    reply = await tenant.ask(gateway=closed)
    await closed.close()
    assert (reply.model, own.requests) == ("shared", [])
    assert "JURAT_EGRESS_ALLOW" in (await tenant.health())["own"].last_failure


async def test_a_member_may_not_change_models(new_tenant):
    member = await new_tenant(Role.MEMBER)
    with pytest.raises(Forbidden, match="configure"):
        await member.add(lambda body: "No.")
    with pytest.raises(Forbidden, match="configure"):
        await member.use_operator_models()


@pytest.mark.parametrize("status", [400, 401, 503])
async def test_a_tenants_failure_reaches_the_operators_model_only_by_its_choice(tenant, shared, status):
    await tenant.add(lambda body: Fail(status), "own")
    # The last of these finds the breaker open.
    for _ in range(4):
        with pytest.raises((ModelsRefused, ModelsDown), match="use_operator_models"):
            await tenant.ask()
    assert (shared.requests, (await tenant.health())["shared"].in_use) == ([], False)
    await tenant.use_operator_models()
    assert ((await tenant.ask()).model, (await tenant.health())["shared"].in_use) == ("shared", True)


async def test_a_missing_role_or_a_models_name_is_no_way_to_the_operators(tenant, shared):
    await tenant.add(lambda body: "Own.", "own")
    assert (await tenant.ask(role="voice")).model == "own"
    for call in (
        tenant.ask(role="judge"),
        tenant.ask(model="shared"),
        tenant.gateway.embed(tenant.usage_context(), ["a"]),
    ):
        with pytest.raises(NoModel, match="use_operator_models"):
            await call
    assert not await tenant.gateway.has(tenant.principal.tenant_id, "judge") and shared.requests == []
    await tenant.use_operator_models()
    assert [(await tenant.ask(role=role)).model for role in ("judge", "voice")] == ["shared", "own"]


@pytest.mark.parametrize("chosen", [False, True])
async def test_removing_the_last_model_leaves_the_choice_as_it_was(tenant, shared, chosen):
    if chosen:
        await tenant.use_operator_models()
    await tenant.add(lambda body: "Own.", "own")
    async with tenant.auth() as auth:
        await providers.remove(auth, tenant.keyring, "own")
    assert await tenant.gateway.has(tenant.principal.tenant_id, "chat") is chosen


async def test_a_tenant_with_no_model_can_refuse_the_operators(tenant, shared):
    await tenant.use_operator_models(False)
    with pytest.raises(NoModel, match="use_operator_models"):
        await tenant.ask()
    assert shared.requests == []


async def test_confidential_text_stays_with_the_tenants_model_once_it_has_one(tenant, shared):
    assert (await tenant.ask(read=["confidential"])).model == "shared"
    own = await tenant.add(lambda body: "Own.", "own")
    assert (await tenant.ask(read=["confidential"])).model == "own"
    with pytest.raises(NoPermittedModel, match=r"restricted text.*use_operator_models"):
        await tenant.ask(read=["restricted"])
    await tenant.use_operator_models()
    own.script = lambda body: Fail(401)
    with pytest.raises(ModelsRefused):
        await tenant.ask(read=["confidential"])
    with pytest.raises(NoPermittedModel, match="does not fail over"):
        await tenant.ask(read=["confidential"], model="shared")
    assert (len(shared.requests), (await tenant.ask(read=["internal"])).model) == (1, "shared")


async def test_a_rule_that_leaves_no_model_is_reported_with_both_ways_out(tenant, shared):
    """An upgrade keeps such a rule for a tenant that had a model and a confidential collection."""
    own = await tenant.add(lambda body: "Own.", "own")
    rule = 'forbid (principal, action == Action::"send", resource) when { resource.owner == "tenant" };'
    authority = LocalAuthority(tenant.database, CommitPoints(None))
    await authority.replace_policy(tenant.principal, Policy(rules=rule), None)
    with pytest.raises(NoPermittedModel, match=r"would let 'own' read.*--defaults.*use_operator_models"):
        await tenant.ask(read=["confidential"])
    with pytest.raises(NoPermittedModel) as refused:
        await tenant.ask(read=["withheld"])
    assert "--defaults" not in str(refused.value) and own.requests == shared.requests == []


async def test_a_tenant_with_a_model_sends_only_restricted_text_to_the_served(tenant, shared, monkeypatch):
    monkeypatch.setattr(served, "ROUTE", "")
    own, local = await tenant.add(lambda body: Fail(401), "own"), tenant.serve(lambda body: "Served.")
    async with tenant.database.system() as system:
        await Registry(system, tenant.keyring, None).put(ProviderSpec(**local.spec(served.NAME)))
    try:
        assert ((await tenant.ask(read=["restricted"])).model, own.requests) == (served.NAME, [])
        with pytest.raises(ModelsRefused, match="use_operator_models"):
            await tenant.ask(read=["confidential"])
        assert (len(local.requests), shared.requests) == (1, [])
    finally:
        async with tenant.database.system() as system:
            await Registry(system, tenant.keyring, None).remove(served.NAME)


@pytest.mark.parametrize(
    "wrong",
    [
        {"base_url": "ftp://models.test/v1"},
        {"base_url": "https://me@models.test/v1"},
        {"base_url": "https://models.test/v1?key=1"},
        {"base_url": "https://models.test:99999/v1"},
        {"api_key": "two\nlines"},  # pragma: allowlist secret
        {"model": "nul\0"},
        {"roles": ["poet"]},
        {"roles": []},
    ],
)
def test_a_wrong_field_is_refused_by_name(wrong):
    with pytest.raises(ValidationError) as invalid:
        ProviderSpec(**{"name": "m", "base_url": "https://models.test/v1", "model": "m"} | wrong)
    assert {error["loc"][0] for error in invalid.value.errors()} == set(wrong)
