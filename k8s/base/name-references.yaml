# Where Kustomize writes the name of the settings, which ends with their hash. KubeRay then sees a change of one.
nameReference:
  - kind: ConfigMap
    fieldSpecs:
      - {kind: RayService, path: spec/rayClusterConfig/headGroupSpec/template/spec/containers/envFrom/configMapRef/name}
      - {kind: RayService, path: spec/rayClusterConfig/workerGroupSpecs/template/spec/containers/envFrom/configMapRef/name}
