# Run deploy/write-env once to generate the secrets, then `docker compose up --build`.
name: parlour

x-database-url: &database-url
  PARLOUR_DATABASE_URL: postgresql://parlour:${POSTGRES_PASSWORD:?run deploy/write-env}@postgres:5432/parlour

x-nats-url: &nats-url
  PARLOUR_NATS_URL: nats://parlour:${NATS_PASSWORD:?run deploy/write-env}@nats:4222

x-service: &service
  build: .
  restart: unless-stopped
  environment:
    <<: [*database-url, *nats-url]
  depends_on:
    migrate: { condition: service_completed_successfully }
    nats: { condition: service_healthy }

services:
  postgres:
    image: postgres:18.0-alpine
    restart: unless-stopped
    command: [postgres, --max_connections=200, --fsync=on, --synchronous_commit=on]
    environment:
      POSTGRES_USER: parlour
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/write-env}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, since the image first runs a short-lived server on its Unix socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=parlour]
      interval: 2s
      retries: 60

  nats:
    image: nats:2.11.8-alpine
    restart: unless-stopped
    command: [--config, /etc/nats/parlour.conf]
    environment:
      NATS_PASSWORD: ${NATS_PASSWORD:?run deploy/write-env}
    volumes:
      - ./deploy/nats.conf:/etc/nats/parlour.conf:ro
      - nats:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 2s
      retries: 60

  migrate:
    build: .
    command: [migrate]
    environment: *database-url
    depends_on:
      postgres: { condition: service_healthy }

  minesweeper:
    <<: *service
    command: [serve, minesweeper]

  jackaroo:
    <<: *service
    command: [serve, jackaroo]

  boards:
    <<: *service
    command: [serve, boards]

  gateway:
    build: .
    restart: unless-stopped
    command: [serve, gateway]
    environment:
      <<: *nats-url
      PARLOUR_HOST: 0.0.0.0
      PARLOUR_PORT: "8080"
      PARLOUR_SECRET: ${PARLOUR_SECRET:?run deploy/write-env}
      PARLOUR_ANALYST_TOKEN: ${PARLOUR_ANALYST_TOKEN:?run deploy/write-env}
      PARLOUR_ADMIN_TOKEN: ${PARLOUR_ADMIN_TOKEN:?run deploy/write-env}
    ports:
      - ${PARLOUR_HOST:-127.0.0.1}:${PARLOUR_PORT:-8080}:8080
    depends_on:
      nats: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as http; http.urlopen('http://127.0.0.1:8080/healthz')"]
      interval: 5s

volumes:
  postgres:
  nats:
