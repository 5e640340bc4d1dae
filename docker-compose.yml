# Two instances behind nginx, on a Redis that keeps every acknowledged move. See docs/hosting.md.
x-confined: &confined
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536
  logging:
    driver: local # Rotated, unlike the default.

services:
  proxy:
    <<: *confined
    image: nginx:1.28-alpine
    user: nginx
    entrypoint: [nginx, -e, stderr, -c, /etc/lastcall/nginx.conf, -g, "daemon off;"]
    volumes: ["./deploy:/etc/lastcall:ro"]
    ports: ["${LASTCALL_PUBLISH:-8000}:8080"]
    networks: [front]
    depends_on:
      api: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
      interval: 10s
      timeout: 5s

  api:
    <<: *confined
    build: .
    env_file:
      - { path: .env, required: false }
    environment:
      LASTCALL_REDIS_URL: ${LASTCALL_REDIS_URL:-redis://redis:6379}
      LASTCALL_TRUSTED_PROXIES: ${LASTCALL_TRUSTED_PROXIES:-1}
      # Where nginx and the health check find an instance, whatever .env says.
      LASTCALL_HOST: 0.0.0.0
      LASTCALL_PORT: ""
      PORT: "8000"
    deploy:
      replicas: 2
    stop_grace_period: 20s # Longer than the service takes to drain.
    networks: [front, storage]
    depends_on:
      redis: { condition: service_healthy }

  redis:
    <<: *confined
    image: redis:7.4-alpine
    user: redis
    command:
      - sh
      - -c
      # Redis refuses a backup that was cut short, but takes an empty one for a new database.
      - >-
        if [ -e /data/appendonly.aof ] && [ ! -s /data/appendonly.aof ];
        then echo "The backup appendonly.aof is empty. Restore another." >&2; exit 1; fi;
        exec redis-server --dir /data --appendonly yes --appendfsync always --save ""
        --maxmemory ${LASTCALL_REDIS_MEMORY:-1gb} --maxmemory-policy noeviction
    volumes: ["tables:/data"]
    networks: [storage]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 3s
      start_period: 60s

networks:
  front:
  storage:
    internal: true

volumes:
  tables:
