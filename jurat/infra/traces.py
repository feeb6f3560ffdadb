"""One trace and one request id across processes. With no collector set, a span costs next to nothing.

Names of documents and their text must not outlive a purge, so a span holds no address, argument or message.
"""

import traceback
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from jurat.infra.errors import JuratError

if TYPE_CHECKING:
    from opentelemetry.trace import Span, Tracer

Carrier = Mapping[str, str]

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
_tracer: "Tracer | None" = None
_NO_SPAN = nullcontext()


def export_to(url: str, service: str, share: float) -> None:
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor
    from opentelemetry.sdk.trace.sampling import TraceIdRatioBased

    global _tracer
    # By the trace's id, so that every process decides alike, whatever a caller's header asks for.
    provider = TracerProvider(TraceIdRatioBased(share), Resource.create({"service.name": f"jurat-{service}"}))
    exporter = OTLPSpanExporter(f"{url.rstrip('/')}/v1/traces")
    provider.add_span_processor(BatchSpanProcessor(exporter, schedule_delay_millis=1000))
    _tracer = provider.get_tracer("jurat")


def span(name: str, **attributes: object) -> AbstractContextManager["Span | None"]:
    return _span(_tracer, name, attributes) if _tracer else _NO_SPAN


@contextmanager
def _span(tracer: "Tracer", name: str, attributes: Mapping[str, object]) -> Iterator["Span"]:
    named = {f"jurat.{key}": str(it) for key, it in attributes.items()}
    with tracer.start_as_current_span(
        name, attributes=named, record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield current
        except Exception as error:
            note(error)
            raise


def note(error: BaseException) -> None:
    """Records an error on the current span, unless the runtime raised it only to wait or to stop."""
    if _tracer and not getattr(error, "is_control_flow", False):
        from opentelemetry import trace

        code = error.code if isinstance(error, JuratError) else "internal"
        stack = "".join(traceback.format_tb(error.__traceback__))
        facts = {
            "exception.type": type(error).__name__,
            "exception.message": code,
            "exception.stacktrace": stack,
        }
        trace.get_current_span().add_event("exception", facts)
        trace.get_current_span().set_status(trace.StatusCode.ERROR, code)


def carrier() -> dict[str, str]:
    """Returns the request id and trace context, for another process to continue from."""
    carried = {"request": request} if (request := request_id.get()) else {}
    if _tracer:
        _propagator().inject(carried)
    return carried


@contextmanager
def continuing(carried: Carrier) -> Iterator[None]:
    earlier = request_id.set(carried.get("request"))
    if _tracer:
        from opentelemetry import context

        token = context.attach(_propagator().extract(carried, context.Context()))
    try:
        yield
    finally:
        request_id.reset(earlier)
        if _tracer:
            context.detach(token)


def _propagator() -> Any:
    from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

    return TraceContextTextMapPropagator()
