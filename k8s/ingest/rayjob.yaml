# A small cluster of its own moves the files, and the platform reads them as it does any upload.
apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: jurat-ingest
spec:
  entrypoint: jurat ingest s3://lake/deals --collection deals --sync --distributed
  shutdownAfterJobFinishes: true
  ttlSecondsAfterFinished: 600
  rayClusterSpec:
    rayVersion: 2.61.0
    authOptions: {mode: token}
    headGroupSpec:
      template: &pod
        spec:
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext: {runAsNonRoot: true, runAsUser: 1000}
          containers:
            - name: ray
              image: jurat:0.1.0
              env:
                - {name: JURAT_URL, value: "http://jurat-serve-svc:8000"}
              envFrom:
                - configMapRef: {name: jurat-ray}
                # JURAT_TOKEN, and the AWS_ variables of the source.
                - secretRef: {name: jurat-ingest}
              resources:
                requests: {cpu: "1", memory: 3Gi}
                limits: {memory: 3Gi}
    workerGroupSpecs:
      - groupName: uploaders
        replicas: 2
        minReplicas: 2
        maxReplicas: 2
        template: *pod
