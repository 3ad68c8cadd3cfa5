"""A service's own Prometheus metrics."""

from prometheus_client import Counter, Gauge, Histogram

from parlour_process.metrics import SECONDS

APPEND_SECONDS = Histogram("parlour_append_seconds", "Calls of the database's append.", buckets=SECONDS)
APPEND_COMMANDS = Counter("parlour_append_commands", "Commands and checks that went in those calls.")
EVENTS = Counter("parlour_events", "Events committed.")
CONFLICTS = Counter("parlour_conflicts", "Commands and checks that the store rejected.", ["why"])
LOADS = Counter("parlour_cold_loads", "Streams that were loaded because they were not in the cache.")
POSTGRES_UP = Gauge("parlour_postgres_up", "1 while this replica reaches Postgres.")
PENDING = Gauge("parlour_pending", "Requests and other work under way.")
RELAY_LAG = Gauge("parlour_relay_lag_seconds", "The age of the oldest event not yet in JetStream.")
PROJECTION_LAG = Gauge("parlour_projection_lag_seconds", "The age of the oldest event not yet counted.")
OVERDUE = Gauge("parlour_overdue_deadlines", "Games with a deadline or a bot's move over 2 s late.")
HOLDING = Gauge("parlour_deadlines_held", "1 while players' deadlines are held after an outage.")
SET_ASIDE = Gauge("parlour_set_aside", "Games and other streams that are set aside, as they cannot go on.")
CLOCK_STEPS = Counter("parlour_clock_steps", "Times that Postgres's clock has stepped by over 2 s.")
RESULTS_LAG = Gauge("parlour_results_lag_seconds", "The age of the oldest event not yet read for results.")
WEBHOOK_LAG = Gauge("parlour_webhook_lag_seconds", "The age of the oldest webhook not yet accepted.")
WEBHOOKS_DELIVERED = Counter("parlour_webhooks_delivered", "Webhooks that the receiver accepted.")
WEBHOOK_FAILURES = Counter("parlour_webhook_failures", "Attempts at a webhook that failed.", ["cause"])
WEBHOOKS_GIVEN_UP = Counter("parlour_webhooks_given_up", "Webhooks that were dropped, as they grew too old.")
