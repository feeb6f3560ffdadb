from tests.support.model_tenants import anyio_backend, connected, new_tenant, tenant  # noqa: F401
