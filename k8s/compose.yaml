# One host. Beside this file, put STORE_PASSWORD in `.env` and the master key in `master.key`.
name: jurat

x-jurat: &jurat
  image: jurat:0.1.0
  build: {context: .., dockerfile: k8s/Dockerfile, target: cpu}
  environment:
    JURAT_MASTER_KEY_FILE: /run/secrets/master_key
    JURAT_DATABASE_URL: postgresql://postgres:${STORE_PASSWORD:?}@postgres/jurat
    JURAT_REDIS_URL: redis://:${STORE_PASSWORD:?}@valkey:6379
    JURAT_S3_URL: http://seaweedfs:8333/jurat
    JURAT_S3_ACCESS_KEY: jurat
    JURAT_S3_SECRET_KEY: ${STORE_PASSWORD:?}
  secrets: [master_key]

services:
  jurat:
    <<: *jurat
    # Ray keeps nothing across a restart here, so each start deploys.
    command:
      - sh
      - -c
      - |
        (until jurat up --address "http://$$(hostname -i):8265"; do sleep 5; done) &
        exec jurat node --host "$$(hostname -i)"
    init: true
    restart: unless-stopped
    shm_size: 1gb
    ports: ["127.0.0.1:8400:8000"]
    depends_on: [postgres, valkey, seaweedfs]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8000/readyz"]
      start_period: 3m
  postgres:
    image: postgres:18
    command: [-c, max_connections=200]
    environment: {POSTGRES_DB: jurat, POSTGRES_PASSWORD: "${STORE_PASSWORD:?}"}
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql"]
  valkey:
    image: valkey/valkey:9
    command: [--save, "", --requirepass, "${STORE_PASSWORD:?}"]
    restart: unless-stopped
  seaweedfs:
    image: chrislusf/seaweedfs:4.18
    command: [server, -s3, -dir=/data, -ip=127.0.0.1, -ip.bind=127.0.0.1, -s3.ip.bind=0.0.0.0, -master.telemetry=false, -master.volumeSizeLimitMB=1024]
    environment: {AWS_ACCESS_KEY_ID: jurat, AWS_SECRET_ACCESS_KEY: "${STORE_PASSWORD:?}"}
    restart: unless-stopped
    volumes: ["blobs:/data"]

secrets:
  master_key: {file: master.key}

volumes:
  postgres:
  blobs:
