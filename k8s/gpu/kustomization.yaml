# Embeds on GPU nodes, and serves a chat model with vLLM. Every node takes the GPU image, since any may build the application.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../base]
configMapGenerator:
  - name: jurat
    namespace: jurat
    behavior: merge
    literals: [JURAT_EMBED_ON_GPU=true]
patches:
  - target: {kind: RayService}
    patch: |
      - {op: replace, path: /spec/rayClusterConfig/headGroupSpec/template/spec/containers/0/image, value: "jurat-gpu:0.1.0"}
      - {op: replace, path: /spec/rayClusterConfig/workerGroupSpecs/0/template/spec/containers/0/image, value: "jurat-gpu:0.1.0"}
      - op: replace
        path: /spec/serveConfigV2
        value: |
          proxy_location: EveryNode
          http_options: {host: 0.0.0.0, port: 8000}
          logging_config: {enable_access_log: false}
          applications:
            - name: jurat
              route_prefix: /
              import_path: cluster.applications:platform
              args: {release: "0.1.0", chat_model: Qwen/Qwen3-8B, url: "http://jurat-serve-svc:8000"}
              deployments:
                - name: gateway
                  autoscaling_config: {min_replicas: 2, max_replicas: 8, target_ongoing_requests: 128, upscale_delay_s: 10}
                - name: embedder
                  autoscaling_config: {min_replicas: 2, max_replicas: 8, target_ongoing_requests: 8, upscale_delay_s: 10}
                - name: reranker
                  autoscaling_config: {min_replicas: 2, max_replicas: 8, target_ongoing_requests: 4, upscale_delay_s: 10}
            - name: chat-model
              route_prefix: /served-model
              import_path: cluster.applications:chat
              args:
                model: Qwen/Qwen3-8B
                most_replicas: 3
                engine_args: '{"max_model_len": 16384, "enable_auto_tool_choice": true, "tool_call_parser": "hermes"}'
