apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: postgres
spec:
  serviceName: postgres
  selector:
    matchLabels: {app.kubernetes.io/name: postgres}
  template:
    metadata:
      labels: {app.kubernetes.io/name: postgres}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      containers:
        - name: postgres
          image: postgres:18
          args: [-c, max_connections=400]
          env:
            - {name: POSTGRES_DB, value: jurat}
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: {name: jurat-trial, key: password}
          readinessProbe:
            tcpSocket: {port: 5432}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: postgres
spec:
  selector: {app.kubernetes.io/name: postgres}
  ports:
    - {port: 5432}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: valkey
spec:
  serviceName: valkey
  selector:
    matchLabels: {app.kubernetes.io/name: valkey}
  template:
    metadata:
      labels: {app.kubernetes.io/name: valkey}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      containers:
        - name: valkey
          image: valkey/valkey:9
          args: [--save, "", --requirepass, $(PASSWORD)]
          env:
            - name: PASSWORD
              valueFrom:
                secretKeyRef: {name: jurat-trial, key: password}
          readinessProbe:
            tcpSocket: {port: 6379}
---
apiVersion: v1
kind: Service
metadata:
  name: valkey
spec:
  selector: {app.kubernetes.io/name: valkey}
  ports:
    - {port: 6379}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: seaweedfs
spec:
  serviceName: seaweedfs
  selector:
    matchLabels: {app.kubernetes.io/name: seaweedfs}
  template:
    metadata:
      labels: {app.kubernetes.io/name: seaweedfs}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      containers:
        - name: seaweedfs
          image: chrislusf/seaweedfs:4.18
          args: [server, -s3, -dir=/data, -ip=127.0.0.1, -ip.bind=127.0.0.1, -s3.ip.bind=0.0.0.0, -master.telemetry=false, -master.volumeSizeLimitMB=1024]
          env:
            - name: AWS_ACCESS_KEY_ID
              valueFrom:
                secretKeyRef: {name: jurat, key: JURAT_S3_ACCESS_KEY}
            - name: AWS_SECRET_ACCESS_KEY
              valueFrom:
                secretKeyRef: {name: jurat, key: JURAT_S3_SECRET_KEY}
          readinessProbe:
            tcpSocket: {port: 8333}
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: seaweedfs
spec:
  selector: {app.kubernetes.io/name: seaweedfs}
  ports:
    - {port: 8333}
