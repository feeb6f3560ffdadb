apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: only-from-inside
spec:
  podSelector: {}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {}
    # KubeRay's operator deploys through the dashboard.
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: ray-system}
          podSelector:
            matchLabels: {app.kubernetes.io/component: kuberay-operator}
      ports:
        - {protocol: TCP, port: 8265}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: the-gateway
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/part-of: jurat, ray.io/node-type: worker}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - {protocol: TCP, port: 8000}
