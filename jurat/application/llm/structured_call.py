"""One model call about some data, with a registered prompt, a typed reply and no tools."""

from collections.abc import Collection as Many
from collections.abc import Mapping
from dataclasses import dataclass

from jurat.documents import recall
from jurat.infra.digests import digest_of
from jurat.infra.errors import Forbidden
from jurat.infra.ids import VersionId
from jurat.models import prompts
from jurat.models.chat import ModelGateway, ModelRole, UsageContext, providers
from jurat.models.chat.typed import Form, ask_typed
from jurat.security import Principal
from jurat.tenancy import AccessControl


@dataclass
class StructuredCaller:
    access: AccessControl
    models: ModelGateway

    async def version(self, principal: Principal, prompt: str, role: ModelRole) -> str | None:
        """Returns a hash of the role's models and the prompt, or None if no model has the role."""
        if not await self.models.has(principal.tenant_id, role):
            return None
        async with self.access.reading(principal) as auth:
            chain = await providers.chain(auth.tx, role)
            text = (await prompts.resolve(auth.tx, prompt, str(principal.tenant_id))).text
        return digest_of([(it.base_url, it.model) for it in chain], text)[:12]

    async def ask(
        self,
        principal: Principal,
        prompt: str,
        shown: Mapping[str, object],
        form: type[Form],
        *,
        role: ModelRole = "chat",
        read: Many[VersionId] = (),
    ) -> Form:
        """Shows data to a model and parses its reply. `read` has the versions that `shown` may draw on."""
        async with self.access.reading(principal) as auth:
            if len(await recall.recallable(auth, read)) < len(read):
                raise Forbidden("It draws on a document that may no longer be recalled.")
            classifications = await recall.classifications(auth.tx, set(read))
            instructions = await prompts.resolve(auth.tx, prompt, str(principal.tenant_id))
        usage_context = UsageContext(principal.tenant_id, principal.user_id, classifications=classifications)
        return await ask_typed(self.models, usage_context, instructions.text, shown, form, role)
