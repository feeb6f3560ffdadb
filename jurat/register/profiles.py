"""The stored profiles by which a register relates amendments to their agreements."""

from collections.abc import Mapping

from jurat.capabilities.families.profiles import DocumentProfile
from jurat.infra.database import Transaction
from jurat.infra.ids import VersionId


async def stored(tx: Transaction, inputs: Mapping[VersionId, str]) -> dict[VersionId, DocumentProfile]:
    """Returns the profiles that were made from these inputs."""
    found = await tx.mapping(
        "SELECT version_id, profile FROM register_profiles"
        " JOIN unnest(%(versions)s::uuid[], %(inputs)s::text[]) AS wanted (version_id, inputs)"
        " USING (version_id, inputs)",
        versions=list(inputs),
        inputs=list(inputs.values()),
    )
    return {version: DocumentProfile.model_validate_json(it) for version, it in found.items()}


async def keep(
    tx: Transaction, inputs: Mapping[VersionId, str], profiles: Mapping[VersionId, DocumentProfile]
) -> None:
    await tx.run_many(
        "INSERT INTO register_profiles (version_id, inputs, profile)"
        " SELECT id, %(inputs)s, %(profile)s FROM versions WHERE id = %(version)s"
        " ON CONFLICT (version_id, tenant_id) DO UPDATE"
        " SET inputs = excluded.inputs, profile = excluded.profile",
        [
            {"version": version, "inputs": inputs[version], "profile": profile.model_dump_json()}
            for version, profile in profiles.items()
        ],
    )
