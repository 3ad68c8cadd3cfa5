"""A gateway's own Prometheus metrics."""

from prometheus_client import Counter, Gauge

RESPONSES = Counter("parlour_http_responses", "HTTP answers.", ["status"])
SOCKETS = Gauge("parlour_sockets", "Open WebSockets.")
SUBSCRIPTIONS = Gauge("parlour_subscriptions", "Sockets' subscriptions to games.")
WATCHED_GAMES = Gauge("parlour_watched_games", "Games with a subscriber here, each one NATS subscription.")
CATCH_UPS = Counter("parlour_catch_ups", "Requests for updates that subscribers have missed.")
REPLICAS = Gauge("parlour_replicas", "Replicas that answer this gateway and reach Postgres.", ["service"])
REVOCATIONS = Gauge("parlour_revocations", "Players whose bans, ended tokens or rights this gateway holds.")
REVOCATIONS_AGE = Gauge(
    "parlour_revocations_age_seconds", "Since they were last fetched; 0 if they never were."
)
