# Ray's own state. It is apart from Jurat's Valkey, which may be flushed at any time.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: jurat-ray-redis
spec:
  serviceName: jurat-ray-redis
  selector:
    matchLabels: {app.kubernetes.io/name: jurat-ray-redis}
  template:
    metadata:
      labels: {app.kubernetes.io/name: jurat-ray-redis, app.kubernetes.io/part-of: jurat}
    spec:
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, runAsUser: 999, fsGroup: 999}
      containers:
        - name: redis
          image: redis:8
          args: [--appendonly, "yes", --maxmemory-policy, noeviction, --requirepass, $(PASSWORD)]
          env:
            - name: PASSWORD
              valueFrom:
                secretKeyRef: {name: jurat-ray, key: redis_password}
          readinessProbe:
            tcpSocket: {port: 6379}
          resources:
            requests: {cpu: 100m, memory: 512Mi}
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 2Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: jurat-ray-redis
spec:
  selector: {app.kubernetes.io/name: jurat-ray-redis}
  ports:
    - {name: redis, port: 6379}
