apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: jurat-only-the-gateway
spec:
  podSelector: {}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {}
    - ports:
        - {protocol: TCP, port: 8000}
    # KubeRay's operator deploys through the dashboard.
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: ray-system}
          podSelector:
            matchLabels: {app.kubernetes.io/component: kuberay-operator}
      ports:
        - {protocol: TCP, port: 8265}
