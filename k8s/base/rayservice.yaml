apiVersion: ray.io/v1
kind: RayService
metadata:
  name: jurat
spec:
  excludeHeadPodFromServeSvc: true
  serveConfigV2: |
    proxy_location: EveryNode
    http_options: {host: 0.0.0.0, port: 8000}
    logging_config: {enable_access_log: false}
    applications:
      - name: jurat
        route_prefix: /
        import_path: cluster.applications:platform
        args: {release: "0.1.0"}
        deployments:
          # An open stream or socket counts as an ongoing request. The memory is what makes a cluster add nodes.
          - name: gateway
            max_ongoing_requests: 1280
            autoscaling_config: {min_replicas: 2, max_replicas: 8, target_ongoing_requests: 128, upscale_delay_s: 10}
            ray_actor_options: &replica {num_cpus: 0, memory: 1073741824, label_selector: {jurat/role: "!in(head,gpu)"}}
          - name: embedder
            autoscaling_config: {min_replicas: 2, max_replicas: 8, target_ongoing_requests: 8, upscale_delay_s: 10}
            ray_actor_options: *replica
          - name: reranker
            autoscaling_config: {min_replicas: 2, max_replicas: 8, target_ongoing_requests: 4, upscale_delay_s: 10}
            ray_actor_options: *replica
          # It starts with the first sentence of a chat model that is to be checked.
          - name: entailment-model
            autoscaling_config: {min_replicas: 0, max_replicas: 2, target_ongoing_requests: 4, upscale_delay_s: 0, downscale_delay_s: 3600}
            ray_actor_options: *replica
  rayClusterConfig:
    rayVersion: 2.61.0
    enableInTreeAutoscaling: true
    authOptions: {mode: token, secretName: jurat-ray}
    gcsFaultToleranceOptions:
      redisAddress: jurat-ray-redis:6379
      redisPassword:
        valueFrom:
          secretKeyRef: {name: jurat-ray, key: redis_password}
    headGroupSpec:
      labels: {jurat/role: head}
      rayStartParams: {num-cpus: "0"}
      template:
        metadata:
          labels: {app.kubernetes.io/part-of: jurat}
        spec:
          securityContext: &confined
            runAsNonRoot: true
            runAsUser: 1000
            fsGroup: 1000
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: ray
              image: jurat:0.1.0
              envFrom: &settings
                - configMapRef: {name: jurat-ray}
                - configMapRef: {name: jurat}
                - secretRef: {name: jurat}
              securityContext: &unprivileged
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
              ports:
                - {name: gcs, containerPort: 6379}
                - {name: dashboard, containerPort: 8265}
                - {name: serve, containerPort: 8000}
              resources:
                requests: {cpu: "1", memory: 4Gi}
                limits: {memory: 4Gi}
              volumeMounts: &mounts
                - {name: master-key, mountPath: /etc/jurat, readOnly: true}
                - {name: scratch, mountPath: /var/lib/jurat}
          enableServiceLinks: false
          volumes: &volumes
            - name: master-key
              secret: {secretName: jurat-master-key, defaultMode: 0440}
            - name: scratch
              emptyDir: {}
    workerGroupSpecs:
      - groupName: cpu
        replicas: 3
        minReplicas: 3
        maxReplicas: 12
        # Serve's replicas get 3 GiB of a pod, and a further one adds a pod. Actors and tasks use the rest.
        # `background` has a unit for each of the pod's processors. OCR and embedding take turns at it.
        rayStartParams: {memory: "3221225472", resources: '"{\"background\": 4}"'}
        template:
          metadata:
            labels: {app.kubernetes.io/part-of: jurat}
          spec:
            securityContext: *confined
            automountServiceAccountToken: false
            topologySpreadConstraints:
              - maxSkew: 1
                topologyKey: kubernetes.io/hostname
                whenUnsatisfiable: ScheduleAnyway
                labelSelector:
                  matchLabels: {ray.io/group: cpu}
            containers:
              - name: ray
                image: jurat:0.1.0
                envFrom: *settings
                securityContext: *unprivileged
                ports:
                  - {name: serve, containerPort: 8000}
                resources:
                  requests: {cpu: "4", memory: 12Gi}
                  limits: {cpu: "4", memory: 12Gi}
                # Serve's own route, and not /readyz: an outage of PostgreSQL must not empty the service.
                readinessProbe: &serving
                  httpGet: {path: /-/healthz, port: 8000}
                  periodSeconds: 2
                  failureThreshold: 2
                livenessProbe: &alive
                  exec:
                    command: [wget, -q, -T, "5", -O, /dev/null, "http://127.0.0.1:52365/api/local_raylet_healthz"]
                  initialDelaySeconds: 60
                  timeoutSeconds: 6
                  failureThreshold: 12
                volumeMounts: *mounts
            # Kubernetes would otherwise add JURAT_ variables for each service, which Jurat refuses as unknown.
            enableServiceLinks: false
            volumes: *volumes
      - groupName: gpu
        replicas: 0
        minReplicas: 0
        maxReplicas: 4
        labels: {jurat/role: gpu}
        template:
          metadata:
            labels: {app.kubernetes.io/part-of: jurat}
          spec:
            securityContext: *confined
            automountServiceAccountToken: false
            tolerations:
              - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
            containers:
              - name: ray
                image: jurat-gpu:0.1.0
                envFrom: *settings
                securityContext: *unprivileged
                resources:
                  requests: {cpu: "4", memory: 24Gi, nvidia.com/gpu: "1"}
                  limits: {cpu: "4", memory: 24Gi, nvidia.com/gpu: "1"}
                # It never passes here, which keeps these pods out of the gateway's service. Ray uses them all the same.
                readinessProbe: *serving
                livenessProbe: *alive
                volumeMounts: *mounts
            enableServiceLinks: false
            volumes: *volumes
