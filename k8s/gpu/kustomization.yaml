# The base, with documents embedded on its GPU group, and a chat model under vLLM.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: jurat
resources: [../base, vllm.yaml]
configMapGenerator:
  - name: jurat
    namespace: jurat
    behavior: merge
    literals: [JURAT_EMBED_ON_GPU=true]
