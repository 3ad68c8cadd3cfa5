# The servers' images, each with its configuration. Compose replaces a container when its image changes, but
# not when a mounted file does.
FROM nats:2.11.8-alpine AS nats
COPY --chmod=755 nats.conf /etc/nats/parlour.conf
COPY --chmod=755 start-nats /etc/nats/start-nats

FROM caddy:2.11.2-alpine AS caddy
COPY --chmod=755 Caddyfile /etc/caddy/Caddyfile

FROM prom/prometheus:v3.5.0 AS prometheus
COPY --chmod=755 prometheus /etc/prometheus

FROM grafana/grafana:12.1.1 AS grafana
COPY --chmod=755 grafana/datasource.yml /etc/grafana/provisioning/datasources/parlour.yml
COPY --chmod=755 grafana/dashboards.yml /etc/grafana/provisioning/dashboards/parlour.yml
COPY --chmod=755 grafana/parlour.json /etc/grafana/dashboards/parlour.json
