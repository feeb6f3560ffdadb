"""What Kustomize and Ray's autoscaler make of the manifests. No Kubernetes runs."""

import subprocess
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml

from serve import application
from tests.support.kubectl import kubectl

K8S = Path(__file__).parents[2] / "k8s"


def test_the_manifest_scales_each_deployment_of_the_application(monkeypatch):
    from ray.serve._private.build_app import build_app

    # The images lack the extra `voice`.
    monkeypatch.setattr(application, "has_local_speech", lambda: False)
    built = build_app(application.application(), name="jurat", make_deployment_handle=lambda *_: None)
    service = yaml.safe_load((K8S / "base" / "rayservice.yaml").read_text())["spec"]
    listed = yaml.safe_load(service["serveConfigV2"])["applications"][0]["deployments"]
    assert sorted(it["name"] for it in listed) == sorted(it.name for it in built.deployments)


def test_the_ingress_takes_large_uploads_and_the_gpu_image_looks_where_gke_puts_the_driver():
    annotations = yaml.safe_load((K8S / "base" / "ingress.yaml").read_text())["metadata"]["annotations"]
    assert annotations["nginx.ingress.kubernetes.io/proxy-body-size"] == "0"
    gpu_stage = (K8S / "Dockerfile").read_text().partition("FROM base AS gpu")[2]
    assert "LD_LIBRARY_PATH=/usr/local/nvidia/lib64" in gpu_stage  # pragma: allowlist secret


def test_the_least_cluster_holds_the_fewest_replicas_and_load_adds_nodes():
    from ray.autoscaler._private.kuberay.autoscaling_config import _derive_autoscaling_config_from_ray_cr

    service = yaml.safe_load((K8S / "base" / "rayservice.yaml").read_text())["spec"]
    cluster = {"metadata": {"name": "jurat", "namespace": "jurat"}, "spec": service["rayClusterConfig"]}
    group = _derive_autoscaling_config_from_ray_cr(cluster)["available_node_types"]["cpu"]
    deployments = yaml.safe_load(service["serveConfigV2"])["applications"][0]["deployments"]
    fewest, most = (
        sum(it["autoscaling_config"][bound] * it["ray_actor_options"]["memory"] for it in deployments)
        for bound in ("min_replicas", "max_replicas")
    )
    room = group["resources"]["memory"]
    assert fewest <= (group["min_workers"] - 1) * room
    assert 2 * group["min_workers"] * room < most <= group["max_workers"] * room


@pytest.mark.long
def test_a_changed_setting_changes_every_pod_so_that_kuberay_starts_a_new_cluster():
    def settings_of(overlay):
        built = list(yaml.safe_load_all(subprocess.check_output([kubectl(), "kustomize", overlay])))
        by_name = {(it["kind"], it["metadata"]["name"]): it for it in built}
        cluster = by_name["RayService", "jurat"]["spec"]["rayClusterConfig"]
        pods = [it["template"]["spec"] for it in (cluster["headGroupSpec"], *cluster["workerGroupSpecs"])]
        (name,) = {pod["containers"][0]["envFrom"][1]["configMapRef"]["name"] for pod in pods}
        assert ("ConfigMap", "jurat-ray") in by_name
        return name, by_name["ConfigMap", name]["data"]

    (base, _), (gpu, settings) = (settings_of(K8S / it) for it in ("base", "gpu"))
    assert base != gpu and settings["JURAT_EMBED_ON_GPU"] == "true"


def test_ray_takes_the_vllm_service_and_its_gpus_hold_the_most_replicas():
    from ray.autoscaler._private.kuberay.autoscaling_config import _derive_autoscaling_config_from_ray_cr
    from ray.serve.config import AutoscalingConfig
    from ray.serve.schema import ServeDeploySchema

    service = yaml.safe_load((K8S / "gpu" / "vllm.yaml").read_text())["spec"]
    (application,) = ServeDeploySchema(**yaml.safe_load(service["serveConfigV2"])).applications
    (model,) = application.args["llm_configs"]
    replicas = AutoscalingConfig(**model["deployment_config"]["autoscaling_config"])
    assert model["engine_kwargs"]["reasoning_parser"] in model["model_loading_config"]["model_source"].lower()
    cluster = {"metadata": {"name": "vllm", "namespace": "jurat"}, "spec": service["rayClusterConfig"]}
    group = _derive_autoscaling_config_from_ray_cr(cluster)["available_node_types"]["gpu"]
    assert replicas.max_replicas == group["max_workers"] * group["resources"]["GPU"]
    # The engine takes one, and the ingress another.
    assert group["resources"]["CPU"] >= 2
    assert service["rayClusterConfig"]["rayVersion"] == version("ray")
