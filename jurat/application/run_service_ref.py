"""The one cycle among the services: tools start runs, and a run's graph is checked against the tools."""

from jurat.application.runs.service import RunService


class RunServiceRef:
    """Gives tools the run service, which is built after them. The container sets it before any call."""

    service: RunService
