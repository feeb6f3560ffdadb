"""Builds each Kustomize base, and checks its Ray resources strictly against KubeRay's schemas.

The other resources are checked against Kubernetes' own schemas, and each embedded Serve config against Ray's.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import kubernetes_validate
import yaml
from jsonschema import Draft7Validator
from ray.serve.schema import ServeDeploySchema

from tests.support.kubectl import kubectl

K8S = Path(__file__).parents[1] / "k8s"


def strict(schema: Any) -> Any:
    """As published, they accept a misspelt field."""
    if isinstance(schema, list):
        return list(map(strict, schema))
    if not isinstance(schema, dict):
        return schema
    made = {name: strict(it) for name, it in schema.items()}
    if (
        made.get("type") == "object"
        and "properties" in made
        and not made.get("x-kubernetes-preserve-unknown-fields")
    ):
        made.setdefault("additionalProperties", False)
    return made


def faults_in(resource: dict[str, Any], schemas: dict[str, Any]) -> Iterator[str]:
    if resource["kind"] not in schemas:
        try:
            kubernetes_validate.validate(resource, "1.34", strict=True)
        except kubernetes_validate.ValidationError as error:
            yield error.message
        return
    yield from (
        f"{it.json_path}: {it.message}"
        for it in Draft7Validator(schemas[resource["kind"]]).iter_errors(resource)
    )
    if config := resource["spec"].get("serveConfigV2"):
        ServeDeploySchema.model_validate(yaml.safe_load(config))


def main(data: Path) -> None:
    schemas = {}
    for file in (data / "kuberay-crds").glob("*.yaml"):
        definition = yaml.load(file.read_bytes(), yaml.CSafeLoader)["spec"]
        (version,) = (it for it in definition["versions"] if it["name"] == "v1")
        schemas[definition["names"]["kind"]] = strict(version["schema"]["openAPIV3Schema"])
    bases = sorted(it.parent for it in K8S.glob("*/kustomization.yaml"))
    built = [
        it
        for base in bases
        for it in yaml.safe_load_all(subprocess.check_output([kubectl(), "kustomize", base]))
    ]
    faults = [f"{it['kind']}: {fault}" for it in built for fault in faults_in(it, schemas)]
    misspelt = next(it for it in built if it["kind"] == "RayService")
    misspelt["spec"]["rayClusterConfig"]["workerGroupSpecs"][0]["minReplica"] = 1
    figures = {"bases": len(bases), "resources": len(built), "faults": faults}
    print(json.dumps(figures | {"refuses_a_misspelt_field": any(faults_in(misspelt, schemas))}))


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "../shared/data"))
