"""What every Parlour process needs, gateway or service: settings, logs, NATS, a clock and a clean stop."""
