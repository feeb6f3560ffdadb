# The controller must pass WebSockets, must not buffer streams, and must take bodies of 256 MB.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: jurat
  # For ingress-nginx, which would cap a body at 1 MB and a wait at 60 s. Jurat limits bodies itself.
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: "0"
    nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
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
