from tests.support.toolbox import anyio_backend, bench, server  # noqa: F401
