# Run deploy/write-env once to generate the secrets, then `docker compose up --build`.
# docs/how-to/operations.md is the manual. Each secret is demanded once, by the container that checks it.
# Those of the players service and the backend may be missing, so that an older .env runs as it did.
name: parlour

x-lasting: &lasting
  restart: unless-stopped
  logging:
    driver: local
    options: { max-size: 20m, max-file: "5" }

x-parlour: &parlour
  <<: *lasting
  build: .
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file:
    - deploy/defaults.env
    - { path: settings.env, required: false }

x-metrics: &metrics
  PARLOUR_METRICS_HOST: 0.0.0.0
  PARLOUR_METRICS_PORT: "9100"

# Docker copies its user's proxy variables into every container, so each check turns proxies off.
x-checks: &checks
  interval: 5s
  timeout: 5s
  retries: 3
  start_period: 2m

x-open-files: &open-files
  nofile: 65536

# One with no value here is taken from .env.
x-game-settings: &game-settings
  <<: *metrics
  PARLOUR_WEBHOOK_URL:
  PARLOUR_WEBHOOK_SECRET:

x-service: &service
  <<: *parlour
  networks: [bus, store]
  depends_on:
    migrate: { condition: service_completed_successfully }
    nats: { condition: service_healthy }
  healthcheck:
    <<: *checks
    test:
      - CMD
      - python
      - -c
      - |
        from urllib.request import ProxyHandler, build_opener
        lines = build_opener(ProxyHandler({})).open("http://127.0.0.1:9100/metrics").read().splitlines()
        assert b"parlour_nats_up 1.0" in lines, "no NATS"
        assert b"parlour_postgres_up 1.0" in lines, "no Postgres"

# A profile cannot add a port to a container, so it starts one that passes connections on.
x-analyst-door: &analyst-door
  <<: *lasting
  profiles: [analyst]
  image: alpine/socat:1.8.0.3
  user: nobody

services:
  postgres:
    <<: *lasting
    image: postgres:18.0-alpine
    command: [postgres, --max_connections=200, --fsync=on, --synchronous_commit=on]
    environment:
      POSTGRES_USER: parlour
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/write-env to generate it}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C
    shm_size: 256m
    networks: [store]
    volumes:
      - postgres:/var/lib/postgresql
      - ./deploy/postgres.sql:/docker-entrypoint-initdb.d/parlour.sql:ro
    healthcheck:
      <<: *checks
      # Over TCP, since the image first runs a short-lived server on its Unix socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=parlour]

  nats:
    <<: *lasting
    build: { context: deploy, target: nats }
    command: [sh, /etc/nats/start-nats, --config, /etc/nats/parlour.conf]
    environment:
      NATS_GATEWAY_PASSWORD: ${NATS_GATEWAY_PASSWORD:?run deploy/write-env to generate it}
      NATS_MINESWEEPER_PASSWORD: ${NATS_MINESWEEPER_PASSWORD:?run deploy/write-env to generate it}
      NATS_JACKAROO_PASSWORD: ${NATS_JACKAROO_PASSWORD:?run deploy/write-env to generate it}
      NATS_BOARDS_PASSWORD: ${NATS_BOARDS_PASSWORD:?run deploy/write-env to generate it}
      NATS_PLAYERS_PASSWORD: ${NATS_PLAYERS_PASSWORD:-}
      NATS_ANALYST_PASSWORD: ${NATS_ANALYST_PASSWORD:?run deploy/write-env to generate it}
    networks: [bus]
    volumes:
      - nats:/data
    healthcheck:
      <<: *checks
      test: [CMD, wget, -Y, "off", -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]

  migrate:
    <<: *parlour
    restart: "no"
    command: [migrate]
    environment:
      PARLOUR_GAMES: ${PARLOUR_GAMES:-}
      PARLOUR_DATABASE_URL: postgresql://parlour:${POSTGRES_PASSWORD}@postgres:5432/parlour
      PARLOUR_MINESWEEPER_DATABASE_PASSWORD: ${PARLOUR_MINESWEEPER_DATABASE_PASSWORD:?run deploy/write-env to generate it}
      PARLOUR_JACKAROO_DATABASE_PASSWORD: ${PARLOUR_JACKAROO_DATABASE_PASSWORD:?run deploy/write-env to generate it}
      PARLOUR_BOARDS_DATABASE_PASSWORD: ${PARLOUR_BOARDS_DATABASE_PASSWORD:?run deploy/write-env to generate it}
      PARLOUR_PLAYERS_DATABASE_PASSWORD: ${PARLOUR_PLAYERS_DATABASE_PASSWORD:-}
      PARLOUR_ANALYST_DATABASE_PASSWORD: ${PARLOUR_ANALYST_DATABASE_PASSWORD:?run deploy/write-env to generate it}
    networks: [store]
    depends_on:
      postgres: { condition: service_healthy }

  minesweeper:
    <<: *service
    command: [serve, minesweeper]
    environment:
      <<: *game-settings
      PARLOUR_DATABASE_URL: postgresql://parlour_minesweeper:${PARLOUR_MINESWEEPER_DATABASE_PASSWORD}@postgres:5432/parlour
      PARLOUR_NATS_URL: nats://minesweeper:${NATS_MINESWEEPER_PASSWORD}@nats:4222

  jackaroo:
    <<: *service
    command: [serve, jackaroo]
    environment:
      <<: *game-settings
      PARLOUR_DATABASE_URL: postgresql://parlour_jackaroo:${PARLOUR_JACKAROO_DATABASE_PASSWORD}@postgres:5432/parlour
      PARLOUR_NATS_URL: nats://jackaroo:${NATS_JACKAROO_PASSWORD}@nats:4222

  boards:
    <<: *service
    command: [serve, boards]
    environment:
      <<: *game-settings
      PARLOUR_DATABASE_URL: postgresql://parlour_boards:${PARLOUR_BOARDS_DATABASE_PASSWORD}@postgres:5432/parlour
      PARLOUR_NATS_URL: nats://boards:${NATS_BOARDS_PASSWORD}@nats:4222

  players:
    <<: *service
    command: [serve, players]
    # One replica if .env has its secrets, and otherwise none.
    scale: 0${NATS_PLAYERS_PASSWORD:+1}
    environment:
      <<: *metrics
      PARLOUR_GAMES: ${PARLOUR_GAMES:-}
      PARLOUR_DATABASE_URL: postgresql://parlour_players:${PARLOUR_PLAYERS_DATABASE_PASSWORD:-}@postgres:5432/parlour
      PARLOUR_NATS_URL: nats://players:${NATS_PLAYERS_PASSWORD:-}@nats:4222

  gateway:
    <<: *parlour
    command: [serve, gateway]
    environment:
      <<: *metrics
      PARLOUR_GAMES: ${PARLOUR_GAMES:-}
      PARLOUR_NATS_URL: nats://gateway:${NATS_GATEWAY_PASSWORD}@nats:4222
      PARLOUR_HOST: 0.0.0.0
      PARLOUR_PORT: "8080"
      # Not PARLOUR_TRUSTED_PROXIES itself, which would hide the one in settings.env.
      PARLOUR_EDGE_PROXIES: ${PARLOUR_EDGE_NETWORK:-172.29.87}.2/32,${PARLOUR_TRUSTED_PROXIES:-}
      PARLOUR_SECRET: ${PARLOUR_SECRET:?run deploy/write-env to generate it}
      PARLOUR_ANALYST_TOKEN: ${PARLOUR_ANALYST_TOKEN:?run deploy/write-env to generate it}
      PARLOUR_ADMIN_TOKEN: ${PARLOUR_ADMIN_TOKEN:?run deploy/write-env to generate it}
      PARLOUR_BACKEND_TOKEN: ${PARLOUR_BACKEND_TOKEN:-}
      PARLOUR_OLD_SECRETS:
    ulimits: *open-files
    networks: [edge, bus]
    depends_on:
      nats: { condition: service_healthy }
    healthcheck:
      <<: *checks
      # Not /readyz: a gateway that misses one service still serves the others.
      test:
        - CMD
        - python
        - -c
        - |
          from urllib.request import ProxyHandler, build_opener
          build_opener(ProxyHandler({})).open("http://127.0.0.1:8080/healthz")

  caddy:
    <<: *lasting
    build: { context: deploy, target: caddy }
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    environment:
      PARLOUR_SITE: ${PARLOUR_SITE:-:80}
    ports:
      - ${PARLOUR_HOST:-127.0.0.1}:${PARLOUR_PORT:-8080}:80
      - ${PARLOUR_HOST:-127.0.0.1}:${PARLOUR_TLS_PORT:-8443}:443
    ulimits: *open-files
    networks:
      edge:
        ipv4_address: ${PARLOUR_EDGE_NETWORK:-172.29.87}.2
    volumes:
      - caddy:/data
    depends_on:
      gateway: { condition: service_healthy }
    healthcheck:
      <<: *checks
      test: [CMD, wget, -Y, "off", -q, -O, /dev/null, "http://127.0.0.1:8081/"]

  analyst-postgres:
    <<: *analyst-door
    command: ["TCP-LISTEN:5432,fork,reuseaddr", "TCP:postgres:5432"]
    ports: ["127.0.0.1:${ANALYST_POSTGRES_PORT:-5432}:5432"]
    networks: [store]
    depends_on:
      migrate: { condition: service_completed_successfully }

  analyst-nats:
    <<: *analyst-door
    command: ["TCP-LISTEN:4222,fork,reuseaddr", "TCP:nats:4222"]
    ports: ["127.0.0.1:${ANALYST_NATS_PORT:-4222}:4222"]
    networks: [bus]
    depends_on:
      nats: { condition: service_healthy }

  prometheus:
    <<: *lasting
    profiles: [monitoring]
    build: { context: deploy, target: prometheus }
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --web.listen-address=0.0.0.0:9090
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    networks: [bus, charts]
    volumes:
      - prometheus:/prometheus
    healthcheck:
      <<: *checks
      test: [CMD, wget, -Y, "off", -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *lasting
    profiles: [monitoring]
    build: { context: deploy, target: grafana }
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/write-env to generate it}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/parlour.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      NO_PROXY: prometheus
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    networks: [charts]
    volumes:
      - grafana:/var/lib/grafana
    depends_on:
      prometheus: { condition: service_healthy }
    healthcheck:
      <<: *checks
      test: [CMD, wget, -Y, "off", -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]

networks:
  # Caddy's address is fixed, and outside the range that Docker deals out, so gateways can trust it alone.
  edge:
    ipam:
      config:
        - subnet: ${PARLOUR_EDGE_NETWORK:-172.29.87}.0/24
          ip_range: ${PARLOUR_EDGE_NETWORK:-172.29.87}.128/25
          gateway: ${PARLOUR_EDGE_NETWORK:-172.29.87}.1
  bus:
  store:
  charts:

volumes:
  postgres:
  nats:
  caddy:
  prometheus:
  grafana:
