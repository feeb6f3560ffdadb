# The base with one pod each of PostgreSQL, Valkey and SeaweedFS. None is replicated.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: jurat
resources: [../base, stores.yaml]
