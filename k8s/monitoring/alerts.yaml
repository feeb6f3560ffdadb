groups:
  - name: jurat
    rules:
      - alert: JuratUnreachable
        expr: absent(jurat_dependency_up)
        for: 2m
        labels: {severity: critical}
        annotations: {summary: No gateway has answered a scrape.}
      - alert: JuratDependencyDown
        expr: jurat_dependency_up == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.dependency }} does not answer the gateway."}
      - alert: JuratErrors
        expr: sum(rate(jurat_requests_total{status=~"5..", route!="/readyz"}[5m])) / sum(rate(jurat_requests_total[5m])) > 0.02
        for: 5m
        labels: {severity: warning}
        annotations: {summary: Over 2% of requests fail on Jurat's side.}
      - alert: JuratRunsWait
        expr: jurat_queue_age_seconds{queue="runs"} > 60
        for: 5m
        labels: {severity: warning}
        annotations: {summary: Runs wait over a minute for a worker. Raise JURAT_RUN_WORKERS.}
      - alert: JuratIngestWaits
        expr: jurat_queue_age_seconds{queue="ingest"} > 3600
        for: 15m
        labels: {severity: warning}
        annotations: {summary: Documents wait over an hour to be read. Add CPU nodes.}
      - alert: JuratDeadJobs
        expr: jurat_dead_jobs > 0
        for: 1m
        labels: {severity: warning}
        annotations: {summary: Background jobs keep failing. `jurat jobs` lists them.}
      - alert: JuratWritesInDoubt
        expr: jurat_unknown_outcomes{state="MANUAL_RECONCILIATION"} > 0
        for: 1h
        labels: {severity: warning}
        annotations: {summary: Writes wait for a person to find out what became of them.}
      - alert: JuratSharedModelPaused
        expr: max_over_time(jurat_open_breakers{owner="operator"}[2m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: A model that all tenants share keeps failing.}
      - alert: JuratSlowFirstToken
        expr: histogram_quantile(0.95, sum by (le) (rate(jurat_first_token_seconds_bucket[10m]))) > 10
        for: 10m
        labels: {severity: warning}
        annotations: {summary: One model call in twenty takes over 10 s to begin.}
