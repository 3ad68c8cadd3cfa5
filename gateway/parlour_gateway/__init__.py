"""The gateway: identity, limits, routing and fan-out. It keeps nothing, and knows no game's rules."""
