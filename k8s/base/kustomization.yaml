apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: jurat
resources: [rayservice.yaml, ray-redis.yaml, network-policies.yaml, ingress.yaml]
configurations: [name-references.yaml]
configMapGenerator:
  - name: jurat-ray
    envs: [ray.env]
    # The ingest job names it too.
    options: {disableNameSuffixHash: true}
  - name: jurat
    literals:
      - JURAT_MASTER_KEY_FILE=/etc/jurat/master.key
      - JURAT_RUN_WORKERS=3
      - JURAT_EFFECT_EXECUTORS=3
      - JURAT_SECURITY_AUTHORITIES=2
      - JURAT_INDEX_SHARDS=3
      - JURAT_PROXIES=1
      # KubeRay does not try a failed deployment again.
      - JURAT_STORE_WAIT_S=900
