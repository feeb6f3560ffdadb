"""Data sets, experiments, and the judge's calibration."""

from collections.abc import Mapping, Sequence
from typing import Any

from jurat.client.connection import Resource, escaped


class Experiments(Resource):
    def _send(self, method: str, path: str, **options: Any) -> dict[str, Any]:
        return dict(self._connection.fetch_json(method, f"/v1/{path}", **options))

    def save_data_set(self, name: str, content: Mapping[str, Any]) -> int:
        """Saves a data set, and returns its version."""
        return int(self._send("PUT", f"data-sets/{escaped(name)}", body=content)["version"])

    def begin(self, **design: Any) -> dict[str, Any]:
        return self._send("POST", "experiments", body=design)

    def get(self, id: str, *, wait: float = 0) -> dict[str, Any]:
        return self._send("GET", f"experiments/{escaped(id)}", params={"wait": wait})

    def calibrate_judge(self, answers: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        return self._send("POST", "judge/calibrations", body={"answers": answers}, timeout=None)
