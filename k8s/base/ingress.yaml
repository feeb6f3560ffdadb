# The controller must pass WebSockets, must not buffer streams, and must take bodies of 256 MB.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: jurat
spec:
  tls:
    - hosts: [jurat.example.org]
      secretName: jurat-tls
  rules:
    - host: jurat.example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: jurat-serve-svc
                port: {number: 8000}
