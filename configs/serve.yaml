# Jurat on a Ray cluster, for `jurat up --address` or `serve deploy`. Its settings are the nodes' JURAT_ variables.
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
