from tests.tool_bench import anyio_backend, bench, server  # noqa: F401
