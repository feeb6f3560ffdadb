# It checks no key, so the network policy opens it only to this namespace.
apiVersion: ray.io/v1
kind: RayService
metadata:
  name: vllm
spec:
  serveConfigV2: |
    applications:
      - name: chat
        route_prefix: /
        import_path: ray.serve.llm:build_openai_app
        args:
          llm_configs:
            - model_loading_config: {model_id: chat, model_source: Qwen/Qwen3-8B}
              engine_kwargs:
                max_model_len: 16384
                enable_auto_tool_choice: true
                tool_call_parser: hermes
                reasoning_parser: qwen3
              deployment_config:
                autoscaling_config: {min_replicas: 1, max_replicas: 4, target_ongoing_requests: 32}
  rayClusterConfig:
    rayVersion: 2.61.0
    enableInTreeAutoscaling: true
    authOptions: {mode: token}
    headGroupSpec:
      rayStartParams: {num-cpus: "0", num-gpus: "0"}
      template:
        spec:
          containers:
            - name: ray
              image: &image rayproject/ray-llm:2.61.0-py312-cu130
              env: &quiet
                - {name: RAY_USAGE_STATS_ENABLED, value: "0"}
                - {name: VLLM_NO_USAGE_STATS, value: "1"}
              resources:
                requests: {cpu: "1", memory: 6Gi}
                limits: {memory: 6Gi}
    workerGroupSpecs:
      - groupName: gpu
        replicas: 1
        minReplicas: 1
        maxReplicas: 4
        template:
          spec:
            tolerations:
              - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
            containers:
              - name: ray
                image: *image
                env: *quiet
                resources:
                  requests: {cpu: "6", memory: 32Gi, nvidia.com/gpu: "1"}
                  limits: {cpu: "6", memory: 32Gi, nvidia.com/gpu: "1"}
